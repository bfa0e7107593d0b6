//! One made-up chunk, in the format of each version.

use rtp_anvil::ChunkPos;

use super::{Tag, compound};

/// The versions between which the format changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Format {
    V1_8 = 0,
    V1_12 = 1343,
    V1_13 = 1631,
    V1_14 = 1976,
    V1_15 = 2230,
    V1_16 = 2586,
    V1_17 = 2730,
    V1_18 = 2865,
    V1_21 = 3955,
    V26_3 = 5023,
    V26_4 = 5131,
}

impl Format {
    pub(crate) const ALL: [Self; 11] = {
        use Format::*;
        [V1_8, V1_12, V1_13, V1_14, V1_15, V1_16, V1_17, V1_18, V1_21, V26_3, V26_4]
    };
}

const BIOMES: [(i32, &str); 3] =
    [(1, "minecraft:plains"), (7, "minecraft:river"), (132, "minecraft:flower_forest")];

/// A finished chunk whose sections 0 and 1 hold blocks and biomes that follow from their place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) format: Format,
    pub(crate) pos: ChunkPos,
    /// The number of different blocks.
    pub(crate) states: usize,
}

impl Sample {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, pos: ChunkPos::new(0, 0), states: 3 }
    }

    fn state(self, cell: usize) -> usize {
        (cell * 2_654_435_761 % 1_000_003 + self.pos.slot()) % self.states
    }

    /// The block at a place, as `name[key=value]`, or as `id:data` before 1.13.
    pub(crate) fn block(self, x: usize, y: usize, z: usize) -> String {
        match self.state(256 * y + 16 * z + x) {
            state if self.format < Format::V1_13 => format!("{state}:{}", state % 13),
            state if state % 3 == 2 => format!("test:b{state}[age={state},lit=true]"),
            state => format!("test:b{state}"),
        }
    }

    /// The width of a biome's cell.
    pub(crate) fn grain(self) -> usize {
        if (Format::V1_15..Format::V26_4).contains(&self.format) { 4 } else { 1 }
    }

    fn biome_index(self, x: usize, y: usize, z: usize) -> usize {
        let y = if self.format < Format::V1_15 { 0 } else { y };
        let [x, y, z] = [x, y, z].map(|coordinate| coordinate / self.grain());
        (x + y * y + z * (z + 1) / 2) % BIOMES.len()
    }

    pub(crate) fn biome(self, x: usize, y: usize, z: usize) -> &'static str {
        BIOMES[self.biome_index(x, y, z)].1
    }

    fn biome_cells(self, heights: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let across = move || (0..16).step_by(self.grain());
        heights.step_by(self.grain()).flat_map(move |y| {
            across().flat_map(move |z| across().map(move |x| self.biome_index(x, y, z)))
        })
    }

    pub(crate) fn nbt(self) -> Tag {
        let format = self.format;
        let light = compound([("Y", Tag::Byte(-1)), ("SkyLight", Tag::Bytes(vec![0xff; 2048]))]);
        let sections = Tag::List(vec![light, self.section(0), self.section(1)]);
        let entity = compound([
            ("Pos", Tag::List(vec![Tag::Double(0.5); 3])),
            ("Rotation", Tag::List(vec![Tag::Float(9.0); 2])),
            ("x", Tag::Int(-1)),
            ("t", Tag::Long(3)),
            ("Air", Tag::Short(300)),
            // Keys that mean something elsewhere, and a zero and an emoji in modified UTF-8.
            ("xPos", Tag::Int(99)),
            ("Status", Tag::String(b"\xc0\x80\xed\xa0\xbd\xed\xb8\x80".to_vec())),
        ]);
        let body = compound([
            ("xPos", Tag::Int(self.pos.x)),
            ("zPos", Tag::Int(self.pos.z)),
            ("InhabitedTime", Tag::Long(1 << 40)),
            ("Entities", Tag::List(vec![entity])),
            ("PostProcessing", Tag::List(vec![Tag::List(vec![]), Tag::List(vec![Tag::Short(1)])])),
        ]);
        let body = match format {
            Format::V1_8 | Format::V1_12 => body.with("TerrainPopulated", Tag::Byte(1)),
            Format::V1_13 => body.with("Status", "postprocessed"),
            Format::V1_21 | Format::V26_3 => body.with("Status", "minecraft:full"),
            Format::V26_4 => body.with("status", "minecraft:full"),
            _ => body.with("Status", "full"),
        };
        let root = if format >= Format::V1_18 {
            body.with("sections", sections)
        } else {
            let heights = if format < Format::V1_15 { 0..1 } else { 0..256 };
            let ids = self.biome_cells(heights).map(|index| BIOMES[index].0);
            let biomes = if format < Format::V1_13 {
                Tag::Bytes(ids.map(|id| id as u8).collect())
            } else {
                Tag::Ints(ids.collect())
            };
            compound([("Level", body.with("Sections", sections).with("Biomes", biomes))])
        };
        if format == Format::V1_8 {
            root
        } else {
            root.with("DataVersion", Tag::Int(format as i32))
        }
    }

    fn section(self, y: usize) -> Tag {
        let section = compound([("Y", Tag::Byte(y as i8))]);
        let cells: Vec<_> = (4096 * y..4096 * (y + 1)).map(|cell| self.state(cell)).collect();
        if self.format < Format::V1_13 {
            let nibbles = |of: fn(usize) -> usize| {
                Tag::Bytes(
                    cells.chunks(2).map(|two| (of(two[0]) | of(two[1]) << 4) as u8).collect(),
                )
            };
            let section = section
                .with("Blocks", Tag::Bytes(cells.iter().map(|&id| id as u8).collect()))
                .with("Data", nibbles(|id| id % 13));
            return if self.states > 256 {
                section.with("Add", nibbles(|id| id >> 8))
            } else {
                section
            };
        }
        let palette = Tag::List((0..self.states).map(|state| self.entry(state)).collect());
        let bits = (4..).find(|bits| 1 << bits >= self.states).unwrap();
        let data = pack(cells, bits, self.format < Format::V1_16);
        if self.format < Format::V1_18 {
            return section.with("Palette", palette).with("BlockStates", data);
        }
        let blocks = compound([("palette", palette)]);
        let biomes = compound([
            ("palette", Tag::List(BIOMES.map(|(_, name)| name.into()).to_vec())),
            ("data", pack(self.biome_cells(16 * y..16 * (y + 1)), 2, false)),
        ]);
        let blocks = if self.states > 1 { blocks.with("data", data) } else { blocks };
        section.with("block_states", blocks).with("biomes", biomes)
    }

    fn entry(self, state: usize) -> Tag {
        let name = Tag::from(format!("test:b{state}").as_str());
        let properties =
            compound([("age", state.to_string().as_str().into()), ("lit", "true".into())]);
        match (self.format >= Format::V26_3, state % 3 == 2) {
            (false, false) => compound([("Name", name)]),
            (false, true) => compound([("Name", name), ("Properties", properties)]),
            (true, false) if self.states < 3 => name,
            (true, false) => compound([("", name)]),
            (true, true) => compound([("id", name), ("properties", properties)]),
        }
    }
}

/// Packs one bit at a time.
pub(crate) fn pack(values: impl IntoIterator<Item = usize>, bits: usize, spanning: bool) -> Tag {
    let (mut longs, mut at) = (Vec::new(), 0_usize);
    for value in values {
        if !spanning && at % 64 + bits > 64 {
            at = at.next_multiple_of(64);
        }
        for bit in 0..bits {
            longs.resize(at / 64 + 1, 0);
            longs[at / 64] |= (value as u64 >> bit & 1) << (at % 64);
            at += 1;
        }
    }
    Tag::Longs(longs)
}
