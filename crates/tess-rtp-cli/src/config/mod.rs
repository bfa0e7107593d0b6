//! The config file. It is read whole before any of it is used.

mod table;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tess_rtp::anvil::DimensionId;
use tess_rtp::curve::ColumnPos;
use tess_rtp::landing::{BlockClass, Rule, RuleBuilder};

use self::table::{Entry, Table};
use crate::datapack::Trigger;
use crate::input::names::{Registry, nearest};
use crate::input::values::{self, WORLD_LIMIT};
use crate::output::game::GameId;
use crate::settings::{Landing, Place, Spread};

/// What `rtp init` writes.
pub(crate) const TEMPLATE: &str = include_str!("template.toml");

#[derive(Debug, Default)]
pub(crate) struct Config {
    pub(crate) state: Option<PathBuf>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) trigger: Option<Trigger>,
    pub(crate) cooldown: Option<u32>,
    /// The default rule with the file's block classes.
    pub(crate) blocks: RuleBuilder,
    /// `None` is open sky.
    pub(crate) roofs: BTreeMap<DimensionId, Option<i32>>,
    /// Vanilla names that are taken on trust.
    pub(crate) newer_names: Vec<GameId>,
    pub(crate) top: Layer,
    areas: BTreeMap<String, Layer>,
    default_area: Option<String>,
}

/// What the top of the file and each named area can set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub(crate) place: Place,
    pub(crate) spread: Spread,
    pub(crate) landing: Landing,
}

impl Config {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        Self::parse(&tess_rtp::claims::read_text(path, 4 << 20)?, folder)
            .with_context(|| path.display().to_string())
    }

    /// The area of this name, or else the file's default one.
    pub(crate) fn area(&self, name: Option<&str>) -> Result<Layer> {
        let Some(name) = name.or(self.default_area.as_deref()) else { return Ok(Layer::default()) };
        let names = || self.areas.keys().map(String::as_str);
        match (self.areas.get(name), nearest(name, names())) {
            (Some(area), _) => Ok(area.clone()),
            (None, Some(right)) => bail!("there is no area `{name}`; did you mean `{right}`?"),
            (None, None) if self.areas.is_empty() => bail!("there is no [areas.{name}] section"),
            (None, None) => {
                let names = names().collect::<Vec<_>>().join(", ");
                bail!("there is no area `{name}`; the areas are {names}")
            }
        }
    }

    fn parse(source: &str, folder: &Path) -> Result<Self> {
        // Text copied from a web page has these in place of spaces.
        let source = source.replace('\u{a0}', " ");
        let document = table::parse(&source)?;
        let mut file = Table::new(&source, document.get_ref());
        let newer = file.take("newer_names", |it| it.list(GameId::parse))?.unwrap_or_default();
        let reader = Reader { folder, newer };

        let threads = file.take("threads", |it| it.integer(1..=u16::MAX))?;
        let mut config = Self {
            state: file.take("state", |it| it.text(|path| reader.path(path)))?,
            threads: threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            top: reader.layer(&mut file, &Layer::default())?,
            blocks: file.take("blocks", |it| reader.blocks(it))?.unwrap_or_default(),
            roofs: file.take("roofs", roofs)?.unwrap_or_default(),
            ..Self::default()
        };
        if let Some(mut section) = file.take("datapack", Entry::table)? {
            config.trigger = section.take("trigger", |it| it.text(Trigger::parse))?;
            config.cooldown = section.take("cooldown", seconds)?;
            section.finish()?;
        }
        for entry in file.take("areas", Entry::table)?.into_iter().flat_map(Table::into_entries) {
            let mut section = entry.table()?;
            config.areas.insert(entry.key().to_owned(), reader.layer(&mut section, &config.top)?);
            section.finish()?;
        }
        let default_area = file.take("area", Ok)?;
        file.finish()?;
        if let Some(entry) = default_area {
            let existing = |name: &str| config.area(Some(name)).map(|_| name.to_owned());
            config.default_area = Some(entry.text(existing)?);
        }
        Ok(Self { newer_names: reader.newer, ..config })
    }
}

/// Where the template has this key, for one that is right but in the wrong section.
fn place_of(key: &str) -> Option<String> {
    let above = &TEMPLATE[..TEMPLATE.find(&format!("\n#{key} = "))?];
    Some(match above.lines().rfind(|line| line.starts_with('[')) {
        Some(section) => format!("under {section}"),
        None => "at the top of the file, above the first [section]".to_owned(),
    })
}

struct Reader<'a> {
    folder: &'a Path,
    newer: Vec<GameId>,
}

