//! The verdict cache: a sparse tess world in which a tile is a chunk and a page is a region.

use std::ops::Range;

use hashbrown::HashMap;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_landing::Columns;
use rtp_state::keys;
use rtp_state::verdicts::{Basis, Change, PackedVerdict, RegionVerdicts, Version};
use tess_storage::{ChunkKey, DirtyMask, DirtyObservation, SparseWorld, fields, schema, shape};

use crate::listing::Listing;
use crate::packing::{self, Names};
use crate::verdict::ChunkVerdict;
use crate::worker::Task;

shape! { struct Plane { size: [1 << 23, 1 << 23], chunk: [32, 32] } }
fields! {
    Judged: Option<(Origin, PackedVerdict)> = None;
    // The page's content version just after the chunk's last edit.
    Edited: u64 = 0;
}
schema! { struct Entry { judged: Judged, edited: Edited } }

type Pages = SparseWorld<Plane, Entry>;

const EDITED: DirtyMask = DirtyMask::bit(0);

/// A batch of this many chunks evicts another region's page.
const WORTH_A_PAGE: usize = 4;

/// Puts the world's origin in the middle of the plane. A tile's place in its page is the chunk's slot.
#[inline]
fn tile(chunk: ChunkPos) -> [i64; 2] {
    [chunk.x, chunk.z].map(|axis| i64::from(axis) + (1 << 22))
}

/// Where a cached verdict came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The chunk's file, as it was then.
    File(Basis),
    /// The host's memory.
    Host,
}

/// What happened to a page while its chunks were being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtaken {
    /// Nothing.
    No,
    /// Chunks edited after this content version lose their verdicts.
    ByEdits(u64),
    /// The list of edits went with the page, so no verdict can be trusted.
    ByEviction,
}

/// The verdicts on whole chunks under one rule, for the regions used last.
///
/// The engine keeps one for as long as it runs. A scan fills one from the store for each region.
#[derive(Debug)]
pub struct VerdictCache {
    pages: Pages,
    names: Names,
    /// The regions that are being read, each with its page as it was before any edit, if it has a page.
    reading: HashMap<RegionPos, Option<DirtyObservation>>,
}

impl VerdictCache {
    /// The bytes that one region takes.
    pub const PAGE_BYTES: usize = Pages::PAGE_BYTE_SIZE;

    /// Returns `None` if that much cannot be allocated.
    pub fn new(budget: usize) -> Option<Self> {
        Some(Self {
            pages: Pages::try_with_budget(budget).ok()?,
            names: Names::default(),
            reading: HashMap::new(),
        })
    }

    /// A cache of one region, with the verdicts that were stored.
    pub(crate) fn of_region(region: RegionPos, stored: Option<&RegionVerdicts>) -> Self {
        let names = Names::from_list(stored.map_or(&[], |stored| &stored.names));
        let mut cache =
            Self { pages: Pages::with_budget(Self::PAGE_BYTES), names, reading: HashMap::new() };
        cache.admit(region);
        let stored = stored.into_iter().flat_map(|stored| &stored.chunks);
        for (entry, stored) in cache.entries_mut(region).iter_mut().zip(stored) {
            *entry = stored.map(|(basis, verdict)| (Origin::File(basis), verdict));
        }
        cache
    }

    /// A region's verdicts from files, to be stored.
    pub(crate) fn export(&self, rule: u64, region: RegionPos, version: Version) -> RegionVerdicts {
        let from_file = |entry: &Option<_>| match *entry {
            Some((Origin::File(basis), verdict)) => Some((basis, verdict)),
            _ => None,
        };
        let chunks = self.entries(region).iter().map(from_file).collect();
        RegionVerdicts { rule, region, version, names: self.names.to_list(), chunks }
    }

    /// The most regions that it holds.
    pub fn capacity(&self) -> usize {
        self.pages.capacity()
    }

    /// The regions that it holds now.
    pub fn resident(&self) -> usize {
        self.pages.resident_count()
    }

