//! A chunk as the game stores it.

use crate::{
    chunk::{Chunk, LAYER, SECTION},
    nbt::{self, Fields},
    state::Matter::{self, Leaves, Liquid, Passable, Solid},
};

/// Each heightmap with the blocks that it rests on.
const HEIGHTMAPS: [(&str, &[Matter]); 4] = [
    ("MOTION_BLOCKING", &[Liquid, Leaves, Solid]),
    ("MOTION_BLOCKING_NO_LEAVES", &[Liquid, Solid]),
    ("OCEAN_FLOOR", &[Leaves, Solid]),
    ("WORLD_SURFACE", &[Passable, Liquid, Leaves, Solid]),
];

impl Chunk {
    /// The chunk as uncompressed NBT.
    ///
    /// Its heightmaps know air, liquids, leaves and the plants and snow of the generated terrain,
    /// and take any other block for solid.
    pub fn to_nbt(&self) -> Vec<u8> {
        nbt::document(|root| {
            root.string("Status", &self.status);
            root.int("zPos", self.pos.z);
            self.write_chests(root);
            root.int("yPos", self.sections.start.into());
            root.long("LastUpdate", 0);
            root.compound("structures", |structures| {
                structures.compound("References", |references| {
                    self.structures.iter().for_each(|name| references.packed(name, &[0], 16));
                });
                structures.compound("starts", |_| {});
            });
            root.long("InhabitedTime", self.inhabited_time);
            root.int("xPos", self.pos.x);
            root.compound("Heightmaps", |maps| self.write_heightmaps(maps));
            self.write_sections(root);
            root.byte("isLightOn", 0);
            root.empty_list("block_ticks");
            root.empty_list("fluid_ticks");
            root.int("DataVersion", self.data_version);
        })
    }

    fn write_chests(&self, root: &mut Fields) {
        if self.chests.is_empty() {
            return root.empty_list("block_entities");
        }
        root.compounds("block_entities", self.chests.iter(), |chest, (pos, loot_table)| {
            if let Some(name) = loot_table {
                chest.string("LootTable", name);
            }
            chest.int("x", pos.x);
            chest.int("y", pos.y);
            chest.int("z", pos.z);
            chest.string("id", "minecraft:chest");
        });
    }

    fn write_heightmaps(&self, maps: &mut Fields) {
        // For each column, one above the highest layer of each matter.
        let mut tops = [[0; Solid as usize + 1]; LAYER];
        for (column, top) in tops.iter_mut().enumerate() {
            for layer in (0..self.cells.len() / LAYER).rev() {
                let matter = self.states[usize::from(self.cells[layer * LAYER + column])].matter;
                top[matter as usize] = top[matter as usize].max(layer as u16 + 1);
                if matter == Solid {
                    break;
                }
            }
        }
        for (name, matters) in HEIGHTMAPS {
            let heights = tops.map(|top| matters.iter().fold(0, |y, &m| top[m as usize].max(y)));
            maps.packed(name, &heights, bits_for(self.heights().len() + 1).max(1));
        }
    }

    fn write_sections(&self, root: &mut Fields) {
        let mut biomes: Vec<&str> = Vec::new();
        let biome_cells = self.biomes.each_ref().map(|name| {
            biomes.iter().position(|known| known == name).unwrap_or_else(|| {
                biomes.push(name);
                biomes.len() - 1
            }) as u16
        });
        let biome_cells = biome_cells.repeat(4);

        let mut stored = self.cells.as_chunks::<SECTION>().0.iter();
        root.compounds("sections", self.sections.clone(), |section, y| {
            section.compound("block_states", |blocks| match stored.next() {
                Some(cells) => self.write_blocks(blocks, cells),
                None => self.write_palette(blocks, &[0]),
            });
            section.compound("biomes", |container| {
                if biomes.len() > 1 {
                    container.packed("data", &biome_cells, bits_for(biomes.len()));
                }
                container.strings("palette", &biomes);
            });
            section.byte("Y", y);
        });
    }

    fn write_blocks(&self, blocks: &mut Fields, cells: &[u16; SECTION]) {
        let mut palette = Vec::new();
        let mut places = vec![None; self.states.len()];
        let cells = cells.map(|state| {
            *places[usize::from(state)].get_or_insert_with(|| {
                palette.push(state);
                palette.len() as u16 - 1
            })
        });
        if palette.len() > 1 {
            blocks.packed("data", &cells, bits_for(palette.len()).max(4));
        }
        self.write_palette(blocks, &palette);
    }

    fn write_palette(&self, blocks: &mut Fields, palette: &[u16]) {
        blocks.compounds("palette", palette.iter(), |entry, &index| {
            let state = &self.states[usize::from(index)];
            if !state.properties.is_empty() {
                entry.compound("Properties", |properties| {
                    state.properties.iter().for_each(|(key, value)| properties.string(key, value));
                });
            }
            entry.string("Name", &state.name);
        });
    }
}

/// The bits that tell `count` values apart.
fn bits_for(count: usize) -> u32 {
    count.next_power_of_two().ilog2()
}
