//! Whether players have built in a chunk: it holds an artifact that nothing generated explains.

use core::cell::LazyCell;

use arrayvec::ArrayVec;
use rtp_curve::BlockPos;

use super::Spot;
use crate::Artifact::{self, *};
use crate::rule::structures::is_of_family;
use crate::{Id, Terrain};

/// What the structures of one family are generated with.
struct Furnishing {
    family: &'static str,
    artifacts: &'static [Artifact],
    /// A chunk names a structure at any depth, and a base may stand far above it.
    below: i32,
}

const fn anywhere(family: &'static str, artifacts: &'static [Artifact]) -> Furnishing {
    Furnishing { family, artifacts, below: i32::MAX }
}

/// Model-labelled. A chest is listed because it loses its loot table when it is opened. Mineshafts
/// have none: theirs ride on carts.
const FURNISHINGS: [Furnishing; 19] = [
    anywhere("abandoned_camp", &[Bed, Chest, CraftingTable]),
    Furnishing { family: "ancient_city", artifacts: &[Chest, Furnace, Sign], below: 0 },
    anywhere("bastion_remnant", &[Chest]),
    anywhere("buried_treasure", &[Chest]),
    anywhere("desert_pyramid", &[Chest]),
    anywhere("end_city", &[BrewingStand, Chest, EnderChest]),
    anywhere("fortress", &[Chest]),
    anywhere("igloo", &[Bed, BrewingStand, Chest, CraftingTable, Furnace, Sign]),
    anywhere("jungle_pyramid", &[Chest]),
    anywhere("mansion", &[Anvil, Chest]),
    anywhere("ocean_ruin", &[Chest]),
    anywhere("pillager_outpost", &[Chest, CraftingTable]),
    anywhere("ruined_portal", &[Chest]),
    anywhere("shipwreck", &[Chest]),
    Furnishing { family: "stronghold", artifacts: &[Chest], below: 60 },
    anywhere("swamp_hut", &[CraftingTable]),
    anywhere("trail_ruins", &[CraftingTable, Furnace]),
    Furnishing {
        family: "trial_chambers",
        artifacts: &[Bed, Chest, CraftingTable, Hopper],
        below: 32,
    },
    anywhere("village", &[Bed, BrewingStand, Chest, CraftingTable, Furnace, Sign]),
];

/// A dungeon's walls are at most this far from its spawner.
const DUNGEON_RADIUS: u8 = 3;

/// The place of an artifact that players must have made.
pub(super) fn evidence(terrain: &(impl Terrain + ?Sized)) -> Option<Spot> {
    let present = LazyCell::new(|| {
        let reaches_in = |it: &&Furnishing| {
            terrain.find_structure(&|name| is_of_family(name, it.family)).is_some()
        };
        FURNISHINGS.iter().filter(reaches_in).collect::<ArrayVec<_, { FURNISHINGS.len() }>>()
    });
    let is_generated = |artifact, at: BlockPos| {
        present.iter().any(|it| at.y < it.below && it.artifacts.contains(&artifact))
            || (artifact == Chest && is_in_dungeon(terrain, at.into()))
    };
    terrain.find_artifact(&|artifact, at| !is_generated(artifact, at)).map(Spot::from)
}

/// No chunk names its dungeons. The spawner may be broken, or in the next chunk; then the floor tells.
fn is_in_dungeon(terrain: &(impl Terrain + ?Sized), Spot { x, y, z }: Spot) -> bool {
    let is_near = |name: &str, y: i32, radius: u8| {
        let around = |middle: u8| middle.saturating_sub(radius)..=(middle + radius).min(15);
        terrain.heights().contains(&y)
            && around(z).any(|z| around(x).any(|x| terrain.block(x, y, z).id() == Id::from(name)))
    };
    is_near("mossy_cobblestone", y.saturating_sub(1), 1) || is_near("spawner", y, DUNGEON_RADIUS)
}
