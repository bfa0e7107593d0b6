//! The config file. It is read whole before any of it is used.

mod limits;
mod message;
mod template;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tess_rtp::claims::read_text;
use tess_rtp::game::GameId;
use toml::de::DeTable;

pub(crate) use self::limits::MAX_AREAS;
use self::limits::MAX_BYTES;
pub(crate) use self::template::template;
use crate::args::{
    MapOptions, PickOptions, ReportOptions, ScanOptions, ServeOptions, StatusOptions,
};
use crate::input::names::nearest;
use crate::keys::{KeyError, Section, Source, value};
use crate::settings::{Blocks, Layer, RecordFlags, RunOptions, StateFlags, WorldOptions};

#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    pub(crate) state: StateFlags,
    pub(crate) record: RecordFlags,
    pub(crate) run: RunOptions,
    pub(crate) world: WorldOptions,
    pub(crate) blocks: Blocks,
    pub(crate) commands: Commands,
    /// Vanilla names that are taken on trust.
    pub(crate) newer_names: Vec<GameId>,
    top: Layer,
    areas: BTreeMap<String, Layer>,
    default_area: Option<String>,
}

/// The sections that each serve one command.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Commands {
    pub(crate) pick: PickOptions,
    pub(crate) scan: ScanOptions,
    pub(crate) check: ReportOptions,
    pub(crate) map: MapOptions,
    pub(crate) serve: ServeOptions,
    pub(crate) status: StatusOptions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    #[serde(deserialize_with = "value::texts")]
    newer_names: Vec<GameId>,
    area: Option<String>,
}

impl Config {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        Self::parse(&read_text(path, MAX_BYTES)?, folder)
            .with_context(|| path.display().to_string())
    }

    /// The settings at the top of the file.
    pub(crate) fn top(&self) -> &Layer {
        &self.top
    }

    /// What each named area sets itself.
    pub(crate) fn areas(&self) -> &BTreeMap<String, Layer> {
        &self.areas
    }

    pub(crate) fn default_area(&self) -> Option<&str> {
        self.default_area.as_deref()
    }

    /// The area of this name, or else the file's default one, on top of the file's own settings.
    pub(crate) fn area(&self, name: Option<&str>) -> Result<Layer> {
        let Some(name) = name.or(self.default_area.as_deref()) else { return Ok(self.top.clone()) };
        let names = || self.areas.keys().map(String::as_str);
        match (self.areas.get(name), nearest(name, names())) {
            (Some(area), _) => Ok(area.clone().over(self.top.clone())),
            (None, Some(right)) => bail!("there is no area `{name:.60}`; did you mean `{right}`?"),
            (None, None) if self.areas.is_empty() => {
                bail!("there is no [areas.{name:.60}] section")
            }
            (None, None) => {
                let names = names().collect::<Vec<_>>().join(", ");
                bail!("there is no area `{name:.60}`; the areas are {names}")
            }
        }
    }

    pub(crate) fn parse(text: &str, folder: &Path) -> Result<Self> {
        // Text copied from a web page has these in place of spaces.
        let text = &text.replace('\u{a0}', " ");
        limits::check_tables(text)?;
        let document = DeTable::parse(text).map_err(|error| message::syntax(text, &error))?;
        let file = Section::new(Source { text, folder }, document.get_ref());
        Self::from_keys(file).map_err(|error| message::key(text, &error))
    }

    fn from_keys(mut file: Section) -> Result<Self, KeyError> {
        let Names { newer_names, area } = file.fields()?;
        let mut config = Self {
            state: file.fields()?,
            record: file.fields()?,
            run: file.fields()?,
            top: Layer::read(&mut file, &Layer::default(), &newer_names)?,
            blocks: Blocks::read(&mut file, &newer_names)?,
            world: WorldOptions::read(&mut file)?,
            commands: file.fields()?,
            newer_names,
            areas: BTreeMap::new(),
            default_area: area,
        };
        let areas = file.section("areas")?.into_named()?;
        file.check(&["areas"], || {
            ensure!(areas.len() <= MAX_AREAS, "there may be at most {MAX_AREAS} areas");
            Ok(())
        })?;
        for (name, mut section) in areas {
            let area = Layer::read(&mut section, &config.top, &config.newer_names)?;
            section.finish()?;
            config.areas.insert(name.to_owned(), area);
        }
        let default_area = file.check(&["area"], || config.area(None));
        file.finish().and(default_area).map(|()| config)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_changes_nothing() {
        let config = Config::parse(&template(), Path::new("")).unwrap();
        assert_eq!(format!("{config:?}"), format!("{:?}", Config::default()));
    }

    #[test]
    fn every_example_in_the_template_is_valid() {
        let template = template();
        let lines: Vec<_> = template
            .lines()
            .map(|line| line.strip_prefix('#').filter(|it| !it.starts_with(' ')).unwrap_or(line))
            .collect();
        let config = Config::parse(&lines.join("\n"), Path::new("server")).unwrap();
        assert_eq!(config.area(None).unwrap().place.min_radius, Some(2000));
        assert_eq!(config.state.state.unwrap(), Path::new("server/rtp-state"));
        assert_eq!(config.top.landing.max_inhabited, Some(900));
    }
}
