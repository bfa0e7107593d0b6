//! A server's folder, and what its settings say of its worlds.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

use super::bukkit::UID_FILE;
use super::properties;
use crate::Error;
use crate::files::read_file;
use crate::limits::MAX_PROPERTIES_BYTES;

const PROPERTIES: &str = "server.properties";
const BUKKIT: &str = "bukkit.yml";

/// The most folders between a server and one of its worlds.
const MAX_DEPTH: usize = 4;

/// A server's folder, and where its settings put its worlds.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// std::fs::write(folder.join("server.properties"), "level-name=survival")?;
/// std::fs::write(folder.join("bukkit.yml"), "settings:\n  world-container: maps")?;
///
/// let server = rtp_anvil::Server::open(folder)?.expect("it has a server's files");
/// assert_eq!(server.main_world(), folder.join("maps/survival"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server {
    folder: PathBuf,
    container: PathBuf,
    level_name: String,
}

impl Server {
    /// Reads `server.properties` and `bukkit.yml`. Returns `None` if the folder has neither.
    ///
    /// # Errors
    /// If one of them is unreadable.
    pub fn open(folder: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let folder = folder.as_ref();
        if !is_server(folder) {
            return Ok(None);
        }
        // Collecting the components drops the `.` of `./worlds`.
        let container = folder.join(world_container(folder)?).components().collect();
        Ok(Some(Self { folder: folder.to_owned(), container, level_name: level_name(folder)? }))
    }

    /// The folder of `server.properties` and `plugins`.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether it is a server of Bukkit's family, such as Spigot, Paper or Folia, by its files of settings.
    pub fn is_bukkit(&self) -> bool {
        let signs = [BUKKIT, "spigot.yml", "paper.yml", "config/paper-global.yml"];
        signs.iter().any(|file| self.folder.join(file).exists())
    }

    /// The folder of the worlds: Bukkit's `world-container`, or else the server's own.
    pub fn container(&self) -> &Path {
        &self.container
    }

    /// The name of the main world: `level-name`, or else `world`.
    pub fn level_name(&self) -> &str {
        &self.level_name
    }

    /// The value of a key in `server.properties`, as the file is now.
    ///
    /// # Errors
    /// If the file is unreadable.
    pub fn property(&self, key: &str) -> Result<Option<String>, Error> {
        Ok(properties::value(&read(&self.folder.join(PROPERTIES))?, key))
    }

    /// The folder of the main world. It need not exist.
    pub fn main_world(&self) -> PathBuf {
        self.container.join(&self.level_name)
    }
}

fn is_server(folder: &Path) -> bool {
    folder.join(PROPERTIES).exists() || folder.join(BUKKIT).exists()
}

/// The folder of the server that a world belongs to: the world's parent, or one further up whose
/// settings lead back here, or whose plugins keep the world in a subfolder.
pub(super) fn above(world: &Path) -> Option<PathBuf> {
    let parent = world.parent()?;
    let folder = parent.ancestors().take(MAX_DEPTH).find(|folder| is_server(folder))?;
    let leads_here = |server: Server| {
        let main = server.main_world();
        // A backup has the UUID of the world that it was made from, and Bukkit loads no such twin.
        let is_in_subfolder = |uid: Vec<u8>| {
            let name = |part: &str| format!("{}{part}", server.level_name);
            let mut own = ["", "_nether", "_the_end"].map(name).into_iter();
            let is_twin = |name| uid_file(&server.container.join(name)).as_ref() == Some(&uid);
            world.starts_with(&server.container) && !own.any(is_twin)
        };
        is_same(&server.container, parent)
            || main.parent().is_some_and(|it| is_same(it, parent))
            || uid_file(world).is_some_and(is_in_subfolder)
    };
    // Settings that cannot be read might lead here, and whoever needs them reports why.
    let belongs = folder == parent || Server::open(folder).ok().flatten().is_none_or(leads_here);
    belongs.then(|| folder.to_owned())
}

fn uid_file(world: &Path) -> Option<Vec<u8>> {
    read(&world.join(UID_FILE)).ok().filter(|bytes| !bytes.is_empty())
}

/// Whether two paths lead to one folder.
pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    a == b || fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

pub(super) fn level_name(server: &Path) -> Result<String, Error> {
    let name = properties::value(&read(&server.join(PROPERTIES))?, "level-name");
    Ok(name.filter(|name| !name.is_empty()).unwrap_or_else(|| "world".to_owned()))
}

/// `max-world-size`. Like the game, this passes over a value that is no 32-bit number.
pub(super) fn max_world_size(server: &Path) -> Result<Option<i32>, Error> {
    let size = properties::value(&read(&server.join(PROPERTIES))?, "max-world-size");
    Ok(size.and_then(|size| size.trim().parse().ok()))
}

fn world_container(server: &Path) -> Result<String, Error> {
    #[derive(Deserialize)]
    struct Bukkit {
        settings: Option<Settings>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "kebab-case")]
    struct Settings {
        world_container: Option<String>,
    }
    let path = server.join(BUKKIT);
    let bytes = read(&path)?;
    // Bukkit, too, reads UTF-8 with replacement, and keeps the last of a repeated key.
    let options = serde_saphyr::options! {
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let file: Option<Bukkit> =
        serde_saphyr::from_str_with_options(&String::from_utf8_lossy(&bytes), options).map_err(
            |cause| {
                let cause = cause.to_string().replace(char::is_control, " ");
                Error::io(&path, io::Error::new(io::ErrorKind::InvalidData, cause))
            },
        )?;
    Ok(file.and_then(|file| file.settings?.world_container).unwrap_or_default())
}

/// A file of settings, which is empty if it is absent.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    read_file(path, MAX_PROPERTIES_BYTES, &mut bytes).map_err(|cause| Error::io(path, cause))?;
    Ok(bytes)
}
