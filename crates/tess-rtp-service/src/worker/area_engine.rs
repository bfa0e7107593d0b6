//! One area's engine, and the requests that wait for its spots.

use std::collections::{BTreeSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tess_rtp_engine::{
    BlockPos, ChunkSet, ColumnVerdict, Engine, Queues, SharedFigure, Source, Spot, SystemClock,
    Warning,
};

use super::recheck::Rechecks;
use crate::area::{AddTo, Follow, ServedArea};
use crate::error::Error;
use crate::handle::{Land, SpotRequest};
use crate::metrics::AreaMetrics;
use crate::notice::{FaultLog, Log};

const PULSE: Duration = Duration::from_millis(2);
/// The threads that read chunks, and the verdict cache, are divided among all areas of a service.
const MOST_READERS: usize = 64;
const CACHE_BYTES: usize = 16 << 20;
/// A spot that waits was drawn from the land of that time, and must be kept up with it. So there are few: enough
/// to keep the readers busy during a commit.
const CANDIDATES: usize = 512;
const READY_SPOTS: usize = 256;
/// The waiting spots are drawn anew once the land has grown by one part in so many. On a quiet server they would
/// otherwise keep new land from being used for days.
const GROWTH_TO_REDRAW: u64 = 8;
/// The warnings about chunks that one area logs. Each is logged once.
const MOST_WARNINGS: usize = 100;

pub(crate) struct AreaEngine {
    pub(super) name: String,
    pub(super) engine: Engine,
    /// The oldest first.
    pub(super) requests: VecDeque<SpotRequest>,
    pub(super) metrics: AreaMetrics,
    source: Arc<dyn Source>,
    figure: Option<SharedFigure>,
    add_to: Box<AddTo>,
    follow: Box<Follow>,
    /// The chunks that have become free to draw since the queues were started.
    growth: u64,
    rechecks: Rechecks,
    files: FaultLog,
    limits: FaultLog,
    warned: BTreeSet<Warning>,
    log: Log,
}

impl AreaEngine {
    /// `areas` is the number of all areas of the service.
    pub(crate) fn start(
        area: ServedArea,
        areas: usize,
        given: &ChunkSet,
        metrics: AreaMetrics,
        log: &Log,
    ) -> Result<Self, Error> {
        let ServedArea { name, site, figure, mut add_to, follow, .. } = area;
        let readers = NonZeroUsize::new(site.thread_count().min(MOST_READERS / areas));
        let source = Arc::clone(site.source());
        let mut engine = Engine::builder(site.threads(readers.unwrap_or(NonZeroUsize::MIN)))
            .survey_budget((CACHE_BYTES / areas).max(16 * Engine::SURVEY_PAGE_BYTES))
            .build()?;
        engine.mark_given(given);
        add_to(&mut engine, &name, queues())?;
        Ok(Self {
            files: log.faults(format!("{name}: the region files can be listed again")),
            limits: log.faults(format!("{name}: the claims and borders can be read again")),
            requests: VecDeque::new(),
            rechecks: Rechecks::default(),
            warned: BTreeSet::new(),
            log: log.clone(),
            name,
            engine,
            metrics,
            source,
            figure,
            add_to,
            follow,
            growth: 0,
        })
    }

    /// Returns whether the engine did anything, and so may have more to do at once.
    pub(super) fn pulse(&mut self) -> bool {
        let pulse = self.engine.pulse(&SystemClock, PULSE);
        for warning in self.engine.take_warnings() {
            if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.clone()) {
                self.log.warn(warning);
            }
        }
        pulse.settled + pulse.promoted + pulse.drawn + pulse.batches > 0
    }

    /// Hands the ready spots to the requests, oldest first, each after a look at its file. `reserve` may refuse one.
    pub(super) fn fill_requests(&mut self, mut reserve: impl FnMut(&Spot) -> bool) {
        loop {
            let missing = self.requests.iter().map(SpotRequest::missing).sum();
            let spots = self.engine.take_checked(&self.name, missing).unwrap_or_default();
            if spots.is_empty() {
                return;
            }
            let mut spots = spots.into_iter().filter(&mut reserve);
            for request in &mut self.requests {
                let missing = request.missing();
                request.spots.extend(spots.by_ref().take(missing));
            }
        }
    }

    /// Publishes how many spots are ready. Returns whether the area has none left.
    pub(super) fn publish(&self) -> bool {
        let ready = self.engine.spots(&self.name).map_or(0, |spots| spots.len());
        let is_exhausted = ready == 0 && self.engine.is_idle();
        self.metrics.ready.set(ready as i64);
        self.metrics.searched.set(self.engine.is_idle().into());
        self.metrics.exhausted.set(is_exhausted.into());
        is_exhausted
    }

    pub(super) fn land(&mut self, follows_files: bool) -> Land {
        if follows_files {
            self.follow_world();
        }
        Land { site: self.engine.site().clone(), figure: self.figure.clone() }
    }

    pub(super) fn is_reading(&self) -> bool {
        self.engine.stats().batches_in_flight > 0
    }

    /// Takes in new land, claims and borders.
    pub(super) fn follow_world(&mut self) {
        let (name, before) = (&self.name, self.undrawn());
        let files = self.engine.follow_files();
        self.files.note(&files.map_err(|error| format!("{name}: {error}")));
        let changed = (self.follow)(&mut self.engine);
        if !matches!(changed, Ok(false)) {
            self.rechecks.forget();
        }
        self.limits.note(&changed.map_err(|error| format!("{name}: {error}; going on as before")));
        self.grow(self.undrawn().saturating_sub(before));
    }

    /// For when `chunks` more may be drawn.
    fn grow(&mut self, chunks: u64) {
        self.growth += chunks;
        let land = self.undrawn() + (CANDIDATES + READY_SPOTS) as u64;
        if self.growth > land / GROWTH_TO_REDRAW {
            self.growth = 0;
            let (engine, name) = (&mut self.engine, &self.name);
            let redrawn =
                engine.remove_area(name).and_then(|()| (self.add_to)(engine, name, queues()));
            redrawn.expect("the engine has this area, and no other");
        }
    }

    fn undrawn(&self) -> u64 {
        self.engine.area_stats(&self.name).map_or(0, |area| area.undrawn)
    }

    /// A spot whose chunk cannot be read counts as unsafe.
    pub(super) fn find_unsafe(&mut self, spots: Vec<BlockPos>) -> Vec<BlockPos> {
        let Ok(survey) = self.engine.survey(&self.name) else { return spots };
        let mut probe = None;
        let is_safe = |spot: BlockPos| {
            let probe = probe.get_or_insert_with(|| survey.probe());
            probe.barrier(spot.column()).is_none()
                && matches!(probe.spot(spot), Ok(ColumnVerdict::Safe(_)))
        };
        self.rechecks.find_unsafe(&*self.source, spots, is_safe)
    }
}

fn queues() -> Queues {
    Queues::default().backlog(CANDIDATES).cold(1).hot(READY_SPOTS)
}
