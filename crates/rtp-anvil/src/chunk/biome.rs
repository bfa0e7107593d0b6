//! The biome at a block, in each of the four ways that the game has stored it.

use super::section_outline::Container;
use super::{CELLS, Chunk, Indices, Palette, biome_ids, cell};
use crate::Damage;
use crate::nbt::{BYTE_ARRAY, INT_ARRAY};

/// The first `DataVersion` with custom heights, where 256 biomes are a low world, not a flat map.
const CUSTOM_HEIGHTS_SINCE: i32 = 2685;

/// The length of `Biomes` for the heights -64..320.
const EXTENDED_HEIGHT: usize = 1536;

/// A biome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Biome<'a> {
    /// A name such as `minecraft:plains`. The game's own numbers of before 1.18 are given the
    /// names that they have in 1.17.
    Named(&'a str),
    /// A number of before 1.18 that a mod or a datapack assigned.
    Numbered(i32),
}

impl<'a> Chunk<'a> {
    /// The biome stored for the block at height `y`, with `x` and `z` taken modulo 16.
    ///
    /// Where a height has none, the nearest below stands in, or else the lowest. `None` means that
    /// the chunk has none for this column.
    ///
    /// # Errors
    /// If the array has the wrong length, or the palette entry is absent or no name.
    pub fn biome(&self, x: usize, y: i32, z: usize) -> Result<Option<Biome<'a>>, Damage> {
        let (x, z) = (x & 15, z & 15);
        match self.biomes_for(y) {
            Some((section, biomes)) => {
                let y = y.saturating_sub(16 * section).clamp(0, 15) as usize;
                self.paletted_biome(biomes, x, y, z).map(|name| Some(Biome::Named(name)))
            }
            None => self.numbered_biome(x, y, z),
        }
    }

    /// The width of the aligned squares of columns that share one biome at height `y`: 16, 4 or 1.
    ///
    /// One call of [`biome`](Self::biome) answers for a whole square. Neighbours may be equal too.
    pub fn biome_grain(&self, y: i32) -> usize {
        match (self.biomes_for(y), self.outline.facts.biomes) {
            (Some((_, biomes)), _) if biomes.len == 1 => 16,
            (Some((_, biomes)), _) if is_coarse(biomes.data.of(self.nbt)) => 4,
            (None, Some((INT_ARRAY, ids))) if ids.of(self.nbt).len() > 4 * 256 => 4,
            (None, None) => 16,
            _ => 1,
        }
    }

    /// The section whose biomes stand for a height, from 1.18 on.
    fn biomes_for(&self, y: i32) -> Option<(i32, Container)> {
        let sections = &self.outline.sections;
        let (below, above) = sections.split_at(sections.partition_point(|it| it.y <= y >> 4));
        below.iter().rev().chain(above).find_map(|section| Some((section.y, section.biomes?)))
    }

    fn paletted_biome(
        &self,
        of: Container,
        x: usize,
        y: usize,
        z: usize,
    ) -> Result<&'a str, Damage> {
        let palette = Palette::new(self.nbt, &self.outline.entries.bounds, of)?;
        let data = of.data.of(self.nbt);
        let index = if of.len == 1 {
            Indices::uniform(data)?.at(0)
        } else if is_coarse(data) {
            Indices::padded(data, of.len, 1, 64)?.at(coarse_cell(x, y, z))
        } else {
            Indices::padded(data, of.len, 1, CELLS)?.at(cell(x, y, z))
        };
        str::from_utf8(palette.get(index?.into())?.name()).or(Err(Damage::UnknownPaletteEntry))
    }

    fn numbered_biome(&self, x: usize, y: i32, z: usize) -> Result<Option<Biome<'a>>, Damage> {
        let Some((tag, span)) = self.outline.facts.biomes else { return Ok(None) };
        let (bytes, version) = (span.of(self.nbt), self.data_version().unwrap_or(0));
        let ints = bytes.as_chunks::<4>().0;
        let id = match (tag, ints.len()) {
            _ if bytes.is_empty() => return Ok(None),
            (BYTE_ARRAY, _) if bytes.len() != 256 => {
                return Err(Damage::array_length(bytes.len(), 256));
            }
            (BYTE_ARRAY, _) if bytes[16 * z + x] == u8::MAX => -1,
            (BYTE_ARRAY, _) => bytes[16 * z + x].into(),
            (_, 256) if version < CUSTOM_HEIGHTS_SINCE => i32::from_be_bytes(ints[16 * z + x]),
            (_, len) if len == 1024 || (len % 64 == 0 && version >= CUSTOM_HEIGHTS_SINCE) => {
                let above = y.saturating_sub(self.bottom(len)).max(0) as usize;
                i32::from_be_bytes(ints[coarse_cell(x, above.min(len / 4 - 1), z)])
            }
            (_, len) => return Err(Damage::array_length(len, 1024)),
        };
        // The game writes -1 for a column whose biome it has yet to work out.
        Ok((id != -1)
            .then(|| biome_ids::name(id, version).map_or(Biome::Numbered(id), Biome::Named)))
    }

    /// The height at which `Biomes` starts. A chunk of 1.17 does not say; the game's own upgrade
    /// goes by the array's length, and blocks further down prove a lower start.
    fn bottom(&self, len: usize) -> i32 {
        let usual = if len == EXTENDED_HEIGHT { -64 } else { 0 };
        self.outline.sections.first().map_or(usual, |lowest| usual.min(16 * lowest.y))
    }
}

/// The cell of 4×4×4 blocks that holds a block.
fn coarse_cell(x: usize, y: usize, z: usize) -> usize {
    y / 4 * 16 + z / 4 * 4 + x / 4
}

/// Only the length tells 4×4×4 cells, in at most 16 longs, from a biome for each block.
fn is_coarse(data: &[u8]) -> bool {
    data.len() < CELLS / 8
}
