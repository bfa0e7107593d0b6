//! Reads and judges some chunks of one region, and tries again what fails.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, ColumnPos, Rect, RegionPos};
use rtp_landing::{Columns, Rule};
use rtp_state::Stamp;
use rtp_state::verdicts::{Basis, Content, Version};

use crate::foresight::{Foreseen, Foresight};
use crate::judge::{Answer, ChunkJudge};
use crate::listing::Listing;
use crate::neighbours::Neighbours;
use crate::source::{RegionReader, Source, SourceError, TRIES};
use crate::warning::Subject;

/// Some chunks of one region, to be judged.
#[derive(Debug)]
pub struct Batch {
    /// The region.
    pub region: RegionPos,
    /// The version of the region that the cached verdicts belong to.
    pub version: Option<Version>,
    /// One for each chunk.
    pub tasks: Vec<Task>,
    /// A column whose verdict is to be explained.
    pub column: Option<ColumnPos>,
    /// Set if the spots must have a way out.
    pub walking: Option<Walking>,
}

/// Where a way out may lead.
#[derive(Debug)]
pub struct Walking {
    /// The columns inside the world border.
    pub border: Rect,
    /// Chunks whose files are out of date.
    pub walls: HashSet<ChunkPos>,
}

/// One chunk to be judged.
#[derive(Debug)]
pub struct Task {
    /// The chunk.
    pub chunk: ChunkPos,
    /// A cached verdict on this basis would do, unless it is stale.
    pub cached: Option<Basis>,
    /// The columns left by each edge that crosses the chunk.
    pub edges: Vec<Columns>,
}

/// What became of a batch.
#[derive(Debug)]
pub struct Readings {
    /// The region as it was found.
    pub listing: Arc<Listing>,
    /// One for each task.
    pub chunks: Vec<Reading>,
    /// The regions that the ways out led into, as they were found.
    pub neighbours: Vec<(RegionPos, Version)>,
}

/// What became of a task.
#[derive(Debug)]
pub enum Reading {
    /// The region does not hold the chunk.
    Absent,
    /// The cached verdict holds, now on this basis.
    Unchanged(Basis),
    /// The chunk was read.
    Judged(Basis, Answer),
    /// It is damaged, or every try failed.
    Failed(SourceError),
}

/// What one thread needs to judge chunks.
pub struct Worker {
    source: Arc<dyn Source>,
    rule: Arc<Rule>,
    /// Made on first use and again after a panic, which may have left them in any state.
    tools: Option<Box<Tools>>,
    foresight: Arc<Foresight>,
    retries: u64,
}

/// How a batch is read. Each way falls back on the next.
#[derive(Clone, Copy, PartialEq)]
enum Way<'a> {
    /// From what has been foreseen of its region, or is now for these upcoming chunks.
    Ahead(&'a [ChunkPos]),
    /// With a checksum deferred to the end, if the reader offers that.
    InOnePass,
    /// Each chunk is checked before it is judged, which names the damage.
    Checked,
}

struct Tools {
    reader: Box<dyn RegionReader>,
    judge: ChunkJudge,
    neighbours: Neighbours,
}

impl Worker {
    /// It opens nothing yet.
    pub fn new(source: Arc<dyn Source>, rule: Arc<Rule>) -> Self {
        Self { source, rule, tools: None, foresight: Arc::default(), retries: 0 }
    }

    /// Shares what it foresees with other workers of the same source and rule.
    pub(crate) fn sharing(self, foresight: Arc<Foresight>) -> Self {
        Self { foresight, ..self }
    }

    /// Reads the chunks that have no verdict that holds, in their order on disk.
    ///
    /// # Errors
    /// If the region cannot be opened.
    pub fn run(&mut self, batch: &Batch) -> Result<Readings, SourceError> {
        self.attempt(batch, Way::InOnePass)
    }

    /// [`run`](Self::run) for a caller who will come back for other chunks of the region.
    ///
    /// Those in `upcoming` are sure to be asked for, and may be judged now, so that their ways out share what
    /// is inflated. Give neighbours near each other, as a curve does. If the region
    /// [can only be read whole](RegionReader::inflates_whole_region), all its chunks are judged now.
    ///
    /// # Errors
    /// If the region cannot be opened.
    pub fn run_ahead(
        &mut self,
        batch: &Batch,
        upcoming: &[ChunkPos],
    ) -> Result<Readings, SourceError> {
        self.attempt(batch, Way::Ahead(upcoming))
    }

