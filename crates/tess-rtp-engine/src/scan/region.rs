//! One region of a scan: what the state still knows, and what must be read.

use std::ops::Range;

use rtp_curve::{ChunkPos, Key, RegionPos};
use rtp_landing::Columns;

use super::Summary;
use crate::area::Zone;
use crate::error::Subject;
use crate::keys::{self, CURVE};
use crate::source::Version;
use crate::state::RegionSurvey;
use crate::worker::{Job, Reading, Readings, TRIES, Task, Worker};
use crate::{Area, Finding, Refusal, Site, SourceError, Spot, State, StateError, Warning};

/// What a scan found in one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It has this spot inside the area.
    Safe(Spot),
    /// None of its columns inside the area is safe.
    Refused(Refusal),
    /// The game has begun it and not finished.
    Unfinished,
    /// The world does not hold it.
    Absent,
    /// It is damaged, or could not be read.
    Unreadable,
    /// It exists, wholly outside the area, beyond the border or in exclusions, and was not read.
    Outside,
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Self {
        match finding {
            Finding::Safe(spot) => Self::Safe(spot),
            Finding::Refused(refusal) => Self::Refused(refusal),
            Finding::Ungenerated => Self::Unfinished,
        }
    }
}

/// What a scan found in one region file.
#[derive(Clone, Debug)]
pub struct RegionReport {
    pub(super) region: RegionPos,
    outcomes: Vec<Outcome>,
    given: Vec<bool>,
    pub(super) warnings: Vec<Warning>,
    pub(super) progress: (usize, usize),
}

impl RegionReport {
    /// The region.
    pub fn region(&self) -> RegionPos {
        self.region
    }

    /// Its 1,024 chunks, in slot order. If the file could not be opened, all are unreadable.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Outcome)> {
        self.region.chunks().zip(&self.outcomes)
    }

    /// Whether the state has this chunk of the region as given out.
    pub fn is_given(&self, chunk: ChunkPos) -> bool {
        chunk.region() == self.region && self.given[chunk.slot()]
    }

    /// The faults met.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The regions reported so far, with this one, and the number in all.
    pub fn progress(&self) -> (usize, usize) {
        self.progress
    }
}

pub(super) struct Scanned {
    pub(super) report: RegionReport,
    pub(super) summary: Summary,
    /// With a state: the version that was seen, and the runs of its bad chunks.
    pub(super) learned: Option<(Version, Vec<Range<u64>>)>,
}

