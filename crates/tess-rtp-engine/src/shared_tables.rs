//! What the engine knows of the whole dimension, shared by all its areas.

use hashbrown::HashMap;
use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

use rtp_state::ChunkSet;
use rtp_state::internal::keys::{empty_table, region_keys};
use rtp_state::internal::{BadChunks, Version};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RegionInfo {
    /// The version that the verdicts on this region were reached on.
    pub(crate) version: Option<Version>,
    /// Whether its absent chunks are in [`SharedTables::unknown`].
    pub(crate) listed: bool,
}

#[derive(Debug)]
pub(crate) struct SharedTables {
    /// Refused by the rule, on all columns.
    pub(crate) bad: RunTable,
    /// Taken, or waiting in a cold or hot queue.
    pub(crate) given: RunTable,
    /// Turned down by the host.
    pub(crate) rejected: RunTable,
    pub(crate) unreadable: RunTable,
    /// Only the host can tell: the chunk is ungenerated, or edited and not judged since.
    pub(crate) unknown: RunTable,
    /// The bytes on disk are out of date.
    pub(crate) unsaved: RunTable,
    /// The regions that exist.
    pub(crate) regions: HashMap<RegionPos, RegionInfo>,
}

impl SharedTables {
    pub(crate) fn new(regions: Vec<RegionPos>, given: ChunkSet, mut known: BadChunks) -> Self {
        let info =
            |region| RegionInfo { version: known.versions.get(&region).copied(), listed: false };
        let regions: HashMap<_, _> =
            regions.into_iter().map(|region| (region, info(region))).collect();
        for gone in known.versions.keys().filter(|region| !regions.contains_key(*region)) {
            known.table.remove_range(region_keys(*gone));
        }
        Self {
            regions,
            bad: known.table,
            given: given.into(),
            rejected: empty_table(),
            unreadable: empty_table(),
            unknown: empty_table(),
            unsaved: empty_table(),
        }
    }

    pub(crate) fn given_chunks(&self) -> ChunkSet {
        ChunkSet::from_table(self.given.clone()).expect("the table is as long as the curve")
    }

    /// The bad chunks that are worth storing: those whose files were judged.
    pub(crate) fn bad_chunks(&self, rule: u64) -> BadChunks {
        let mut bad = BadChunks { table: self.bad.clone(), ..BadChunks::new(rule) };
        for (region, info) in &self.regions {
            match info.version {
                Some(version) => _ = bad.versions.insert(*region, version),
                None => bad.forget(*region),
            }
        }
        // The host's verdict on an unsaved chunk says nothing about the file.
        for run in self.unsaved.runs() {
            bad.table.remove_range(run);
        }
        bad
    }

    /// The tables whose chunks an area must not draw.
    pub(crate) fn blockers(&self, asks_host: bool) -> impl Iterator<Item = &RunTable> {
        [&self.given, &self.bad].into_iter().chain(self.passing_blockers(asks_host))
    }

    /// Those of them that no snapshot keeps.
    pub(crate) fn passing_blockers(&self, asks_host: bool) -> impl Iterator<Item = &RunTable> {
        let unknown = (!asks_host).then_some(&self.unknown);
        [&self.rejected, &self.unreadable].into_iter().chain(unknown)
    }

    pub(crate) fn blocks(&self, key: u64, asks_host: bool) -> bool {
        self.blockers(asks_host).any(|table| table.contains(key))
    }

    /// Drops what reading the chunk had shown. Returns whether there was any.
    pub(crate) fn forget(&mut self, key: u64) -> bool {
        self.bad.remove(key) | self.unreadable.remove(key) | self.unknown.remove(key)
    }

    pub(crate) fn bytes(&self) -> usize {
        let tables = self.blockers(false).chain([&self.unsaved]);
        tables.map(RunTable::heap_size).sum::<usize>() + self.regions.allocation_size()
    }
}
