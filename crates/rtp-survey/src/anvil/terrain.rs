//! A stored chunk as the landing rule sees it. Heightmaps play no part, since they can be stale.

use std::cell::RefCell;
use std::ops::Range;
use std::ptr;

use rtp_anvil::{Biome, Blocks, Chunk, Damage};
use rtp_curve::{BlockPos, ChunkPos};
use rtp_landing::{Artifact, Block, BlockClass, Columns, Id, Layer, Rule, Terrain};

use super::artifacts::ArtifactSearch;
use super::classes::{self, Classes};
use super::unpack::Unpacker;

/// What outlives a chunk.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    classes: Classes,
    /// For an even and an odd section: a search stays near one height.
    unpackers: [Unpacker; 2],
}

struct Reading<'a> {
    tables: &'a mut Tables,
    /// The section for which each unpacker is loaded, and its blocks unless they are damaged.
    open: [Option<(i32, Option<Blocks<'a>>)>; 2],
}

/// A finished chunk. The trait cannot fail, so damage is answered with a stand-in and kept for
/// [`check`](Self::check), which voids the verdict.
pub(crate) struct ChunkTerrain<'a> {
    chunk: Chunk<'a>,
    heights: Range<i32>,
    /// Whether a section is from before 1.13, and so has no palette.
    has_numbers: bool,
    reading: RefCell<Reading<'a>>,
    damage: RefCell<Option<Damage>>,
}

impl<'a> ChunkTerrain<'a> {
    /// Checks the length of each block array, and finds where the empty sky begins.
    pub(crate) fn new(
        chunk: Chunk<'a>,
        rule: &Rule,
        tables: &'a mut Tables,
    ) -> Result<Self, Damage> {
        let (mut top, mut bottom, mut air) = (None, 0, None::<&[u8]>);
        let mut has_numbers = false;
        for section in chunk.sections().rev() {
            bottom = 16 * section.y();
            // Matched in place: `?` would copy the blocks, which costs more than checking them.
            match section.blocks() {
                Err(damage) => return Err(damage),
                Ok(Blocks::Numeric(_)) => (top, has_numbers) = (top.or(Some(bottom + 16)), true),
                Ok(_) if top.is_some() => {}
                Ok(Blocks::Empty) => {}
                Ok(Blocks::Paletted(palette, _)) if palette.len() == 1 => {
                    let entry = palette.encoded(0);
                    // The sections of the sky mostly share one palette, which spares comparing bytes.
                    if entry
                        .zip(air)
                        .is_some_and(|(entry, air)| ptr::eq(entry, air) || entry == air)
                        || tables.classes.of_entry(palette, 0, rule)? == BlockClass::Free
                    {
                        air = entry;
                    } else {
                        top = Some(bottom + 16);
                    }
                }
                Ok(_) => top = Some(bottom + 16),
            }
        }
        // One layer of the sky stays, so that feet on the highest block get their own biome.
        let heights = bottom..(top.unwrap_or(bottom) + 1).min(16 << 7);
        let reading = RefCell::new(Reading { tables, open: [None; 2] });
        Ok(Self { chunk, heights, has_numbers, reading, damage: RefCell::new(None) })
    }

    /// Whether all that was read was sound.
    pub(crate) fn check(&self) -> Result<(), Damage> {
        self.damage.take().map_or(Ok(()), Err)
    }

    #[inline]
    fn or_note<T>(&self, read: Result<T, Damage>, stand_in: impl FnOnce() -> T) -> T {
        read.unwrap_or_else(|damage| {
            self.damage.borrow_mut().get_or_insert(damage);
            stand_in()
        })
    }

