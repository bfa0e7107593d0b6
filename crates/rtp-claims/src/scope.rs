//! The dimension that is searched, and the names by which files know it.

use std::path::{Path, PathBuf};

use rtp_anvil::{Dimension, DimensionId, World};

use crate::warning::Warning;

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) dimension: DimensionId,
    /// Whether a world that a plugin added is an Overworld, a Nether or an End; else `dimension`.
    pub(crate) layout: DimensionId,
    /// The dimension's name among Bukkit's worlds.
    pub(crate) world_name: String,
    /// The ids and Bukkit names of the world's other dimensions.
    others: Vec<(DimensionId, String)>,
    /// The folder of `plugins`.
    pub(crate) server: Option<PathBuf>,
    /// The folders that hold mods' and players' files.
    pub(crate) levels: Vec<PathBuf>,
    /// Why the server's folder may be the wrong one.
    pub(crate) doubt: Option<Warning>,
}

impl Scope {
    pub(crate) fn new(world: &World, dimension: &Dimension) -> Self {
        let others = world.dimensions().filter(|&id| id != dimension.id());
        let others = others
            .filter_map(|id| Some((id.clone(), world.dimension(Some(id)).ok()?.bukkit_name())));

        let (server, doubt) = match world.server() {
            Ok(server) => (server, None),
            Err(error) => {
                let remark =
                    format!("{error}; the claims of its server may not be found and obeyed");
                (None, Some(Warning::new(world.path(), remark)))
            }
        };
        // A backup may lack the server's settings.
        let beside = world.path().parent().filter(|folder| folder.join("plugins").is_dir());
        let mut levels = vec![world.path().to_owned()];
        // Players of a world that a plugin added are saved with the main world.
        let is_added = dimension.id() != dimension.layout_id();
        let main = server.iter().map(|server| server.main_world());
        levels.extend(main.filter(|main| is_added && main != world.path()));
        Self {
            dimension: dimension.id().clone(),
            layout: dimension.layout_id().clone(),
            world_name: dimension.bukkit_name(),
            others: others.collect(),
            server: server.as_ref().map(|server| server.folder()).or(beside).map(Path::to_owned),
            levels,
            doubt,
        }
    }

    /// Whether a mod's or the game's id names the dimension.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        let own = self.dimension.as_str();
        let name = id.strip_prefix("minecraft:").unwrap_or(id);
        // The folder of a world that a plugin added may not tell its id.
        let is_added = self.dimension != self.layout;
        id == own
            || own.strip_prefix("minecraft:") == Some(name)
            || is_added && name == folded(&self.world_name)
    }

    /// Whether a plugin's name of a world names the dimension.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        is_named(name, &self.dimension, &self.world_name)
    }

    /// Whether a plugin's name of a world names another dimension, and not this one.
    pub(crate) fn is_other_name(&self, name: &str) -> bool {
        !self.has_name(name) && self.others.iter().any(|(id, other)| is_named(name, id, other))
    }

    /// Whether the world has this dimension, or the game makes it when a player first goes there.
    pub(crate) fn knows(&self, id: &DimensionId) -> bool {
        [&self.dimension, &DimensionId::OVERWORLD, &DimensionId::NETHER, &DimensionId::END]
            .contains(&id)
            || self.others.iter().any(|(other, _)| other == id)
    }
}

/// Paper makes `minecraft:my_map` of `My Map`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

fn is_named(name: &str, id: &DimensionId, world_name: &str) -> bool {
    // A `level-name` such as `maps/survival` is part of the world's name.
    let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
    // Forge hybrids name a world after its folder.
    let is_folder = last.starts_with("DIM") && last.parse().as_ref() == Ok(id);
    last == world_name || name == id.as_str() || is_folder || folded(last) == folded(world_name)
}

#[cfg(test)]
impl Scope {
    /// The Overworld of `world`, which has a Nether.
    pub(crate) fn overworld() -> Self {
        Self {
            dimension: DimensionId::OVERWORLD,
            layout: DimensionId::OVERWORLD,
            world_name: "world".into(),
            others: vec![(DimensionId::NETHER, "world_nether".into())],
            server: None,
            levels: Vec::new(),
            doubt: None,
        }
    }
}
