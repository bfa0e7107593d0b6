//! Where a world folder keeps its dimensions, in each layout.

use std::path::Path;

use super::dat;
use super::listing::{self, Contents, folders};
use crate::{Dimension, DimensionId};

/// The most parts in the name of a custom dimension. It also ends a loop of symbolic links.
pub(super) const MAX_NAME_PARTS: usize = 4;

/// The dimensions of a world and of the folders that Bukkit keeps beside it, one for each id.
pub(super) fn dimensions(world: &Path) -> Vec<Dimension> {
    let (mut found, mut beside) = (inside(world), beside(world));
    // A move between servers leaves copies behind. Whoever saved `level.dat` last says which lives.
    let ask = || dat::level(world, |data| Ok(Some(data.has("Bukkit.Version")))).ok().flatten();
    let saved_by_bukkit = if beside.is_empty() { None } else { ask() };
    if saved_by_bukkit != Some(true) {
        beside.retain(|dimension| !has_overworld(&dimension.world));
    }
    let at = if saved_by_bukkit == Some(false) { found.len() } else { 0 };
    found.splice(at..at, beside);

    found.sort_by(|a, b| (a.id.rank(), &a.id).cmp(&(b.id.rank(), &b.id)));
    found.dedup_by(|later, kept| {
        let same = later.id == kept.id;
        if same && is_bare(kept) && !is_bare(later) {
            std::mem::swap(later, kept);
        }
        same
    });
    found
}

/// Where the game will keep one of its own three dimensions that has no `region` folder yet.
pub(super) fn unvisited(world: &Path, id: &DimensionId) -> Option<Dimension> {
    let own =
        [(DimensionId::OVERWORLD, ""), (DimensionId::NETHER, "DIM-1"), (DimensionId::END, "DIM1")];
    let (_, folder) = own.iter().find(|(own, _)| own == id && world.join("level.dat").exists())?;
    let named = world.join("dimensions").join(id.as_str().replace(':', "/"));
    let beside = world.with_file_name(format!("{}_{}", listing::name(world), id.bukkit_suffix()));
    let dimension = if named.parent()?.join("overworld").is_dir() {
        Dimension::new(id.clone(), world, named)
    } else if folder.is_empty() {
        Dimension::new(id.clone(), world, world.to_owned())
    } else if beside.join("level.dat").exists() && !has_overworld(&beside) {
        Dimension { own_world: true, ..Dimension::new(id.clone(), &beside, beside.join(folder)) }
    } else {
        Dimension::new(id.clone(), world, world.join(folder))
    };
    Some(Dimension { is_unvisited: true, ..dimension })
}

/// Tells a world that is merely called `my_nether` from a folder that Bukkit made.
pub(super) fn has_overworld(world: &Path) -> bool {
    listing::contents(&world.join("region")) != Contents::Nothing
}

pub(super) fn is_bare(dimension: &Dimension) -> bool {
    listing::contents(&dimension.region_dir) == Contents::Nothing
}

/// The dimensions within a world folder, those of the newest layout first.
pub(super) fn inside(world: &Path) -> Vec<Dimension> {
    let mut found = Vec::new();
    for (namespace, folder) in folders(&world.join("dimensions"), |_| true) {
        named(world, &namespace, "", &folder, &mut found);
    }
    found.push(Dimension::new(DimensionId::OVERWORLD, world, world.to_owned()));
    for (name, folder) in folders(world, |name| name.starts_with("DIM")) {
        found.extend(DimensionId::from_folder(&name).map(|id| Dimension::new(id, world, folder)));
    }
    found.retain(|dimension| dimension.region_dir.is_dir());
    found
}

/// Collects the dimensions under `dimensions/NAMESPACE`, whose names may hold slashes.
fn named(world: &Path, namespace: &str, prefix: &str, dir: &Path, found: &mut Vec<Dimension>) {
    let own = |part: &str| !prefix.is_empty() && ["region", "entities", "poi"].contains(&part);
    for (part, folder) in folders(dir, |part| !own(part)) {
        let name = format!("{prefix}{part}");
        let Some(id) = DimensionId::from_parts(namespace, &name) else { continue };
        if name.split('/').count() < MAX_NAME_PARTS {
            named(world, namespace, &format!("{name}/"), &folder, found);
        }
        found.push(Dimension::new(id, world, folder));
    }
}

/// The dimensions in folders such as `world_nether` beside `world`.
fn beside(world: &Path) -> Vec<Dimension> {
    let (Some(server), prefix) = (world.parent(), format!("{}_", listing::name(world))) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for (name, folder) in folders(server, |name| name.starts_with(&prefix)) {
        let named_so = |dimension: &Dimension| name[prefix.len()..] == dimension.id.bukkit_suffix();
        found.extend(inside(&folder).into_iter().filter(named_so));
    }
    found.iter_mut().for_each(|dimension| dimension.own_world = true);
    found
}
