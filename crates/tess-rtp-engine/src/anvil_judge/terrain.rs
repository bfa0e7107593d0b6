//! A stored chunk as the landing rule sees it. Heightmaps play no part, since they can be stale.

use std::array;
use std::cell::RefCell;
use std::ops::Range;

use rtp_anvil::{Biome, Blocks, Chunk, Damage};
use rtp_curve::ChunkPos;
use rtp_landing::{Block, BlockClass, Id, Layer, Rule, Terrain};

use super::classes::{self, Classes};
use super::unpack;

/// A finished chunk. The trait cannot fail, so damage is answered with unknown blocks and kept
/// for [`check`](Self::check).
pub(super) struct ChunkTerrain<'a> {
    chunk: Chunk<'a>,
    heights: Range<i32>,
    classes: &'a RefCell<Classes>,
    damage: RefCell<Option<Damage>>,
}

impl<'a> ChunkTerrain<'a> {
    /// Checks the length of each block array, and finds where the empty sky begins.
    pub(super) fn new(
        chunk: Chunk<'a>,
        rule: &Rule,
        classes: &'a RefCell<Classes>,
    ) -> Result<Self, Damage> {
        let mut cache = classes.borrow_mut();
        cache.begin_chunk();
        let (mut top, mut bottom, mut air) = (None, 0, None);
        for section in chunk.sections().rev() {
            let blocks = section.blocks()?;
            bottom = 16 * section.y();
            if top.is_some() {
                continue;
            }
            match blocks {
                Blocks::Empty => {}
                Blocks::Paletted(palette, _) if palette.len() == 1 && palette.encoded(0) == air => {
                }
                Blocks::Paletted(palette, _)
                    if palette.len() == 1 && cache.of_first(palette, rule)? == BlockClass::Free =>
                {
                    air = palette.encoded(0);
                }
                _ => top = Some(bottom + 16),
            }
        }
        // One layer of the sky stays, so that feet on the highest block get their own biome.
        let heights = bottom..(top.unwrap_or(bottom) + 1).min(16 << 7);
        Ok(Self { chunk, heights, classes, damage: RefCell::new(None) })
    }

    /// Whether all that was read was sound.
    pub(super) fn check(&self) -> Result<(), Damage> {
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

    #[inline]
    fn read_layer(&self, y: i32, rule: &Rule) -> Result<Layer, Damage> {
        let (row, mut cache) = ((y & 15) as usize, self.classes.borrow_mut());
        match self.blocks(y)? {
            Blocks::Empty => Ok(Layer::filled(BlockClass::Free)),
            Blocks::Paletted(palette, indices) => {
                unpack::layer(indices, row, cache.of_palette(y >> 4, palette, rule)?)
            }
            Blocks::Numeric(blocks) => {
                let mut class = cache.of_numeric(rule);
                Ok(Layer::from_rows(|z| array::from_fn(|x| class(blocks.get(x, row, z.into())))))
            }
        }
    }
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
            Biome::Numbered(number) => Id::legacy_biome(number),
        })
    }

    fn inhabited_ticks(&self) -> u64 {
        self.chunk.inhabited_time().map_or(0, |ticks| ticks.try_into().unwrap_or(0))
    }

    #[inline]
    fn layer(&self, y: i32, rule: &Rule) -> Layer {
        self.or_note(self.read_layer(y, rule), || Layer::filled(BlockClass::Unknown))
    }
}
