//! The generator's rounds. In each it releases what is forced, looks for saves, and may make one island.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand_pcg::Pcg64Mcg;
use rtp_game::Syntax;
use tess_rtp_engine::ColumnPos;

use super::builder::{IslandBuilder, Target};
use super::demand::{Demand, LOW};
use super::growth;
use super::island::{Island, Saved};
use super::journal::Journal;
use super::pace::Paced;
use super::places::Places;
use super::progress::{GeneratingStatus, Halt, IslandStatus, Progress, State};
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
const POLL: Duration = Duration::from_millis(200);
const PLAYERS_POLL: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(in crate::game) struct Generator {
    /// `None` if it is only to release what an earlier run has left.
    limit: Option<u64>,
    builder: IslandBuilder,
    demands: HashMap<String, Demand>,
    unsaved: Vec<Island>,
    sees_saves: bool,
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
            builder: IslandBuilder::new(journal, Paced::new(console, stop.clone()), stop.clone()),
            demands: HashMap::new(),
            unsaved: Vec::new(),
            sees_saves: false,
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
        if self.builder.release_all(&areas.all()).is_err() {
            log::warn!("chunks may be left forced; the next start releases them");
        }
    }

    fn round(&mut self, areas: &[AreaHandle]) -> Result<State, Halt> {
        self.builder.release_all(areas)?;
        let again = self.look_for_saves(areas);
        if growth::count(&mut self.builder.journal.entries, areas) {
            self.builder.journal.write()?;
        }
        let Some(limit) = self.limit else { return Ok(State::Idle) };
        if let (Some(cause), false) = (&self.refused.0, self.refused.1.is_due()) {
            return Err(Halt::because(cause));
        }
        if !self.unsaved.is_empty() {
            self.builder.game.keep_awake()?;
        }
        let is_stalled = self.unsaved.iter().any(Island::is_overdue);
        let state = match again {
            Some(at) if self.builder.journal.entries.bytes < limit => self.make_again(areas, at)?,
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
            growth::watch(&mut self.builder.journal.entries, id.as_str(), files, island.centre);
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
                    self.builder.hold_less();
                }
                Saved::CutShort if island.cut_short == MOST_CUT_SHORT => {}
                _ => {
                    let is_due = match saved {
                        Saved::Nothing => island.retry.is_due(),
                        // A game that has restarted may have lost it.
                        _ => {
                            saved == Saved::CutShort
                                || island.session != self.builder.game.session()
                        }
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
        growth::check_limit(self.builder.journal.entries.bytes, limit)?;
        growth::check_disk(files)?;
        let has_room = self.unsaved.len() < if self.sees_saves { MOST_UNSAVED } else { 1 };
        if !has_room
            || !self.builder.game.is_rested()
            || spots >= LOW && Instant::now() < self.next_count
        {
            return Ok(State::Waiting);
        }
        let has_players = self.builder.game.has_players()?;
        if has_players && spots >= LOW {
            self.next_count = Instant::now() + PLAYERS_POLL;
            return Ok(State::Waiting);
        }

        let mut places = Places::new(&land, id);
        let Some(demand) = self.demands.get_mut(&area.name) else { return Ok(quiet) };
        let Some(centre) = places.draw(&mut self.builder.game, &mut demand.reach, &mut self.rng)?
        else {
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
        self.publish(State::Working, None, Some(&island));
        let made = self.builder.make(&mut island, (id, files), (!is_urgent).then_some(&places));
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

    fn make_again(&mut self, areas: &[AreaHandle], at: usize) -> Result<State, Halt> {
        let area = areas.iter().find(|area| area.name == self.unsaved[at].area);
        let Some(target) = area.and_then(target).filter(|_| self.builder.game.is_rested()) else {
            return Ok(State::Waiting);
        };
        growth::check_disk(target.1)?;
        let mut island = self.unsaved.remove(at);
        let made = self.builder.make_again(&mut island, target);
        self.release(island, areas, made)
    }

    /// After a fault the next round releases its chunks.
    fn release(
        &mut self,
        mut island: Island,
        areas: &[AreaHandle],
        made: Result<(), Halt>,
    ) -> Result<State, Halt> {
        let released = made.and_then(|()| self.builder.release_all(areas));
        island.session = self.builder.game.session();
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
            bytes: self.builder.journal.entries.bytes,
            limit: self.limit.unwrap_or(0),
            islands: islands
                .map(|it| IslandStatus::new(&it.area, &it.dimension, it.bounds()))
                .collect(),
        });
    }
}

/// Returns `None` if no land can be made for the area.
fn target(area: &AreaHandle) -> Option<Target<'_>> {
    let (id, _) = area.in_game.as_ref().filter(|(_, syntax)| *syntax == Syntax::Modern)?;
    Some((id, area.game.files.as_ref()?))
}
