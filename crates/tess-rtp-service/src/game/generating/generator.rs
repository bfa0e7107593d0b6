//! The generator's rounds. In each it releases what is forced, looks for saves, and may make one island.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand_pcg::Pcg64Mcg;
use rtp_game::{Forced, GameId, Syntax};
use tess_rtp_engine::{ChunkPos, ColumnPos, Dimension};

use super::demand::{Demand, LOW};
use super::growth;
use super::island::{Island, Saved, corners};
use super::journal::Journal;
use super::pace::Paced;
use super::places::Places;
use super::progress::{GeneratingStatus, Halt, IslandStatus, Progress, State};
use super::tickets::{self, Tickets};
use crate::areas::Areas;
use crate::error::Error;
use crate::game::backoff::Backoff;
use crate::game::console::Console;
use crate::game::stop::Stop;
use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};

const GENERATING_REMEDY: &str = "It goes on by itself once the cause is gone: raise `--generate-limit`, free disk space, or run `/save-on`.";
/// The islands that may wait for their save, once the game has been seen to save one.
const MOST_UNSAVED: usize = 4;
const MOST_CUT_SHORT: u32 = 3;
/// No command tells when vanilla or Folia has finished the land around a forced chunk. So a chunk is held for a
/// time, which doubles when an island comes out cut short, and shrinks a little when one comes whole.
const FIRST_HOLD: Duration = Duration::from_secs(1);
const SHORTEST_HOLD: Duration = Duration::from_millis(200);
const LONGEST_HOLD: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(200);
const PLAYERS_POLL: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(in crate::game) struct Generator {
    /// `None` if it is only to release what an earlier run has left.
    limit: Option<u64>,
    journal: Journal,
    tickets: Tickets,
    game: Paced,
    demands: HashMap<String, Demand>,
    unsaved: Vec<Island>,
    sees_saves: bool,
    hold: Duration,
    /// When to ask again whether the players have left.
    next_count: Instant,
    /// The game's last refusal, and when to try again.
    refused: (Option<String>, Backoff),
    rng: Pcg64Mcg,
    progress: Progress,
    faults: FaultLog,
    log: Log,
    stop: Stop,
}

impl Generator {
    /// Returns `None` if there is no limit and no journal, and so nothing to do.
    pub(in crate::game) fn new(
        state: &Path,
        limit: Option<u64>,
        console: Arc<Console>,
        stop: Stop,
        log: &Log,
    ) -> Result<Option<Self>, Error> {
        Ok(Journal::open(state, limit.is_some())?.map(|journal| Self {
            limit,
            journal,
            tickets: Tickets::new(),
            game: Paced::new(console, stop.clone()),
            demands: HashMap::new(),
            unsaved: Vec::new(),
            sees_saves: false,
            hold: FIRST_HOLD,
            next_count: Instant::now(),
            refused: (None, Backoff::new(10, 3600)),
            rng: Pcg64Mcg::new(u128::from(RandomState::new().hash_one(0)) << 1),
            progress: Progress::default(),
            faults: log.faults("land is generated again".to_owned()).remedy(GENERATING_REMEDY),
            log: log.clone(),
            stop,
        }))
    }

    pub(in crate::game) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub(in crate::game) fn run(mut self, areas: &Areas) {
        loop {
            let (state, reason) = match self.round(&areas.all()) {
                Ok(state) => {
                    self.faults.note(&Ok::<_, &str>(()));
                    (state, self.demands.values().filter_map(|it| it.fault.clone()).min())
                }
                Err(Halt::Unreachable) => {
                    (State::Stopped, Some("the game cannot be reached".into()))
                }
                Err(Halt::Refused(cause)) => {
                    self.refused.1.fail();
                    self.refused.0 = Some(cause);
                    continue;
                }
                Err(Halt::Stopped(cause)) => {
                    self.faults.note(&Err::<(), _>(format!("generating has stopped: {cause}")));
                    (State::Stopped, Some(cause))
                }
            };
            self.publish(state, reason, None);
            let pause = match state {
                State::Working => Duration::ZERO,
                State::Waiting => POLL,
                State::Idle | State::Stopped => 5 * POLL,
            };
            if !self.stop.sleep(pause) {
                break;
            }
        }
        if self.tickets.release_all(&mut self.journal, &mut self.game, &areas.all()).is_err() {
            log::warn!("chunks may be left forced; the next start releases them");
        }
    }

