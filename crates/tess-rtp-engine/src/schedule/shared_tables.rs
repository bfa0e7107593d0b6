//! What the engine knows of the whole dimension, shared by all its areas.

use std::sync::LazyLock;

use hashbrown::HashMap;
use rtp_curve::RegionPos;
use rtp_runtable::RunTable;

use rtp_state::ChunkSet;
use rtp_state::keys::{empty_table, region_keys};
use rtp_state::verdicts::{BadChunks, Version};
use rtp_survey::Listing;

/// The version of a region that has no file.
static NO_FILE: LazyLock<Version> = LazyLock::new(|| Listing::empty().version());

/// Stands for a file that was never opened. No file has it, so its verdicts last until the file is first read.
const NEVER_READ: Version = Version { revision: 0, digest: 0, settled: false };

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
        let mut regions: HashMap<_, _> =
            regions.into_iter().map(|region| (region, info(region))).collect();
        let mut unknown = empty_table();
        for (&region, &version) in &known.versions {
            if regions.contains_key(&region) {
                continue;
            }
            if version == *NO_FILE {
                regions.insert(region, RegionInfo { version: Some(version), listed: true });
                unknown.insert_range(region_keys(region));
            } else {
                known.table.remove_range(region_keys(region));
            }
        }
        Self {
            regions,
            bad: known.table,
            given: given.into(),
            rejected: empty_table(),
            unreadable: empty_table(),
            unknown,
            unsaved: empty_table(),
        }
    }

    /// Adds a region that only the host has, so that no worker is sent to look for its file. Returns whether
    /// it was new.
    pub(crate) fn add_region_without_file(&mut self, region: RegionPos) -> bool {
        let info = RegionInfo { version: Some(*NO_FILE), listed: true };
        let is_new = self.regions.try_insert(region, info).is_ok();
        if is_new {
            self.unknown.insert_range(region_keys(region));
        }
        is_new
    }

    pub(crate) fn given_chunks(&self) -> ChunkSet {
        ChunkSet::from_table(self.given.clone()).expect("the table is as long as the curve")
    }

    /// The bad chunks, with the versions of their regions.
    pub(crate) fn bad_chunks(&self, rule: u64) -> BadChunks {
        let mut bad = BadChunks { table: self.bad.clone(), ..BadChunks::new(rule) };
        for (&region, info) in &self.regions {
            let has_bad = || self.bad.runs_in(region_keys(region)).next().is_some();
            let Some(version) = info.version.or_else(|| has_bad().then_some(NEVER_READ)) else {
                continue;
            };
            bad.versions.insert(region, version);
            // The host's verdict on an unsaved chunk says nothing about the file.
            if version != *NO_FILE {
                for run in self.unsaved.runs_in(region_keys(region)) {
                    bad.table.remove_range(run);
                }
            }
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
