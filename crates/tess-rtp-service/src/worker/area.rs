//! What a worker keeps of one area, beside what its ledger does.

use rtp_setup::Coverage;
use tess_rtp_engine::{BlockPos, ColumnVerdict, Error, Ledger};

use super::recheck::Rechecks;
use super::supply::{Supply, spots_left};
use crate::area::ServedArea;
use crate::metrics::AreaMetrics;

pub(super) struct WorkerArea {
    pub(super) served: ServedArea,
    pub(super) metrics: AreaMetrics,
    pub(super) supply: Supply,
    /// How many spots it judges ahead of demand.
    ready_spots: usize,
    rechecks: Rechecks,
}

impl WorkerArea {
    pub(super) fn new(served: ServedArea, metrics: AreaMetrics, ready_spots: usize) -> Self {
        Self {
            served,
            metrics,
            supply: Supply::default(),
            ready_spots,
            rechecks: Rechecks::default(),
        }
    }

    /// Adds it to the ledger with today's limits, unless it is there.
    pub(super) fn enter(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        let ServedArea { name, site, area, rng, ready, .. } = &mut self.served;
        if ledger.has_area(name) {
            return Ok(());
        }
        if let Some(ready) = ready {
            *site = ready.site();
        }
        self.rechecks.forget();
        ledger.add_area(name, site, area.clone(), rng)?;
        ledger.keep_ready(name, self.ready_spots)
    }

    /// For when its dimension's claims or borders have changed.
    pub(super) fn renew_limits(&mut self, ledger: &mut Ledger) {
        let ServedArea { name, site, ready: Some(ready), .. } = &mut self.served else { return };
        *site = ready.site();
        self.rechecks.forget();
        // One that is not in the ledger gets them as it enters.
        let _ = ledger.set_limits(name, site);
    }

    pub(super) fn publish(&mut self, ledger: &Ledger) {
        let name = &self.served.name;
        let Some(stats) = ledger.area_stats(name) else { return };
        let is_exhausted = ledger.is_exhausted(name);
        self.metrics.ready.set(stats.hot as i64);
        self.metrics.searched.set((stats.undrawn == 0 && stats.backlog.unverified == 0).into());
        self.metrics.exhausted.set(is_exhausted.into());
        if let Some(news) =
            self.supply.update(spots_left(&stats), is_exhausted, self.metrics.given.get())
        {
            log::warn!("the area `{name}` {news}");
            let coverage =
                self.served.ready.as_ref().map(|it| it.coverage_after_draw(&stats.tally));
            if let Some(coverage) = coverage.filter(Coverage::is_short) {
                log::info!("in the area `{name}` {coverage}");
            }
        }
    }

    /// A spot whose chunk cannot be read counts as unsafe.
    pub(super) fn find_unsafe(&mut self, spots: Vec<BlockPos>) -> Vec<BlockPos> {
        let survey = self.served.area.survey(&self.served.site);
        let mut probe = None;
        let is_safe = |spot: BlockPos| {
            let probe = probe.get_or_insert_with(|| survey.probe());
            probe.barrier(spot.column()).is_none()
                && matches!(probe.spot(spot), Ok(ColumnVerdict::Safe(_)))
        };
        self.rechecks.find_unsafe(&**self.served.site.source(), spots, is_safe)
    }
}
