//! The dimension that is searched, and the folders around it.

use std::path::{Path, PathBuf};

use rtp_anvil::{Dimension, DimensionId, World};

use crate::search::Search;
use crate::warning::Warning;
use crate::worlds::{Where, Worlds, folded};

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) dimension: DimensionId,
    /// Whether a world that a plugin added is an Overworld, a Nether or an End; else `dimension`.
    pub(crate) layout: DimensionId,
    /// The other dimensions of the world and of its server.
    others: Vec<DimensionId>,
    pub(crate) worlds: Worlds,
    /// The folder of `plugins`.
    pub(crate) server: Option<PathBuf>,
    /// The folders that hold mods' and players' files.
    pub(crate) levels: Vec<PathBuf>,
    /// The folder that holds `region`.
    pub(crate) folder: Option<PathBuf>,
    /// Why plugins' files may have been missed.
    doubt: Option<Warning>,
}

impl Scope {
    pub(crate) fn new(world: &World, dimension: &Dimension) -> Self {
        let (server, error) = match world.server() {
            Ok(server) => (server, None),
            Err(error) => (None, Some(error)),
        };
        // A backup may lack the server's settings.
        let beside = world.path().parent().filter(|folder| folder.join("plugins").is_dir());
        let folder = server.as_ref().map(|server| server.folder()).or(beside);
        let container = server.as_ref().map(|server| server.container()).or(beside);
        let doubt = match error {
            Some(error) => Some(format!("{error}; the claims of its server may not be obeyed")),
            None if folder.is_none() && dimension.is_saved_by_bukkit() => Some(NO_SERVER.into()),
            None => None,
        };

        // Players of a world that a plugin added are saved with the main world.
        let is_added = dimension.id() != dimension.layout_id();
        let main = server.as_ref().map(|server| server.main_world());
        let main = main.filter(|main| is_added && main != world.path());
        let main_world = main.as_ref().and_then(|main| World::open(main).ok());
        let mut others = Vec::new();
        for world in main_world.iter().chain([world]) {
            let ids = world.dimensions().filter(|&id| id != dimension.id());
            others.extend(ids.filter_map(|id| world.dimension(Some(id)).ok()));
        }
        others.retain(|other| other.region_dir() != dimension.region_dir());
        Self {
            dimension: dimension.id().clone(),
            layout: dimension.layout_id().clone(),
            others: others.iter().map(|other| other.id().clone()).collect(),
            worlds: Worlds::new(dimension, &others, container),
            server: folder.map(Path::to_owned),
            levels: [world.path().to_owned()].into_iter().chain(main).collect(),
            folder: dimension.region_dir().parent().map(Path::to_owned),
            doubt: doubt.map(|remark| Warning::new(world.path(), remark)),
        }
    }

    /// An admin who says where the claims are, or wants none, needs no word of the server.
    pub(crate) fn doubt(&self, search: &Search) -> Option<&Warning> {
        self.doubt.as_ref().filter(|_| self.server.is_some() || search.relies_on_server())
    }

    /// Whether a mod's or the game's id names the dimension.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        let own = self.dimension.as_str();
        let name = id.strip_prefix("minecraft:").unwrap_or(id);
        // The folder of a world that a plugin added may not tell its id.
        let is_added = self.dimension != self.layout;
        id == own
            || own.strip_prefix("minecraft:") == Some(name)
            || is_added && name == folded(self.worlds.usual_name())
    }

    /// Where the dimension of a mod's or the game's id lies.
    pub(crate) fn by_id(&self, id: &str) -> Where {
        match id {
            _ if self.has_id(id) => Where::Here,
            _ if id.parse().is_ok_and(|id| self.knows(&id)) => Where::Elsewhere,
            _ => Where::Nowhere,
        }
    }

    /// Whether a plugin's name of a world names the dimension.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.worlds.by_name(name) == Where::Here
    }

    /// Whether a plugin's name of a world names another dimension, and not this one.
    pub(crate) fn is_other_name(&self, name: &str) -> bool {
        self.worlds.by_name(name) == Where::Elsewhere
    }

    /// Whether the world has this dimension, or the game makes it when a player first goes there.
    pub(crate) fn knows(&self, id: &DimensionId) -> bool {
        [&self.dimension, &DimensionId::OVERWORLD, &DimensionId::NETHER, &DimensionId::END]
            .contains(&id)
            || self.others.contains(id)
    }
}

const NO_SERVER: &str = "a server with plugins saved this world, but there is no server folder \
    around it, so no plugin's claims or homes are obeyed; use the world in its server's folder";

#[cfg(test)]
impl Scope {
    /// The Overworld of `world`, which has a Nether.
    pub(crate) fn overworld() -> Self {
        let mut worlds = Worlds::default();
        worlds.add(&DimensionId::NETHER, vec!["world_nether".into()], Where::Elsewhere);
        worlds.add(&DimensionId::OVERWORLD, vec!["world".into()], Where::Here);
        Self {
            dimension: DimensionId::OVERWORLD,
            layout: DimensionId::OVERWORLD,
            others: vec![DimensionId::NETHER],
            worlds,
            server: None,
            levels: Vec::new(),
            folder: None,
            doubt: None,
        }
    }
}
