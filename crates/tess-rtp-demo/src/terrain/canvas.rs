//! The blocks that the generator uses, and a chunk while it is drawn.

use std::{ops::Range, sync::LazyLock};

use super::relief::SEA;
use crate::{
    chunk::{LAYER, SECTION},
    state::State,
};

macro_rules! blocks {
    ($($block:ident = $state:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Block { $($block,)* }

        /// The state of each [`Block`], by its discriminant.
        pub(super) static STATES: LazyLock<Vec<State>> =
            LazyLock::new(|| [$($state,)*].map(State::parse).into());
    };
}

blocks! {
    Air = "air",
    Bedrock = "bedrock",
    Deepslate = "deepslate[axis=y]",
    Stone = "stone",
    Granite = "granite",
    Diorite = "diorite",
    Andesite = "andesite",
    Tuff = "tuff",
    Gravel = "gravel",
    CoalOre = "coal_ore",
    CopperOre = "copper_ore",
    IronOre = "iron_ore",
    DeepIronOre = "deepslate_iron_ore",
    DeepGoldOre = "deepslate_gold_ore",
    DeepRedstoneOre = "deepslate_redstone_ore[lit=false]",
    DeepDiamondOre = "deepslate_diamond_ore",
    Dirt = "dirt",
    Grass = "grass_block[snowy=false]",
    SnowyGrass = "grass_block[snowy=true]",
    Sand = "sand",
    Sandstone = "sandstone",
    Basalt = "basalt[axis=y]",
    Magma = "magma_block",
    PackedSnow = "snow_block",
    PowderSnow = "powder_snow",
    Snow = "snow[layers=1]",
    Water = "water[level=0]",
    Lava = "lava[level=0]",
    Seagrass = "seagrass",
    ShortGrass = "short_grass",
    Fern = "fern",
    Poppy = "poppy",
    Dandelion = "dandelion",
    DeadBush = "dead_bush",
    BerryBush = "sweet_berry_bush[age=3]",
    Cactus = "cactus[age=0]",
    OakLog = "oak_log[axis=y]",
    OakLeaves = "oak_leaves[distance=1,persistent=false,waterlogged=false]",
    SpruceLog = "spruce_log[axis=y]",
    SpruceLeaves = "spruce_leaves[distance=1,persistent=false,waterlogged=false]",
}

pub(super) const BOTTOM: i32 = -64;
/// Room above the highest ground for the tallest tree.
const HEADROOM: i32 = 10;

pub(super) struct Canvas(Vec<u16>);

impl Canvas {
    pub(super) fn new(highest_ground: i32) -> Self {
        let layers = (highest_ground.max(SEA) + HEADROOM + 1 - BOTTOM) as usize;
        Self(vec![Block::Air as u16; layers.div_ceil(16) * SECTION])
    }

    pub(super) fn fill_layers(&mut self, heights: Range<i32>, block: Block) {
        self.0[index(0, heights.start, 0)..index(0, heights.end, 0)].fill(block as u16);
    }

    pub(super) fn fill_column(&mut self, x: i32, heights: Range<i32>, z: i32, block: Block) {
        heights.for_each(|y| self.set(x, y, z, block));
    }

    pub(super) fn set(&mut self, x: i32, y: i32, z: i32, block: Block) {
        self.0[index(x, y, z)] = block as u16;
    }

    /// Puts `new` where there is `old`. A position outside the canvas is passed over.
    pub(super) fn replace(&mut self, x: i32, y: i32, z: i32, old: Block, new: Block) {
        if (x | z) & !15 == 0
            && y >= BOTTOM
            && let Some(cell) = self.0.get_mut(index(x, y, z))
        {
            *cell = if *cell == old as u16 { new as u16 } else { *cell };
        }
    }

    pub(super) fn into_cells(self) -> Vec<u16> {
        self.0
    }
}

fn index(x: i32, y: i32, z: i32) -> usize {
    (y - BOTTOM) as usize * LAYER + (z * 16 + x) as usize
}
