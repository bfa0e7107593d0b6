//! The worlds that plugins add to a Bukkit server, and the ids that the game gives them.
//!
//! Such a world is a folder beside the main one or in a subfolder, with a `uid.dat`. Its files are laid out as those
//! of an Overworld, a Nether or an End, but its id is `minecraft:` and its name in lower case.

use std::path::Path;

use super::bukkit::{UID_FILE, name_in};
use super::layout;
use super::listing::{folders, name};
use super::server::{self, is_same};
use crate::{Dimension, DimensionId, Server};

/// Gives a world's dimensions their ids on a server. If the world is the main one, it adds the
/// extra worlds.
pub(super) fn apply(dimensions: &mut Vec<Dimension>, world: &Path, server: &Path) {
    let level = server::level_name(server);
    let level_path = Path::new(level.as_deref().unwrap_or("world"));
    let container = Server::open(server).ok().flatten().map(|it| it.container().to_owned());
    // A world may be reached through a link, and then only its own name tells.
    let container = container.filter(|container| world.starts_with(container));
    let main = match &container {
        Some(container) => container.join(level_path).components().collect(),
        None => world.with_file_name(name(level_path)),
    };
    for dimension in dimensions.iter_mut() {
        dimension.container.clone_from(&container);
        match level {
            _ if !is_extra(dimension, &main) => {}
            Ok(_) => rename(dimension),
            Err(_) => dimension.id_is_known = false,
        }
    }
    if level.is_err() || !is_same(world, &main) {
        return;
    }
    let mut places = Vec::from_iter(container.as_deref().into_iter().chain(world.parent()));
    places.dedup();
    for (_, folder) in places.into_iter().flat_map(|place| folders(place, |_| true)) {
        let live = folder.join(UID_FILE).exists().then(|| live_dimension(&folder)).flatten();
        let live = live.map(|live| Dimension { container: container.clone(), ..live });
        if let Some(mut extra) = live.filter(|dimension| is_extra(dimension, &main)) {
            rename(&mut extra);
            if dimensions.iter().all(|known| known.id != extra.id) {
                dimensions.push(extra);
            }
        }
    }
}

fn is_extra(dimension: &Dimension, main: &Path) -> bool {
    let (name, level) = (dimension.world_name(), name_in(dimension.container.as_deref(), main));
    let companion = format!("{level}_{}", dimension.layout_id.bukkit_suffix());
    dimension.world.join(UID_FILE).exists()
        && ![level, companion].iter().any(|own| own.eq_ignore_ascii_case(&name))
        && !is_same(&dimension.world, main)
}

fn rename(dimension: &mut Dimension) {
    let folder = dimension.world_name();
    let is_live =
        live_dimension(&dimension.world).is_none_or(|live| live.id == dimension.layout_id);
    let id = DimensionId::from_parts("minecraft", &folder.to_lowercase());
    match id.filter(|id| is_live && !DimensionId::VANILLA.contains(id)) {
        Some(id) => dimension.id = id,
        None if is_live => {
            (dimension.id, dimension.id_is_known) = (DimensionId::made_up(&folder), false);
        }
        None => dimension.id_is_known = false,
    }
    dimension.own_world |= is_live;
}

/// The one dimension that Bukkit loads from a folder. An imported save may hold others.
fn live_dimension(folder: &Path) -> Option<Dimension> {
    let filled = layout::inside(folder).into_iter().filter(|found| !layout::is_bare(found));
    filled.min_by_key(|found| found.id.rank())
}
