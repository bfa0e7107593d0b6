//! Reads and judges some chunks of one region. The engine's pool and the scan both run on this.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_landing::{Columns, Rule};

use crate::error::Subject;
use crate::exam::Answer;
use crate::source::{Change, Version};
use crate::{Exam, Listing, RegionReader, Source, SourceError, Stamp};

/// Reads of one chunk or file that may fail in a row before it is given up.
pub(crate) const TRIES: u8 = 3;

#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) region: RegionPos,
    /// The version that the cached stamps belong to.
    pub(crate) version: Option<Version>,
    pub(crate) tasks: Vec<Task>,
}

#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) chunk: ChunkPos,
    /// A cached verdict would do, if the chunk still has this stamp.
    pub(crate) cached: Option<Stamp>,
    /// The columns left by each edge that crosses the chunk.
    pub(crate) edges: Vec<Columns>,
}

#[derive(Debug)]
pub(crate) struct Readings {
    pub(crate) listing: Arc<Listing>,
    /// One for each task.
    pub(crate) chunks: Vec<Reading>,
}

#[derive(Debug)]
pub(crate) enum Reading {
    Absent,
    Unchanged,
    Judged(Stamp, Answer),
    Failed(SourceError),
    /// The reader panicked on another chunk first.
    NotReached,
}

pub(crate) struct Worker {
    source: Arc<dyn Source>,
    rule: Arc<Rule>,
    /// Made on first use and again after a panic, which may have left them in any state.
    tools: Option<Box<(Box<dyn RegionReader>, Exam)>>,
}

impl Worker {
    pub(crate) fn new(source: Arc<dyn Source>, rule: Arc<Rule>) -> Self {
        Self { source, rule, tools: None }
    }

    pub(crate) fn run(&mut self, job: &Job) -> Result<Readings, SourceError> {
        let whole = Subject::Region(job.region);
        let listing = self.guarded(whole, |reader, _| reader.open(job.region))?;
        let stamps_tell =
            job.version.is_some_and(|old| listing.version.since(old) != Change::Unstamped);
        let mut unread = Vec::new();
        let mut triage = |(at, task): (usize, &Task)| match listing.stamp(task.chunk) {
            None => Reading::Absent,
            stamp if stamps_tell && stamp == task.cached => Reading::Unchanged,
            Some(stamp) => {
                unread.push((stamp, at));
                Reading::NotReached
            }
        };
        let mut chunks: Vec<_> = job.tasks.iter().enumerate().map(&mut triage).collect();
        unread.sort_unstable_by_key(|(stamp, _)| stamp.0);
        let order: Vec<_> = unread.iter().map(|(_, at)| job.tasks[*at].chunk).collect();
        self.guarded(whole, |reader, _| {
            reader.expect(&order);
            Ok(())
        })?;
        for (stamp, at) in unread {
            let Task { chunk, ref edges, .. } = job.tasks[at];
            chunks[at] = self
                .guarded(Subject::Chunk(chunk), |reader, exam| {
                    exam.read(reader, chunk, edges, None)
                })
                .map_or_else(Reading::Failed, |answer| Reading::Judged(stamp, answer));
            if self.tools.is_none() {
                break;
            }
        }
        Ok(Readings { listing, chunks })
    }

    fn guarded<T>(
        &mut self,
        subject: Subject,
        work: impl FnOnce(&mut dyn RegionReader, &mut Exam) -> Result<T, SourceError>,
    ) -> Result<T, SourceError> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let fresh = || Box::new((self.source.reader(), Exam::new(self.rule.clone())));
            let mut tools = self.tools.take().unwrap_or_else(fresh);
            let result = work(&mut *tools.0, &mut tools.1);
            self.tools = Some(tools);
            result
        }));
        outcome.unwrap_or_else(|payload| {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(SourceError::transient(match subject {
                Subject::Region(region) => format!("region {region}: the reader panicked: {text}"),
                Subject::Chunk(chunk) => format!("chunk {chunk}: the reader panicked: {text}"),
            }))
        })
    }
}
