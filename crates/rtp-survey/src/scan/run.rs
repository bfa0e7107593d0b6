//! Hands a scan's regions to the pool, and gathers the reports.

use std::sync::Arc;
use std::time::Duration;

use rtp_curve::{Rect, RegionPos};
use rtp_state::ChunkSet;

use super::region::{RegionScan, Scanned, Scope};
use super::report::RegionReport;
use super::summary::Summary;
use crate::error::Error;
use crate::pool::{Job, Pool};
use crate::warning::WarningKind;
use crate::worker::Worker;

/// Enough that no worker waits for the visitor, and few enough that reports do not pile up.
const JOBS_PER_THREAD: usize = 3;

pub(crate) fn scan(
    scope: Scope,
    regions: Option<&[RegionPos]>,
    given: Option<&ChunkSet>,
    is_cancelled: impl Fn() -> bool,
    mut visit: impl FnMut(&RegionReport),
) -> Result<Summary, Error> {
    let scope = Arc::new(scope);
    let mut regions = regions.map_or_else(|| scope.site.regions(), |it| Ok(it.to_vec()))?;
    regions.retain(|region| scope.zone().reaches(Rect::chunks_of(*region)));
    let rule = scope.site.rule.fingerprint();
    let stored = scope.store.as_ref().map(|store| store.read_bad_chunks(rule)).transpose()?;
    let mut bad = stored.clone();

    let threads = scope.site.thread_count().min(regions.len());
    // For one thread the caller's will do, which spares waking another for each region.
    let pool = (threads > 1).then(|| Pool::start(&scope.site, threads));
    let mut pool = pool.transpose().map_err(Error::Threads)?;
    let mut worker = Worker::new(scope.site.source.clone(), scope.site.rule.clone());
    let mut jobs = regions.iter().map(|&region| RegionScan {
        scope: scope.clone(),
        report: RegionReport::new(region, given),
    });
    if let Some(pool) = &pool {
        jobs.by_ref().take(JOBS_PER_THREAD * threads).for_each(|job| pool.submit(job));
    }
    let mut next_report = || match &mut pool {
        Some(pool) => pool
            .wait(Duration::MAX)
            .inspect(|_| jobs.next().into_iter().for_each(|job| pool.submit(job))),
        None => jobs.next().map(|job| job.run(&mut worker)),
    };

    let (mut summary, mut warned_of_version) = (Summary::default(), false);
    while summary.regions() < regions.len() && !is_cancelled() {
        let scanned = next_report().expect("each job is answered");
        let Scanned { mut report, summary: part, bad_runs } = scanned?;
        summary.add(&part);
        if let Some((bad, (version, runs))) = bad.as_mut().zip(bad_runs) {
            bad.learn(report.region, version, runs);
        }
        report.warnings.retain(|warning| {
            warning.kind() != WarningKind::NewerVersion
                || !std::mem::replace(&mut warned_of_version, true)
        });
        report.progress = (summary.regions(), regions.len());
        visit(&report);
    }
    if let Some((store, bad)) = scope.store.as_ref().zip(bad.as_ref())
        && stored.as_ref() != Some(bad)
    {
        store.write_bad_chunks(bad)?;
    }
    if summary.regions() < regions.len() { Err(Error::Cancelled) } else { Ok(summary) }
}
