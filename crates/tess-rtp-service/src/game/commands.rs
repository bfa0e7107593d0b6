//! `/rtp` on a server that runs no datapack, such as Folia: the players' commands are read from its log.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use rtp_game::{
    BlockPos, CommandLog, Message, MessageText, PlayerName, RconError, Stock, Trigger, Typed,
};
use tokio::sync::oneshot;

use super::console::Console;
use super::stop::Stop;
use super::teleports::{Decision, Teleport};
use crate::area_game::PlayerCommand;
use crate::areas::Areas;
use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};
use crate::refusal::Reason;

const SERVER_LOG_REMEDY: &str = "Let the service read `logs/latest.log` in the server's folder.";
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A player who asks again sooner is not answered, whatever the cooldown.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// A command that has waited so long behind others is dropped: its player has given up.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Commands {
    typed: CommandLog,
    console: Arc<Console>,
    teleports: Sender<Teleport>,
    /// When each player was last answered.
    answered: HashMap<PlayerName, Instant>,
    /// By player and cooldown group: their last teleport, and the longest cooldown that can count from it.
    sent: HashMap<(PlayerName, Trigger), (Instant, Duration)>,
    faults: FaultLog,
}

impl Commands {
    pub(super) fn new(
        typed: CommandLog,
        console: Arc<Console>,
        teleports: Sender<Teleport>,
        log: &Log,
    ) -> Self {
        let faults =
            log.faults("the server's log is read again".to_owned()).remedy(SERVER_LOG_REMEDY);
        Self { typed, console, teleports, answered: HashMap::new(), sent: HashMap::new(), faults }
    }

    pub(super) fn run(mut self, areas: &Areas, stop: &Stop) {
        while stop.sleep(LOOK_EVERY) {
            let outcome = self.look(&areas.all(), stop);
            self.faults
                .note(&outcome.map_err(|error| format!("players' commands are not seen: {error}")));
        }
    }

    fn look(&mut self, areas: &[AreaHandle], stop: &Stop) -> io::Result<()> {
        let start = Instant::now();
        for typed in self.typed.read()? {
            let Some((area, trigger, terms)) = asked_for(areas, &typed) else { continue };
            self.answered.retain(|_, then| then.elapsed() < SHORTEST_PAUSE);
            if self.answered.contains_key(&typed.player)
                || start.elapsed() > LONGEST_WAIT
                || stop.is_set()
            {
                continue;
            }
            let Some((dimension, _)) = &area.in_game else { continue };
            // Where packs run, the alias leads to the pack's trigger.
            let stock = Stock::new(trigger.clone(), dimension.clone());
            if self.console.urgently(|game| game.runs_packs(&stock)).unwrap_or(true)
                || !self.typed.is_alias(&typed.name)?
            {
                continue;
            }
            let Some(terms) = terms else {
                let _ = self
                    .console
                    .urgently(|game| game.tell(&typed.player, Message::NotAllowed.default_text()));
                self.answered.insert(typed.player, Instant::now());
                continue;
            };
            let longest =
                areas.iter().filter_map(|it| Some(it.game.command.as_ref()?.cooldown)).max();
            let group = terms.cooldown_group.as_ref().unwrap_or(trigger);
            // The console logs why the game cannot be reached.
            let _ = self.answer(&typed.player, area, group, terms, longest.unwrap_or_default());
            self.answered.insert(typed.player, Instant::now());
        }
        Ok(())
    }

    fn answer(
        &mut self,
        player: &PlayerName,
        area: &AreaHandle,
        group: &Trigger,
        terms: &PlayerCommand,
        longest_cooldown: Duration,
    ) -> Result<(), RconError> {
        self.sent.retain(|_, (then, cooldown)| then.elapsed() < *cooldown);
        let key = (player.clone(), group.clone());
        let since = self.sent.get(&key).map_or(Duration::MAX, |(then, _)| then.elapsed());
        let wait = terms.cooldown.saturating_sub(since);
        let is_allowed = match &terms.required_tag {
            Some(tag) => self.console.urgently(|game| game.has_tag(player, tag))?,
            None => true,
        };
        let mut arrival = None;
        let message = if !is_allowed {
            Message::NotAllowed
        } else if !wait.is_zero() {
            Message::TooSoon
        } else {
            let outcome = self.teleport(player, area);
            if matches!(outcome, Ok(_) | Err(Reason::OutcomeUnknown)) {
                self.sent.insert(key, (Instant::now(), longest_cooldown));
            }
            match outcome {
                Ok(feet) => {
                    arrival = Some(feet);
                    Message::Arrived
                }
                Err(Reason::NoPlayer | Reason::OutcomeUnknown) => return Ok(()),
                Err(Reason::PlayerDead) => Message::Dead,
                Err(Reason::PlayerSpectator) => Message::Spectator,
                Err(Reason::NoSpot) => Message::Empty,
                Err(_) => Message::NoSafeSpot,
            }
        };
        let mut text = terms
            .messages
            .get(&message)
            .map_or(message.default_text(), MessageText::as_str)
            .to_owned();
        for (blank, value) in
            arrival.into_iter().flat_map(|it| [("{x}", it.x), ("{y}", it.y), ("{z}", it.z)])
        {
            text = text.replace(blank, &value.to_string());
        }
        // The area's name goes in last, so that braces in it stay text.
        let text = text
            .replace("{seconds}", &wait.as_millis().div_ceil(1000).to_string())
            .replace("{dimension}", area.game_dimension())
            .replace("{area}", &area.name.replace('&', "&&"));
        if text.is_empty() {
            Ok(())
        } else {
            self.console.urgently(|game| game.tell(player, &text))
        }
    }

    fn teleport(&self, player: &PlayerName, area: &AreaHandle) -> Result<BlockPos, Reason> {
        let (reply, answer) = oneshot::channel();
        let (player, area) = (player.clone(), area.clone());
        let _ =
            self.teleports.send(Teleport { player, area, decision: Decision::default(), reply });
        answer
            .blocking_recv()
            .map_err(|_| Reason::Busy)?
            .map(|spot| spot.pos())
            .map_err(|refusal| refusal.code)
    }
}

/// The command is an area's trigger, and may be followed by the name of another area.
fn asked_for<'a>(
    areas: &'a [AreaHandle],
    typed: &Typed,
) -> Option<(&'a AreaHandle, &'a Trigger, Option<&'a PlayerCommand>)> {
    let own =
        areas.iter().find(|area| area.game.triggers.iter().any(|it| it.as_str() == typed.name))?;
    let area =
        areas.iter().find(|area| area.name.eq_ignore_ascii_case(&typed.arguments)).unwrap_or(own);
    Some((area, area.game.triggers.first()?, area.game.command.as_ref()))
}
