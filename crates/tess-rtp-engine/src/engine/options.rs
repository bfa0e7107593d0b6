//! The engine's budgets and an area's queue sizes.

use std::time::Duration;

use super::Engine;
use super::pool::Pool;
use crate::{Error, Site, Snapshot};

/// The options of an [`Engine`].
#[derive(Debug)]
#[must_use]
pub struct EngineBuilder {
    pub(super) site: Site,
    pub(super) survey_budget: usize,
    pub(super) patience: Duration,
    pub(super) snapshot: Option<Snapshot>,
}

impl EngineBuilder {
    pub(super) fn new(site: Site) -> Self {
        Self { site, survey_budget: 16 << 20, patience: Duration::from_secs(30), snapshot: None }
    }

    /// Sets the bytes of the survey cache's pages, which are allocated at once. The default is 16 MiB, and the
    /// least is [one page](Engine::SURVEY_PAGE_BYTES).
    pub fn survey_budget(self, bytes: usize) -> Self {
        Self { survey_budget: bytes, ..self }
    }

    /// Sets how long the host has to answer a [request](Engine::next_request), and how long a chunk rests
    /// after that or after three failed reads. The default is 30 seconds.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Starts from what an earlier engine knew. Verdicts reached under another rule are dropped.
    pub fn resume(self, snapshot: Snapshot) -> Self {
        Self { snapshot: Some(snapshot), ..self }
    }

    /// Lists the regions and starts the workers.
    ///
    /// # Errors
    /// If the regions cannot be listed, or the system refuses the memory or a thread.
    pub fn build(self) -> Result<Engine, Error> {
        let pool = Pool::start(&self.site, self.site.thread_count())?;
        Engine::assemble(self, pool)
    }
}

/// The capacities of an area's three queues, each at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Queues {
    pub(super) backlog: usize,
    pub(super) cold: usize,
    pub(super) hot: usize,
}

impl Default for Queues {
    fn default() -> Self {
        Self { backlog: 1024, cold: 64, hot: 32 }
    }
}

impl Queues {
    /// Sets the number of candidates (default 1,024). The more there are, the more share a region file.
    pub fn backlog(self, capacity: usize) -> Self {
        Self { backlog: capacity.max(1), ..self }
    }

    /// Sets the number of verified spots that wait for the host's check (default 64).
    pub fn cold(self, capacity: usize) -> Self {
        Self { cold: capacity.max(1), ..self }
    }

    /// Sets the number of spots ready to be taken (default 32).
    pub fn hot(self, capacity: usize) -> Self {
        Self { hot: capacity.max(1), ..self }
    }
}