    fn round(&mut self, areas: &[AreaHandle]) -> Result<State, Halt> {
        self.tickets.release_all(&mut self.journal, &mut self.game, areas)?;
        let again = self.look_for_saves(areas);
        if growth::count(&mut self.journal.entries, areas) {
            self.journal.write()?;
        }
        let Some(limit) = self.limit else { return Ok(State::Idle) };
        if let (Some(cause), false) = (&self.refused.0, self.refused.1.is_due()) {
            return Err(Halt::because(cause));
        }
        if !self.unsaved.is_empty() {
            self.game.keep_awake()?;
        }
        let is_stalled = self.unsaved.iter().any(Island::is_overdue);
        let state = match again {
            Some(at) if self.journal.entries.bytes < limit => self.make_again(areas, at)?,
            _ if is_stalled => State::Waiting,
            _ => self.meet_demand(areas, limit)?,
        };
        match is_stalled {
            true => {
                Err(Halt::because("the game saves none of the new land; is it after a `save-off`?"))
            }
            false => Ok(state),
        }
    }

    /// Returns the place of an island that is to be forced again.
    fn look_for_saves(&mut self, areas: &[AreaHandle]) -> Option<usize> {
        let mut again = None;
        for mut island in std::mem::take(&mut self.unsaved) {
            let area = areas
                .iter()
                .find(|it| it.name == island.area && it.game_dimension() == island.dimension);
            let Some((area, (id, files), land)) =
                area.and_then(|it| Some((it, target(it)?, it.land()?)))
            else {
                continue;
            };
            growth::watch(&mut self.journal.entries, id.as_str(), files, island.centre);
            let saved = island.look(&mut Places::new(&land, id));
            if matches!(saved, Saved::Whole | Saved::More) {
                area.follow_files();
                self.demands.get_mut(&area.name).map(Demand::has_new_land);
                self.sees_saves = true;
            }
            match saved {
                Saved::Whole => {
                    let ColumnPos { x, z } = island.centre.origin();
                    log::info!("{}: the game has generated land around {x} {z}", area.name);
                    self.hold = self.hold.mul_f64(0.9).max(SHORTEST_HOLD);
                }
                Saved::CutShort if island.cut_short == MOST_CUT_SHORT => {}
                _ => {
                    let is_due = match saved {
                        Saved::Nothing => island.retry.is_due(),
                        // A game that has restarted may have lost it.
                        _ => saved == Saved::CutShort || island.session != self.game.session(),
                    };
                    again = again.or(is_due.then_some(self.unsaved.len()));
                    self.unsaved.push(island);
                }
            }
        }
        again
    }

    fn meet_demand(&mut self, areas: &[AreaHandle], limit: u64) -> Result<State, Halt> {
        let quiet = if self.unsaved.is_empty() { State::Idle } else { State::Waiting };
        let Some((spots, area)) = self.neediest(areas) else { return Ok(quiet) };
        let Some(((id, files), land)) = target(area).zip(area.land()) else { return Ok(quiet) };
        growth::check_limit(self.journal.entries.bytes, limit)?;
        growth::check_disk(files)?;
        let has_room = self.unsaved.len() < if self.sees_saves { MOST_UNSAVED } else { 1 };
        if !has_room || !self.game.is_rested() || spots >= LOW && Instant::now() < self.next_count {
            return Ok(State::Waiting);
        }
        let has_players = self.game.has_players()?;
        if has_players && spots >= LOW {
            self.next_count = Instant::now() + PLAYERS_POLL;
            return Ok(State::Waiting);
        }

        let mut places = Places::new(&land, id);
        let Some(demand) = self.demands.get_mut(&area.name) else { return Ok(quiet) };
        let Some(centre) = places.draw(&mut self.game, &mut demand.reach, &mut self.rng)? else {
            if !self.stop.is_set() {
                demand.fail(
                    area,
                    "it has hardly any place left that is new and of a biome that it allows",
                );
            }
            return Ok(quiet);
        };
        // Whoever finds the area empty should not wait for a wide island.
        let is_urgent = spots == 0 && (has_players || !demand.has_island);
        demand.has_made_island(area);
        let mut island = Island::new(area.name.clone(), id.to_string(), centre);
        let made = self.make(&mut island, (id, files), (!is_urgent).then_some(&places));
        self.release(island, areas, made)
    }

