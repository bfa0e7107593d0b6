//! The chunks that were inflated last, for the walks that come back to them.

use std::collections::VecDeque;

use rtp_anvil::{Chunk, ChunkBuf};
use rtp_curve::ChunkPos;

/// About ten by ten chunks, which is twice as wide as a walk of the default length can spread.
const MOST_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub(super) struct Kept {
    pos: ChunkPos,
    pub(super) chunk: ChunkBuf,
    /// Of the stored bytes, if it was taken.
    pub(super) checksum: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Inflated {
    /// The one used last is at the back.
    chunks: VecDeque<Kept>,
    bytes: usize,
}

impl Inflated {
    pub(super) fn find(&mut self, pos: ChunkPos) -> Option<&Kept> {
        let kept = self.chunks.remove(self.chunks.iter().rposition(|kept| kept.pos == pos)?)?;
        self.chunks.push_back(kept);
        self.chunks.back()
    }

    pub(super) fn keep(&mut self, chunk: Chunk<'_>, checksum: Option<u32>) {
        self.chunks.push_back(Kept { pos: chunk.pos(), chunk: chunk.into(), checksum });
        self.bytes += chunk.nbt().len();
        while let Some(oldest) = self.chunks.pop_front_if(|_| self.bytes > MOST_BYTES) {
            self.bytes -= oldest.chunk.as_chunk().nbt().len();
        }
    }
}
