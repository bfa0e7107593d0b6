//! The `rtp.toml` that an import builds, and the notes on what it could not carry over.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::{self, Path};

use anyhow::{Result, ensure};
use rtp_anvil::{DimensionId, Server, World};
use rtp_game::Trigger;
use rtp_landing::canonical_name;
use serde::Serialize;

use super::area::{Area, Datapack, Price, is_default};
use super::folder::Folder;
use super::yaml::Yaml;
use crate::file::MAX_AREAS;

/// rtp keeps this far from the End's 0,0, where the dragon is, unless the End has a `min_radius` of its own.
const END_CLEARANCE: i32 = 200;

#[derive(Debug, Default, Serialize)]
pub(super) struct Draft {
    pub(super) state: Option<&'static str>,
    /// The area to use without `--area`.
    pub(super) area: Option<String>,
    #[serde(flatten)]
    pub(super) top: Area,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) blocks: BTreeMap<&'static str, BTreeSet<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) biome_weights: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    areas: BTreeMap<String, Area>,
    /// The one that the file lies in.
    #[serde(skip)]
    server: Option<Server>,
    #[serde(skip)]
    is_in_plugins: bool,
    #[serde(skip)]
    pub(super) folder: Folder,
    /// The ids of that server's dimensions, by each name that plugins may know them by, in lower case.
    #[serde(skip)]
    dimensions: BTreeMap<String, DimensionId>,
    #[serde(skip)]
    notes: Vec<String>,
}

impl Draft {
    /// An empty draft for a plugin's file.
    pub(super) fn beside(file: &Path) -> Result<Self> {
        let file = path::absolute(file)?;
        let plugins = file.ancestors().find(|folder| folder.ends_with("plugins"));
        let server = plugins.and_then(Path::parent).map(Server::open).transpose()?.flatten();
        let mut dimensions = BTreeMap::new();
        // The server need not have made its world yet.
        if let Some(world) = server.as_ref().and_then(|server| World::open(server.folder()).ok()) {
            for dimension in world.dimensions().filter_map(|id| world.dimension(Some(id)).ok()) {
                let names = dimension.bukkit_names().into_iter();
                dimensions.extend(names.map(|name| (name.to_lowercase(), dimension.id().clone())));
            }
        }
        let (is_in_plugins, folder) = (plugins.is_some(), Folder::of(&file)?);
        Ok(Self { server, dimensions, is_in_plugins, folder, ..Self::default() })
    }

    pub(super) fn note(&mut self, source: &Yaml, text: impl Display) {
        self.notes.push(format!("{}: {text}", source.keys()));
    }

    /// Lists the settings that nobody took.
    pub(super) fn leave(&mut self, rest: Yaml) {
        let unused = rest.unused().into_iter().filter(|keys| !keys.ends_with("version"));
        self.notes.extend(unused.map(|keys| format!("{keys}: not carried over")));
    }

    /// Names the files beside the config that were not read. Beside a copy lies anything.
    pub(super) fn leave_files(&mut self) {
        self.notes.extend(self.folder.unread().filter(|_| self.is_in_plugins));
    }

    /// Whether a world is one of a stock file's `examples` that the server lacks, and so gets no
    /// area. Any other world that it lacks gets a note too.
    pub(super) fn is_example(&mut self, source: &Yaml, world: &str, examples: &[&str]) -> bool {
        let is_there = |server: &Server| {
            self.dimensions.contains_key(&world.to_lowercase())
                || server.container().join(world).is_dir()
        };
        let is_there = self.server.as_ref().map(is_there);
        if is_there == Some(true) || self.main_dimension(world).is_some() {
            return false;
        }
        let is_example = examples.contains(&world);
        if is_example {
            self.note(source, "it gets no area, as it is an example of the plugin's");
        } else if is_there.is_some() {
            self.note(source, "the server has no such world; delete its area unless it is to come");
        }
        is_example
    }

    /// Lets one cooldown hold for all areas.
    pub(super) fn share_cooldown(&mut self) {
        self.top.datapack.cooldown_group = Some("rtp").filter(|_| self.areas.len() > 1);
    }

    /// The settings of the named area's players.
    pub(super) fn datapack_of(&mut self, area: &str) -> Option<&mut Datapack> {
        self.areas.get_mut(area).map(|area| &mut area.datapack)
    }

    pub(super) fn main_world(&self) -> String {
        self.server.as_ref().map_or("world", Server::level_name).to_owned()
    }

    /// The dimension of the main world, its Nether or its End, by its Bukkit name.
    pub(super) fn main_dimension(&self, world: &str) -> Option<String> {
        let world = world.to_lowercase();
        match (world.strip_prefix(&self.main_world().to_lowercase()), &*world) {
            (Some(""), _) => Some("overworld".into()),
            (Some("_nether" | "/dim-1"), _) | (_, "dim-1") => Some("nether".into()),
            (Some("_the_end" | "/dim1"), _) | (_, "dim1") => Some("end".into()),
            _ => None,
        }
    }

