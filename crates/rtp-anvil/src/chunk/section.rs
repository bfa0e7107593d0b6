//! A cube of 16×16×16 blocks.

use std::fmt;

use super::outline::Outline;
use super::section_outline::{SectionOutline, Store};
use super::{CELLS, Indices, NumericBlocks, Palette};
use crate::Damage;

/// The first `DataVersion` in which no index spans two longs.
const PADDED_SINCE: i32 = 2529;

/// A cube of 16×16×16 blocks.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    nbt: &'a [u8],
    chunk: &'a Outline,
    outline: &'a SectionOutline,
}

/// The blocks of a section.
///
/// A caller must understand every form, so a new one would be a breaking change on purpose.
#[derive(Clone, Copy, Debug)]
pub enum Blocks<'a> {
    /// None are stored, which the game reads as air.
    Empty,
    /// From 1.13 on: the block states that occur, and which of them each block is.
    Paletted(Palette<'a>, Indices<'a>),
    /// Before 1.13: a number for each block.
    Numeric(NumericBlocks<'a>),
}

impl<'a> Section<'a> {
    #[inline]
    pub(super) fn new(nbt: &'a [u8], chunk: &'a Outline, outline: &'a SectionOutline) -> Self {
        Self { nbt, chunk, outline }
    }

    /// The height of the lowest block, divided by 16. It lies in -128..=127.
    #[inline]
    pub fn y(&self) -> i32 {
        self.outline.y
    }

    /// The blocks. No palette entry is read yet.
    ///
    /// # Errors
    /// If the palette is missing, or an array has the wrong length.
    #[inline(always)]
    pub fn blocks(&self) -> Result<Blocks<'a>, Damage> {
        match self.outline.blocks {
            Store::Absent => Ok(Blocks::Empty),
            Store::Numeric { ids, data, add } => {
                let [ids, data, add] = [ids, data, add].map(|span| span.of(self.nbt));
                NumericBlocks::new(ids, data, add).map(Blocks::Numeric)
            }
            Store::Paletted(container) => {
                let palette = Palette::new(self.nbt, &self.chunk.entries.bounds, container)?;
                let (data, facts) = (container.data.of(self.nbt), &self.chunk.facts);
                let indices = if container.len == 1 {
                    Indices::uniform(data)
                } else if facts.version.map_or(facts.wrapped, |version| version < PADDED_SINCE) {
                    Indices::spanning(data, container.len)
                } else if facts.wrapped {
                    Indices::padded_to_fit(data, container.len)
                } else {
                    Indices::padded(data, container.len, 4, CELLS)
                };
                Ok(Blocks::Paletted(palette, indices?))
            }
        }
    }
}

impl fmt::Debug for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Section").field("y", &self.y()).finish_non_exhaustive()
    }
}
