//! Teleporting players, one after another.

use std::sync::mpsc::Receiver;

use prometheus_client::metrics::counter::Counter;
use rtp_game::{PlayerName, RconError};
use tess_rtp_engine::Spot;
use tokio::sync::oneshot;

use super::console::Console;
use crate::handle::AreaHandle;
use crate::refusal::{Reason, Refusal};

#[derive(Debug)]
pub(crate) struct Teleport {
    pub(crate) player: PlayerName,
    pub(crate) area: AreaHandle,
    pub(crate) reply: oneshot::Sender<Result<Spot, Refusal>>,
}

/// Runs until nobody is left who could ask for one.
pub(crate) fn run_teleports(requests: &Receiver<Teleport>, console: &Console, done: &Counter) {
    for request in requests.iter().filter(|request| !request.reply.is_closed()) {
        let outcome = teleport(&request, console).inspect(|_| _ = done.inc());
        let _ = request.reply.send(outcome);
    }
}

/// The player is looked for first, so that no spot is spent on one who is offline or on a game that is down.
fn teleport(
    Teleport { player, area, reply }: &Teleport,
    console: &Console,
) -> Result<Spot, Refusal> {
    let Some((dimension, syntax)) = &area.in_game else {
        let message = format_args!("no command can name the dimension {}", area.dimension);
        return Err(Reason::OtherDimension.because(message));
    };
    let plan =
        console.with(|game| game.plan_teleport(player, dimension, *syntax)).map_err(refusal)?;
    if reply.is_closed() {
        return Err(Refusal::stopping());
    }
    let spot = area.take_one()?;
    console.with(|game| game.teleport(&plan, spot.pos(), || true)).map_err(refusal)?;
    Ok(spot)
}

fn refusal(error: RconError) -> Refusal {
    let reason = match error {
        RconError::NoPlayer { .. } => Reason::NoPlayer,
        RconError::OtherDimension { .. } => Reason::OtherDimension,
        _ => Reason::GameUnavailable,
    };
    reason.because(error)
}
