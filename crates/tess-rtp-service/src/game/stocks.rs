//! The thread that looks after the datapack: a look at each trigger's storage every second.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rtp_game::{GameId, RconError, Stock, Trigger};
use rtp_state::Stocked;

use super::arrivals::Arrivals;
use super::console::Console;
use super::stock::StockKeeper;
use super::stop::Stop;
use crate::areas::Areas;
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;
use crate::notice::{FaultLog, Log};

const NO_ARRIVALS_REMEDY: &str = "Make the pack anew with `rtp datapack`, and run `/reload`.";
const NO_STOCK_REMEDY: &str =
    "Install a pack that `rtp datapack` made from the same config, and run `/reload`.";
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// For a server that has no such pack, or no packs at all.
const RETRY_EVERY: Duration = Duration::from_secs(5);
/// With many areas the pauses grow by this much for each, so that the game is not kept busy.
const TIME_PER_STOCK: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Stocks {
    console: Arc<Console>,
    size: usize,
    stocked: Option<Stocked>,
    arrivals: Arrivals,
    log: Log,
}

#[derive(Debug)]
struct Watched {
    keeper: StockKeeper,
    next_look: Instant,
    faults: FaultLog,
    history_faults: FaultLog,
}

impl Stocks {
    pub(super) fn new(
        console: Arc<Console>,
        size: usize,
        stocked: Option<Stocked>,
        server: Option<PathBuf>,
        history: HistoryHandle,
        log: &Log,
    ) -> Self {
        Self { console, size, stocked, arrivals: Arrivals::new(history, server), log: log.clone() }
    }

    pub(super) fn run(mut self, areas: &Areas, stop: &Stop) {
        let mut watched = HashMap::<(Trigger, GameId), Watched>::new();
        let mut next_ping = Instant::now();
        loop {
            // So that a wrong password, a game that is down and one that has restarted all show.
            if Instant::now() >= next_ping {
                let _ = self.console.with(|game| game.player_count());
                next_ping = Instant::now() + RETRY_EVERY;
            }
            let (all, mut before) = (areas.all(), std::mem::take(&mut watched));
            let spread = TIME_PER_STOCK * before.len() as u32;
            let mut is_reachable = true;
            for area in all.iter() {
                let Some((dimension, _)) = &area.in_game else { continue };
                for trigger in &area.game.triggers {
                    let key = (trigger.clone(), dimension.clone());
                    let mut stock = before.remove(&key).unwrap_or_else(|| self.watch(area, &key));
                    if is_reachable && Instant::now() >= stock.next_look && !stop.is_set() {
                        is_reachable = self.look(area, &mut stock, spread, stop);
                    }
                    watched.insert(key, stock);
                }
                let spots = area
                    .game
                    .triggers
                    .iter()
                    .filter_map(|it| watched.get(&(it.clone(), dimension.clone())));
                area.metrics.set_stock(spots.flat_map(|it| it.keeper.spots()).copied().collect());
            }
            if !stop.sleep(LOOK_EVERY.max(spread)) {
                return;
            }
        }
    }

    fn watch(&self, area: &AreaHandle, (trigger, dimension): &(Trigger, GameId)) -> Watched {
        let stock = Stock::new(trigger.clone(), dimension.clone());
        Watched {
            keeper: StockKeeper::new(stock, self.size, self.stocked.clone(), area, &self.log),
            next_look: Instant::now(),
            faults: self
                .log
                .faults(format!("/trigger {trigger} gets its stock"))
                .remedy(NO_STOCK_REMEDY),
            history_faults: self
                .log
                .faults(format!("the history has the teleports of /trigger {trigger} again"))
                .remedy(NO_ARRIVALS_REMEDY),
        }
    }

    /// Returns whether the game could be reached. If not, the console has logged it.
    fn look(
        &mut self,
        area: &AreaHandle,
        watched: &mut Watched,
        spread: Duration,
        stop: &Stop,
    ) -> bool {
        let fault = match self.look_after(area, watched, spread, stop) {
            Ok(fault) => fault,
            Err(error) if error.is_answer() => Some(error.to_string()),
            Err(_) => return false,
        };
        let trigger = watched.keeper.stock().trigger();
        let fault = fault.map(|cause| format!("/trigger {trigger} gets no stock: {cause}"));
        watched.faults.note(&fault.map_or(Ok(()), Err));
        true
    }

    /// Returns what keeps the stock from being filled, if anything does.
    fn look_after(
        &mut self,
        area: &AreaHandle,
        Watched { keeper, next_look, history_faults, .. }: &mut Watched,
        spread: Duration,
        stop: &Stop,
    ) -> Result<Option<String>, RconError> {
        let (console, stock) = (&*self.console, keeper.stock().clone());
        let is_served = match console.with(|game| game.ask(&stock.is_served())) {
            Err(error) if error.is_answer() => false,
            is_served => is_served?,
        };
        if !is_served {
            *next_look = Instant::now() + RETRY_EVERY.max(spread * 5);
            let is_missed = self.size > 0 && console.with(|game| game.runs_packs(&stock))?;
            let dimension = &area.dimension;
            return Ok(is_missed
                .then(|| format!("the server has loaded no such datapack for {dimension}")));
        }
        let trigger = stock.trigger();
        match self.arrivals.collect(console, area, trigger, |spot| keeper.used(spot)) {
            Err(error) if !error.is_answer() => return Err(error),
            collected => history_faults.note(
                &collected.map_err(|_| format!("the history lacks the teleports of /trigger {trigger}: its storage cannot be read")),
            ),
        }
        keeper.refill(console, area, stop)
    }
}
