//! The one connection to the game.

use std::sync::{Mutex, PoisonError};

use prometheus_client::metrics::gauge::Gauge;
use rtp_game::{Rcon, RconError};

use crate::notice::{FaultLog, Log};

/// The threads take turns on it, because the game collects the answers to all its clients in one buffer.
#[derive(Debug)]
pub(crate) struct Console {
    rcon: Mutex<(Rcon, FaultLog)>,
    up: Gauge,
}

impl Console {
    pub(crate) fn new(rcon: Rcon, up: Gauge, log: &Log) -> Self {
        Self { rcon: Mutex::new((rcon, log.faults("the game answers again".to_owned()))), up }
    }

    pub(super) fn with<T>(
        &self,
        talk: impl FnOnce(&mut Rcon) -> Result<T, RconError>,
    ) -> Result<T, RconError> {
        let (rcon, faults) = &mut *self.rcon.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = talk(rcon);
        let link = outcome.as_ref().err().filter(|error| !error.is_answer()).map_or(Ok(()), Err);
        faults.note(&link);
        self.up.set(link.is_ok().into());
        outcome
    }
}
