//! The engine that a server pulses: its parts, and its areas.

pub(crate) mod builder;
mod changes;
mod counters;
mod dispatch;
pub(crate) mod files;
mod hosts;
pub(crate) mod on_demand;
mod pulse;
mod reports;
#[cfg(test)]
mod simulation;
mod survey;
mod ways_out;

use std::time::Duration;

use hashbrown::HashMap;
use rand_core::Rng;
use rtp_backlog::{Backlog, Ticket};
use rtp_curve::{ChunkPos, Figure, RegionPos, Shape};
use rtp_state::Snapshot;
use rtp_survey::schedule::{Pool, VerdictCache};
use rtp_survey::{ChunkJudge, SharedFigure, Site, Spot, Warning, WarningKind};

use crate::area::plan::Plan;
use crate::area::queues::Queues;
use crate::area::settings::Area;
use crate::error::Error;
use crate::host::spots::Spots;
use crate::host::stats::Stats;
use crate::schedule::area_queues::AreaQueues;
use crate::schedule::dead_ends::WaysOut;
use crate::schedule::memory::MemoryLimit;
use crate::schedule::reading::{InProgress, ReadBatch};
use crate::schedule::requests::Requests;
use crate::schedule::shared_tables::SharedTables;
use crate::schedule::slice::RightOfWay;
use crate::schedule::timers::Timers;

/// Warnings kept for a host that does not collect them.
const MOST_WARNINGS: usize = 4096;

/// Keeps safe spots ready for every area of one dimension.
///
/// Call [`pulse`](Self::pulse) once a tick, report [edits](Self::edited) and [saves](Self::saved), and take
/// spots from each area's [`Spots`]. Dropping the engine stops its threads and empties its queues. The
/// [crate's example](crate) is a whole host.
#[derive(Debug)]
pub struct Engine {
    site: Site,
    tables: SharedTables,
    cache: VerdictCache,
    backlog: Backlog<Spot>,
    areas: Vec<AreaQueues>,
    pool: Pool<ReadBatch>,
    /// Batches with the workers.
    in_progress: HashMap<RegionPos, InProgress>,
    most_in_progress: usize,
    right_of_way: RightOfWay,
    /// The host has called `wait`, so it has no tick for the workers to give way to.
    host_waits: bool,
    requests: Requests,
    ways_out: WaysOut,
    timers: Timers,
    request_timeout: Duration,
    /// When the last pulse began.
    now: Duration,
    /// Counts pulses, so that each area gets to go first.
    turn: usize,
    paused: bool,
    /// The only area that pulses work on, while somebody waits for it.
    focus: Option<usize>,
    memory: MemoryLimit,
    /// Judges the host's chunks. Made on first use.
    judge: Option<ChunkJudge>,
    warnings: Vec<Warning>,
    warned_of_version: bool,
    stats: Stats,
}

impl Engine {
    /// The bytes that one region takes in the verdict cache.
    pub const SURVEY_PAGE_BYTES: usize = VerdictCache::PAGE_BYTES;

    /// Adds an area, keyed by `rng`, and returns its ready spots. Areas may overlap: a chunk goes to one.
    ///
    /// ```
    /// use tess_rtp_engine::{Area, Engine, Queues, Rule, Seed, Shape, Site};
    ///
    /// let mut engine = Engine::new(Site::without_files(Rule::default()))?;
    /// let near = Area::within(Shape::square((0, 0), 2_000)?).ask_host(true);
    /// let spots = engine.add_area("near", near, Queues::default(), &mut Seed::new(1))?;
    /// assert!(spots.is_empty()); // until the engine has been pulsed
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name is taken.
    pub fn add_area<R: Rng + ?Sized>(
        &mut self,
        name: &str,
        area: Area,
        queues: Queues,
        rng: &mut R,
    ) -> Result<Spots, Error> {
        self.add_plan(name, Plan { area: area.endless(), limits: None }, queues, rng)
    }

    pub(crate) fn add_plan<R: Rng + ?Sized>(
        &mut self,
        name: &str,
        plan: Plan,
        queues: Queues,
        rng: &mut R,
    ) -> Result<Spots, Error> {
        if self.area_named(name).is_ok() {
            return Err(Error::DuplicateArea(name.to_owned()));
        }
        let id = self.backlog.add_area(queues.backlog_limits());
        let area = AreaQueues::new(name, id, plan, queues, self.site.mask(), &self.tables, rng);
        let spots = area.hot.clone();
        self.areas.push(area);
        Ok(spots)
    }

    /// Removes an area. The spots that it had ready become available to the others.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn remove_area(&mut self, name: &str) -> Result<(), Error> {
        let mut area = self.areas.remove(self.area_named(name)?);
        self.backlog.remove_area(area.id);
        let mut withdrawn = Vec::new();
        area.withdraw(|_| true, &mut withdrawn);
        self.take_back(withdrawn);
        Ok(())
    }

    /// Grows, shrinks or moves an area to a shape in blocks; `None` is everywhere. Its order starts afresh,
    /// and no chunk given out comes again.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn reshape_area(
        &mut self,
        name: &str,
        shape: impl Into<Option<Shape>>,
    ) -> Result<(), Error> {
        self.change_figure(name, Area::new(shape.into()).figure)
    }

    /// [`reshape_area`](Self::reshape_area) to any figure.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn set_figure(
        &mut self,
        name: &str,
        figure: impl Figure + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.change_figure(name, Area::within(figure).figure)
    }

    fn change_figure(&mut self, name: &str, figure: Option<SharedFigure>) -> Result<(), Error> {
        let at = self.area_named(name)?;
        self.areas[at].plan.area.figure = figure;
        self.withdraw_outsiders();
        self.rederive(at);
        Ok(())
    }

    /// The ready spots of the area of that name.
    pub fn spots(&self, name: &str) -> Option<Spots> {
        Some(self.areas[self.area_named(name).ok()?].hot.clone())
    }

    /// The names of the areas, oldest first.
    pub fn areas(&self) -> impl Iterator<Item = &str> {
        self.areas.iter().map(|area| area.name.as_str())
    }

    /// The warnings since the last call, up to 4,096 of them. [`Tally::unreadable`](crate::Tally) counts them all.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// What is worth keeping across a restart. Spots in the cold and hot queues count as given out, so
    /// none of them can come again after a crash.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_parts(self.tables.given_chunks(), self.bad_chunks())
    }

    pub(crate) fn bad_chunks(&self) -> rtp_state::verdicts::BadChunks {
        self.tables.bad_chunks(self.site.rule().fingerprint())
    }

    fn area_named(&self, name: &str) -> Result<usize, Error> {
        let at = self.areas.iter().position(|area| area.name == name);
        at.ok_or_else(|| Error::NoSuchArea(name.to_owned()))
    }

    /// `None` if the entry's area has been removed.
    fn area_of(&self, ticket: Ticket) -> Option<usize> {
        self.areas.binary_search_by_key(&ticket.area(), |area| area.id).ok()
    }

    /// The live backlog entries of one chunk: at most one for each area.
    fn tickets_at(&self, chunk: ChunkPos) -> Vec<Ticket> {
        self.backlog.tickets_in(chunk.region()).filter(|ticket| ticket.chunk() == chunk).collect()
    }

    fn warn(&mut self, warning: Warning) {
        let repeated = warning.kind() == WarningKind::NewerVersion
            && std::mem::replace(&mut self.warned_of_version, true);
        if !repeated && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }
}
