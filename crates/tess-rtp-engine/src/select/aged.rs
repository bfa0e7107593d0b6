//! The chunks that an area may give again.

use std::collections::VecDeque;
use std::time::{SystemTime, UNIX_EPOCH};

use rtp_curve::{ChunkPos, ColumnPos, Key};
use rtp_state::{ChunkSet, keys};

use super::clearance::Clearance;

#[derive(Debug)]
pub(crate) struct Aged {
    /// Those inside the area that have not been tried, oldest first.
    pub(crate) untried: VecDeque<ChunkPos>,
    /// All that were last given out by this time have been taken in.
    pub(crate) until: SystemTime,
    old: ChunkSet,
    /// The area's clearance from all other chunks that are given out.
    young: Option<Clearance>,
}

impl Default for Aged {
    fn default() -> Self {
        Self { untried: VecDeque::new(), until: UNIX_EPOCH, old: ChunkSet::new(), young: None }
    }
}

impl Aged {
    /// Takes in chunks that have grown old, wherever they lie.
    pub(crate) fn note_old(&mut self, chunks: &[ChunkPos], given: &ChunkSet, clearance: u32) {
        if clearance > 0 && !chunks.is_empty() {
            self.old.extend(chunks.iter().copied());
            self.young = Clearance::new(clearance, given.difference(&self.old).as_table());
        }
    }

    pub(crate) fn note_given(&mut self, chunk: ChunkPos) {
        if let Some(young) = &mut self.young {
            self.old.remove(chunk);
            keys::key(chunk).map(|key| young.chunks.insert(Key::new(key)));
        }
    }

    pub(crate) fn is_clear(&self, column: ColumnPos) -> bool {
        !self.young.as_ref().is_some_and(|young| young.shuts_out(column))
    }
}
