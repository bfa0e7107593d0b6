//! Starting the game's threads, and what the rest of the service asks of them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use rtp_game::{CommandLog, PlayerName, Rcon};
use rtp_state::Stocked;
use serde::Serialize;
use tess_rtp_engine::Spot;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::commands::Commands;
use super::console::Console;
use super::generating::{self, GeneratingStatus, Generator};
use super::stocks::Stocks;
use super::stop::Stop;
use super::teleports::{Decision, Teleport, Teleporter};
use crate::areas::Areas;
use crate::error::Error;
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;
use crate::metrics::Metrics;
use crate::notice::Log;
use crate::refusal::{Reason, Refusal};
use crate::service::Service;

/// How long the answer to a teleport's command is waited for, once the request's own time is up.
const LAST_ANSWER_TIME: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(crate) struct GameOptions {
    pub(crate) rcon: Option<Rcon>,
    pub(crate) stock: usize,
    /// The bytes of land that may be generated.
    pub(crate) generate: Option<u64>,
    pub(crate) server: Option<PathBuf>,
    pub(crate) state: Option<PathBuf>,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self { rcon: None, stock: 32, generate: None, server: None, state: None }
    }
}

/// The threads end when it is dropped.
#[derive(Debug)]
pub(crate) struct GameLink {
    console: Arc<Console>,
    teleports: Sender<Teleport>,
    generating: Option<generating::Progress>,
    stop: Stop,
}

#[derive(Debug, Serialize)]
pub(crate) struct GameStatus {
    pub(crate) up: bool,
    fault: Option<String>,
    generating: Option<GeneratingStatus>,
}

impl GameLink {
    /// Returns `None` if the options have no console.
    pub(crate) fn start(
        service: &mut Service,
        GameOptions { rcon, stock, generate, server, state }: GameOptions,
        areas: &Areas,
        history: &HistoryHandle,
        metrics: &Metrics,
        log: &Log,
    ) -> Result<Option<Self>, Error> {
        if generate.is_some() && (rcon.is_none() || state.is_none()) {
            return Err(Error::CannotGenerate);
        }
        let Some(rcon) = rcon else { return Ok(None) };
        let console = Arc::new(Console::new(rcon, metrics.game_up.clone(), log));
        let (teleports, requests) = mpsc::channel();
        let mut link = Self {
            console: Arc::clone(&console),
            teleports,
            generating: None,
            stop: Stop::default(),
        };

        let done = metrics.teleports.clone();
        let teleporter = Teleporter::new(Arc::clone(&console), history.clone(), done.clone(), log);
        service.spawn("teleports", move || teleporter.run(&requests))?;

        let stocked = state.as_ref().map(Stocked::new);
        let stocks =
            Stocks::new(Arc::clone(&console), stock, stocked, server.clone(), history.clone(), log);
        let (all, stop) = (areas.clone(), link.stop.clone());
        service.spawn("stock", move || stocks.run(&all, &stop))?;

        if let Some(server) = server {
            let typed = CommandLog::follow(server);
            let commands = Commands::new(typed, Arc::clone(&console), link.teleports.clone(), log);
            let (all, stop) = (areas.clone(), link.stop.clone());
            service.spawn("commands", move || commands.run(&all, &stop))?;
        }

        // Even a service that is not to generate releases what an earlier one has left forced.
        if let Some(state) = state
            && let Some(generator) =
                Generator::new(&state, generate, console, link.stop.clone(), log)?
        {
            link.generating = generate.map(|_| generator.progress());
            let all = areas.clone();
            service.spawn("generate", move || generator.run(&all))?;
        }
        Ok(Some(link))
    }

    /// Unless the refusal is [`Reason::OutcomeUnknown`], the player was not teleported and will not be.
    /// Dropping the future calls the teleport off, if it still can be.
    pub(crate) async fn teleport(
        &self,
        player: PlayerName,
        area: AreaHandle,
        time: Duration,
    ) -> Result<Spot, Refusal> {
        let ((reply, mut answer), decision) = (oneshot::channel(), Decision::default());
        // If the thread has ended, the reply's channel is closed.
        let _ = self.teleports.send(Teleport { player, area, decision: decision.clone(), reply });
        let answer = match timeout(time, &mut answer).await {
            Ok(answer) => answer.ok(),
            Err(_) if decision.call_off() => {
                let message = format_args!("the game was not ready within {time:?}");
                return Err(Reason::GameUnavailable.because(message));
            }
            Err(_) => timeout(LAST_ANSWER_TIME, answer).await.ok().and_then(Result::ok),
        };
        answer.unwrap_or_else(|| match decision.call_off() {
            true => Err(Refusal::stopping()),
            false => {
                Err(Reason::OutcomeUnknown
                    .because("the game has the command, and has not answered"))
            }
        })
    }

    pub(crate) fn status(&self) -> GameStatus {
        GameStatus {
            up: self.console.is_up(),
            fault: self.console.fault(),
            generating: self.generating.as_ref().map(generating::Progress::status),
        }
    }
}

impl Drop for GameLink {
    fn drop(&mut self) {
        self.stop.set();
    }
}
