//! The engine that a server pulses: its parts, and its areas.

mod changes;
mod lane;
mod ledger;
mod options;
mod pool;
mod pulse;
mod settle;
#[cfg(test)]
mod simulation;
mod spots;
mod stats;
mod survey;
mod timers;
mod verify;

use std::collections::VecDeque;
use std::time::Duration;

use hashbrown::{HashMap, HashSet};
use rand_core::Rng;
use rtp_backlog::{Backlog, Limits, Ticket};
use rtp_curve::{ChunkPos, RegionPos, Shape};

use self::lane::Lane;
use self::ledger::Ledger;
pub use self::options::{EngineBuilder, Queues};
use self::pool::Pool;
pub use self::pulse::{Approval, Clock, Pulse};
pub use self::spots::Spots;
pub use self::stats::{AreaStats, Stats};
use self::survey::Survey;
use self::timers::Timers;
use self::verify::Flight;
use crate::error::Subject;
use crate::state::Known;
use crate::{Area, Error, Exam, Site, Snapshot, Spot, Warning, WarningKind, keys};

/// Warnings kept for a host that does not collect them.
const MOST_WARNINGS: usize = 4096;

/// Keeps safe spots ready for every area of one dimension.
///
/// Call [`pulse`](Self::pulse) once a tick, report [edits](Self::edited) and [saves](Self::saved), and take
/// spots from each area's [`Spots`]. Dropping the engine stops its threads and empties its queues.
#[derive(Debug)]
pub struct Engine {
    site: Site,
    ledger: Ledger,
    survey: Survey,
    backlog: Backlog<Spot>,
    lanes: Vec<Lane>,
    pool: Pool,
    /// Batches with the workers.
    flights: HashMap<RegionPos, Flight>,
    most_flights: usize,
    /// Consecutive reads that failed.
    failures: HashMap<Subject, u8>,
    /// Chunks whose backlog entries wait for the host, and those of them that it has not been asked for yet.
    awaited: HashSet<ChunkPos>,
    requests: VecDeque<ChunkPos>,
    timers: Timers,
    patience: Duration,
    /// When the last pulse began.
    now: Duration,
    /// Counts pulses, so that each area gets to go first.
    turn: usize,
    paused: bool,
    /// Judges the host's chunks. Made on first use.
    exam: Option<Exam>,
    warnings: Vec<Warning>,
    warned_of_version: bool,
    stats: Stats,
}

impl Engine {
    /// The bytes that one region takes in the survey cache.
    pub const SURVEY_PAGE_BYTES: usize = Survey::PAGE_BYTES;

    /// An engine with the default options and no area yet.
    ///
    /// # Errors
    /// As [`EngineBuilder::build`].
    pub fn new(site: Site) -> Result<Self, Error> {
        Self::builder(site).build()
    }

    /// Starts on an engine with other options.
    pub fn builder(site: Site) -> EngineBuilder {
        EngineBuilder::new(site)
    }

    fn assemble(options: EngineBuilder, pool: Pool) -> Result<Self, Error> {
        let EngineBuilder { site, survey_budget, patience, snapshot } = options;
        let rule = site.rule.fingerprint();
        let snapshot = match snapshot {
            Some(Snapshot { given, known }) => Snapshot { given, known: known.under(rule) },
            None => Snapshot { given: keys::empty_table(), known: Known::new(rule) },
        };
        let survey = Survey::new(survey_budget)?;
        Ok(Self {
            ledger: Ledger::new(site.regions()?, snapshot),
            // Each batch needs its page, and the host's verdicts one more, or they would evict a batch's.
            most_flights: (Self::FLIGHTS_PER_THREAD * site.thread_count())
                .min(survey.capacity() - 1)
                .max(1),
            site,
            survey,
            backlog: Backlog::new(),
            lanes: Vec::new(),
            pool,
            flights: HashMap::new(),
            failures: HashMap::new(),
            awaited: HashSet::new(),
            requests: VecDeque::new(),
            timers: Timers::default(),
            patience,
            now: Duration::ZERO,
            turn: 0,
            paused: false,
            exam: None,
            warnings: Vec::new(),
            warned_of_version: false,
            stats: Stats::default(),
        })
    }

    /// Adds an area, keyed by `rng`, and returns its ready spots. Areas may overlap: a chunk goes to one.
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
        if self.lane_named(name).is_ok() {
            return Err(Error::DuplicateArea(name.to_owned()));
        }
        let id = self.backlog.add_area(Limits::new(queues.backlog));
        let lane = Lane::new(name, id, area, queues, &self.site.fence, &self.ledger, rng);
        let spots = lane.hot.clone();
        self.lanes.push(lane);
        Ok(spots)
    }

    /// Removes an area. The spots that it had ready become available to the others.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn remove_area(&mut self, name: &str) -> Result<(), Error> {
        let mut lane = self.lanes.remove(self.lane_named(name)?);
        self.backlog.remove_area(lane.id);
        let mut withdrawn = Vec::new();
        lane.withdraw(|_| true, &mut withdrawn);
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
        let at = self.lane_named(name)?;
        self.lanes[at].area.shape = shape.into();
        self.withdraw_outsiders();
        self.rederive(at);
        Ok(())
    }

    /// The ready spots of the area of that name.
    pub fn spots(&self, name: &str) -> Option<Spots> {
        Some(self.lanes[self.lane_named(name).ok()?].hot.clone())
    }

    /// The names of the areas, oldest first.
    pub fn areas(&self) -> impl Iterator<Item = &str> {
        self.lanes.iter().map(|lane| lane.name.as_str())
    }

    /// The warnings since the last call, up to 4,096 of them. [`Tally::unreadable`](crate::Tally) counts them all.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// What is worth keeping across a restart. Spots in the cold and hot queues count as given out, so
    /// none of them can come again after a crash.
    pub fn snapshot(&self) -> Snapshot {
        let mut known = Known::new(self.site.rule.fingerprint());
        known.bad = self.ledger.bad.clone();
        for (region, record) in &self.ledger.regions {
            match record.version {
                Some(version) => _ = known.versions.insert(*region, version),
                None => known.forget(*region),
            }
        }
        // The host's verdict on an unsaved chunk says nothing about the file.
        for run in self.ledger.unsaved.runs() {
            known.bad.remove_range(run);
        }
        Snapshot { given: self.ledger.given.clone(), known }
    }

    fn lane_named(&self, name: &str) -> Result<usize, Error> {
        let at = self.lanes.iter().position(|lane| lane.name == name);
        at.ok_or_else(|| Error::NoSuchArea(name.to_owned()))
    }

    /// `None` if the entry's area has been removed.
    fn lane_of(&self, ticket: Ticket) -> Option<usize> {
        self.lanes.binary_search_by_key(&ticket.area(), |lane| lane.id).ok()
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
