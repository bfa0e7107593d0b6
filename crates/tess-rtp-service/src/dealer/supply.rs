//! One area's engine, and the orders that wait for its spots.

use std::collections::{BTreeSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tess_rtp_engine::{
    BlockPos, ChunkSet, ColumnVerdict, Engine, Queues, Source, Spot, SystemClock, Warning,
};

use super::recheck::Rechecks;
use crate::area::{Follow, ServedArea};
use crate::counter::Order;
use crate::error::Error;
use crate::metrics::AreaMetrics;
use crate::notice::{Condition, Log};

const PULSE: Duration = Duration::from_millis(2);
/// What all areas of a service share.
const MOST_WORKERS: usize = 64;
const CACHE_BYTES: usize = 16 << 20;
const READY_SPOTS: usize = 2048;
/// The warnings about chunks that one area logs. Each is logged once.
const MOST_WARNINGS: usize = 100;

pub(crate) struct Supply {
    pub(super) name: String,
    pub(super) engine: Engine,
    /// The oldest first.
    pub(super) orders: VecDeque<Order>,
    pub(super) metrics: AreaMetrics,
    source: Arc<dyn Source>,
    follow: Box<Follow>,
    rechecks: Rechecks,
    files: Condition,
    limits: Condition,
    warned: BTreeSet<Warning>,
    log: Log,
}

impl Supply {
    /// `areas` is the number of all areas of the service.
    pub(crate) fn start(
        area: ServedArea,
        areas: usize,
        given: &ChunkSet,
        metrics: AreaMetrics,
        log: &Log,
    ) -> Result<Self, Error> {
        let ServedArea { name, site, add_to, follow, .. } = area;
        let workers = NonZeroUsize::new(site.thread_count().min(MOST_WORKERS / areas));
        let source = Arc::clone(site.source());
        let mut engine = Engine::builder(site.threads(workers.unwrap_or(NonZeroUsize::MIN)))
            .survey_budget((CACHE_BYTES / areas).max(16 * Engine::SURVEY_PAGE_BYTES))
            .build()?;
        engine.mark_given(given);
        let ready = (READY_SPOTS / areas).max(64);
        add_to(&mut engine, &name, Queues::default().backlog(4 * ready).cold(64).hot(ready))?;
        Ok(Self {
            files: log.condition(format!("{name}: the region files can be listed again")),
            limits: log.condition(format!("{name}: the claims and borders can be read again")),
            orders: VecDeque::new(),
            rechecks: Rechecks::default(),
            warned: BTreeSet::new(),
            log: log.clone(),
            name,
            engine,
            metrics,
            source,
            follow,
        })
    }

    /// Returns whether the engine did anything, and so may have more to do at once.
    pub(super) fn pulse(&mut self) -> bool {
        let pulse = self.engine.pulse(&SystemClock, PULSE);
        for warning in self.engine.take_warnings() {
            if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.clone()) {
                self.log.trouble(warning);
            }
        }
        pulse.settled + pulse.promoted + pulse.drawn + pulse.batches > 0
    }

    /// Hands the ready spots to the orders, oldest first, each after a look at its file. `reserve` may refuse one.
    pub(super) fn fill_orders(&mut self, mut reserve: impl FnMut(&Spot) -> bool) {
        loop {
            let missing = self.orders.iter().map(Order::missing).sum();
            let spots = self.engine.take_checked(&self.name, missing).unwrap_or_default();
            if spots.is_empty() {
                return;
            }
            let mut spots = spots.into_iter().filter(&mut reserve);
            for order in &mut self.orders {
                let missing = order.missing();
                order.spots.extend(spots.by_ref().take(missing));
            }
        }
    }

    /// Publishes how many spots are ready. Returns whether the area has none left.
    pub(super) fn publish(&self) -> bool {
        let ready = self.engine.spots(&self.name).map_or(0, |spots| spots.len());
        let is_exhausted = ready == 0 && self.engine.is_idle();
        self.metrics.ready.set(ready as i64);
        self.metrics.exhausted.set(is_exhausted.into());
        is_exhausted
    }

    pub(super) fn is_reading(&self) -> bool {
        self.engine.stats().batches_in_flight > 0
    }

    /// Takes in new land, claims and borders.
    pub(super) fn follow_world(&mut self) {
        let name = &self.name;
        let files = self.engine.follow_files();
        self.files.note(&files.map_err(|error| format!("{name}: {error}")));
        let changed = (self.follow)(&mut self.engine);
        if !matches!(changed, Ok(false)) {
            self.rechecks.forget();
        }
        self.limits.note(&changed.map_err(|error| format!("{name}: {error}; going on as before")));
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
