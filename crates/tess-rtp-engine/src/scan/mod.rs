//! Judging every chunk of an area, on all threads.

mod region;
mod summary;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use rtp_curve::Rect;

pub use self::region::{Outcome, RegionReport};
use self::region::{Scanned, Scanner};
pub use self::summary::{BiomeCount, Summary};
use crate::{Area, Error, Site, Snapshot, State, StateError, WarningKind, keys};

/// Judges every chunk of an area, and sums up.
///
/// `visit` sees each region file that the area reaches, on the calling thread and in no fixed order. With a
/// state, chunks that have not changed since an earlier scan are not read again, and each region is saved as
/// it is finished, so that a scan that is cut off resumes.
///
/// # Errors
/// If the regions cannot be listed, the state cannot be read or written, or the system refuses a thread.
pub fn scan(
    site: &Site,
    area: &Area,
    state: Option<&mut State>,
    mut visit: impl FnMut(&RegionReport),
) -> Result<Summary, Error> {
    let mut regions = site.regions()?;
    regions.retain(|region| area.zone(&site.fence).reaches(Rect::chunks_of(*region)));
    let mut known =
        state.as_ref().map(|state| state.known().clone().under(site.rule.fingerprint()));
    let (mut summary, mut warned_of_version) = (Summary::default(), false);
    let mut gather = |scanned: Result<Scanned, StateError>| {
        let Scanned { mut report, summary: part, learned } = scanned?;
        summary.add(&part);
        if let Some((known, (version, bad))) = known.as_mut().zip(learned) {
            known.learn(report.region, version, bad);
        }
        report.warnings.retain(|warning| {
            warning.kind() != WarningKind::NewerVersion
                || !std::mem::replace(&mut warned_of_version, true)
        });
        report.progress = (summary.regions(), regions.len());
        visit(&report);
        Ok::<_, Error>(())
    };

    let scanner = || Scanner::new(site, area, state.as_deref());
    let threads = site.thread_count().min(regions.len());
    if threads <= 1 {
        let mut scanner = scanner();
        regions.iter().try_for_each(|region| gather(scanner.scan(*region)))?;
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::Threads(io::Error::other(error)))?;
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::sync_channel(threads));
        let (next, regions, scanner) = (&next, &regions, &scanner);
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| {
                let mut scanner = scanner();
                // A failed send means that gathering has stopped on an error.
                while let Some(region) = regions.get(next.fetch_add(1, Ordering::Relaxed))
                    && sender.send(scanner.scan(*region)).is_ok()
                {}
            });
            receiver.into_iter().take(regions.len()).try_for_each(gather)
        })?;
    }
    if let Some((state, known)) = state.zip(known) {
        state.store(Snapshot { given: keys::empty_table(), known })?;
    }
    Ok(summary)
}