    fn neediest<'a>(&mut self, areas: &'a [AreaHandle]) -> Option<(u64, &'a AreaHandle)> {
        let mut before = std::mem::take(&mut self.demands);
        let shortages = areas.iter().filter(|area| target(area).is_some()).filter_map(|area| {
            let new = || (area.name.clone(), Demand::new(area, &self.log));
            let (name, demand) = before.remove_entry(&area.name).unwrap_or_else(new);
            let spots =
                demand.shortage(area, self.unsaved.iter().filter(|it| it.area == name).count());
            self.demands.insert(name, demand);
            Some((spots?, area))
        });
        shortages.min_by_key(|(spots, _)| *spots)
    }

    /// Forcing the same chunks again makes no more land than was asked for the first time.
    fn make_again(&mut self, areas: &[AreaHandle], at: usize) -> Result<State, Halt> {
        let area = areas.iter().find(|area| area.name == self.unsaved[at].area);
        let Some(target) = area.and_then(target).filter(|_| self.game.is_rested()) else {
            return Ok(State::Waiting);
        };
        growth::check_disk(target.1)?;
        let mut island = self.unsaved.remove(at);
        let (is_overdue, is_same_game) =
            (island.is_overdue(), island.session == self.game.session());
        let made = island.forced.clone().into_iter().try_fold(false, |is_blind, chunk| {
            Ok(is_blind | (self.force(target, chunk)? == Forced::Untold))
        });
        let made = made.and_then(|is_blind| {
            if is_same_game && (is_blind || !is_overdue) {
                self.hold = LONGEST_HOLD.min(self.hold * 2);
            }
            self.let_finish(target.0, &island.forced)
        });
        if is_overdue {
            island.retry.fail();
        } else if is_same_game {
            island.cut_short += 1;
        }
        self.release(island, areas, made)
    }

    /// With `places`, the island is widened where they are good.
    fn make(
        &mut self,
        island: &mut Island,
        target: (&GameId, &Dimension),
        places: Option<&Places<'_>>,
    ) -> Result<(), Halt> {
        growth::watch(&mut self.journal.entries, &island.dimension, target.1, island.centre);
        self.publish(State::Working, None, Some(island));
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
        self.publish(State::Working, None, Some(island));
        self.let_finish(target.0, &island.forced[1..])
    }

    /// As [`tickets::force`], in its time. A service that is stopping forces nothing.
    fn force(&mut self, target: (&GameId, &Dimension), chunk: ChunkPos) -> Result<Forced, Halt> {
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

    /// After a fault the next round releases its chunks.
    fn release(
        &mut self,
        mut island: Island,
        areas: &[AreaHandle],
        made: Result<(), Halt>,
    ) -> Result<State, Halt> {
        let released =
            made.and_then(|()| self.tickets.release_all(&mut self.journal, &mut self.game, areas));
        island.session = self.game.session();
        if !island.is_overdue() || island.retry.is_due() {
            island.wait_for_save();
        }
        self.unsaved.extend((!island.forced.is_empty()).then_some(island));
        released?;
        self.refused.1.succeed();
        Ok(State::Working)
    }

    fn publish(&self, state: State, reason: Option<String>, under_way: Option<&Island>) {
        let islands = self.unsaved.iter().chain(under_way);
        self.progress.publish(GeneratingStatus {
            state: if state == State::Idle && reason.is_some() { State::Stopped } else { state },
            reason,
            bytes: self.journal.entries.bytes,
            limit: self.limit.unwrap_or(0),
            islands: islands
                .map(|it| IslandStatus::new(&it.area, &it.dimension, it.bounds()))
                .collect(),
        });
    }
}

/// What commands call an area's dimension, and its files, if land can be made there.
fn target(area: &AreaHandle) -> Option<(&GameId, &Dimension)> {
    let (id, _) = area.in_game.as_ref().filter(|(_, syntax)| *syntax == Syntax::Modern)?;
    Some((id, area.game.files.as_ref()?))
}
