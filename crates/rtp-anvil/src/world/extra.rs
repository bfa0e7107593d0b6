//! The worlds that plugins add to a Bukkit server, and the ids that the game gives them.
//!
//! Such a world is a folder beside the main one, with a `uid.dat`. Its files are laid out as those
//! of an Overworld, a Nether or an End, but its id is `minecraft:` and its name in lower case.

use std::path::Path;

use super::layout;
use super::listing::{folders, name};
use super::server::{self, is_same};
use crate::{Dimension, DimensionId};

/// Gives a world's dimensions their ids on a server. If the world is the main one, it adds the
/// extra worlds.
pub(super) fn apply(dimensions: &mut Vec<Dimension>, world: &Path, server: &Path) {
    let level = server::level_name(server);
    let main = world.with_file_name(name(Path::new(level.as_deref().unwrap_or("world"))));
    for dimension in dimensions.iter_mut().filter(|dimension| is_extra(dimension, &main)) {
        match level {
            Ok(_) => rename(dimension),
            Err(_) => dimension.id_is_known = false,
        }
    }
    let (Ok(_), Some(container)) = (level, world.parent().filter(|_| is_same(world, &main))) else {
        return;
    };
    for (_, folder) in folders(container, |_| true) {
        let live = folder.join("uid.dat").exists().then(|| live_dimension(&folder)).flatten();
        if let Some(mut extra) = live.filter(|dimension| is_extra(dimension, &main)) {
            rename(&mut extra);
            if dimensions.iter().all(|known| known.id != extra.id) {
                dimensions.push(extra);
            }
        }
    }
}

fn is_extra(dimension: &Dimension, main: &Path) -> bool {
    let (folder, level) = (&dimension.world, name(main));
    let companion = format!("{level}_{}", dimension.layout_id.bukkit_suffix());
    folder.join("uid.dat").exists()
        && ![level, &companion].iter().any(|own| own.eq_ignore_ascii_case(name(folder)))
        && !is_same(folder, main)
}

fn rename(dimension: &mut Dimension) {
    let folder = name(&dimension.world);
    let is_live =
        live_dimension(&dimension.world).is_none_or(|live| live.id == dimension.layout_id);
    let id = DimensionId::from_parts("minecraft", &folder.to_lowercase());
    match id.filter(|id| is_live && !DimensionId::VANILLA.contains(id)) {
        Some(id) => dimension.id = id,
        None if is_live => {
            (dimension.id, dimension.id_is_known) = (DimensionId::made_up(folder), false);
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