    /// The `dimension` for any world. `None`, with a note, if its name makes no id.
    pub(super) fn dimension(&mut self, source: &Yaml, world: &str) -> Option<String> {
        if let Some(dimension) = self.main_dimension(world) {
            return Some(dimension);
        }
        // Forge hybrids name a world after its folder, such as `DIM-2`.
        let folder = world.rsplit('/').next().and_then(|last| last.parse::<DimensionId>().ok());
        let folder = folder.filter(|id| id.forge_number().is_some());
        if let Some(id) = self.dimensions.get(&world.to_lowercase()).or(folder.as_ref()) {
            return Some(id.to_string());
        }
        let Ok(id) = canonical_name(&world.replace(' ', "_")) else {
            let text = "has no id; give its folder as WORLD when you use this area";
            self.note(source, format_args!("the world `{world:.60}` {text}"));
            return None;
        };
        if self.server.is_none() {
            let text = "is taken for a plugin's extra world; if it is not, correct `dimension`";
            self.note(source, format_args!("{world:.60} {text}"));
        }
        Some(id)
    }

    /// Adds an area under a name that is fit for `--area` and for a trigger, and returns the name.
    /// Returns `None` if the area had to be left out.
    pub(super) fn add(
        &mut self,
        source: &Yaml,
        name: &str,
        mut area: Area,
    ) -> Result<Option<String>> {
        ensure!(
            self.areas.len() < MAX_AREAS,
            source.error(format_args!("there may be at most {MAX_AREAS} areas"))
        );
        if !self.keep_from_dragon(source, &mut area) {
            self.note(source, "it gets no area, as it lies around the End's main island");
            return Ok(None);
        }
        area.check(source)?;
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
        let stem: String = name.chars().map(plain).take(23).collect();
        let mut name = stem.clone();
        for number in 2.. {
            if !name.is_empty() && !self.areas.contains_key(&name) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        self.areas.insert(name.clone(), area);
        Ok(Some(name))
    }

    /// Adds an area that the plugin opens only to players with a permission.
    pub(super) fn add_restricted(
        &mut self,
        source: &Yaml,
        name: &str,
        area: Area,
    ) -> Result<Option<String>> {
        let Some(name) = self.add(source, name, area)? else { return Ok(None) };
        let tag = format!("rtp_{name}");
        self.note(
            source,
            format_args!("a datapack has no permissions; give its players the tag {tag}"),
        );
        self.areas.entry(name.clone()).and_modify(|area| area.datapack.require_tag = Some(tag));
        Ok(Some(name))
    }

    /// Names the top of the file after the main world if only other worlds have areas, since a pack
    /// of all areas holds only named ones. `disabled` are the worlds that the plugin sends nobody to.
    pub(super) fn add_main_world(&mut self, source: &Yaml, disabled: &[String]) -> Result<()> {
        let name = self.main_world();
        if self.area.is_none() && !self.areas.is_empty() && !disabled.contains(&name) {
            self.area = self.add(source, &name, Area::default())?;
        }
        Ok(())
    }

    /// Widens or drops the hole of an area in the End. Returns `false` if neither is possible.
    pub(super) fn keep_from_dragon(&mut self, source: &Yaml, area: &mut Area) -> bool {
        let Some(inner) = area.min_radius.or(self.top.min_radius) else { return true };
        let [x, z] = area.center.or(self.top.center).unwrap_or_default();
        let offset = f64::from(x).hypot(z.into()).ceil() as i32;
        let outer = area.radius.or(self.top.radius).max(area.radius_z);
        let is_far = outer.is_some_and(|outer| offset > END_CLEARANCE + outer + outer / 2);
        if area.dimension.as_deref() != Some("end") || is_far || inner >= offset + END_CLEARANCE {
            return true;
        }
        area.min_radius = Some(offset + END_CLEARANCE)
            .filter(|&needed| area.radius_z.is_none() && outer.is_none_or(|outer| needed < outer));
        area.min_radius_z = None;
        let is_kept = area.min_radius.is_some() || self.top.min_radius.is_none();
        if is_kept {
            let text = "blocks from the End's 0,0, whatever the inner radius";
            self.note(source, format_args!("spots stay {END_CLEARANCE} {text}"));
        }
        is_kept
    }

    pub(super) fn finish(mut self) -> Result<(String, Vec<String>)> {
        // In a pack of all areas it would otherwise be rtp_NAME, like the others.
        if let Some(area) = self.area.as_ref().and_then(|name| self.areas.get_mut(name)) {
            area.datapack.trigger = Some(Trigger::default().to_string());
        }
        // Only where the top has a price does an area need to say that it is free.
        let is_free = |price: &mut Price| price.levels == 0;
        self.top.datapack.price.take_if(is_free);
        if self.top.datapack.price.is_none() {
            self.areas.values_mut().for_each(|area| _ = area.datapack.price.take_if(is_free));
        }
        let mut seen = BTreeSet::new();
        self.notes.retain(|note| seen.insert(note.clone()));
        Ok((toml::to_string(&self)?, self.notes))
    }
}