    #[inline]
    fn blocks(&self, y: i32) -> Result<Blocks<'a>, Damage> {
        self.chunk.section(y >> 4).map_or(Ok(Blocks::Empty), |section| section.blocks())
    }

    fn read_block(&self, x: usize, y: i32, z: usize) -> Result<Block<'a>, Damage> {
        let row = (y & 15) as usize;
        Ok(match self.blocks(y)? {
            Blocks::Empty => Block::new("air"),
            Blocks::Paletted(palette, indices) => {
                classes::block(palette.get(indices.get(x, row, z)?.into())?)
            }
            Blocks::Numeric(blocks) => {
                let block = blocks.get(x, row, z);
                Block::legacy(block.id, block.data)
            }
        })
    }

    /// Classifies the palette of the section that holds a height.
    #[inline(never)]
    fn open(&self, reading: &mut Reading<'a>, y: i32, rule: &Rule) {
        let (Tables { classes, unpackers }, slot) = (&mut *reading.tables, slot(y));
        let blocks = self.blocks(y).and_then(|blocks| {
            if let Blocks::Paletted(palette, indices) = blocks {
                let entries =
                    (0..palette.len()).map(|index| classes.of_entry(palette, index, rule));
                unpackers[slot].load(indices, entries)?;
            }
            Ok(blocks)
        });
        reading.open[slot] = Some((y >> 4, self.or_note(blocks.map(Some), || None)));
    }
}

fn slot(y: i32) -> usize {
    (y >> 4 & 1) as usize
}

impl Terrain for ChunkTerrain<'_> {
    fn position(&self) -> ChunkPos {
        self.chunk.pos()
    }

    fn heights(&self) -> Range<i32> {
        self.heights.clone()
    }

    fn block(&self, x: u8, y: i32, z: u8) -> Block<'_> {
        self.or_note(self.read_block(x.into(), y, z.into()), || Block::new("damaged"))
    }

    fn biome(&self, x: u8, y: i32, z: u8) -> Option<Id<'_>> {
        Some(match self.or_note(self.chunk.biome(x.into(), y, z.into()), || None)? {
            Biome::Named(name) => name.into(),
            Biome::Numbered(number) => Id::numbered(number),
        })
    }

    fn inhabited_ticks(&self) -> u64 {
        self.chunk.inhabited_time().map_or(0, |ticks| ticks.try_into().unwrap_or(0))
    }

    fn find_structure(&self, wanted: &dyn Fn(Id<'_>) -> bool) -> Option<Id<'_>> {
        let found = self.chunk.structures().map(|names| names.map(Id::from).find(|id| wanted(*id)));
        self.or_note(found, || None)
    }

    fn find_artifact(&self, wanted: &dyn Fn(Artifact, BlockPos) -> bool) -> Option<BlockPos> {
        let block = |at: BlockPos| self.read_block(at.x as usize, at.y, at.z as usize);
        let found = ArtifactSearch { chunk: self.chunk, wanted }.run(self.has_numbers, block);
        self.or_note(found, || None)
    }

    #[inline]
    fn layer(&self, y: i32, rule: &Rule) -> Layer {
        let (reading, slot, row) = (&mut *self.reading.borrow_mut(), slot(y), (y & 15) as usize);
        if !matches!(reading.open[slot], Some((section, _)) if section == y >> 4) {
            self.open(reading, y, rule);
        }
        match &reading.open[slot] {
            Some((_, Some(Blocks::Paletted(_, indices)))) => {
                let damaged =
                    |damage| self.or_note(Err(damage), || Layer::filled(BlockClass::Unknown));
                reading.tables.unpackers[slot].layer(indices, row, damaged)
            }
            Some((_, Some(Blocks::Numeric(blocks)))) => {
                reading.tables.classes.of_numeric(*blocks, row, rule)
            }
            Some((_, Some(Blocks::Empty))) => Layer::filled(BlockClass::Free),
            Some((_, None)) | None => Layer::filled(BlockClass::Unknown),
        }
    }

    fn same_biome(&self, x: u8, y: i32, z: u8) -> Columns {
        let side = self.chunk.biome_grain(y) as u8;
        Columns::square(x - x % side, z - z % side, side)
    }
}
