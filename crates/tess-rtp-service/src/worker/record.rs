//! Opening a dimension's record, and telling how it fares.

use std::time::{Duration, Instant};

use rtp_setup::{Access, ReadyDimension};
use tess_rtp_engine::{Error, Ledger, Reservation};

use crate::metrics::RecordMetrics;
use crate::notice::{FaultLog, Log};
use crate::refusal::{Reason, Refusal};

/// A process that holds the state for longer makes requests fail, and not hang.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// A ledger with no area yet, on the state that the dimension's settings name.
pub(crate) fn open_ledger(dimension: &ReadyDimension) -> Result<Ledger, rtp_setup::Error> {
    let state = dimension.open_state(Access::Serve { lock_timeout: LOCK_TIMEOUT })?;
    Ok(Ledger::builder().record(state.record).verdicts(state.verdicts).endless(true).build())
}

#[derive(Debug)]
pub(super) struct RecordHealth {
    metrics: RecordMetrics,
    faults: FaultLog,
}

impl RecordHealth {
    pub(super) fn new(dimension: &str, ledger: &Ledger, metrics: RecordMetrics, log: &Log) -> Self {
        let faults = log
            .faults(format!("the record of {dimension} works again"))
            .remedy("No spot is given until the record can be read and written.");
        metrics.up.set(1);
        metrics.chunks.set(ledger.given().len() as i64);
        Self { metrics, faults }
    }

    pub(super) fn commit<'a>(
        &mut self,
        ledger: &mut Ledger,
        wanted: impl IntoIterator<Item = &'a mut Reservation>,
    ) -> Result<bool, Refusal> {
        let start = Instant::now();
        let outcome = ledger.commit(wanted);
        self.metrics.commit_seconds.observe(start.elapsed().as_secs_f64());
        self.publish(ledger, outcome)
    }

    pub(super) fn follow(&mut self, ledger: &mut Ledger) -> Result<(), Refusal> {
        let outcome = ledger.follow_record();
        self.metrics.table_bytes.set(ledger.stats().table_bytes as i64);
        self.publish(ledger, outcome)
    }

    /// For a record that is not this world's.
    pub(super) fn set_down(&self) {
        self.metrics.up.set(0);
    }

    fn publish<T>(&mut self, ledger: &Ledger, outcome: Result<T, Error>) -> Result<T, Refusal> {
        self.faults.note(&outcome);
        self.metrics.up.set(outcome.is_ok().into());
        self.metrics.chunks.set(ledger.given().len() as i64);
        outcome.map_err(|error| Reason::RecordUnavailable.because(error))
    }
}
