//! What passes between an engine and its state.

use std::collections::BTreeMap;
use std::ops::Range;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_runtable::RunTable;

use super::codec::{Decoder, Encoder, Flaw};
use crate::keys;
use crate::source::Version;

/// The chunks given out and the chunks known bad, at one moment.
///
/// [`State::load`](crate::State::load) makes one for an engine to [resume](crate::EngineBuilder::resume) from.
/// [`Engine::snapshot`](crate::Engine::snapshot) makes one to [store](crate::State::store), on any thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(crate) given: RunTable,
    pub(crate) known: Known,
}

impl Snapshot {
    /// The number of chunks given out.
    pub fn given_count(&self) -> u64 {
        self.given.covered_count()
    }

    /// Whether the chunk counts as given out. Once this snapshot is stored, a spot in such a chunk cannot
    /// come again after a crash.
    pub fn is_given(&self, chunk: ChunkPos) -> bool {
        keys::key(chunk).is_some_and(|key| self.given.contains(key))
    }

    /// The number of chunks known bad.
    pub fn bad_count(&self) -> u64 {
        self.known.bad.covered_count()
    }
}

/// The bad chunks, with all that their verdicts depend on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    rule: u64,
    /// Every region with a bad chunk is here.
    pub(crate) versions: BTreeMap<RegionPos, Version>,
    pub(crate) bad: RunTable,
}

impl Known {
    pub(crate) fn new(rule: u64) -> Self {
        Self { rule, versions: BTreeMap::new(), bad: keys::empty_table() }
    }

    /// Nothing, unless it was learned under the rule with this fingerprint.
    pub(crate) fn under(self, rule: u64) -> Self {
        if self.rule == rule { self } else { Self::new(rule) }
    }

    /// Replaces what is known of a region.
    pub(crate) fn learn(&mut self, region: RegionPos, version: Version, bad: Vec<Range<u64>>) {
        if !self.bad.runs_in(keys::region_keys(region)).eq(bad.iter().cloned()) {
            self.forget(region);
            for run in bad {
                self.bad.insert_range(run);
            }
        }
        self.versions.insert(region, version);
    }

    pub(crate) fn forget(&mut self, region: RegionPos) {
        self.bad.remove_range(keys::region_keys(region));
        self.versions.remove(&region);
    }

    pub(super) fn encode(&self, out: &mut Encoder) {
        out.u64(self.rule).u32(self.versions.len() as u32);
        for (region, version) in &self.versions {
            out.i32(region.x).i32(region.z).version(*version);
        }
        out.table(&self.bad);
    }

    pub(super) fn decode(input: &mut Decoder<'_>) -> Result<Self, Flaw> {
        let (rule, count) = (input.u64()?, input.u32()?);
        let region = |_| Ok((RegionPos::new(input.i32()?, input.i32()?), input.version()?));
        let versions = (0..count).map(region).collect::<Result<_, Flaw>>()?;
        Ok(Self { rule, versions, bad: input.table()? })
    }
}
