//! The verdicts on every chunk of a region that can only be read whole, for the batches still to come.
//!
//! The even order draws a few chunks at a time from all over its area, and waits for their verdicts. So it
//! comes back to each region again and again, and with `.linear` 1 each visit would inflate all of it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rtp_curve::{ChunkPos, Rect, RegionPos};
use rtp_landing::Columns;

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
        let is_unchanged =
            region.chunks().all(|chunk| found.listing.stamp(chunk) == now.stamp(chunk));
        (is_unchanged && found.border == border).then_some(found)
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
    /// By slot. There are none for a chunk that failed, or whose way out leaves the region.
    verdicts: Vec<Option<Verdicts>>,
}

/// Those of an [`Answer`] that do not depend on who asks.
#[derive(Clone)]
struct Verdicts {
    whole: ChunkVerdict,
    walked: Option<ChunkVerdict>,
    newer_version: Option<i32>,
}

impl Foreseen {
    /// Judges all chunks of the region that `reader` has open.
    pub(crate) fn judge(
        reader: &mut dyn RegionReader,
        judge: &mut ChunkJudge,
        region: RegionPos,
        listing: Arc<Listing>,
        border: Option<Rect>,
    ) -> Self {
        let mut order: Vec<_> = region.chunks().filter(|it| listing.stamp(*it).is_some()).collect();
        order.sort_unstable_by_key(|chunk| listing.stamp(*chunk).map(|stamp| stamp.get()));
        judge.begin_walks(border);
        reader.expect(&order);
        let deferred = reader.defer_checksum(judge.reach());
        let mut verdicts = vec![None; RegionPos::CHUNKS];
        for chunk in order {
            verdicts[chunk.slot()] = judge_within_region(reader, judge, &listing, chunk);
            if verdicts[chunk.slot()].is_none() {
                // The walks may have taken for a wall what is none.
                judge.walk().forget();
            }
        }
        judge.walk().forget();
        if deferred && !reader.checksum_holds() {
            verdicts.fill(None);
        }
        Self { region, listing, border, verdicts }
    }

    /// The answer on a chunk, unless it must be read: also if one of the edges leaves out its spot.
    pub(crate) fn answer(&self, chunk: ChunkPos, edges: &[Columns]) -> Option<Answer> {
        let Verdicts { whole, walked, newer_version } = self.verdicts[chunk.slot()].clone()?;
        let answer = Answer { whole, walked, newer_version, ..Answer::UNGENERATED };
        edges.iter().all(|&columns| answer.offered().holds_within(columns)).then_some(answer)
    }
}

fn judge_within_region(
    reader: &mut dyn RegionReader,
    judge: &mut ChunkJudge,
    listing: &Listing,
    chunk: ChunkPos,
) -> Option<Verdicts> {
    judge.ask(chunk, &[], None, None);
    reader.read(chunk, judge).ok()?;
    let mut is_sure = !judge.stamp_may_stay();
    let mut answer = match judge.take_shown().chunk {
        Some((at, answer)) => (at == chunk).then_some(answer)?,
        None => Answer::UNGENERATED,
    };
    let mut land = |at: ChunkPos, judge: &mut ChunkJudge| {
        let shown = match at.region() == chunk.region() {
            true => listing.stamp(at).map_or(Ok(()), |_| reader.read(at, judge)),
            false => Err(SourceError::transient("it lies in another region")),
        };
        is_sure &= shown.is_ok() && !judge.stamp_may_stay();
        shown
    };
    judge.find_ways_out(&mut land, chunk, &[], &mut answer).ok()?;
    answer.spots_mut().for_each(|spot| spot.trail.note_stamps(chunk, listing));
    let Answer { whole, walked, newer_version, .. } = answer;
    is_sure.then_some(Verdicts { whole, walked, newer_version })
}
