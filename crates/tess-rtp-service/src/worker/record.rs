//! The record, and how much of it the engines have been told.

use std::time::Instant;

use tess_rtp_engine::{ChunkPos, ChunkSet, Commit, Record};

use crate::metrics::RecordMetrics;
use crate::notice::{FaultLog, Log};
use crate::refusal::{Reason, Refusal};

#[derive(Debug)]
pub(crate) struct TrackedRecord {
    record: Box<dyn Record>,
    /// The chunks that an engine may take for given out. Those that leave the record are given back.
    known: ChunkSet,
    /// Those of them that some engine has not been told of.
    untold: ChunkSet,
    metrics: RecordMetrics,
    faults: FaultLog,
}

/// What the engines must learn.
#[derive(Debug)]
pub(super) struct Changes {
    pub(super) given: ChunkSet,
    /// By a reset.
    pub(super) freed: ChunkSet,
}

impl TrackedRecord {
    pub(crate) fn new(
        dimension: &str,
        record: Box<dyn Record>,
        metrics: RecordMetrics,
        log: &Log,
    ) -> Self {
        let faults = log.faults(format!("the record of {dimension} works again"));
        let (known, untold) = (record.given().clone(), ChunkSet::new());
        metrics.up.set(1);
        metrics.chunks.set(known.len() as i64);
        Self { record, known, untold, metrics, faults }
    }

    pub(crate) fn given(&self) -> &ChunkSet {
        self.record.given()
    }

    /// Whether the chunk of a spot that an engine has handed over is given out already.
    pub(super) fn has(&mut self, chunk: ChunkPos) -> bool {
        let has = self.given().contains(chunk);
        if has {
            self.learn(&[chunk]);
        }
        has
    }

    pub(super) fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, Refusal> {
        let start = Instant::now();
        let commit = self.record.commit(chunks);
        self.metrics.commit_seconds.observe(start.elapsed().as_secs_f64());
        match &commit {
            Ok(Commit::Recorded) => self.learn(chunks),
            Ok(Commit::Taken(taken)) => self.learn(taken),
            Err(_) => {}
        }
        self.publish(commit)
    }

    pub(super) fn refresh(&mut self) -> Result<(), Refusal> {
        let outcome = self.record.refresh();
        self.publish(outcome)
    }

    pub(super) fn changes(&mut self) -> Changes {
        let mut changes =
            Changes { given: std::mem::take(&mut self.untold), freed: ChunkSet::new() };
        // The sizes agree unless somebody else has used the record, which saves a pass over it.
        let now = self.record.given();
        if now.len() != self.known.len() {
            changes.given.union_with(&now.difference(&self.known));
            changes.freed = self.known.difference(now);
            self.known = now.clone();
        }
        changes
    }

    fn learn(&mut self, chunks: &[ChunkPos]) {
        self.untold.extend(chunks.iter().copied().filter(|chunk| self.known.insert(*chunk)));
    }

    fn publish<T>(&mut self, outcome: Result<T, impl std::fmt::Display>) -> Result<T, Refusal> {
        self.faults.note(&outcome);
        self.metrics.up.set(outcome.is_ok().into());
        self.metrics.chunks.set(self.given().len() as i64);
        outcome.map_err(|error| Reason::RecordUnavailable.because(error))
    }
}
