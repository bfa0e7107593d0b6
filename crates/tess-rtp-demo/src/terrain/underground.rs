//! Rock, ores and caves. No landing depends on them: they make a chunk as costly to read as a real
//! one.

use std::ops::Range;

use super::{
    canvas::{BOTTOM, Block, Canvas},
    noise::Dice,
    surface::{Column, SOIL},
};

/// A block, the lumps of it in a chunk and their largest radius.
type Lumps = (Block, u32, i32);

const IN_STONE: &[Lumps] = &[
    (Block::Granite, 4, 5),
    (Block::Diorite, 4, 5),
    (Block::Andesite, 4, 5),
    (Block::Gravel, 4, 3),
    (Block::Dirt, 3, 3),
    (Block::CoalOre, 16, 2),
    (Block::CopperOre, 12, 1),
    (Block::IronOre, 12, 1),
];
const IN_DEEPSLATE: &[Lumps] = &[
    (Block::Tuff, 5, 5),
    (Block::Gravel, 4, 3),
    (Block::DeepIronOre, 8, 1),
    (Block::DeepGoldOre, 6, 1),
    (Block::DeepRedstoneOre, 8, 1),
    (Block::DeepDiamondOre, 6, 1),
];

pub(super) fn lay_rock(canvas: &mut Canvas, columns: &[Column; 256], dice: &mut Dice) {
    let lowest = columns.iter().map(|column| column.top).min().unwrap_or(0);
    canvas.fill_layers(BOTTOM..BOTTOM + 1, Block::Bedrock);
    canvas.fill_layers(BOTTOM + 1..0, Block::Deepslate);
    canvas.fill_layers(0..lowest, Block::Stone);
    for &Column { x, z, top, .. } in columns {
        canvas.fill_column(x, lowest..top, z, Block::Stone);
        // As in the game, bedrock thins out over four layers and deepslate over eight.
        for (start, layers, block) in [(BOTTOM + 1, 4, Block::Bedrock), (0, 8, Block::Deepslate)] {
            for (layer, chance) in (0..layers).zip(dice.bits().to_le_bytes()) {
                if i32::from(chance) * (layers + 1) < (layers - layer) * 256 {
                    canvas.set(x, start + layer, z, block);
                }
            }
        }
    }
    // Caves come first, since a lump replaces only plain rock. None reaches the soil.
    for (rock, lumps, heights) in [
        (Block::Deepslate, IN_DEEPSLATE, BOTTOM + 4..0),
        (Block::Stone, IN_STONE, 4..lowest - SOIL - 6),
    ] {
        for &(block, count, radius) in [(Block::Air, 3, 5)].iter().chain(lumps) {
            (0..count).for_each(|_| lump(canvas, dice, heights.clone(), radius, rock, block));
        }
    }
}

/// A flattened ball with a ragged edge.
fn lump(canvas: &mut Canvas, dice: &mut Dice, y: Range<i32>, largest: i32, old: Block, new: Block) {
    let (x, y, z) = (dice.roll(0..16), dice.roll(y), dice.roll(0..16));
    let radius = dice.roll((largest + 1) / 2..largest + 1);
    for dy in -radius..=radius {
        for dz in -radius..=radius {
            let room = radius * radius + dice.roll(0..radius + 2) - 2 * dy * dy - dz * dz;
            if let Some(reach) = room.checked_isqrt() {
                (-reach..=reach).for_each(|dx| canvas.replace(x + dx, y + dy, z + dz, old, new));
            }
        }
    }
}
