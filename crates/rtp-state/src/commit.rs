//! Whether chunks were recorded.

use rtp_curve::ChunkPos;

use crate::chunk_set::ChunkSet;
use crate::keys;

/// The answer to [`Record::commit`](crate::Record::commit).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the chunks may not have been recorded"]
pub enum Commit {
    /// The chunks are the caller's alone.
    Recorded,
    /// Nothing was recorded, because these chunks were given out before or lie beyond any world.
    Taken(Vec<ChunkPos>),
}

impl Commit {
    /// What a record that holds `given` must answer.
    pub(crate) fn foresee(given: &ChunkSet, chunks: &[ChunkPos]) -> Self {
        let is_taken =
            |chunk: &ChunkPos| keys::key(*chunk).is_none_or(|key| given.as_table().contains(key));
        Self::unless_taken(chunks.iter().copied().filter(is_taken).collect())
    }

    pub(crate) fn unless_taken(taken: Vec<ChunkPos>) -> Self {
        if taken.is_empty() { Self::Recorded } else { Self::Taken(taken) }
    }
}
