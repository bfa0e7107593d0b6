//! What a chunk says of itself, and the way to its sections.

use std::fmt;

use rtp_curve::ChunkPos;

use super::{NEWEST_DATA_VERSION, Outline, Section};
use crate::ChunkEntry;

/// One chunk. Its NBT is well-formed; palettes and arrays are checked when they are touched.
///
/// ```
/// use rtp_anvil::{Biome, Blocks, ChunkPos, ChunkReader, Compression};
///
/// # let pos = ChunkPos::new(0, 0);
/// # let nbt = tess_rtp_demo::Chunk::new(pos).set(1, 70, 2, "oak_slab[type=top]").biome("taiga").to_nbt();
/// let mut reader = ChunkReader::new();
/// let chunk = reader.decode(pos, Compression::None, &nbt)?;
/// assert_eq!(chunk.biome(1, 70, 2)?, Some(Biome::Named("minecraft:taiga")));
///
/// let section = chunk.section(70 >> 4).expect("it holds a block");
/// let Blocks::Paletted(palette, indices) = section.blocks()? else { panic!("older than 1.13") };
/// let block = palette.get(indices.get(1, 70, 2)?.into())?;
/// assert_eq!(block.to_string(), "minecraft:oak_slab[type=top]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub(super) nbt: &'a [u8],
    pub(super) outline: &'a Outline,
    pos: ChunkPos,
    entry: Option<ChunkEntry>,
}

impl<'a> Chunk<'a> {
    /// The newest `DataVersion` that this release knows: that of 26.4.
    pub const NEWEST_DATA_VERSION: i32 = NEWEST_DATA_VERSION;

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

    /// The names in the palettes of all sections, in no fixed order and with repeats. It is the
    /// fastest way to tell that a chunk lacks a block.
    ///
    /// An entry of an unknown form gives an empty name. A chunk from before 1.13 gives none.
    #[inline]
    pub fn block_names(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let nbt = self.nbt;
        self.outline.entries.block_names.iter().map(move |name| name.of(nbt))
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
