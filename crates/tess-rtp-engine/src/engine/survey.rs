//! The survey cache: a sparse tess world in which a tile is a chunk and a page is a region.

use rtp_curve::{ChunkPos, RegionPos};
use tess_storage::{ChunkKey, DirtyMask, DirtyObservation, SparseWorld, fields, schema, shape};

use crate::verdict::{Names, Verdict};
use crate::{Error, Finding, Stamp};

shape! { struct Plane { size: [1 << 23, 1 << 23], chunk: [32, 32] } }
fields! {
    Judged: Option<Verdict> = None;
    // The stamp of the bytes that were judged; none for the host's verdict on a chunk in its memory.
    Read: Option<Stamp> = None;
    // The page's content version just after the chunk's last edit.
    Edited: u64 = 0;
}
schema! { struct Record { judged: Judged, read: Read, edited: Edited } }

type Pages = SparseWorld<Plane, Record>;

const EDITED: DirtyMask = DirtyMask::bit(0);

/// Tiles are never negative, so the world's origin sits in the middle.
fn tile(chunk: ChunkPos) -> [i64; 2] {
    [chunk.x, chunk.z].map(|axis| i64::from(axis) + (1 << 22))
}

/// Where a cached finding came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    File(Stamp),
    Host,
}

/// What happened to a page while a verification ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overtaken {
    No,
    /// Chunks edited after this content version lose their verdicts.
    ByEdits(u64),
    /// The record of edits went with the page, so no verdict can be trusted.
    ByEviction,
}

#[derive(Debug)]
pub(super) struct Survey {
    pages: Pages,
    names: Names,
}

impl Survey {
    pub(super) const PAGE_BYTES: usize = Pages::PAGE_BYTE_SIZE;

    pub(super) fn new(budget: usize) -> Result<Self, Error> {
        let pages = Pages::try_with_budget(budget).map_err(|_| Error::SurveyBudget(budget))?;
        Ok(Self { pages, names: Names::default() })
    }

    pub(super) fn capacity(&self) -> usize {
        self.pages.capacity()
    }

    pub(super) fn resident(&self) -> usize {
        self.pages.resident_count()
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.allocated_bytes()
    }

    fn page(&self, region: RegionPos) -> Option<ChunkKey> {
        Some(self.pages.resolve(tile(region.chunk(0)))?.chunk)
    }

    /// Makes the region's page resident, at the cost of one not named in `busy` if there is such a one.
    pub(super) fn admit(&mut self, region: RegionPos, busy: impl Iterator<Item = RegionPos>) {
        let Some(page) = self.page(region) else { return };
        if self.pages.victim_for(page).is_some() {
            for busy in busy {
                self.page(busy).map(|busy| self.pages.touch(busy));
            }
        }
        self.pages.ensure_resident(page);
    }

    /// Starts a verification. `None` unless the page is resident.
    pub(super) fn observe(&self, region: RegionPos) -> Option<DirtyObservation> {
        self.pages.observe_dirty(self.page(region)?, EDITED)
    }

    /// Ends a verification.
    pub(super) fn conclude(&mut self, seen: Option<DirtyObservation>) -> Overtaken {
        match seen {
            Some(seen) if self.pages.clear_dirty_observed(seen) => Overtaken::No,
            Some(seen) if self.pages.residency_generation(seen.key()) == seen.generation() => {
                Overtaken::ByEdits(seen.content_version().get())
            }
            _ => Overtaken::ByEviction,
        }
    }

    /// Whether what that verification found about the chunk still holds.
    pub(super) fn stands(&self, chunk: ChunkPos, overtaken: Overtaken) -> bool {
        match overtaken {
            Overtaken::No => true,
            Overtaken::ByEdits(since) => {
                self.pages.field::<Edited>(tile(chunk)).is_some_and(|edited| *edited <= since)
            }
            Overtaken::ByEviction => false,
        }
    }

    /// Drops the chunk's verdict, and any that a running verification will bring.
    pub(super) fn edit(&mut self, chunk: ChunkPos) {
        let Some(page) = self.page(chunk.region()) else { return };
        let Some(judged) = self.pages.edit::<Judged>(tile(chunk), EDITED) else { return };
        *judged = None;
        let version = self.pages.meta(page).map_or(u64::MAX, |meta| meta.content_version().get());
        self.pages[(Edited, tile(chunk))] = version;
    }

    /// Drops the chunk's verdict alone.
    pub(super) fn forget(&mut self, chunk: ChunkPos) {
        if let Some(judged) = self.pages.field_mut::<Judged>(tile(chunk)) {
            *judged = None;
        }
    }

    /// Does nothing unless the page is resident.
    pub(super) fn store(&mut self, chunk: ChunkPos, finding: &Finding, origin: Origin) {
        let Some(judged) = self.pages.field_mut::<Judged>(tile(chunk)) else { return };
        *judged = self.names.pack(finding);
        self.pages[(Read, tile(chunk))] = match origin {
            Origin::File(stamp) => Some(stamp),
            Origin::Host => None,
        };
    }

    /// `None` unless a verdict is cached.
    pub(super) fn origin(&self, chunk: ChunkPos) -> Option<Origin> {
        self.pages.field::<Judged>(tile(chunk))?.as_ref()?;
        Some(self.pages[(Read, tile(chunk))].map_or(Origin::Host, Origin::File))
    }

    pub(super) fn finding(&self, chunk: ChunkPos) -> Option<Finding> {
        self.names.unpack(chunk, (*self.pages.field::<Judged>(tile(chunk))?)?)
    }
}
