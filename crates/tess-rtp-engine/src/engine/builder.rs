//! Starting an engine.

use std::time::Duration;

use hashbrown::HashMap;
use rtp_backlog::Backlog;
use rtp_state::Snapshot;
use rtp_survey::Site;
use rtp_survey::schedule::{Pool, VerdictCache};

use super::Engine;
use crate::error::Error;
use crate::host::stats::Stats;
use crate::schedule::dead_ends::WaysOut;
use crate::schedule::memory::MemoryLimit;
use crate::schedule::reading::ReadBatch;
use crate::schedule::requests::Requests;
use crate::schedule::shared_tables::SharedTables;
use crate::schedule::slice::RightOfWay;
use crate::schedule::timers::Timers;

/// What a worker gets through between two ticks, where each batch is one chunk of another file.
const MOST_BATCHES_PER_THREAD: usize = 256;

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
        EngineBuilder {
            site,
            cache_budget: 16 << 20,
            request_timeout,
            snapshot,
            memory: MemoryLimit::default(),
        }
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
    memory: MemoryLimit,
}

impl EngineBuilder {
    /// Sets the bytes of the verdict cache's pages, which are allocated at once. The default is 16 MiB, and the
    /// least is [one page](Engine::SURVEY_PAGE_BYTES).
    pub fn survey_budget(self, bytes: usize) -> Self {
        Self { cache_budget: bytes, ..self }
    }

    /// Sets how long the host has to answer a [request](Engine::next_request), counted from when it
    /// was asked or last answered an earlier one. After that, or after three
    /// failed reads, the chunk is skipped for as long again. The default is 30 seconds.
    pub fn request_timeout(self, timeout: Duration) -> Self {
        Self { request_timeout: timeout, ..self }
    }

    /// Stops drawing candidates while the engine's cache, tables and queues take more than this. What is
    /// queued still moves on. It is measured once a second, and by default there is no limit.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory.bytes = Some(bytes);
        self
    }

    /// Holds the host's own measure against the [memory limit](Self::memory_limit), such as the size of its
    /// heap. It is called within a pulse.
    pub fn memory_gauge(mut self, bytes_used: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        self.memory.gauge = Some(Box::new(bytes_used));
        self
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

    /// The same on the threads of another engine, if there is one.
    pub(crate) fn build_beside(self, other: Option<&Engine>) -> Result<Engine, Error> {
        match other.and_then(|other| other.pool.share(&self.site)) {
            Some(pool) => self.build_with(pool),
            None => self.build(),
        }
    }

    pub(super) fn build_with(self, pool: Pool<ReadBatch>) -> Result<Engine, Error> {
        let Self { site, cache_budget, request_timeout, snapshot, memory } = self;
        let (given, bad) = snapshot.into_parts();
        let cache = VerdictCache::new(cache_budget).ok_or(Error::SurveyBudget(cache_budget))?;
        Ok(Engine {
            tables: SharedTables::new(site.regions()?, given, bad.under(site.rule().fingerprint())),
            // Each batch needs its page, and the host's verdicts one more, or they would evict a batch's.
            most_in_progress: (cache.capacity() - 1)
                .clamp(1, MOST_BATCHES_PER_THREAD * site.thread_count()),
            site,
            cache,
            backlog: Backlog::new(),
            areas: Vec::new(),
            pool,
            in_progress: HashMap::new(),
            right_of_way: RightOfWay::default(),
            host_waits: false,
            requests: Requests::default(),
            ways_out: WaysOut::default(),
            timers: Timers::default(),
            request_timeout,
            now: Duration::ZERO,
            turn: 0,
            paused: false,
            focus: None,
            memory,
            judge: None,
            warnings: Vec::new(),
            warned_of_version: false,
            stats: Stats::default(),
        })
    }
}
