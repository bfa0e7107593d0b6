//! Teleporting players, one after another.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};

use prometheus_client::metrics::counter::Counter;
use rtp_game::{PlayerName, RconError};
use tess_rtp_engine::{BlockPos, Spot};
use tokio::sync::oneshot;

use super::backoff::Backoff;
use super::console::Console;
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;
use crate::notice::{FaultLog, Log};
use crate::refusal::{Reason, Refusal};

const TELEPORTS_REMEDY: &str =
    "Try `/tp` in the game's console: a plugin may have taken the command over, or forbid it.";

#[derive(Debug)]
pub(super) struct Teleport {
    pub(super) player: PlayerName,
    pub(super) area: AreaHandle,
    pub(super) decision: Decision,
    pub(super) reply: oneshot::Sender<Result<Spot, Refusal>>,
}

/// Whether a teleport's command is sent. Whichever side decides first has its way.
#[derive(Clone, Debug, Default)]
pub(super) struct Decision(Arc<OnceLock<bool>>);

impl Decision {
    /// Returns whether the command is now sure never to be sent.
    pub(super) fn call_off(&self) -> bool {
        !self.0.get_or_init(|| false)
    }

    fn send(&self) -> bool {
        *self.0.get_or_init(|| true)
    }
}

#[derive(Debug)]
pub(super) struct Teleporter {
    console: Arc<Console>,
    /// By area and dimension, a spot that is recorded and that nobody has been sent to.
    spares: HashMap<(String, String), Spot>,
    /// An unknown outcome costs its spot, so the next try waits.
    unconfirmed: Backoff,
    history: HistoryHandle,
    done: Counter,
    /// The answers name players and places, so only the first of a row of them is logged.
    is_failing: bool,
    faults: FaultLog,
}

impl Teleporter {
    pub(super) fn new(
        console: Arc<Console>,
        history: HistoryHandle,
        done: Counter,
        log: &Log,
    ) -> Self {
        Self {
            console,
            spares: HashMap::new(),
            unconfirmed: Backoff::new(2, 300),
            history,
            done,
            is_failing: false,
            faults: log.faults("the game teleports again".to_owned()).remedy(TELEPORTS_REMEDY),
        }
    }

    /// Runs until nobody is left who could ask for one.
    pub(super) fn run(mut self, requests: &Receiver<Teleport>) {
        for request in requests.iter().filter(|request| !request.reply.is_closed()) {
            let outcome = self.teleport(&request);
            let _ = request.reply.send(outcome);
        }
    }

    /// The player is looked for first, so that no spot is taken for one who cannot go, or for a game that is down.
    fn teleport(
        &mut self,
        Teleport { player, area, decision, reply }: &Teleport,
    ) -> Result<Spot, Refusal> {
        let Some((dimension, syntax)) = &area.in_game else {
            let message = format_args!("no command can name the dimension {}", area.dimension);
            return Err(Reason::OtherDimension.because(message));
        };
        if !self.unconfirmed.is_due() {
            let message = "the game did not confirm the last teleport, so the next one has to wait";
            return Err(Reason::GameUnavailable.because(message));
        }
        let plan = self.console.urgently(|game| game.plan_teleport(player, dimension, *syntax));
        let plan = plan.map_err(|error| self.refusal(error))?;
        let key = (area.name.clone(), area.dimension.clone());
        let spare = self.spares.remove(&key).filter(|spot| area.is_still_safe(spot.pos()));
        let spot = spare.map_or_else(|| area.take_one(), Ok)?;

        let is_wanted = || !reply.is_closed() && decision.send();
        let outcome = self.console.urgently(|game| game.teleport(&plan, spot.pos(), is_wanted));
        let BlockPos { x, y, z } = spot.pos();
        match &outcome {
            Ok(()) => {
                log::info!("{}: teleported {player} to {x} {y} {z}", area.name);
                self.faults.note(&Ok::<_, &str>(()));
                self.is_failing = false;
                self.unconfirmed.succeed();
                self.done.inc();
            }
            Err(RconError::Unconfirmed { .. }) => {
                log::warn!("{}: {player} may have been teleported to {x} {y} {z}", area.name);
                self.unconfirmed.fail();
            }
            Err(_) => _ = self.spares.insert(key.clone(), spot.clone()),
        }
        if !self.spares.contains_key(&key) {
            self.history.add_spots(area, std::slice::from_ref(&spot), Some(player));
        }
        outcome.map(|()| spot).map_err(|error| self.refusal(error))
    }

    fn refusal(&mut self, error: RconError) -> Refusal {
        let (reason, cause) = match &error {
            RconError::NoPlayer { .. } => (Reason::NoPlayer, None),
            RconError::Dead { .. } => (Reason::PlayerDead, None),
            RconError::Spectator { .. } => (Reason::PlayerSpectator, None),
            RconError::OtherDimension { .. } => (Reason::OtherDimension, None),
            RconError::Unconfirmed { cause, .. } => (Reason::OutcomeUnknown, Some(&**cause)),
            _ => (Reason::GameUnavailable, Some(&error)),
        };
        // The console logs the faults of the connection.
        if let Some(RconError::Answer(answer)) = cause
            && !std::mem::replace(&mut self.is_failing, true)
        {
            self.faults.note(&Err::<(), _>(format!("teleports fail: {answer}")));
        }
        reason.because(error)
    }
}
