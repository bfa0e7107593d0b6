//! The chunks that one rule has refused.

use std::collections::BTreeMap;
use std::ops::Range;

use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

use super::freshness::Version;
use crate::codec::{Decoder, Encoder, Flaw};
use crate::{keys, table};

/// The bad chunks, with all that their verdicts depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadChunks {
    /// The rule's fingerprint.
    pub rule: u64,
    /// The version of every region with a bad chunk.
    pub versions: BTreeMap<RegionPos, Version>,
    /// The keys of the chunks.
    pub table: RunTable,
}

impl BadChunks {
    /// None yet, under the rule with this fingerprint.
    pub fn new(rule: u64) -> Self {
        Self { rule, versions: BTreeMap::new(), table: keys::empty_table() }
    }

    /// Nothing, unless they were found under the rule with this fingerprint.
    #[must_use]
    pub fn under(self, rule: u64) -> Self {
        if self.rule == rule { self } else { Self::new(rule) }
    }

    /// Replaces what is known of a region.
    pub fn learn(&mut self, region: RegionPos, version: Version, bad: Vec<Range<u64>>) {
        if !self.table.runs_in(keys::region_keys(region)).eq(bad.iter().cloned()) {
            self.forget(region);
            for run in bad {
                self.table.insert_range(run);
            }
        }
        self.versions.insert(region, version);
    }

    /// Drops what is known of a region.
    pub fn forget(&mut self, region: RegionPos) {
        self.table.remove_range(keys::region_keys(region));
        self.versions.remove(&region);
    }

    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.u64(self.rule).u32(self.versions.len() as u32);
        for (region, version) in &self.versions {
            version.encode(out.i32(region.x).i32(region.z));
        }
        table::encode(&self.table, out);
    }

    pub(crate) fn decode(input: &mut Decoder<'_>, format: u16) -> Result<Self, Flaw> {
        let (rule, count) = (input.u64()?, input.u32()?);
        let region = |_| Ok((RegionPos::new(input.i32()?, input.i32()?), Version::decode(input)?));
        let versions = (0..count).map(region).collect::<Result<_, Flaw>>()?;
        Ok(Self { rule, versions, table: table::decode(input, format)? })
    }
}
