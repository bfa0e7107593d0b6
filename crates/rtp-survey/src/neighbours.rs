//! Reads single chunks of any region, for a walk.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, Rect, RegionPos};
use rtp_state::verdicts::Version;

use crate::judge::ChunkJudge;
use crate::listing::Listing;
use crate::source::{RegionReader, Source, SourceError, TRIES};
use crate::warning::Subject;

/// The most regions of which the walks keep what they have seen.
const MOST_KEPT_REGIONS: usize = 16;

/// It has a reader of its own, so that a batch's reader keeps its region and what it has read ahead.
pub(crate) struct Neighbours {
    source: Arc<dyn Source>,
    reader: Option<Box<dyn RegionReader>>,
    open: Option<(RegionPos, Arc<Listing>)>,
    /// Each region that the walks have seen chunks of, as it was the first time.
    versions: Vec<(RegionPos, Version)>,
    /// The regions that the walks of this batch can get to.
    reach: Option<Rect>,
    /// The chunks read that can be saved again under the same stamp.
    pub(crate) unsure: HashSet<ChunkPos>,
    /// Whether a chunk was taken for a wall, which it may not be for long.
    pub(crate) met_wall: bool,
}

impl Neighbours {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        let (versions, unsure) = Default::default();
        Self { source, reader: None, open: None, versions, reach: None, unsure, met_wall: false }
    }

    /// From now on each region is read as it is then.
    pub(crate) fn start_afresh(&mut self) {
        self.open = None;
        self.versions.clear();
        self.unsure.clear();
        self.met_wall = false;
    }

    /// Frees the reader, with all that it has inflated.
    pub(crate) fn close(&mut self) {
        (self.reader, self.open) = (None, None);
    }

    /// Tells that the next walks start in these chunks, and go at most `reach` chunks far.
    pub(crate) fn aim(&mut self, from: impl Iterator<Item = ChunkPos>, reach: u8) {
        let chunks = from.map(|chunk| Rect::cell(chunk.x, chunk.z)).reduce(Rect::hull);
        let region =
            |x: i32, z: i32, by: i32| (x.saturating_add(by) >> 5, z.saturating_add(by) >> 5);
        self.reach = chunks.map(|it| {
            let reach = i32::from(reach);
            Rect::new(region(it.min_x(), it.min_z(), -reach), region(it.max_x(), it.max_z(), reach))
        });
    }

    /// The regions that those walks can get to and that have been read, as they were the first time.
    pub(crate) fn within_reach(&self) -> impl Iterator<Item = (RegionPos, Version)> {
        let is_near =
            |region: RegionPos| self.reach.is_some_and(|it| it.contains(region.x, region.z));
        self.versions.iter().copied().filter(move |it| is_near(it.0))
    }

    /// Whether what has been read within their reach is sure to be as it was. Their own region is at `version`.
    pub(crate) fn still_serve(&mut self, own: RegionPos, version: Version) -> bool {
        if self.met_wall || self.versions.len() > MOST_KEPT_REGIONS {
            return false;
        }
        self.open = None;
        let mut reader = self.reader.take();
        let mut now = |region| match region == own {
            true => Some(version),
            false => {
                let reader = reader.get_or_insert_with(|| self.source.reader());
                Some(reader.open(region).ok()?.version)
            }
        };
        // Only a settled file shows every write. An absent one shows its coming.
        let serve = self.within_reach().all(|(region, then)| {
            (then.settled || then == Listing::empty().version) && now(region) == Some(then)
        });
        self.reader = reader;
        serve
    }

    /// Notes a region that the walks have seen chunks of.
    pub(crate) fn note(&mut self, region: RegionPos, version: Version) {
        if self.versions.iter().all(|(known, _)| *known != region) {
            self.versions.push((region, version));
        }
    }

    /// Shows the chunk if it exists, and tries again what may pass.
    pub(crate) fn show(
        &mut self,
        chunk: ChunkPos,
        judge: &mut ChunkJudge,
    ) -> Result<(), SourceError> {
        let mut tries = 1;
        loop {
            let shown = panic::catch_unwind(AssertUnwindSafe(|| self.try_show(chunk, judge)));
            let shown = shown.unwrap_or_else(|payload| {
                self.open = None;
                Err(SourceError::panicked(Subject::Chunk(chunk), &*payload))
            });
            match shown {
                // Once the judge has seen a chunk that then failed, what it made of it cannot stand.
                Err(error) if error.is_transient() && tries < TRIES && !judge.has_looked() => {
                    tries += 1;
                }
                done => return done,
            }
        }
    }

    fn try_show(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        // A panic drops the reader, which it may have left in any state.
        let mut reader = self.reader.take().unwrap_or_else(|| self.source.reader());
        let shown = self.is_listed(&mut *reader, chunk).and_then(|listed| match listed {
            true => reader.read(chunk, judge),
            false => Ok(()),
        });
        self.reader = Some(reader);
        self.unsure.extend(judge.stamp_may_stay().then_some(chunk));
        shown
    }

    fn is_listed(
        &mut self,
        reader: &mut dyn RegionReader,
        chunk: ChunkPos,
    ) -> Result<bool, SourceError> {
        let region = chunk.region();
        let listing = match self.open.take() {
            Some((open, listing)) if open == region => listing,
            _ => reader.open(region)?,
        };
        self.note(region, listing.version);
        Ok(self.open.insert((region, listing)).1.stamp(chunk).is_some())
    }
}
