//! Turns another teleport plugin's settings into an `rtp.toml`.
//!
//! One file reads each plugin. It takes the keys that it understands out of a `Yaml` and puts them
//! into a `Draft`. Whatever it leaves behind is listed as not carried over.

mod area;
mod better_rtp;
mod daily_struggle;
mod draft;
mod essentials;
mod folder;
mod husk_homes;
mod lists;
mod shapes;
mod terms;
mod yaml;

use std::path::Path;

use anyhow::{Context, Result, bail};

use self::draft::Draft;
use self::yaml::Yaml;
pub(crate) use self::yaml::parse_yaml;
use crate::config::Config;
use crate::error::Error;

type Reader = fn(&Path, Yaml, &mut Draft) -> Result<()>;

/// Another plugin's settings as rtp's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The plugin's name.
    pub plugin: &'static str,
    /// The text of an `rtp.toml`.
    pub toml: String,
    /// One line for each setting that was changed or left out.
    pub notes: Vec<String>,
}

/// Reads a teleport plugin's file, or its folder. The keys in the file say which plugin it is.
///
/// # Errors
/// If it is unreadable, of no known plugin, or has settings that make no sense.
pub fn import(path: &Path) -> Result<Imported, Error> {
    convert(path).map_err(Error::file)
}

fn convert(path: &Path) -> Result<Imported> {
    let inside = ["tpr.yml", "config.yml"].map(|name| path.join(name));
    let path = inside.iter().find(|file| file.is_file()).map_or(path, |file| file);
    let file = Yaml::read(path)?;
    let mut draft = Draft::beside(path)?;
    let has = |keys: &[&str]| keys.iter().any(|key| file.has(key));
    let (plugin, read): (_, Reader) = if has(better_rtp::KEYS) {
        ("BetterRTP", better_rtp::read)
    } else if has(essentials::KEYS) {
        ("EssentialsX", essentials::read)
    } else if has(husk_homes::KEYS) {
        ("HuskHomes", husk_homes::read)
    } else if has(daily_struggle::KEYS) {
        ("DailyStruggle's RTP", daily_struggle::read)
    } else {
        bail!(
            "{}: these are not the settings of a plugin that rtp knows; give one of \
             plugins/BetterRTP/config.yml, plugins/Essentials/tpr.yml, \
             plugins/HuskHomes/config.yml and plugins/RTP/config.yml",
            path.display()
        );
    };
    read(path, file, &mut draft)?;

    let (toml, notes) = draft.finish()?;
    Config::parse(&toml, Path::new(""))
        .with_context(|| format!("{}: its settings make no valid rtp.toml", path.display()))?;
    let toml =
        format!("# Settings for rtp, imported from {plugin}. Distances are in blocks.\n\n{toml}");
    Ok(Imported { plugin, toml, notes })
}
