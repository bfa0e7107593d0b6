//! The one connection to the game.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use rtp_game::{Rcon, RconError};

use crate::notice::{FaultLog, Log};

const GAME_REMEDY: &str = "Start the game, and check `enable-rcon`, `rcon.port` and `rcon.password` in `server.properties`.";
/// How long other work stands back for a stream of teleports.
const PATIENCE: Duration = Duration::from_millis(100);

/// The threads take turns on it, because the game collects the answers to all its clients in one buffer.
#[derive(Debug)]
pub(super) struct Console {
    rcon: Mutex<(Rcon, FaultLog)>,
    urgent: AtomicUsize,
    session: AtomicU64,
    /// Apart from the connection, so that it can be read while a command hangs.
    fault: Mutex<Option<String>>,
    up: Gauge,
}

impl Console {
    pub(super) fn new(rcon: Rcon, up: Gauge, log: &Log) -> Self {
        let rcon =
            Mutex::new((rcon, log.faults("the game answers again".to_owned()).remedy(GAME_REMEDY)));
        let (urgent, session, fault) = Default::default();
        Self { rcon, urgent, session, fault, up }
    }

    /// For work that nobody waits for.
    pub(super) fn with<T>(
        &self,
        talk: impl FnOnce(&mut Rcon) -> Result<T, RconError>,
    ) -> Result<T, RconError> {
        let start = Instant::now();
        while self.urgent.load(Ordering::Relaxed) > 0 && start.elapsed() < PATIENCE {
            thread::sleep(PATIENCE / 50);
        }
        self.talk(talk)
    }

    /// For a player who waits.
    pub(super) fn urgently<T>(
        &self,
        talk: impl FnOnce(&mut Rcon) -> Result<T, RconError>,
    ) -> Result<T, RconError> {
        self.urgent.fetch_add(1, Ordering::Relaxed);
        let outcome = self.talk(talk);
        self.urgent.fetch_sub(1, Ordering::Relaxed);
        outcome
    }

    /// As [`Rcon::session`], after the last command of any thread.
    pub(super) fn session(&self) -> u64 {
        self.session.load(Ordering::SeqCst)
    }

    pub(super) fn is_up(&self) -> bool {
        self.up.get() == 1
    }

    /// Why the last command did not get through.
    pub(super) fn fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn talk<T>(
        &self,
        talk: impl FnOnce(&mut Rcon) -> Result<T, RconError>,
    ) -> Result<T, RconError> {
        let (rcon, faults) = &mut *self.rcon.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = talk(rcon);
        let fault = outcome.as_ref().err().filter(|error| !error.is_answer());
        let fault = fault.map(|error| match error {
            RconError::Unconfirmed { cause, .. } => cause.to_string(),
            error => error.to_string(),
        });
        faults.note(&fault.as_ref().map_or(Ok(()), Err));
        self.up.set(fault.is_none().into());
        self.session.store(rcon.session(), Ordering::SeqCst);
        *self.fault.lock().unwrap_or_else(PoisonError::into_inner) = fault;
        outcome
    }
}
