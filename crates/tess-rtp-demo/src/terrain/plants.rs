//! What stands on the ground: trees, grass, flowers, cacti and fresh snow.

use super::{
    canvas::{Block, Canvas},
    noise::Dice,
    surface::{Biome, Column},
};

/// A tree's wood, its leaves, and the radius of each layer of its crown from the lowest up.
struct Tree(Block, Block, &'static [i32]);

const OAK: Tree = Tree(Block::OakLog, Block::OakLeaves, &[2, 2, 1, 1]);
const SPRUCE: Tree = Tree(Block::SpruceLog, Block::SpruceLeaves, &[2, 1, 2, 1, 1, 0]);

pub(super) fn grow(canvas: &mut Canvas, columns: &[Column; 256], dice: &mut Dice) {
    for column in columns {
        // Trees keep two blocks from the edge, so that no chunk needs its neighbour.
        let has_room = (2..14).contains(&column.x) && (2..14).contains(&column.z);
        let per_thousand = dice.roll(0..1000);
        let plant = match (column.biome, per_thousand) {
            (Biome::Forest, 0..45) | (Biome::Plains, 0..1) if has_room => {
                OAK.grow(canvas, column, dice);
                continue;
            }
            (Biome::Taiga, 0..40) | (Biome::SnowyPlains, 0..3) if has_room => {
                SPRUCE.grow(canvas, column, dice);
                continue;
            }
            (Biome::Forest | Biome::Plains, 50..60) => Block::Poppy,
            (Biome::Forest | Biome::Plains, 60..70) => Block::Dandelion,
            (Biome::Forest, 70..130) | (Biome::Plains, 70..300) => Block::ShortGrass,
            (Biome::Taiga, 50..58) => Block::BerryBush,
            (Biome::Taiga, 58..150) => Block::Fern,
            (Biome::Desert, 0..8) => Block::Cactus,
            (Biome::Desert, 8..16) => Block::DeadBush,
            (Biome::SnowyPlains, _) => Block::Snow,
            (Biome::Ocean | Biome::River, 0..120) => Block::Seagrass,
            _ => continue,
        };
        let medium = if plant == Block::Seagrass { Block::Water } else { Block::Air };
        let height = if plant == Block::Cactus { dice.roll(1..4) } else { 1 };
        for y in column.top + 1..=column.top + height {
            canvas.replace(column.x, y, column.z, medium, plant);
        }
    }
}

impl Tree {
    fn grow(&self, canvas: &mut Canvas, &Column { x, z, top, .. }: &Column, dice: &mut Dice) {
        let &Self(wood, leaves, crown) = self;
        let crown_start = top + dice.roll(3..6);
        canvas.set(x, top, z, Block::Dirt);
        canvas.fill_column(x, top + 1..crown_start + crown.len() as i32 - 1, z, wood);
        for (y, &radius) in (crown_start..).zip(crown) {
            for dz in -radius..=radius {
                for dx in -radius..=radius {
                    let is_corner = radius > 0 && dx.abs() == radius && dz.abs() == radius;
                    if !is_corner || dice.roll(0..3) == 0 {
                        canvas.replace(x + dx, y, z + dz, Block::Air, leaves);
                    }
                }
            }
        }
    }
}
