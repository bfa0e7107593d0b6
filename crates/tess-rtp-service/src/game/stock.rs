//! Keeping each area's stock in the datapack full and safe.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use rtp_game::{RconError, Stock, Trigger};
use tess_rtp_engine::BlockPos;

use super::console::Console;
use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};
use crate::refusal::Reason;

const REFILL_EVERY: Duration = Duration::from_secs(1);
/// For a server that has no such pack, or no packs at all.
const RETRY_EVERY: Duration = Duration::from_secs(5);
/// How many of the spots that have left a stock are remembered.
const MOST_GONE: usize = 4096;

/// One area's stock.
#[derive(Debug)]
pub(crate) struct StockKeeper {
    area: AreaHandle,
    stock: Stock,
    trigger: Trigger,
    size: usize,
    /// What the stock held at the last look, with what has been added since.
    seen: Vec<BlockPos>,
    /// A server that crashes comes back with the stock of its last save, and so with spots that were used.
    gone: VecDeque<BlockPos>,
    /// A spot that is recorded, and that the game could not be sent.
    spare: Option<BlockPos>,
    next_look: Instant,
    faults: FaultLog,
}

/// Runs until the other end of `stop` is dropped.
pub(crate) fn keep_in_stock(mut keepers: Vec<StockKeeper>, console: &Console, stop: &Receiver<()>) {
    let is_stopping = || stop.try_recv() == Err(TryRecvError::Disconnected);
    loop {
        for keeper in keepers.iter_mut().filter(|keeper| keeper.next_look <= Instant::now()) {
            let fault = match keeper.refill(console, &is_stopping) {
                Ok(fault) => fault,
                Err(error) if error.is_answer() => Some(error.to_string()),
                // The console has logged it, and the other keepers would fare no better.
                Err(_) => break,
            };
            let fault =
                fault.map(|cause| format!("/trigger {} gets no stock: {cause}", keeper.trigger));
            keeper.faults.note(&fault.map_or(Ok(()), Err));
        }
        let mut pause = REFILL_EVERY;
        if keepers.is_empty() {
            // So that a wrong password or a game that is down shows before the first teleport.
            let _ = console.with(|game| game.run("list"));
            pause = RETRY_EVERY;
        }
        if stop.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}

impl StockKeeper {
    /// Returns `None` if no command can name the area's dimension.
    pub(crate) fn new(area: AreaHandle, trigger: Trigger, size: usize, log: &Log) -> Option<Self> {
        Some(Self {
            stock: Stock::new(trigger.clone(), area.in_game.clone()?.0),
            faults: log.faults(format!("/trigger {trigger} gets its stock")),
            seen: Vec::new(),
            gone: VecDeque::new(),
            spare: None,
            next_look: Instant::now(),
            area,
            trigger,
            size,
        })
    }

    /// Returns what keeps the stock from being filled, if anything does.
    fn refill(
        &mut self,
        console: &Console,
        is_stopping: &impl Fn() -> bool,
    ) -> Result<Option<String>, RconError> {
        let is_served = console.with(|game| game.ask(&self.stock.is_served()));
        if is_served.as_ref().map_or_else(RconError::is_answer, |is_served| !is_served) {
            self.next_look = Instant::now() + RETRY_EVERY;
        }
        if !is_served? {
            let dimension = &self.area.dimension;
            return Ok(Some(format!("the server has loaded no such datapack for {dimension}")));
        }
        self.withdraw_bad(console)?;
        // One at a time, so that a fault wastes one at most.
        while self.seen.len() < self.size && !is_stopping() {
            let spot =
                match self.spare.take().map_or_else(|| self.area.take_one().map(|it| it.pos()), Ok)
                {
                    Ok(spot) => spot,
                    Err(refusal) => {
                        return Ok((refusal.code != Reason::Busy).then(|| refusal.to_string()));
                    }
                };
            // It may come again after a reset of the record.
            self.gone.retain(|other| *other != spot);
            let added = console.with(|game| game.ask(&self.stock.add(spot)));
            match added {
                Err(RconError::Unreachable { .. } | RconError::Password { .. }) => {
                    self.spare = Some(spot);
                }
                _ => self.seen.push(spot),
            }
            added?;
            self.area.metrics.stock.set(self.seen.len() as i64);
        }
        Ok(None)
    }

    fn withdraw_bad(&mut self, console: &Console) -> Result<(), RconError> {
        let listed = console.with(|game| game.ask(&self.stock.list()))?;
        let before = std::mem::replace(&mut self.seen, listed.clone());
        self.gone.extend(before.into_iter().filter(|spot| !listed.contains(spot)));
        self.gone.drain(..self.gone.len().saturating_sub(MOST_GONE));

        let (mut bad, mut rest): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|spot| self.gone.contains(spot));
        rest.extend(self.spare);
        bad.extend(self.area.recheck(rest).blocking_recv().unwrap_or_default());
        for spot in bad {
            if self.spare.take_if(|spare| *spare == spot).is_none() {
                let was_there = console.with(|game| game.ask(&self.stock.withdraw(spot)))?;
                self.area.metrics.withdrawn.inc_by(was_there.into());
                self.seen.retain(|other| *other != spot);
                self.gone.push_back(spot);
            }
        }
        self.area.metrics.stock.set(self.seen.len() as i64);
        Ok(())
    }
}