impl Reader<'_> {
    fn path(&self, text: &str) -> Result<PathBuf> {
        ensure!(!text.is_empty(), "the path is empty");
        // In double quotes, TOML reads the \t of "C:\temp" as a tab.
        ensure!(!text.contains(char::is_control), "put a Windows path in 'single quotes'");
        match text.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => Ok(home.join(rest)),
            None => Ok(self.folder.join(text)),
        }
    }

    /// Reads a layer, and checks that it makes sense on top of `below`.
    fn layer(&self, table: &mut Table, below: &Layer) -> Result<Layer> {
        let distance = |entry: Entry| entry.integer(0..=u32::MAX);
        let (radius, min_radius) = (table.take("radius", Ok)?, table.take("min_radius", Ok)?);
        let place = Place {
            dimension: table.take("dimension", |it| it.text(values::dimension))?,
            radius: radius.map(distance).transpose()?,
            min_radius: min_radius.map(distance).transpose()?,
            center: table.take("center", column)?,
            shape: table.take("shape", |it| it.text(values::outline))?,
            exclude: table
                .take("exclude", |it| it.list(|path| self.path(path)))?
                .unwrap_or_default(),
        };
        if let Some(entry) = radius.or(min_radius) {
            place
                .clone()
                .over(below.place.clone())
                .to_shape()
                .map_err(|cause| entry.error(cause))?;
        }
        let spread = Spread {
            min_distance: table.take("min_distance", distance)?,
            order: table.take("order", |it| it.text(values::order))?,
        };

        let mut landing = Landing::default();
        let check = |landing: &Landing, entry: Entry| {
            let rule = Landing::build(Rule::builder(), &[&below.landing, landing]);
            rule.map_err(|cause| entry.error(cause))
        };
        if let Some(entry) = table.take("landing", Ok)? {
            landing = limits(entry.table()?)?;
            check(&landing, entry)?;
        }
        if let Some(entry) = table.take("biomes", Ok)? {
            let mut section = entry.table()?;
            let names = |it: Entry| it.list(|name| Registry::Biomes.check(name, &self.newer));
            landing.deny_biome = section.take("deny", names)?.unwrap_or_default();
            landing.allow_biome = section.take("allow", names)?.unwrap_or_default();
            landing.only_biome = section.take("only", names)?.unwrap_or_default();
            section.finish()?;
            check(&landing, entry)?;
        }
        Ok(Layer { place, spread, landing })
    }

    fn blocks(&self, entry: Entry) -> Result<RuleBuilder> {
        let mut section = entry.table()?;
        let mut classes = BTreeMap::new();
        for &class in BlockClass::ALL {
            for item in section.take(class.name(), Ok)?.into_iter().flat_map(Entry::items) {
                let id = item.text(|name| Registry::Blocks.check(name, &self.newer))?;
                if let Some(other) = classes.insert(id.clone(), class).filter(|&it| it != class) {
                    return Err(item.error(format_args!("{id} is also listed as {}", other.name())));
                }
            }
        }
        section.finish()?;
        let rule = classes
            .iter()
            .fold(Rule::builder(), |rule, (id, &class)| rule.block(id.as_str(), class));
        rule.clone().build().map_err(|cause| entry.error(cause))?;
        Ok(rule)
    }
}

fn limits(mut section: Table) -> Result<Landing> {
    let landing = Landing {
        safety_radius: section
            .take("safety_radius", |it| it.integer(0..=Rule::MAX_SAFETY_RADIUS))?,
        max_drop: section.take("max_drop", |it| it.integer(0..=u8::MAX))?,
        min_room: section.take("min_room", |it| it.integer(1..=256))?,
        min_y: section.take("min_y", height)?,
        max_y: section.take("max_y", height)?,
        max_inhabited: section.take("max_inhabited", seconds)?,
        ..Landing::default()
    };
    section.finish()?;
    Ok(landing)
}

fn roofs(entry: Entry) -> Result<BTreeMap<DimensionId, Option<i32>>> {
    let mut roofs = BTreeMap::new();
    for entry in entry.table()?.into_entries() {
        let dimension = values::dimension(entry.key()).map_err(|cause| entry.error(cause))?;
        let roof = if entry.is_false() { None } else { Some(height(entry)?) };
        if roofs.insert(dimension, roof).is_some() {
            return Err(entry.error("it is set twice"));
        }
    }
    Ok(roofs)
}

fn height(entry: Entry) -> Result<i32> {
    entry.integer(-2048..=2047)
}

fn seconds(entry: Entry) -> Result<u32> {
    if entry.is_text() {
        entry.text(values::seconds)
    } else {
        entry.integer(0..=values::MAX_SECONDS)
    }
}

fn column(entry: Entry) -> Result<ColumnPos> {
    let block = |item: Entry| item.integer(-WORLD_LIMIT..=WORLD_LIMIT);
    match entry.items()[..] {
        [x, z] => Ok(ColumnPos::new(block(x)?, block(z)?)),
        _ if entry.is_text() => entry.text(values::column),
        _ => Err(entry.error("expected [X, Z] in blocks")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_changes_nothing() {
        let config = Config::parse(TEMPLATE, Path::new("")).unwrap();
        assert_eq!(format!("{config:?}"), format!("{:?}", Config::default()));
    }

    #[test]
    fn every_example_in_the_template_is_valid() {
        let uncomment =
            |line: &'static str| line.strip_prefix('#').filter(|it| !it.starts_with(' '));
        let lines: Vec<_> = TEMPLATE.lines().map(|line| uncomment(line).unwrap_or(line)).collect();
        let config = Config::parse(&lines.join("\n"), Path::new("server")).unwrap();
        assert_eq!(config.area(None).unwrap().place.min_radius, Some(2000));
        assert_eq!(config.state.unwrap(), Path::new("server/rtp-state"));
        assert_eq!(config.top.landing.max_inhabited, Some(900));
    }
}