pub(super) struct Scanner<'a> {
    worker: Worker,
    zone: Zone<'a>,
    state: Option<&'a State>,
    rule: u64,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(site: &'a Site, area: &Area, state: Option<&'a State>) -> Self {
        let worker = Worker::new(site.source.clone(), site.rule.clone());
        Self { worker, zone: area.zone(&site.fence), state, rule: site.rule.fingerprint() }
    }

    pub(super) fn scan(&mut self, region: RegionPos) -> Result<Scanned, StateError> {
        let stored = self.state.map(|state| state.read_survey(region, self.rule)).transpose()?;
        let mut survey = stored.flatten().unwrap_or_else(|| RegionSurvey::new(region, self.rule));
        let mut outcomes = vec![Outcome::Outside; RegionPos::CHUNKS];
        let job = self.plan(region, &survey, &mut outcomes);
        let mut report = RegionReport {
            region,
            outcomes,
            given: self.given(region),
            warnings: Vec::new(),
            progress: (0, 0),
        };
        let (mut summary, mut learned) = (Summary::default(), None);
        summary.regions = 1;
        match self.read(&job) {
            Ok(readings) => {
                summary.chunks_read = self.record(&job, readings, &mut survey, &mut report);
                for (outcome, given) in report.outcomes.iter().zip(&report.given) {
                    summary.count(outcome);
                    summary.tally.given += u64::from(*given && matches!(outcome, Outcome::Safe(_)));
                }
                if let Some(state) = self.state {
                    state.write_survey(&survey)?;
                    learned = survey.version().map(|version| (version, survey.bad_runs()));
                }
            }
            Err(error) => {
                report.outcomes.fill(Outcome::Unreadable);
                report.warnings.push(Warning::unreadable(Subject::Region(region), &error));
                summary.tally.unreadable = 1;
            }
        }
        Ok(Scanned { report, summary, learned })
    }

    /// A task for each chunk in the area. Those with a stored verdict get it as their outcome, until it is
    /// shown to be out of date.
    fn plan(&self, region: RegionPos, survey: &RegionSurvey, outcomes: &mut [Outcome]) -> Job {
        let mut tasks = Vec::with_capacity(RegionPos::CHUNKS);
        for (chunk, outcome) in region.chunks().zip(outcomes) {
            let edges = match self.zone.columns(chunk) {
                Columns::NONE => continue,
                Columns::ALL => Vec::new(),
                columns => vec![columns],
            };
            let stored =
                survey.finding(chunk).filter(|(_, f)| edges.iter().all(|e| f.holds_within(*e)));
            let cached = stored.map(|(stamp, finding)| {
                *outcome = finding.into();
                stamp
            });
            tasks.push(Task { chunk, cached, edges });
        }
        Job { region, version: survey.version(), tasks }
    }

    /// Runs the job, and again for what failed in a way that may pass.
    fn read(&mut self, job: &Job) -> Result<Readings, SourceError> {
        let mut readings = self.persist(job)?;
        for (task, reading) in job.tasks.iter().zip(&mut readings.chunks) {
            let unsettled = |reading: &Reading| match reading {
                Reading::Failed(error) => error.is_transient(),
                other => matches!(other, Reading::NotReached),
            };
            for _ in 1..TRIES {
                if !unsettled(reading) {
                    break;
                }
                let tasks = vec![Task { cached: None, edges: task.edges.clone(), ..*task }];
                *reading = self.persist(&Job { tasks, ..*job })?.chunks.swap_remove(0);
            }
        }
        Ok(readings)
    }

    fn persist(&mut self, job: &Job) -> Result<Readings, SourceError> {
        (1..TRIES).fold(self.worker.run(job), |result, _| match result {
            Err(error) if error.is_transient() => self.worker.run(job),
            settled => settled,
        })
    }

    /// Returns the number of chunks that were read.
    fn record(
        &self,
        job: &Job,
        Readings { listing, chunks }: Readings,
        survey: &mut RegionSurvey,
        report: &mut RegionReport,
    ) -> u64 {
        survey.catch_up(&listing);
        let (mut read, mut newer) = (0, None);
        for (task, reading) in job.tasks.iter().zip(chunks) {
            report.outcomes[task.chunk.slot()] = match reading {
                Reading::Absent | Reading::Unchanged => continue,
                Reading::Judged(stamp, mut answer) => {
                    read += 1;
                    newer = newer.or(answer.newer_version.map(|version| (task.chunk, version)));
                    if self.state.is_some() {
                        survey.set(task.chunk, stamp, &answer.whole);
                    }
                    answer.edges.pop().map_or(answer.whole, |(_, finding)| finding).into()
                }
                Reading::Failed(error) => {
                    report.warnings.push(Warning::unreadable(Subject::Chunk(task.chunk), &error));
                    Outcome::Unreadable
                }
                Reading::NotReached => Outcome::Unreadable,
            };
        }
        report.warnings.extend(newer.map(|(chunk, version)| Warning::newer(chunk, version)));
        for (chunk, outcome) in job.region.chunks().zip(&mut report.outcomes) {
            if listing.stamp(chunk).is_none() {
                *outcome = Outcome::Absent;
            }
        }
        read
    }

    fn given(&self, region: RegionPos) -> Vec<bool> {
        let mut given = vec![false; RegionPos::CHUNKS];
        let runs = self
            .state
            .into_iter()
            .flat_map(|state| state.given().runs_in(keys::region_keys(region)));
        for chunk in runs.flatten().filter_map(|key| CURVE.chunk(Key::new(key))) {
            given[chunk.slot()] = true;
        }
        given
    }
}
