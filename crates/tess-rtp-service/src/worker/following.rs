//! Keeping a worker up with the config, the world, the claims and the record.

use std::time::{Duration, Instant};

use tess_rtp_engine::{ChunkSet, Error};

use super::area::WorkerArea;
use super::record::open_ledger;
use super::{DimensionWorker, Followed};
use crate::area::ServedArea;
use crate::metrics::AreaMetrics;
use crate::refusal::Reason;

/// Twice this is still within the ten seconds in which a change must count.
const FOLLOW_EVERY: Duration = Duration::from_secs(4);
/// A look at the claims that takes longer and finds nothing new, as at ten thousand files, is made only every
/// other time.
const QUICK_LOOK: Duration = Duration::from_millis(20);
/// For storing verdicts, and for a look at which spots still wait in the game.
const UPKEEP_EVERY: Duration = Duration::from_secs(300);
/// The spots that a dimension's areas judge ahead of demand, all together. Where land is generated each has so
/// many, since only judged spots tell how little is left.
const READY_SPOTS: usize = 256;

impl DimensionWorker {
    /// An area that cannot be started is tried again with each look at the files.
    pub(super) fn set_areas(&mut self, areas: Vec<(ServedArea, AreaMetrics)>) -> Result<(), Error> {
        self.store_verdicts();
        let dimension =
            areas.iter().find_map(|(area, _)| Some(area.ready.as_ref()?.dimension().clone()));
        self.seed = self.seed.or_else(|| dimension.as_ref()?.files().seed().ok()?);
        self.server = dimension.map(|dimension| Followed {
            version: dimension.version(),
            dimension,
            skips_next: false,
        });
        // A spot that is set aside may lie outside its area now.
        self.release_requests();
        let before = std::mem::take(&mut self.areas);
        before.keys().for_each(|name| _ = self.ledger.remove_area(name));

        let ready_spots =
            if self.generates { READY_SPOTS } else { READY_SPOTS / areas.len().max(1) };
        let mut entered = Ok(());
        for (served, metrics) in areas {
            let mut area = WorkerArea::new(served, metrics, ready_spots);
            area.supply = before.get(&area.served.name).map(|it| it.supply).unwrap_or_default();
            entered = entered.and(area.enter(&mut self.ledger));
            self.areas.insert(area.served.name.clone(), area);
        }
        self.keep_up();
        self.next_follow = Instant::now() + FOLLOW_EVERY;
        entered
    }

    pub(super) fn follow(&mut self) {
        self.follow_seed();
        self.follow_limits();
        self.follow_files();
        self.follow_record();
        if Instant::now() >= self.next_upkeep {
            self.keep_up();
        }
        self.publish();
        self.next_follow = Instant::now() + FOLLOW_EVERY;
    }

    /// A world of another seed has a record of its own, if the settings allow one to be started.
    fn follow_seed(&mut self) {
        let Some(Followed { dimension, .. }) = &self.server else { return };
        let Ok(Some(seed)) = dimension.files().seed() else { return };
        if *self.seed.get_or_insert(seed) == seed && self.other_world.is_none() {
            return;
        }
        let id = dimension.id().clone();
        let opened = open_ledger(dimension).map_err(|error| {
            format!("the world of {id} has been replaced, so it gives no spot: {error}")
        });
        self.world_faults.note(&opened);
        self.release_requests();
        match opened {
            Ok(ledger) => {
                if self.seed.replace(seed) != Some(seed) {
                    log::info!("the world of {id} has been replaced; going on with its own record");
                }
                (self.ledger, self.other_world, self.next_upkeep) = (ledger, None, Instant::now());
            }
            Err(error) => self.other_world = Some(Reason::RecordUnavailable.because(error)),
        }
    }

    fn follow_limits(&mut self) {
        let Some(server) = &mut self.server else { return };
        if std::mem::take(&mut server.skips_next) {
            return;
        }
        let start = Instant::now();
        let border = server.dimension.refresh();
        self.border_faults
            .note(&border.map_err(|error| format!("cannot read the world border: {error}")));
        let version = server.dimension.version();
        if std::mem::replace(&mut server.version, version) == version {
            server.skips_next = start.elapsed() > QUICK_LOOK;
        } else {
            self.areas.values_mut().for_each(|area| area.renew_limits(&mut self.ledger));
            self.release_requests();
        }
    }

    pub(super) fn follow_files(&mut self) {
        let entered = self.areas.values_mut().try_for_each(|area| area.enter(&mut self.ledger));
        self.file_faults.note(&self.ledger.follow_files().and(entered));
    }

    /// Takes in what others have given out, and a reset.
    pub(super) fn follow_record(&mut self) {
        if self.other_world.is_some() {
            self.record.set_down();
        } else if let Err(refusal) = self.record.follow(&mut self.ledger) {
            self.refuse_all(&refusal);
        }
    }

    fn keep_up(&mut self) {
        // A spot that has gone into a stock must be seen there before its chunk is old.
        let ready = self.areas.values().filter_map(|area| area.served.ready.as_ref());
        let ages = ready.filter_map(|area| area.settings().spread.reuse_after);
        self.next_upkeep =
            Instant::now() + ages.fold(UPKEEP_EVERY, |least, age| least.min(age / 2));
        if self.other_world.is_none() {
            let outcome = self.follow_times().and(self.ledger.store_verdicts().map_err(Into::into));
            self.upkeep_faults.note(&outcome);
        }
    }

    fn follow_times(&mut self) -> Result<(), rtp_setup::Error> {
        let waiting = match &self.server {
            Some(server) if self.ledger.keeps_times() => server.dimension.waiting()?,
            _ => ChunkSet::new(),
        };
        Ok(self.ledger.follow_times(&waiting)?)
    }

    /// They only save reading, so a failure costs nothing but time.
    pub(super) fn store_verdicts(&mut self) {
        if self.other_world.is_none() {
            let _ = self.ledger.store_verdicts();
        }
    }
}
