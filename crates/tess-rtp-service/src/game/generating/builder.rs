//! The commands that make one island: force, wait, widen, wait, release.

use std::time::{Duration, Instant};

use rtp_game::{Forced, GameId};
use tess_rtp_engine::{ChunkPos, Dimension};

use super::growth;
use super::island::{Island, corners};
use super::journal::Journal;
use super::pace::Paced;
use super::places::Places;
use super::progress::Halt;
use super::tickets::{self, Tickets};
use crate::game::stop::Stop;
use crate::handle::AreaHandle;

/// No command tells when vanilla or Folia has finished the land around a forced chunk. So a chunk is held for a
/// time, which doubles when an island comes out cut short, and shrinks a little when one comes whole.
const FIRST_HOLD: Duration = Duration::from_secs(1);
const SHORTEST_HOLD: Duration = Duration::from_millis(200);
const LONGEST_HOLD: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(200);

/// What commands call a dimension, and its files.
pub(super) type Target<'a> = (&'a GameId, &'a Dimension);

/// What it forces stays so until [`release_all`](Self::release_all).
#[derive(Debug)]
pub(super) struct IslandBuilder {
    pub(super) journal: Journal,
    pub(super) game: Paced,
    tickets: Tickets,
    hold: Duration,
    stop: Stop,
}

impl IslandBuilder {
    pub(super) fn new(journal: Journal, game: Paced, stop: Stop) -> Self {
        Self { journal, game, tickets: Tickets::new(), hold: FIRST_HOLD, stop }
    }

    /// With `places`, the island is widened where they are good.
    pub(super) fn make(
        &mut self,
        island: &mut Island,
        target: Target<'_>,
        places: Option<&Places<'_>>,
    ) -> Result<(), Halt> {
        growth::watch(&mut self.journal.entries, &island.dimension, target.1, island.centre);
        if self.force(target, island.centre)? == Forced::Yes {
            return Ok(());
        }
        island.forced.push(island.centre);
        self.let_finish(target.0, &island.forced)?;
        let Some(places) = places else { return Ok(()) };
        for corner in corners(island.centre) {
            if places.is_inside(corner)
                && self.game.rest()
                && places.has_good_biome(&mut self.game, corner)?
                && self.force(target, corner)? != Forced::Yes
            {
                island.forced.push(corner);
            }
        }
        self.let_finish(target.0, &island.forced[1..])
    }

    /// Forcing the same chunks again makes no more land than was asked for the first time.
    pub(super) fn make_again(
        &mut self,
        island: &mut Island,
        target: Target<'_>,
    ) -> Result<(), Halt> {
        let (is_overdue, is_same_game) =
            (island.is_overdue(), island.session == self.game.session());
        if is_overdue {
            island.retry.fail();
        } else if is_same_game {
            island.cut_short += 1;
        }
        let mut is_deferred = false;
        for chunk in &island.forced {
            is_deferred |= self.force(target, *chunk)? == Forced::Untold;
        }
        // Where forcing does not wait for the chunk, too short a hold leaves nothing at all.
        if is_same_game && (is_deferred || !is_overdue) {
            self.hold = LONGEST_HOLD.min(self.hold * 2);
        }
        self.let_finish(target.0, &island.forced)
    }

    /// For when an island has come whole.
    pub(super) fn hold_less(&mut self) {
        self.hold = self.hold.mul_f64(0.9).max(SHORTEST_HOLD);
    }

    pub(super) fn release_all(&mut self, areas: &[AreaHandle]) -> Result<(), Halt> {
        self.tickets.release_all(&mut self.journal, &mut self.game, areas)
    }

    /// As [`tickets::force`], in its time. A service that is stopping forces nothing.
    fn force(&mut self, target: Target<'_>, chunk: ChunkPos) -> Result<Forced, Halt> {
        // Somebody may have joined.
        self.game.has_players()?;
        if !self.game.rest() {
            return Ok(Forced::Yes);
        }
        tickets::force(&mut self.journal, &mut self.game, target, chunk)
    }

    /// Waits for the land around forced chunks, since their release calls the rest off.
    fn let_finish(&mut self, dimension: &GameId, chunks: &[ChunkPos]) -> Result<(), Halt> {
        let start = Instant::now();
        for chunk in chunks {
            self.game.keep_awake()?;
            while self.game.with(|game| game.is_loaded(dimension, *chunk))? == Some(false)
                && start.elapsed() < LONGEST_HOLD
                && self.stop.sleep(POLL.max(start.elapsed() / 4))
            {}
        }
        self.stop.sleep(self.hold.saturating_sub(start.elapsed()));
        Ok(())
    }
}
