//! Seeded land that is made on demand: 40% ocean, and on the rest much that hurts or traps.

use super::game::Block;

/// The side of a square of one landscape. Its edges are those of chunks.
const CELL: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landscape {
    Ocean,
    Plains,
    Forest,
    /// Cacti, and sand over hollows.
    Desert,
    /// Terraces with steps of up to five blocks, powder snow and deep snow.
    Mountains,
    /// Pits too deep to leave, and pools of lava.
    Craters,
    /// Islets in lakes, which the biome does not tell.
    Lakes,
    Village,
}

#[derive(Clone, Copy)]
pub(crate) struct Land {
    pub(crate) seed: u64,
    /// If set, it is everywhere.
    pub(crate) only: Option<Landscape>,
}

/// Stone, then `top` just below `height`, then what stands on it, from the bottom up.
struct Column {
    height: i32,
    top: &'static str,
    is_hollow: bool,
    above: &'static [&'static str],
}

const AIR: &str = "minecraft:air";
const GRASS: &str = "minecraft:grass_block";
const LOG: &str = "minecraft:oak_log";
const LEAVES: &str = "minecraft:oak_leaves";

impl Land {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self { seed, only: None }
    }

    /// From 0 to 99, and the same within each square of this side.
    fn roll(self, x: i32, z: i32, side: i32) -> i32 {
        let mix = |hash: u64, word: i32| {
            let hash = (hash ^ u64::from(word as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            hash ^ hash >> 29
        };
        ([x.div_euclid(side), z.div_euclid(side), side].into_iter().fold(self.seed, mix) % 100)
            as i32
    }

    pub(crate) fn landscape(self, x: i32, z: i32) -> Landscape {
        self.only.unwrap_or_else(|| match self.roll(x, z, CELL) {
            ..40 => Landscape::Ocean,
            40..50 => Landscape::Plains,
            50..64 => Landscape::Forest,
            64..73 => Landscape::Desert,
            73..82 => Landscape::Mountains,
            82..91 => Landscape::Craters,
            91..96 => Landscape::Lakes,
            _ => Landscape::Village,
        })
    }

    pub(crate) fn biome(self, x: i32, z: i32) -> &'static str {
        match self.landscape(x, z) {
            Landscape::Ocean => "minecraft:ocean",
            Landscape::Forest => "minecraft:forest",
            Landscape::Desert => "minecraft:desert",
            Landscape::Mountains => "minecraft:snowy_slopes",
            _ => "minecraft:plains",
        }
    }

    fn column(self, x: i32, z: i32) -> Column {
        let plain = Column {
            height: 64 + self.roll(x, z, 7) % 2,
            top: GRASS,
            is_hollow: false,
            above: &[],
        };
        let (here, patch) = (self.roll(x, z, 1), self.roll(x, z, 3));
        let water = Column { height: 63, top: "minecraft:water", ..plain };
        match self.landscape(x, z) {
            Landscape::Ocean => water,
            Landscape::Plains if here < 30 => Column { above: &["minecraft:short_grass"], ..plain },
            Landscape::Forest if here < 8 => {
                Column { above: &[LOG, LOG, LOG, LOG, LEAVES], ..plain }
            }
            Landscape::Forest if here < 14 => Column { above: &[AIR, LEAVES, LEAVES], ..plain },
            Landscape::Forest if here < 17 => {
                Column { above: &["minecraft:sweet_berry_bush"], ..plain }
            }
            Landscape::Forest if patch < 60 => Column { above: &[AIR, AIR, AIR, LEAVES], ..plain },
            Landscape::Desert => {
                let above: &[_] = if here < 5 { &["minecraft:cactus"; 2] } else { &[] };
                Column { top: "minecraft:sand", is_hollow: patch < 30, above, ..plain }
            }
            Landscape::Mountains => Column {
                height: 100 + self.roll(x, z, 5) % 6,
                top: if patch < 12 { "minecraft:powder_snow" } else { "minecraft:snow_block" },
                above: if here < 15 {
                    &["minecraft:snow[layers=5]"]
                } else {
                    &["minecraft:snow[layers=1]"]
                },
                ..plain
            },
            Landscape::Craters if self.roll(x, z, 16) < 45 => Column { height: 58, ..plain },
            Landscape::Craters if patch < 12 => Column { top: "minecraft:lava", ..plain },
            Landscape::Lakes if self.roll(x, z, 12) < 65 => water,
            Landscape::Village if self.roll(x, z, 6) < 15 => {
                Column { above: &[AIR, AIR, AIR, "minecraft:oak_planks"], ..plain }
            }
            _ => plain,
        }
    }

    pub(crate) fn block(self, [x, y, z]: Block) -> &'static str {
        let column = self.column(x, z);
        match y - column.height {
            -2 if column.is_hollow => AIR,
            ..-1 => "minecraft:stone",
            -1 => column.top,
            up => column.above.get(up as usize).unwrap_or(&AIR),
        }
    }

    /// No block is this high.
    pub(super) fn sky(self, x: i32, z: i32) -> i32 {
        let column = self.column(x, z);
        column.height + column.above.len() as i32
    }
}
