//! The finished chunks of a game-written world, as tiles for a larger one.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result, ensure};
use rtp_anvil::{ChunkPos, ChunkReader, RegionFile, RegionPos, World};

pub(crate) fn finished_chunks(from: &Path) -> Result<Vec<(ChunkPos, Vec<u8>)>> {
    let dimension = World::open(from)?.dimension(None)?;
    let (mut reader, mut finished) = (ChunkReader::new(), Vec::new());
    for region in dimension.regions()? {
        let Some(file) = RegionFile::open(&dimension, region)? else { continue };
        for pos in region.chunks() {
            let chunk = reader.read(&file, pos)?.filter(|chunk| chunk.is_finished());
            finished.extend(chunk.map(|chunk| (pos, chunk.nbt().to_vec())));
        }
    }
    ensure!(!finished.is_empty(), "{} has no finished chunks", from.display());
    Ok(finished)
}

/// Changes the position that a chunk claims.
pub(crate) fn move_to(nbt: &mut [u8], pos: ChunkPos) -> Result<()> {
    for (tag, value) in [(b"\x03\x00\x04xPos", pos.x), (b"\x03\x00\x04zPos", pos.z)] {
        let at = nbt.windows(tag.len()).position(|bytes| bytes == tag);
        let field = at.and_then(|at| nbt.get_mut(at + tag.len()..)?.first_chunk_mut());
        *field.context("a chunk does not tell its position")? = value.to_be_bytes();
    }
    Ok(())
}

/// A world without end, in which the box around some chunks repeats in both directions.
pub(crate) struct Tiling {
    chunks: HashMap<(i32, i32), Vec<u8>>,
    width: i32,
    length: i32,
}

impl Tiling {
    pub(crate) fn new(finished: Vec<(ChunkPos, Vec<u8>)>) -> Self {
        let side = |axis: fn(ChunkPos) -> i32| {
            let all = finished.iter().map(|(pos, _)| axis(*pos));
            all.clone().max().unwrap_or(0) - all.min().unwrap_or(0) + 1
        };
        let (width, length) = (side(|pos| pos.x), side(|pos| pos.z));
        let place = |pos: ChunkPos| (pos.x.rem_euclid(width), pos.z.rem_euclid(length));
        let chunks = finished.into_iter().map(|(pos, nbt)| (place(pos), nbt)).collect();
        Self { chunks, width, length }
    }

    /// The chunks of a region, with their slots.
    pub(crate) fn region(&self, region: RegionPos) -> Result<Vec<(usize, Vec<u8>)>> {
        let mut chunks = Vec::new();
        for pos in region.chunks() {
            let place = (pos.x.rem_euclid(self.width), pos.z.rem_euclid(self.length));
            let Some(mut nbt) = self.chunks.get(&place).cloned() else { continue };
            move_to(&mut nbt, pos)?;
            chunks.push((pos.slot(), nbt));
        }
        Ok(chunks)
    }
}
