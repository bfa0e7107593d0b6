//! The verdicts on a whole region, reached in one pass, for the batches still to come.
//!
//! The even order draws a few chunks at a time from all over its area, and waits for their verdicts. So it
//! comes back to each region again and again. With `.linear` 1 each visit would inflate all of it, and in any
//! format a chunk would be inflated once for itself and again for each way out that crosses it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, Rect, RegionPos};
use rtp_landing::Columns;
use rtp_state::verdicts::Content;

use crate::judge::{Answer, ChunkJudge};
use crate::listing::Listing;
use crate::source::{RegionReader, SourceError};
use crate::verdict::ChunkVerdict;

/// A region takes about 110 KiB.
const MOST_REGIONS: usize = 256;

/// What the workers of one site share. The region that was judged last is at the back.
#[derive(Default)]
pub(crate) struct Foresight(Mutex<VecDeque<Arc<Foreseen>>>);

impl Foresight {
    /// What has been foreseen of a region, if that was for these very chunks and this border.
    pub(crate) fn find(
        &self,
        region: RegionPos,
        now: &Listing,
        border: Option<Rect>,
    ) -> Option<Arc<Foreseen>> {
        let found = self.regions().iter().find(|it| it.region == region).cloned()?;
        let same_stamps =
            || region.chunks().all(|chunk| found.listing.stamp(chunk) == now.stamp(chunk));
        let is_unchanged = (found.listing.version.settled && found.listing.version == now.version)
            || (found.rests_on_stamps && same_stamps());
        (is_unchanged && found.border == border).then_some(found)
    }

    pub(crate) fn has_room(&self) -> bool {
        self.regions().len() < MOST_REGIONS
    }

    pub(crate) fn keep(&self, foreseen: Arc<Foreseen>) {
        let mut regions = self.regions();
        regions.retain(|it| it.region != foreseen.region);
        if regions.len() == MOST_REGIONS {
            regions.pop_front();
        }
        regions.push_back(foreseen);
    }

    fn regions(&self) -> MutexGuard<'_, VecDeque<Arc<Foreseen>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One region's verdicts.
pub(crate) struct Foreseen {
    region: RegionPos,
    listing: Arc<Listing>,
    /// What the ways out keep to, if they were looked for.
    border: Option<Rect>,
    /// Whether no chunk that was read can be saved again under the same stamp.
    rests_on_stamps: bool,
    /// By slot. There are none for a chunk that failed, or whose way out leaves the region.
    verdicts: Vec<Option<Verdicts>>,
}

/// Those of an [`Answer`] that do not depend on who asks.
#[derive(Clone)]
struct Verdicts {
    whole: ChunkVerdict,
    walked: Option<ChunkVerdict>,
    newer_version: Option<i32>,
    content: Content,
}

impl Foreseen {
    /// Judges chunks of the region that `reader` has open, in the order given.
    pub(crate) fn judge(
        reader: &mut dyn RegionReader,
        judge: &mut ChunkJudge,
        order: &[ChunkPos],
        (region, listing): (RegionPos, Arc<Listing>),
        border: Option<Rect>,
    ) -> Self {
        judge.begin_walks(border);
        reader.expect(order);
        let deferred = reader.defer_checksum(judge.reach());
        reader.expect_returns(!deferred && border.is_some());
        let mut pass = Pass { reader, listing: &listing, unsure: HashSet::new() };
        let mut verdicts = vec![None; RegionPos::CHUNKS];
        for &chunk in order {
            verdicts[chunk.slot()] = pass.judge(judge, chunk);
            if verdicts[chunk.slot()].is_none() {
                // The walks may have taken for a wall what is none.
                judge.walk().forget();
            }
        }
        let rests_on_stamps = pass.unsure.is_empty();
        judge.walk().forget();
        reader.expect_returns(false);
        if deferred && !reader.checksum_holds() {
            verdicts.fill(None);
        }
        Self { region, listing, border, rests_on_stamps, verdicts }
    }

    /// The answer on a chunk, unless it must be read: also if one of the edges leaves out its spot.
    pub(crate) fn answer(&self, chunk: ChunkPos, edges: &[Columns]) -> Option<(Content, Answer)> {
        let Verdicts { whole, walked, newer_version, content } =
            self.verdicts[chunk.slot()].clone()?;
        let answer = Answer { whole, walked, newer_version, ..Answer::UNGENERATED };
        let holds = edges.iter().all(|&columns| answer.offered().holds_within(columns));
        holds.then_some((content, answer))
    }
}

/// The reading of one region, whose walks end at its edge.
struct Pass<'a> {
    reader: &'a mut dyn RegionReader,
    listing: &'a Listing,
    /// The chunks read that can be saved again under the same stamp.
    unsure: HashSet<ChunkPos>,
}

impl Pass<'_> {
    fn judge(&mut self, judge: &mut ChunkJudge, chunk: ChunkPos) -> Option<Verdicts> {
        judge.ask(chunk, &[], None, None);
        self.show(chunk, judge).ok()?;
        let shown = judge.take_shown();
        let mut answer = match shown.chunk {
            Some((at, answer)) => (at == chunk).then_some(answer)?,
            None => Answer::UNGENERATED,
        };
        let mut met_wall = false;
        let mut land = |at: ChunkPos, judge: &mut ChunkJudge| {
            let shown = match at.region() == chunk.region() {
                true => self.show(at, judge),
                false => Err(SourceError::transient("it lies in another region")),
            };
            met_wall |= shown.is_err();
            shown
        };
        judge.find_ways_out(&mut land, chunk, &[], &mut answer).ok()?;
        for spot in answer.spots_mut() {
            if !spot.way_out().any(|at| self.unsure.contains(&at)) {
                spot.trail.note_stamps(chunk, self.listing);
            }
        }
        let Answer { whole, walked, newer_version, .. } = answer;
        let content = shown.checksum.map_or(Content::ByStamp, Content::Checked);
        (!met_wall).then_some(Verdicts { whole, walked, newer_version, content })
    }

    fn show(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        let shown = self.listing.stamp(chunk).map_or(Ok(()), |_| self.reader.read(chunk, judge));
        self.unsure.extend(judge.stamp_may_stay().then_some(chunk));
        shown
    }
}
