//! Starting an engine.

use std::collections::VecDeque;
use std::time::Duration;

use hashbrown::{HashMap, HashSet};
use rtp_backlog::Backlog;
use rtp_state::Snapshot;
use rtp_survey::Site;
use rtp_survey::internal::{Pool, VerdictCache};

use super::Engine;
use crate::error::Error;
use crate::reading::ReadBatch;
use crate::shared_tables::SharedTables;
use crate::stats::Stats;
use crate::timers::Timers;

impl Engine {
    /// An engine with the default options and no area yet.
    ///
    /// # Errors
    /// As [`EngineBuilder::build`].
    pub fn new(site: Site) -> Result<Self, Error> {
        Self::builder(site).build()
    }

    /// Starts on an engine with other options.
    pub fn builder(site: Site) -> EngineBuilder {
        let (request_timeout, snapshot) = (Duration::from_secs(30), Snapshot::default());
        EngineBuilder { site, cache_budget: 16 << 20, request_timeout, snapshot }
    }
}

/// The options of an [`Engine`].
///
/// ```
/// use std::time::Duration;
///
/// use tess_rtp_engine::{ChunkPos, Engine, Rule, Site, Snapshot};
///
/// let before: Snapshot = [ChunkPos::new(4, 4)].into_iter().collect();
/// let engine = Engine::builder(Site::without_files(Rule::default()))
///     .request_timeout(Duration::from_secs(10))
///     .resume(before)
///     .build()?;
/// assert_eq!(engine.stats().given_chunks, 1);
/// # Ok::<(), tess_rtp_engine::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct EngineBuilder {
    site: Site,
    cache_budget: usize,
    request_timeout: Duration,
    snapshot: Snapshot,
}

impl EngineBuilder {
    /// Sets the bytes of the verdict cache's pages, which are allocated at once. The default is 16 MiB, and the
    /// least is [one page](Engine::SURVEY_PAGE_BYTES).
    pub fn survey_budget(self, bytes: usize) -> Self {
        Self { cache_budget: bytes, ..self }
    }

    /// Sets how long the host has to answer a [request](Engine::next_request). After that, or after three
    /// failed reads, the chunk is skipped for as long again. The default is 30 seconds.
    pub fn request_timeout(self, timeout: Duration) -> Self {
        Self { request_timeout: timeout, ..self }
    }

    /// The first name of [`request_timeout`](Self::request_timeout).
    #[deprecated = "renamed to `request_timeout`"]
    pub fn patience(self, patience: Duration) -> Self {
        self.request_timeout(patience)
    }

    /// Starts from what an earlier engine knew. Verdicts reached under another rule are dropped.
    pub fn resume(self, snapshot: Snapshot) -> Self {
        Self { snapshot, ..self }
    }

    /// Lists the regions and starts the workers.
    ///
    /// # Errors
    /// If the regions cannot be listed, or the system refuses the memory or a thread.
    pub fn build(self) -> Result<Engine, Error> {
        let pool = Pool::start(&self.site, self.site.thread_count()).map_err(Error::Threads)?;
        self.build_with(pool)
    }

    pub(super) fn build_with(self, pool: Pool<ReadBatch>) -> Result<Engine, Error> {
        let Self { site, cache_budget, request_timeout, snapshot } = self;
        let (given, bad) = snapshot.into_parts();
        let cache = VerdictCache::new(cache_budget).ok_or(Error::SurveyBudget(cache_budget))?;
        Ok(Engine {
            tables: SharedTables::new(site.regions()?, given, bad.under(site.rule().fingerprint())),
            // Each batch needs its page, and the host's verdicts one more, or they would evict a batch's.
            most_in_progress: (Engine::BATCHES_PER_THREAD * site.thread_count())
                .min(cache.capacity() - 1)
                .max(1),
            site,
            cache,
            backlog: Backlog::new(),
            areas: Vec::new(),
            pool,
            in_progress: HashMap::new(),
            awaited: HashSet::new(),
            requests: VecDeque::new(),
            timers: Timers::default(),
            request_timeout,
            now: Duration::ZERO,
            turn: 0,
            paused: false,
            judge: None,
            warnings: Vec::new(),
            warned_of_version: false,
            stats: Stats::default(),
        })
    }
}