    /// Its size in memory.
    pub fn bytes(&self) -> usize {
        self.pages.allocated_bytes()
    }

    /// Makes the region's page resident, at the cost of one that is not being read if there is such a one.
    pub fn admit(&mut self, region: RegionPos) {
        let Some(page) = self.page(region) else { return };
        if let Some(victim) = self.pages.victim_for(page) {
            let busy = || self.reading.values().flatten().map(DirtyObservation::key);
            if busy().any(|page| page == victim) {
                busy().for_each(|page| _ = self.pages.touch(page));
            }
        }
        self.pages.ensure_resident(page);
    }

    /// The task of judging a chunk within these edges. It names the cached verdict if that would do,
    /// which a safe one does not for a worker that `walks`.
    #[inline]
    pub fn task(&self, chunk: ChunkPos, edges: Vec<Columns>, walks: bool) -> Task {
        let is_safe = |entry: &(_, _)| matches!(entry.1, PackedVerdict::Safe { .. });
        task(self.entry(chunk).filter(|entry| !(walks && is_safe(entry))), chunk, edges)
    }

    /// The same for each chunk of a region that `columns` leaves some of.
    pub(crate) fn tasks(
        &self,
        region: RegionPos,
        columns: impl Fn(ChunkPos) -> Columns,
    ) -> Vec<Task> {
        let (entries, mut tasks) = (self.entries(region), Vec::with_capacity(RegionPos::CHUNKS));
        for (slot, chunk) in region.chunks().enumerate() {
            let entry = entries.get(slot).copied().flatten();
            match columns(chunk) {
                Columns::NONE => {}
                Columns::ALL => tasks.push(task(entry, chunk, Vec::new())),
                columns => tasks.push(task(entry, chunk, vec![columns])),
            }
        }
        tasks
    }

    /// Drops the verdicts that a change of their region has made stale. Returns whether any was touched.
    pub fn catch_up(&mut self, region: RegionPos, listing: &Listing, change: Change) -> bool {
        let mut touched = false;
        for (chunk, entry) in region.chunks().zip(self.entries_mut(region)) {
            if let Some((Origin::File(old), verdict)) = *entry {
                let new = old.after(change, listing.stamp(chunk));
                *entry = new.map(|basis| (Origin::File(basis), verdict));
                touched |= new != Some(old);
            }
        }
        touched
    }

    /// Whether any verdict on the region is the host's.
    pub fn has_hosts(&self, region: RegionPos) -> bool {
        self.entries(region).iter().any(|entry| matches!(entry, Some((Origin::Host, _))))
    }

    /// The runs of keys of the region's chunks whose files are sure to be bad.
    pub(crate) fn bad_runs(&self, region: RegionPos) -> Vec<Range<u64>> {
        let entries = self.entries(region);
        keys::runs_where(region, |chunk| {
            matches!(
                entries.get(chunk.slot()),
                Some(Some((Origin::File(basis), PackedVerdict::Refused { .. }))) if basis.is_sure()
            )
        })
    }

    /// Call it before so many of a region's chunks are read.
    ///
    /// In a world far larger than the cache, most batches are a chunk or two. Clearing a page for each would
    /// cost more than all else that a pulse does, so they get one only while there is room.
    pub fn begin(&mut self, region: RegionPos, chunks: usize) {
        let has_page = self.page(region).is_some_and(|page| self.pages.is_resident(page));
        let is_worth_one = has_page || chunks >= WORTH_A_PAGE || self.resident() < self.capacity();
        let seen = is_worth_one.then(|| self.admit_and_observe(region)).flatten();
        self.reading.insert(region, seen);
    }

    fn admit_and_observe(&mut self, region: RegionPos) -> Option<DirtyObservation> {
        self.admit(region);
        self.pages.observe_dirty(self.page(region)?, EDITED)
    }

