//! Keeping the game's time on generating small while players are online.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rtp_game::{BlockPos, GameId, Rcon, RconError};

use crate::game::console::Console;
use crate::game::stop::Stop;

/// After a command the game is left alone for so many times as long. That is 3.3% of its time, which leaves the
/// stock and the teleports room within 5%.
const REST: f64 = 29.0;
/// Beyond this time of a tick the rests grow with its square.
const EASY_TICK: Duration = Duration::from_millis(25);
const SLOWEST: f64 = 16.0;
/// An empty vanilla server pauses after 60 seconds by default, and then saves nothing.
const WAKE_EVERY: Duration = Duration::from_secs(20);
/// A search for a biome that takes so long has missed, and stalls the game. None is tried for a while then.
const MISSED_SEARCH: Duration = Duration::from_millis(500);
const SEARCH_PAUSE: Duration = Duration::from_secs(600);

/// The console, with a clock on it. The round trips are timed, since the game's own figures leave commands out.
#[derive(Debug)]
pub(super) struct Paced {
    console: Arc<Console>,
    stop: Stop,
    has_players: bool,
    tick_time: Duration,
    rest_until: Instant,
    next_wake: Instant,
    next_search: Instant,
}

impl Paced {
    pub(super) fn new(console: Arc<Console>, stop: Stop) -> Self {
        let now = Instant::now();
        Self {
            console,
            stop,
            has_players: true,
            tick_time: Duration::ZERO,
            rest_until: now,
            next_wake: now,
            next_search: now,
        }
    }

    pub(super) fn session(&self) -> u64 {
        self.console.session()
    }

    pub(super) fn is_rested(&self) -> bool {
        Instant::now() >= self.rest_until
    }

    /// Returns `false` if the service is stopping.
    pub(super) fn rest(&self) -> bool {
        self.stop.sleep(self.rest_until.saturating_duration_since(Instant::now()))
    }

    /// Talks at once, and adds to the rest that is due.
    pub(super) fn with<T>(
        &mut self,
        talk: impl FnOnce(&mut Rcon) -> Result<T, RconError>,
    ) -> Result<T, RconError> {
        let mut time = Duration::ZERO;
        let outcome = self.console.with(|game| {
            let start = Instant::now();
            let outcome = talk(game);
            time = start.elapsed();
            outcome
        });
        if self.has_players && !matches!(outcome, Err(RconError::Unreachable { .. })) {
            self.rest_until =
                self.rest_until.max(Instant::now()) + rest_after(time, self.tick_time);
        }
        outcome
    }

    /// Asks whether anybody is online, and if so how the game is doing. A server that does not tell has players.
    pub(super) fn has_players(&mut self) -> Result<bool, RconError> {
        self.has_players = self.with(Rcon::player_count)? != Some(0);
        if self.has_players {
            self.tick_time = self.with(Rcon::tick_time)?.unwrap_or_default();
        } else {
            self.rest_until = Instant::now();
        }
        Ok(self.has_players)
    }

    /// As [`Rcon::biome`].
    pub(super) fn biome(
        &mut self,
        dimension: &GameId,
        at: BlockPos,
        tag: &GameId,
    ) -> Result<Option<GameId>, RconError> {
        let start = Instant::now();
        if start < self.next_search {
            return Ok(None);
        }
        let biome = self.with(|game| game.biome(dimension, at, tag));
        if matches!(biome, Ok(None) | Err(RconError::Unanswered { .. }))
            && start.elapsed() > MISSED_SEARCH
        {
            self.next_search = start + SEARCH_PAUSE;
        }
        biome
    }

    /// To be called often for as long as land waits to be saved.
    pub(super) fn keep_awake(&mut self) -> Result<(), RconError> {
        if Instant::now() >= self.next_wake {
            if !self.has_players()? {
                self.with(Rcon::wake)?;
            }
            self.next_wake = Instant::now() + WAKE_EVERY;
        }
        Ok(())
    }
}

fn rest_after(round_trip: Duration, tick_time: Duration) -> Duration {
    round_trip.mul_f64(REST * tick_time.div_duration_f64(EASY_TICK).powi(2).clamp(1.0, SLOWEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_grows_with_the_round_trip_and_with_long_ticks() {
        let rest = |trip, tick| {
            rest_after(Duration::from_secs(trip), Duration::from_millis(tick)).as_secs()
        };
        assert_eq!([rest(1, 0), rest(2, 25), rest(1, 50), rest(1, 60_000)], [29, 58, 116, 464]);
    }
}
