//! One region of a scan: what the store still knows, and what must be read.

use std::ops::Range;
use std::sync::Arc;

use rtp_curve::RegionPos;
use rtp_state::verdicts::{Change, Version};
use rtp_state::{StateError, VerdictStore};

use super::report::{Outcome, RegionReport};
use super::summary::Summary;
use crate::cache::{Origin, VerdictCache};
use crate::mask::SharedFigure;
use crate::pool::Job;
use crate::site::Site;
use crate::warning::{Subject, Warning};
use crate::worker::{Batch, Reading, Readings, Worker};
use crate::zone::Zone;

/// What all regions of a scan share.
pub(crate) struct Scope {
    pub(crate) site: Site,
    pub(crate) figure: Option<SharedFigure>,
    pub(crate) store: Option<VerdictStore>,
}

impl Scope {
    pub(super) fn zone(&self) -> Zone<'_> {
        Zone::new(self.figure.as_ref(), &self.site.mask)
    }
}

pub(super) struct RegionScan {
    pub(super) scope: Arc<Scope>,
    pub(super) report: RegionReport,
}

pub(super) struct Scanned {
    pub(super) report: RegionReport,
    pub(super) summary: Summary,
    /// With a store: the version that was seen, and the keys of its bad chunks.
    pub(super) bad_runs: Option<(Version, Vec<Range<u64>>)>,
}

impl Job for RegionScan {
    type Report = Result<Scanned, StateError>;

    fn run(mut self, worker: &mut Worker) -> Self::Report {
        let (scope, region) = (self.scope.clone(), self.report.region);
        let rule = scope.site.rule.fingerprint();
        let stored = scope.store.as_ref().map(|store| store.read_region(rule, region));
        let stored = stored.transpose()?.flatten();
        let mut cache = VerdictCache::of_region(region, stored.as_ref());
        let batch = self.plan(&cache, stored.map(|stored| stored.version));

        let (mut summary, mut bad_runs) = (Summary::default(), None);
        summary.regions = 1;
        match worker.run(&batch) {
            Ok(readings) => {
                let version = readings.listing.version;
                let change = version.since(batch.version);
                if change != Change::None {
                    cache.catch_up(region, &readings.listing, change);
                }
                let learned = self.apply(&batch, readings, &mut cache, &mut summary);
                if let Some(store) = &scope.store {
                    if learned || change != Change::None {
                        store.write_region(&cache.export(rule, region, version))?;
                    }
                    bad_runs = Some((version, cache.bad_runs(region)));
                }
            }
            Err(error) => {
                self.report.outcomes = vec![Outcome::Unreadable; RegionPos::CHUNKS];
                self.report.warnings.push(Warning::unreadable(Subject::Region(region), &error));
                summary.tally.unreadable = 1;
            }
        }
        Ok(Scanned { report: self.report, summary, bad_runs })
    }
}

impl RegionScan {
    /// A task for each chunk with a column in the area.
    fn plan(&self, cache: &VerdictCache, version: Option<Version>) -> Batch {
        let (region, zone) = (self.report.region, self.scope.zone());
        let tasks = cache.tasks(region, |chunk| zone.columns(chunk));
        Batch { region, version, tasks, column: None, walking: None }
    }

    /// Fills in the report and the summary. Returns whether the cache has changed.
    fn apply(
        &mut self,
        batch: &Batch,
        Readings { listing, chunks, .. }: Readings,
        cache: &mut VerdictCache,
        summary: &mut Summary,
    ) -> bool {
        let RegionReport { outcomes, warnings, given, .. } = &mut self.report;
        let unjudged = |chunk| listing.stamp(chunk).map_or(Outcome::Absent, |_| Outcome::Outside);
        outcomes.extend(batch.region.chunks().map(unjudged));
        let (mut learned, mut newer) = (false, None);
        for (task, reading) in batch.tasks.iter().zip(chunks) {
            outcomes[task.chunk.slot()] = match reading {
                Reading::Absent => continue,
                Reading::Unchanged(basis) => {
                    learned |= task.cached != Some(basis);
                    cache.confirm(task.chunk, basis).map_or(Outcome::Unreadable, Outcome::from)
                }
                Reading::Judged(basis, mut answer) => {
                    summary.chunks_read += 1;
                    newer = newer.or(answer.newer_version.map(|version| (task.chunk, version)));
                    if self.scope.store.is_some() {
                        learned |= cache.origin(task.chunk) != Some(Origin::File(basis));
                        cache.store(task.chunk, &answer.whole, Origin::File(basis));
                    }
                    answer.edges.pop().map_or(answer.whole, |(_, verdict)| verdict).into()
                }
                Reading::Failed(error) => {
                    warnings.push(Warning::unreadable(Subject::Chunk(task.chunk), &error));
                    Outcome::Unreadable
                }
            };
        }
        warnings.extend(newer.map(|(chunk, version)| Warning::newer(chunk, version)));
        for (outcome, given) in outcomes.iter().zip(given) {
            summary.count(outcome);
            summary.tally.given += u64::from(*given && matches!(outcome, Outcome::Safe(_)));
        }
        learned
    }
}
