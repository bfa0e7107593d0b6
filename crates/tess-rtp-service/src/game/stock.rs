//! Keeping one stock in the datapack full and safe.

use std::time::Instant;

use rtp_game::{RconError, Stock};
use rtp_state::Stocked;
use tess_rtp_engine::BlockPos;

use super::backoff::Backoff;
use super::console::Console;
use super::stop::Stop;
use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};
use crate::refusal::Reason;

const STATE_REMEDY: &str = "Free some disk space, and let the service write to the state's folder.";
/// How many seconds it takes for one more spot to be allowed to vanish: for each player online, since a pack
/// drops those that fail its test and old packs report no teleport, and with nobody online.
const SECONDS_PER_LOSS: [f64; 2] = [5.0, 3600.0];

#[derive(Debug)]
pub(super) struct StockKeeper {
    stock: Stock,
    size: usize,
    /// The spots that should be there. Any other has come back with an older save, and may have been used.
    spots: Vec<BlockPos>,
    /// Whether that list comes from a look or from an earlier run. If not, the stock is taken over as it is.
    is_known: bool,
    /// The connection over which the whole stock was last read.
    read_in: Option<u64>,
    /// A spot that is recorded, and that the game could not be sent.
    spare: Option<BlockPos>,
    /// How many more spots may vanish with no teleport to show for them, and since when.
    allowance: (f64, Instant),
    /// For a stock that refuses a spot, or reads empty right after it.
    failing: (Backoff, String),
    /// The state, with the list that it holds.
    stocked: Option<(Stocked, Option<Vec<BlockPos>>)>,
    state_faults: FaultLog,
}

impl StockKeeper {
    pub(super) fn new(
        stock: Stock,
        size: usize,
        stocked: Option<Stocked>,
        area: &AreaHandle,
        log: &Log,
    ) -> Self {
        let trigger = stock.trigger().as_str();
        let stored = stocked.as_ref().and_then(|it| {
            it.read(&area.dimension, trigger).inspect_err(|error| log.warn(error)).ok()?
        });
        Self {
            state_faults: log
                .faults(format!("the stock of /trigger {trigger} is noted in the state again"))
                .remedy(STATE_REMEDY),
            size,
            is_known: stored.is_some(),
            spots: stored.clone().unwrap_or_default(),
            read_in: None,
            spare: None,
            allowance: (most_losses(size), Instant::now()),
            failing: (Backoff::new(5, 24 * 3600), String::new()),
            stocked: stocked.map(|it| (it, stored)),
            stock,
        }
    }

    pub(super) fn stock(&self) -> &Stock {
        &self.stock
    }

    pub(super) fn spots(&self) -> &[BlockPos] {
        &self.spots
    }

    /// For a spot that the pack has sent a player to.
    pub(super) fn used(&mut self, spot: BlockPos) {
        self.spots.retain(|other| *other != spot);
        self.allowance.0 = most_losses(self.size).min(self.allowance.0 + 1.0);
    }

    /// Returns what keeps the stock from being filled, if anything does.
    pub(super) fn refill(
        &mut self,
        console: &Console,
        area: &AreaHandle,
        stop: &Stop,
    ) -> Result<Option<String>, RconError> {
        let outcome = self.catch_up(console, area).and_then(|()| {
            self.withdraw_unsafe(console, area)?;
            self.fill(console, area, stop)
        });
        if let Some((stocked, stored)) = &mut self.stocked
            && self.is_known
            && stored.as_ref() != Some(&self.spots)
        {
            let written =
                stocked.write(&area.dimension, self.stock.trigger().as_str(), &self.spots);
            *stored = written.is_ok().then(|| self.spots.clone());
            self.state_faults.note(&written);
        }
        outcome
    }

