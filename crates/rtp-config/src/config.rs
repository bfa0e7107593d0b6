//! The config file. It is read and checked whole before any of it is used.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use log::info;
use rtp_anvil::World;
use rtp_claims::read_text_lossy;
use rtp_setup::words::nearest;

use crate::error::Error;
use crate::file::{self, MAX_BYTES};
use crate::layer::{Layer, Mistake};
use crate::options::Options;

/// An `rtp.toml`. The default is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Config {
    path: Option<PathBuf>,
    top: Options,
    areas: BTreeMap<String, Layer>,
}

impl Config {
    /// The name of the file that is found without being named.
    pub const FILE_NAME: &str = "rtp.toml";

    /// The file in the world's server folder, or else in the current one, or else an empty one.
    ///
    /// # Errors
    /// If there is one, and it cannot be [read](Self::read).
    pub fn find(world: Option<&World>) -> Result<Self, Error> {
        let mut paths = Self::places(world)?.into_iter();
        // A link that leads nowhere is a faulty config, and not an absent one.
        let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) else {
            return Ok(Self::default());
        };
        info!("using the settings in {}", path.display());
        Self::read(&path)
    }

    /// The paths at which a file is [found](Self::find), in their order.
    ///
    /// # Errors
    /// If the server's settings cannot be read.
    pub fn places(world: Option<&World>) -> Result<Vec<PathBuf>, Error> {
        let server = world.map(World::server).transpose().map_err(Error::file)?.flatten();
        let in_server = server.map(|server| server.folder().join(Self::FILE_NAME));
        Ok(in_server.into_iter().chain([Self::FILE_NAME.into()]).collect())
    }

    /// Reads a file of up to 4 MiB.
    ///
    /// # Errors
    /// If it cannot be read, or has a mistake.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = read_text_lossy(path, MAX_BYTES).map_err(Error::file)?;
        let config = Self::parse(&text, path.parent().unwrap_or(path));
        let config = config.with_context(|| path.display().to_string()).map_err(Error::file)?;
        Ok(Self { path: Some(path.to_owned()), ..config })
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The names of its areas, sorted.
    pub fn area_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.areas.keys().map(String::as_str)
    }

    /// The area to use where none is named.
    pub fn default_area(&self) -> Option<&str> {
        self.top.default_area.as_deref()
    }

    /// Paths in the text are relative to `folder`.
    pub(crate) fn parse(text: &str, folder: &Path) -> Result<Self> {
        // Text copied from a web page has these in place of spaces.
        let text = &text.replace('\u{a0}', " ");
        let (layer, areas) = file::read(text, folder)?;
        let located = |mistake: Mistake| file::locate(text, &mistake);
        let mut top = Options::default();
        layer.apply(&mut top).map_err(located)?;
        for area in areas.values() {
            area.apply(&mut top.clone()).map_err(located)?;
        }
        let config = Self { path: None, top, areas };
        config.area(config.default_area()).map_err(|cause| {
            let key = layer.0.into_iter().find(|assignment| assignment.key.name == "area");
            located(Mistake {
                key: None,
                place: key.and_then(|it| it.place),
                cause: cause.to_string(),
            })
        })?;
        Ok(config)
    }

    /// The area of this name over the top of the file, or with `None` the top alone.
    pub(crate) fn area(&self, name: Option<&str>) -> Result<Options> {
        let mut options = self.top.clone();
        let Some(name) = name else { return Ok(options) };
        let Some(area) = self.areas.get(name) else {
            match nearest(name, self.area_names()) {
                Some(right) => bail!("there is no area `{name:.60}`; did you mean `{right}`?"),
                None if self.areas.is_empty() => {
                    bail!("no config file has an [areas.{name:.60}] section")
                }
                None => {
                    let names = self.area_names().collect::<Vec<_>>().join(", ");
                    bail!("there is no area `{name:.60}`; the areas are {names}")
                }
            }
        };
        area.apply(&mut options).map_err(|mistake| anyhow!(mistake.cause))?;
        options.area.name = Some(name.to_owned());
        Ok(options)
    }

    /// Whether the area has its own value for the key of this flag.
    pub(crate) fn area_sets(&self, name: &str, flag: &str) -> bool {
        self.areas.get(name).is_some_and(|area| area.sets(flag))
    }
}
