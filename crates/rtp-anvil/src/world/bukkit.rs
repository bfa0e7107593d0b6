//! The names and the UUID by which Bukkit's plugins know a dimension.

use std::path::Path;

use super::{dat, listing};
use crate::files::read_file;
use crate::{Dimension, DimensionId};

pub(super) const UID_FILE: &str = "uid.dat";

impl Dimension {
    /// The name by which Bukkit's plugins know it, such as `world_nether` or `maps/wild`.
    pub fn bukkit_name(&self) -> String {
        let (world, id) = (self.world_name(), &self.layout_id);
        match id.as_str().strip_prefix("minecraft:") {
            _ if self.own_world || *id == DimensionId::OVERWORLD => world,
            // From 26.1 Paper keeps a plugin's world among the main world's dimensions.
            Some(name) if !DimensionId::VANILLA.contains(id) => name.to_owned(),
            _ => format!("{world}_{}", id.bukkit_suffix()),
        }
    }

    /// Its [`bukkit_name`](Self::bukkit_name), then what other servers call the same folder:
    /// `world/DIM-1` or `world/moss/glade` on Arclight, `moss_glade` or `world_minecraft_mine` on Paper.
    pub fn bukkit_names(&self) -> Vec<String> {
        let mut names = vec![self.bukkit_name()];
        if self.own_world || self.layout_id == DimensionId::OVERWORLD {
            return names;
        }
        let (world, id) = (self.world_name(), &self.layout_id);
        if let Ok(below) = self.folder.strip_prefix(&self.world) {
            let below = below.strip_prefix("dimensions").unwrap_or(below);
            names.push(format!("{world}/{}", with_slashes(below)));
        }
        if !DimensionId::VANILLA.contains(id) {
            names.extend([format!("{world}_{}", id.bukkit_suffix()), id.bukkit_suffix()]);
        }
        names
    }

    /// The UUID by which plugins know it, from `uid.dat` or Paper's `metadata.dat`. Like the
    /// server, this passes over a file that holds none.
    pub fn bukkit_uid(&self) -> Option<u128> {
        let in_file = |folder: &Path| {
            let mut bytes = Vec::new();
            read_file(&folder.join(UID_FILE), 4096, &mut bytes).ok()?;
            bytes.first_chunk().copied().map(u128::from_be_bytes)
        };
        let of_paper = dat::saved(&self.folder, "paper/metadata.dat", |data| Ok(data.uuid("uuid")));
        let has_world = self.own_world || self.id == DimensionId::OVERWORLD;
        let uid = of_paper.ok().flatten().or_else(|| in_file(&self.folder));
        uid.or_else(|| in_file(&self.world).filter(|_| has_world))
    }

    /// Whether a server with Bukkit's plugins saved its world last.
    pub fn is_saved_by_bukkit(&self) -> bool {
        let stated = dat::level(&self.world, |data| Ok(Some(data.has("Bukkit.Version"))));
        stated.ok().flatten().unwrap_or_else(|| self.world.join(UID_FILE).exists())
    }

    /// The path of its world's folder below the server's container.
    pub(super) fn world_name(&self) -> String {
        name_in(self.container.as_deref(), &self.world)
    }
}

/// What Bukkit calls the world in a folder.
pub(super) fn name_in(container: Option<&Path>, world: &Path) -> String {
    let below = container.and_then(|container| world.strip_prefix(container).ok());
    let below = below.filter(|below| below.file_name().is_some());
    below.map_or_else(|| listing::name(world).to_owned(), with_slashes)
}

fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}
