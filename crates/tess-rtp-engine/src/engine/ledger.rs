//! What the engine knows of the whole dimension, shared by all its areas.

use hashbrown::HashMap;
use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

use crate::Snapshot;
use crate::keys::{empty_table, region_keys};
use crate::source::Version;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RegionRecord {
    /// The version that the verdicts on this region were reached on.
    pub(super) version: Option<Version>,
    /// Whether its absent chunks are in [`Ledger::unknown`].
    pub(super) listed: bool,
}

#[derive(Debug)]
pub(super) struct Ledger {
    /// Refused by the rule, on all columns.
    pub(super) bad: RunTable,
    /// Taken, or waiting in a cold or hot queue.
    pub(super) given: RunTable,
    /// Turned down by the host.
    pub(super) rejected: RunTable,
    pub(super) unreadable: RunTable,
    /// Only the host can tell: the chunk is ungenerated, or edited and not judged since.
    pub(super) unknown: RunTable,
    /// The bytes on disk are out of date.
    pub(super) unsaved: RunTable,
    /// The regions that exist.
    pub(super) regions: HashMap<RegionPos, RegionRecord>,
}

impl Ledger {
    pub(super) fn new(regions: Vec<RegionPos>, Snapshot { given, mut known }: Snapshot) -> Self {
        let record =
            |region| RegionRecord { version: known.versions.get(&region).copied(), listed: false };
        let regions: HashMap<_, _> =
            regions.into_iter().map(|region| (region, record(region))).collect();
        for gone in known.versions.keys().filter(|region| !regions.contains_key(*region)) {
            known.bad.remove_range(region_keys(*gone));
        }
        Self {
            regions,
            bad: known.bad,
            given,
            rejected: empty_table(),
            unreadable: empty_table(),
            unknown: empty_table(),
            unsaved: empty_table(),
        }
    }

    /// The tables whose chunks an area must not draw.
    pub(super) fn blockers(&self, asks_host: bool) -> impl Iterator<Item = &RunTable> {
        [&self.given, &self.bad].into_iter().chain(self.passing_blockers(asks_host))
    }

    /// Those of them that no snapshot keeps.
    pub(super) fn passing_blockers(&self, asks_host: bool) -> impl Iterator<Item = &RunTable> {
        let unknown = (!asks_host).then_some(&self.unknown);
        [&self.rejected, &self.unreadable].into_iter().chain(unknown)
    }

    pub(super) fn blocks(&self, key: u64, asks_host: bool) -> bool {
        self.blockers(asks_host).any(|table| table.contains(key))
    }

    /// Drops what reading the chunk had shown. Returns whether there was any.
    pub(super) fn forget(&mut self, key: u64) -> bool {
        self.bad.remove(key) | self.unreadable.remove(key) | self.unknown.remove(key)
    }

    pub(super) fn bytes(&self) -> usize {
        let tables = self.blockers(false).chain([&self.unsaved]);
        tables.map(RunTable::heap_size).sum::<usize>() + self.regions.allocation_size()
    }
}
