//! A chunk that outlives the reader's buffers.

use std::fmt;

use rtp_curve::ChunkPos;

use super::{Chunk, Outline};
use crate::ChunkEntry;

/// A copy of a [`Chunk`], which can be looked at again with no reading, inflating or checking.
///
/// ```
/// use rtp_anvil::{ChunkBuf, ChunkPos, ChunkReader, Compression};
///
/// # let pos = ChunkPos::new(0, 0);
/// # let nbt = tess_rtp_demo::Chunk::new(pos).to_nbt();
/// let kept = ChunkBuf::from(ChunkReader::new().decode(pos, Compression::None, &nbt)?);
/// assert_eq!(kept.as_chunk().nbt(), nbt);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ChunkBuf {
    nbt: Box<[u8]>,
    outline: Outline,
    pos: ChunkPos,
    entry: Option<ChunkEntry>,
}

impl ChunkBuf {
    /// The chunk.
    #[inline]
    pub fn as_chunk(&self) -> Chunk<'_> {
        Chunk::new(&self.nbt, &self.outline, self.pos, self.entry)
    }
}

impl From<Chunk<'_>> for ChunkBuf {
    fn from(chunk: Chunk<'_>) -> Self {
        let outline = chunk.outline.clone();
        Self { nbt: chunk.nbt.into(), outline, pos: chunk.pos(), entry: chunk.entry() }
    }
}

impl fmt::Debug for ChunkBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_chunk().fmt(f)
    }
}