    /// Call it when they have been read.
    pub fn conclude(&mut self, region: RegionPos) -> Overtaken {
        match self.reading.remove(&region).flatten() {
            None => Overtaken::No,
            Some(seen) if self.pages.clear_dirty_observed(seen) => Overtaken::No,
            Some(seen) if self.pages.residency_generation(seen.key()) == seen.generation() => {
                Overtaken::ByEdits(seen.content_version().get())
            }
            _ => Overtaken::ByEviction,
        }
    }

    /// Whether what that reading found about the chunk still holds.
    #[inline]
    pub fn stands(&self, chunk: ChunkPos, overtaken: Overtaken) -> bool {
        match overtaken {
            Overtaken::No => true,
            Overtaken::ByEdits(since) => {
                self.pages.field::<Edited>(tile(chunk)).is_some_and(|edited| *edited <= since)
            }
            Overtaken::ByEviction => false,
        }
    }

    /// Drops the chunk's verdict, and any that a reading in progress will bring.
    pub fn edit(&mut self, chunk: ChunkPos) {
        if let Some(None) = self.reading.get(&chunk.region()) {
            let seen = self.admit_and_observe(chunk.region());
            self.reading.insert(chunk.region(), seen);
        }
        let Some(page) = self.page(chunk.region()) else { return };
        let Some(judged) = self.pages.edit::<Judged>(tile(chunk), EDITED) else { return };
        *judged = None;
        let version = self.pages.meta(page).map_or(u64::MAX, |meta| meta.content_version().get());
        self.pages[(Edited, tile(chunk))] = version;
    }

    /// Does nothing unless the page is resident.
    #[inline]
    pub fn store(&mut self, chunk: ChunkPos, verdict: &ChunkVerdict, origin: Origin) {
        if let Some(entry) = self.pages.field_mut::<Judged>(tile(chunk)) {
            *entry = self.names.pack(verdict).map(|verdict| (origin, verdict));
            entry.inspect(|(_, verdict)| self.names.keep_pair(*verdict));
        }
    }

    /// The cached verdict, which a worker has found to hold on this basis.
    #[inline]
    pub fn confirm(&mut self, chunk: ChunkPos, basis: Basis) -> Option<ChunkVerdict> {
        let (origin, verdict) = self.pages.field_mut::<Judged>(tile(chunk))?.as_mut()?;
        if let Origin::File(old) = origin {
            *old = basis;
        }
        self.names.keep_pair(*verdict);
        self.names.unpack(chunk, *verdict)
    }

    /// Returns `None` unless a verdict is cached.
    #[inline]
    pub fn origin(&self, chunk: ChunkPos) -> Option<Origin> {
        Some(self.entry(chunk)?.0)
    }

    /// The cached verdict, whether it is sure to hold or not.
    pub fn verdict(&self, chunk: ChunkPos) -> Option<ChunkVerdict> {
        self.names.unpack(chunk, self.entry(chunk)?.1)
    }

    #[inline]
    fn entry(&self, chunk: ChunkPos) -> Option<(Origin, PackedVerdict)> {
        *self.pages.field::<Judged>(tile(chunk))?
    }

    fn page(&self, region: RegionPos) -> Option<ChunkKey> {
        Some(self.pages.resolve(tile(region.chunk(0)))?.chunk)
    }

    /// In slot order, or none unless the page is resident.
    fn entries(&self, region: RegionPos) -> &[Option<(Origin, PackedVerdict)>] {
        self.page(region).and_then(|page| self.pages.column::<Judged>(page)).unwrap_or_default()
    }

    fn entries_mut(&mut self, region: RegionPos) -> &mut [Option<(Origin, PackedVerdict)>] {
        let page = self.page(region);
        page.and_then(|page| self.pages.column_mut::<Judged>(page)).unwrap_or_default()
    }
}

#[inline]
fn task(entry: Option<(Origin, PackedVerdict)>, chunk: ChunkPos, edges: Vec<Columns>) -> Task {
    let would_do = |verdict| edges.iter().all(|edge| packing::holds_within(verdict, *edge));
    let cached = match entry {
        Some((Origin::File(basis), verdict)) if would_do(verdict) => Some(basis),
        _ => None,
    };
    Task { chunk, cached, edges }
}