    fn attempt(&mut self, batch: &Batch, way: Way<'_>) -> Result<Readings, SourceError> {
        let whole = Subject::Region(batch.region);
        let listing = self.with_retries(whole, |tools| tools.reader.open(batch.region))?;
        let change = listing.version.since(batch.version);
        let mut unread = Vec::new();
        let triage = |(at, task): (usize, &Task)| {
            let Some(stamp) = listing.stamp(task.chunk) else { return Reading::Absent };
            match task.cached.and_then(|basis| basis.after(change, Some(stamp))) {
                Some(basis) if basis.is_sure() => return Reading::Unchanged(basis),
                Some(Basis { content: Content::Unchecked(sum), .. }) => {
                    unread.push((stamp, at, Some(sum)));
                }
                _ => unread.push((stamp, at, None)),
            }
            Reading::Absent
        };
        let mut chunks: Vec<_> = batch.tasks.iter().enumerate().map(triage).collect();
        if let Way::Ahead(upcoming) = way
            && !(unread.is_empty() && upcoming.is_empty())
            && let Some(foreseen) = self.foresee(batch, &listing, upcoming).transpose()
        {
            // A panic has cost the reader, so start again.
            let Ok(foreseen) = foreseen else { return self.attempt(batch, Way::Checked) };
            unread.retain(|&(stamp, at, _)| {
                let Task { chunk, edges, .. } = &batch.tasks[at];
                let Some((content, answer)) = foreseen.answer(*chunk, edges) else { return true };
                chunks[at] = Reading::Judged(Basis { stamp, content }, answer);
                false
            });
            if unread.is_empty() {
                return Ok(Readings { listing, chunks, neighbours: Vec::new() });
            }
        }
        unread.sort_unstable_by_key(|(stamp, ..)| stamp.get());
        let order: Vec<_> = unread.iter().map(|(_, at, _)| batch.tasks[*at].chunk).collect();
        let deferred = self.with_retries(whole, |tools| {
            tools.begin(batch, &listing);
            tools.reader.expect(&order);
            Ok(way != Way::Checked
                && !order.is_empty()
                && tools.reader.defer_checksum(tools.judge.reach()))
        })?;
        for (stamp, at, checksum) in unread {
            let task @ &Task { chunk, ref edges, .. } = &batch.tasks[at];
            let reading = self.with_retries(Subject::Chunk(chunk), |tools| {
                let Some(Walking { walls, .. }) = &batch.walking else {
                    tools.judge.ask(chunk, edges, batch.column, checksum);
                    return tools.read(chunk, stamp);
                };
                if tools.judge.border().is_none() {
                    tools.begin(batch, &listing); // they were made anew after a panic
                }
                tools.judge.ask(chunk, edges, batch.column, checksum);
                let mut reading = tools.read(chunk, stamp)?;
                tools.walk(task, walls, &listing, deferred, &mut reading).map(|()| reading)
            });
            chunks[at] = reading.unwrap_or_else(Reading::Failed);
        }
        if deferred && !self.with_retries(whole, |tools| Ok(tools.end_deferral()))? {
            return self.attempt(batch, Way::Checked);
        }
        let versions = self.tools.iter().flat_map(|tools| tools.neighbours.within_reach());
        let neighbours = versions.filter(|it| it.0 != batch.region).collect();
        Ok(Readings { listing, chunks, neighbours })
    }

    /// The verdicts on much of the open region, if that is the cheapest way to those of a batch.
    fn foresee(
        &mut self,
        &Batch { region, column, ref walking, .. }: &Batch,
        listing: &Arc<Listing>,
        upcoming: &[ChunkPos],
    ) -> Result<Option<Arc<Foreseen>>, SourceError> {
        if column.is_some() || walking.iter().any(|walking| !walking.walls.is_empty()) {
            return Ok(None);
        }
        let border = walking.as_ref().map(|walking| walking.border);
        if let Some(known) = self.foresight.find(region, listing, border) {
            return Ok(Some(known));
        }
        let is_listed =
            |chunk: &ChunkPos| chunk.region() == region && listing.stamp(*chunk).is_some();
        let mut order: Vec<_>;
        if self.tools.as_ref().is_some_and(|it| it.reader.inflates_whole_region()) {
            order = region.chunks().filter(is_listed).collect();
            order.sort_unstable_by_key(|chunk| listing.stamp(*chunk).map(Stamp::get));
        } else {
            order = upcoming.iter().copied().filter(is_listed).collect();
            let would_last = || listing.version.settled && self.foresight.has_room();
            if order.is_empty() || border.is_none() || !would_last() {
                return Ok(None);
            }
        }
        let judged = self.catching_panics(Subject::Region(region), |tools| {
            let (Tools { reader, judge, .. }, open) = (tools, (region, listing.clone()));
            Ok(Arc::new(Foreseen::judge(&mut **reader, judge, &order, open, border)))
        })?;
        self.foresight.keep(judged.clone());
        Ok(Some(judged))
    }

    /// The number of reads that were tried again since the last call.
    pub fn take_retries(&mut self) -> u64 {
        std::mem::take(&mut self.retries)
    }

