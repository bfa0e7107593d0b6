//! Biomes, and the soil, water, lava and snow that lie on the rock.

use super::{
    canvas::{Block, Canvas},
    noise::Dice,
    relief::{LAVA, Relief, SEA},
};

/// The blocks of soil over the rock.
pub(super) const SOIL: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Biome {
    DeepOcean,
    Ocean,
    River,
    Beach,
    Desert,
    Plains,
    Forest,
    Taiga,
    SnowyPlains,
    Hills,
    SnowySlopes,
    Peaks,
    Volcanic,
}

impl Biome {
    fn of(relief: &Relief) -> Self {
        let Relief { height, inland, warmth, rain, volcanic } = *relief;
        let above_sea = height - SEA as f32;
        let snow_line = 45.0 + 30.0 * warmth;
        match () {
            () if above_sea < -18.0 => Self::DeepOcean,
            () if above_sea < 0.0 && inland < 0.0 => Self::Ocean,
            () if above_sea < 0.0 => Self::River,
            () if volcanic > 0.2 => Self::Volcanic,
            () if above_sea < 2.0 && inland < 0.03 => Self::Beach,
            () if above_sea > snow_line + 55.0 => Self::Peaks,
            () if above_sea > snow_line => Self::SnowySlopes,
            () if above_sea > snow_line - 12.0 => Self::Hills,
            () if warmth < -0.3 => Self::SnowyPlains,
            () if warmth < -0.12 => Self::Taiga,
            () if warmth > 0.15 && rain < 0.05 => Self::Desert,
            () if rain > 0.0 => Self::Forest,
            () => Self::Plains,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::DeepOcean => "minecraft:deep_ocean",
            Self::Ocean => "minecraft:ocean",
            Self::River => "minecraft:river",
            Self::Beach => "minecraft:beach",
            Self::Desert => "minecraft:desert",
            Self::Plains => "minecraft:plains",
            Self::Forest => "minecraft:forest",
            Self::Taiga => "minecraft:taiga",
            Self::SnowyPlains => "minecraft:snowy_plains",
            Self::Hills => "minecraft:windswept_hills",
            Self::SnowySlopes => "minecraft:snowy_slopes",
            Self::Peaks => "minecraft:jagged_peaks",
            // The Overworld has no volcanic biome; this one is as barren.
            Self::Volcanic => "minecraft:badlands",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) x: i32,
    pub(super) z: i32,
    /// The height of the ground's top block.
    pub(super) top: i32,
    pub(super) biome: Biome,
    /// The ground's top block.
    pub(super) ground: Block,
    soil: Block,
}

pub(super) fn columns(reliefs: &[Relief; 256]) -> [Column; 256] {
    std::array::from_fn(|index| {
        let relief = &reliefs[index];
        let (biome, top) = (Biome::of(relief), relief.height as i32);
        let (ground, soil) = match biome {
            Biome::DeepOcean => (Block::Gravel, Block::Gravel),
            Biome::Ocean | Biome::River | Biome::Beach => (Block::Sand, Block::Sand),
            Biome::Desert => (Block::Sand, Block::Sandstone),
            Biome::Plains | Biome::Forest | Biome::Taiga => (Block::Grass, Block::Dirt),
            Biome::SnowyPlains => (Block::SnowyGrass, Block::Dirt),
            Biome::SnowySlopes if relief.rain > -0.05 => (Block::PowderSnow, Block::PowderSnow),
            Biome::SnowySlopes => (Block::PackedSnow, Block::PackedSnow),
            Biome::Peaks => (Block::PackedSnow, Block::Stone),
            Biome::Hills => (Block::Stone, Block::Stone),
            Biome::Volcanic if relief.volcanic > 0.55 && top == LAVA => (Block::Lava, Block::Lava),
            Biome::Volcanic => (Block::Basalt, Block::Basalt),
        };
        Column { x: index as i32 % 16, z: index as i32 / 16, top, biome, ground, soil }
    })
}

pub(super) fn cover(canvas: &mut Canvas, columns: &[Column; 256], dice: &mut Dice) {
    for &Column { x, z, top, ground, soil, .. } in columns {
        canvas.fill_column(x, top + 1 - SOIL..top, z, soil);
        let glows = ground == Block::Basalt && dice.roll(0..5) == 0;
        canvas.set(x, top, z, if glows { Block::Magma } else { ground });
        canvas.fill_column(x, top + 1..SEA + 1, z, Block::Water);
    }
}
