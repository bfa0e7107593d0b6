//! Moving the teleports that a pack has made from its storage into the history.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use rtp_game::{Arrival, PlayerName, RconError, Trigger};
use rtp_state::HistoryEntry;
use serde::Deserialize;
use tess_rtp_engine::{BlockPos, ColumnVerdict};

use super::console::Console;
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;

/// The rest waits for the next look.
const MOST_AT_ONCE: usize = 64;
/// A game that crashes comes back with the list of its last save. So many are known when they come again.
const REMEMBERED: usize = 1024;
const TICK: Duration = Duration::from_millis(50);
const USER_CACHE_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct Arrivals {
    history: HistoryHandle,
    server: Option<PathBuf>,
    seen: VecDeque<Arrival>,
}

impl Arrivals {
    pub(super) fn new(history: HistoryHandle, server: Option<PathBuf>) -> Self {
        Self { history, server, seen: VecDeque::new() }
    }

    /// Shows `used` the spot of each new teleport.
    pub(super) fn collect(
        &mut self,
        console: &Console,
        area: &AreaHandle,
        trigger: &Trigger,
        mut used: impl FnMut(BlockPos),
    ) -> Result<(), RconError> {
        let mut last = None;
        for _ in 0..MOST_AT_ONCE {
            let arrival = console.with(|game| game.next_arrival(trigger))?;
            let Some(arrival) = arrival.filter(|it| last.replace(it.pos) != Some(it.pos)) else {
                break;
            };
            if self.seen.iter().any(|it| (it.pos, &it.player) == (arrival.pos, &arrival.player)) {
                continue;
            }
            used(arrival.pos);
            self.record(console, area, &arrival);
            self.seen.push_front(arrival);
            self.seen.truncate(REMEMBERED);
        }
        Ok(())
    }

    fn record(&self, console: &Console, area: &AreaHandle, arrival: &Arrival) {
        let player = arrival.player.as_ref().map(|uuid| {
            let online = console.with(|game| game.name_of(uuid)).ok().flatten();
            online.or_else(|| self.cached_name(uuid)).as_ref().unwrap_or(uuid).to_string()
        });
        let pos @ BlockPos { x, y, z } = arrival.pos;
        let verdict = area.land().and_then(|land| land.survey().probe().spot(pos).ok());
        let (biome, ground) = match verdict {
            Some(ColumnVerdict::Safe(spot)) => {
                (spot.biome().to_string(), spot.ground().to_string())
            }
            _ => Default::default(),
        };
        let name = player.as_deref().unwrap_or("a player");
        log::info!("{}: the datapack teleported {name} to {x} {y} {z}", area.name);
        let time = SystemTime::now() - TICK * arrival.ticks_ago;
        let (dimension, area) = (area.game_dimension().to_owned(), area.name.clone());
        self.history.add(vec![HistoryEntry { time, player, area, dimension, pos, biome, ground }]);
    }

    /// For a player who has left. Without it the history has their UUID.
    fn cached_name(&self, uuid: &PlayerName) -> Option<PlayerName> {
        #[derive(Deserialize)]
        struct User {
            name: String,
            uuid: String,
        }
        let file = File::open(self.server.as_ref()?.join("usercache.json")).ok()?;
        let users: Vec<User> =
            serde_json::from_reader(BufReader::new(file.take(USER_CACHE_BYTES))).ok()?;
        users.iter().find(|user| user.uuid == uuid.as_str())?.name.parse().ok()
    }
}