    /// Reading it all costs Paper a command for each spot, so its length and its last spot are tested first.
    fn catch_up(&mut self, console: &Console, area: &AreaHandle) -> Result<(), RconError> {
        let is_unchanged = console.with(|game| {
            let has_last =
                |game: &mut rtp_game::Rcon, last| game.ask(&self.stock.has(last)).unwrap_or(false);
            Ok(game.ask(&self.stock.count())? == self.spots.len()
                && self.spots.last().is_none_or(|last| has_last(game, *last))
                && self.read_in == Some(game.session()))
        })?;
        if is_unchanged {
            return Ok(());
        }
        let (listed, session) =
            console.with(|game| Ok((game.stock(&self.stock)?, game.session())))?;
        let Some(listed) = listed else { return Ok(()) };
        if !std::mem::replace(&mut self.is_known, true) {
            self.spots.clone_from(&listed);
        }
        let before = self.spots.len();
        self.spots.retain(|spot| listed.contains(spot));
        self.allowance.0 -= (before - self.spots.len()) as f64;
        for spot in listed {
            if !self.spots.contains(&spot) {
                self.withdraw(console, area, spot)?;
            }
        }
        self.read_in = Some(session);
        Ok(())
    }

    fn withdraw_unsafe(&mut self, console: &Console, area: &AreaHandle) -> Result<(), RconError> {
        let waiting = self.spots.iter().copied().chain(self.spare).collect();
        for spot in area.recheck(waiting).blocking_recv().unwrap_or_default() {
            if self.spare.take_if(|spare| *spare == spot).is_none() {
                self.withdraw(console, area, spot)?;
            }
        }
        Ok(())
    }

    fn withdraw(
        &mut self,
        console: &Console,
        area: &AreaHandle,
        spot: BlockPos,
    ) -> Result<(), RconError> {
        let was_there = console.with(|game| game.ask(&self.stock.withdraw(spot)))?;
        area.metrics.withdrawn.inc_by(was_there.into());
        self.spots.retain(|other| *other != spot);
        Ok(())
    }

    /// One at a time, and each is looked for, so that a fault wastes one at most.
    fn fill(
        &mut self,
        console: &Console,
        area: &AreaHandle,
        stop: &Stop,
    ) -> Result<Option<String>, RconError> {
        if self.spots.len() >= self.size || self.read_in.is_none() {
            return Ok(None);
        } else if !self.failing.0.is_due() {
            return Ok(Some(self.failing.1.clone()));
        } else if !self.may_lose_more(console)? {
            return Ok(Some(
                "its spots vanish with nobody sent to them, so no more land is spent on it for now"
                    .into(),
            ));
        }
        let mut count = console.with(|game| game.ask(&self.stock.count()))?;
        while count.max(self.spots.len()) < self.size && !stop.is_set() {
            let spot =
                match self.spare.take().map_or_else(|| area.take_one().map(|it| it.pos()), Ok) {
                    Ok(spot) => spot,
                    Err(refusal) => {
                        return Ok((refusal.code != Reason::Busy).then(|| refusal.to_string()));
                    }
                };
            let added = console.with(|game| game.ask(&self.stock.add(spot)));
            match added {
                Ok(()) | Err(RconError::Unanswered { .. } | RconError::Answer(_)) => {
                    self.spots.push(spot);
                }
                Err(_) => self.spare = Some(spot),
            }
            let counted = added.and_then(|()| console.with(|game| game.ask(&self.stock.count())));
            let cause = match counted {
                Ok(0) => "it reads empty right after a spot is added".to_owned(),
                Err(RconError::Answer(answer)) => answer.to_string(),
                counted => {
                    count = counted?;
                    self.failing.0.succeed();
                    continue;
                }
            };
            self.failing.0.fail();
            self.failing.1 = format!("{cause}, so it is tried less and less often");
            return Ok(Some(self.failing.1.clone()));
        }
        Ok(None)
    }

    fn may_lose_more(&mut self, console: &Console) -> Result<bool, RconError> {
        let ((left, since), most) = (self.allowance, most_losses(self.size));
        let players = if left < most { console.with(|game| game.player_count())? } else { None };
        let [with_player, without] = SECONDS_PER_LOSS;
        let rate = f64::from(players.unwrap_or(0).min(200)) / with_player + 1.0 / without;
        self.allowance = (most.min(left + rate * since.elapsed().as_secs_f64()), Instant::now());
        Ok(self.allowance.0 >= 1.0)
    }
}

/// A crash of the game can cost a whole stock.
fn most_losses(size: usize) -> f64 {
    (size + 16) as f64
}
