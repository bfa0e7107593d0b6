//! A chunk of any version, as a view of the reader's buffers.

mod biome;
mod biome_ids;
mod indices;
mod numeric;
mod outline;
mod palette;
mod section;
mod section_outline;

use std::fmt;

use rtp_curve::ChunkPos;

pub use biome::Biome;
pub use indices::Indices;
pub use numeric::{NumericBlock, NumericBlocks};
pub(crate) use outline::Outline;
pub use palette::{BlockState, Palette};
pub use section::{Blocks, Section};

use crate::ChunkEntry;

/// The blocks of a section.
const CELLS: usize = 4096;

/// One chunk. Its NBT is well-formed; palettes and arrays are checked when they are touched.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    nbt: &'a [u8],
    outline: &'a Outline,
    pos: ChunkPos,
    entry: Option<ChunkEntry>,
}

impl<'a> Chunk<'a> {
    /// The newest `DataVersion` that this release knows: that of 26.4.
    pub const NEWEST_DATA_VERSION: i32 = 5131;

    pub(crate) fn new(
        nbt: &'a [u8],
        outline: &'a Outline,
        pos: ChunkPos,
        entry: Option<ChunkEntry>,
    ) -> Self {
        Self { nbt, outline, pos, entry }
    }

    /// Where the chunk is.
    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// The header entry by which the chunk was read, or `None` if it came from memory.
    ///
    /// After a torn read it is newer than [`RegionFile::entry`](crate::RegionFile::entry).
    pub fn entry(&self) -> Option<ChunkEntry> {
        self.entry
    }

    /// The version of the game that saved the chunk. There is none before 1.9.
    pub fn data_version(&self) -> Option<i32> {
        self.outline.facts.version
    }

    /// Whether the chunk is newer than [`NEWEST_DATA_VERSION`](Self::NEWEST_DATA_VERSION), and
    /// was read because its shape is a known one.
    pub fn is_newer_than_known(&self) -> bool {
        self.data_version().is_some_and(|version| version > Self::NEWEST_DATA_VERSION)
    }

    /// Whether the game has finished generating the chunk. Until then its blocks will change.
    pub fn is_finished(&self) -> bool {
        self.outline.facts.finished
    }

    /// Whether this is a chunk from before 1.18 that the game has converted but not yet extended
    /// below height zero. It is not finished, though its surface looks so.
    pub fn awaits_upgrade(&self) -> bool {
        self.outline.facts.retrogen && !self.is_finished()
    }

    /// The ticks that players have spent near the chunk, summed over them.
    pub fn inhabited_time(&self) -> Option<i64> {
        self.outline.facts.inhabited_time
    }

    /// The sections that hold more than light, from the bottom up. Those between them are air.
    #[inline]
    pub fn sections(
        &self,
    ) -> impl DoubleEndedIterator<Item = Section<'a>> + ExactSizeIterator + Clone + use<'a> {
        let (nbt, outline) = (self.nbt, self.outline);
        outline.sections.iter().map(move |section| Section::new(nbt, outline, section))
    }

    /// The section of the heights `16 * y..16 * y + 16`, or `None` if they are left out as air.
    #[inline]
    pub fn section(&self, y: i32) -> Option<Section<'a>> {
        let sections = &self.outline.sections;
        // Most chunks have no gaps.
        let guess = sections.get(y.wrapping_sub(sections.first()?.y) as usize);
        let found = guess.filter(|section| section.y == y);
        let found = found.or_else(|| sections.iter().find(|section| section.y == y))?;
        Some(Section::new(self.nbt, self.outline, found))
    }

    /// The whole chunk as uncompressed NBT, for what this crate does not report.
    pub fn nbt(&self) -> &'a [u8] {
        self.nbt
    }
}

impl fmt::Debug for Chunk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk")
            .field("pos", &self.pos)
            .field("data_version", &self.data_version())
            .field("finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}

/// The place of a block in its section's arrays, with each coordinate taken modulo 16.
#[inline]
fn cell(x: usize, y: usize, z: usize) -> usize {
    (y & 15) << 8 | (z & 15) << 4 | x & 15
}

#[inline]
fn without_namespace(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"minecraft:").unwrap_or(name)
}
