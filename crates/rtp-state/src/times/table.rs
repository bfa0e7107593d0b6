//! Times in memory.

use std::collections::HashMap;
use std::time::SystemTime;

use rtp_curve::ChunkPos;

use super::contract::{Times, micros};
use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;

/// [`Times`] in memory, for a record that keeps none.
#[derive(Clone, Debug, Default)]
pub struct TimeTable {
    /// In microseconds since 1970.
    pub(super) times: HashMap<ChunkPos, u64>,
    /// The same chunks, in a form that is quick to hold against a record.
    chunks: ChunkSet,
}

impl TimeTable {
    pub(super) fn insert(&mut self, chunk: ChunkPos, micros: u64) {
        self.times.insert(chunk, micros);
        self.chunks.insert(chunk);
    }

    pub(super) fn lacking(&self, chunks: &ChunkSet) -> Vec<ChunkPos> {
        chunks.difference(&self.chunks).iter().collect()
    }

    /// What a renewal must answer.
    pub(super) fn foresee(&self, chunks: &[ChunkPos], until: SystemTime) -> Commit {
        let is_young =
            |chunk: &ChunkPos| self.times.get(chunk).is_none_or(|it| *it > micros(until));
        Commit::unless_taken(chunks.iter().copied().filter(is_young).collect())
    }
}

impl Times for TimeTable {
    fn set(&mut self, chunks: &[ChunkPos], time: SystemTime) -> Result<(), StateError> {
        chunks.iter().for_each(|chunk| self.insert(*chunk, micros(time)));
        Ok(())
    }

    fn fill(&mut self, chunks: &ChunkSet, time: SystemTime) -> Result<(), StateError> {
        self.set(&self.lacking(chunks), time)
    }

    fn between(
        &mut self,
        after: SystemTime,
        until: SystemTime,
    ) -> Result<Vec<ChunkPos>, StateError> {
        let range = micros(after) + 1..=micros(until);
        let within = self.times.iter().filter(|(_, time)| range.contains(time));
        let mut within: Vec<_> = within.map(|(chunk, time)| (*time, *chunk)).collect();
        within.sort_unstable();
        Ok(within.into_iter().map(|(_, chunk)| chunk).collect())
    }

    fn renew(
        &mut self,
        chunks: &[ChunkPos],
        until: SystemTime,
        now: SystemTime,
    ) -> Result<Commit, StateError> {
        match self.foresee(chunks, until) {
            Commit::Recorded => self.set(chunks, now).map(|()| Commit::Recorded),
            taken => Ok(taken),
        }
    }
}