    #[inline]
    fn with_retries<T>(
        &mut self,
        subject: Subject,
        mut work: impl FnMut(&mut Tools) -> Result<T, SourceError>,
    ) -> Result<T, SourceError> {
        let mut tries = 1;
        loop {
            match self.catching_panics(subject, &mut work) {
                Err(error) if error.is_transient() && tries < TRIES => self.retries += 1,
                done => return done,
            }
            tries += 1;
        }
    }

    #[inline]
    fn catching_panics<T>(
        &mut self,
        subject: Subject,
        work: impl FnOnce(&mut Tools) -> Result<T, SourceError>,
    ) -> Result<T, SourceError> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut tools = self.tools.take().map_or_else(|| self.new_tools(subject), Ok)?;
            let result = work(&mut tools);
            self.tools = Some(tools);
            result
        }));
        outcome.unwrap_or_else(|payload| Err(SourceError::panicked(subject, &*payload)))
    }

    #[cold]
    fn new_tools(&self, subject: Subject) -> Result<Box<Tools>, SourceError> {
        let mut reader = self.source.reader();
        if let Subject::Chunk(chunk) = subject {
            reader.open(chunk.region())?;
        }
        let (judge, neighbours) =
            (ChunkJudge::new(self.rule.clone()), Neighbours::new(self.source.clone()));
        Ok(Box::new(Tools { reader, judge, neighbours }))
    }
}

impl Tools {
    /// What the walks of earlier batches have seen serves on, if the files are sure to be the same.
    fn begin(&mut self, Batch { region, tasks, walking, .. }: &Batch, listing: &Listing) {
        let border = walking.as_ref().map(|walking| walking.border);
        let is_same_walk = walking.as_ref().is_some_and(|walking| walking.walls.is_empty())
            && border == self.judge.border();
        if !is_same_walk {
            self.judge.begin_walks(border);
        }
        self.neighbours.aim(tasks.iter().map(|task| task.chunk), self.judge.reach());
        if !is_same_walk || !self.neighbours.still_serve(*region, listing.version) {
            self.judge.walk().forget();
            self.neighbours.start_afresh();
        }
        self.neighbours.note(*region, listing.version);
    }

    #[inline]
    fn read(&mut self, chunk: ChunkPos, stamp: Stamp) -> Result<Reading, SourceError> {
        // A walk may have seen what then failed.
        self.reader.read(chunk, &mut self.judge).inspect_err(|_| self.judge.walk().forget())?;
        let shown = self.judge.take_shown();
        let content = shown.checksum.map_or(Content::ByStamp, Content::Checked);
        let basis = Basis { stamp, content };
        match shown.chunk {
            None if shown.unchanged => Ok(Reading::Unchanged(basis)),
            None => Ok(Reading::Judged(basis, Answer::UNGENERATED)),
            Some((pos, answer)) if pos == chunk => Ok(Reading::Judged(basis, answer)),
            Some((pos, _)) => Err(SourceError::misplaced(chunk, pos)),
        }
    }

    /// Whether the deferred checksum holds.
    fn end_deferral(&mut self) -> bool {
        // Where a walk has left the region, that reader holds all of another one.
        self.neighbours.close();
        let holds = self.reader.checksum_holds();
        if !holds {
            self.judge.walk().forget();
        }
        holds
    }

    /// Adds the ways out to the reading that was just made. While a checksum is `deferred`, the batch's own
    /// reader has the nearby chunks of its region at hand.
    fn walk(
        &mut self,
        Task { chunk, edges, .. }: &Task,
        walls: &HashSet<ChunkPos>,
        listing: &Listing,
        deferred: bool,
        reading: &mut Reading,
    ) -> Result<(), SourceError> {
        let (Reading::Judged(basis, answer), files) = (reading, &mut self.neighbours) else {
            return Ok(());
        };
        files.unsure.extend((basis.content != Content::ByStamp).then_some(*chunk));
        let mut land = |at: ChunkPos, judge: &mut _| {
            let shown = if at != *chunk && walls.contains(&at) {
                Err(SourceError::transient("its file is out of date"))
            } else if deferred && at.region() == chunk.region() {
                listing.stamp(at).map_or(Ok(()), |_| self.reader.read(at, judge))
            } else if at == *chunk {
                self.reader.show_again(judge).unwrap_or_else(|| files.show(at, judge))
            } else {
                files.show(at, judge)
            };
            files.met_wall |= shown.is_err();
            shown
        };
        self.judge.find_ways_out(&mut land, *chunk, edges, answer)?;
        for spot in answer.spots_mut() {
            if !spot.way_out().any(|at| files.unsure.contains(&at)) {
                spot.trail.note_stamps(*chunk, listing);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").finish_non_exhaustive()
    }
}

#[cfg(all(test, feature = "anvil"))]
mod tests;
