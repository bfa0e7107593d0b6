//! One area of a ledger as a blocking iterator, for a program with no tick.

use std::collections::VecDeque;

use rand_core::Rng;
use rtp_state::{ChunkSet, Record, VerdictStore};
use rtp_survey::{Site, Spot, Tally, Warning};

use super::builder::LedgerBuilder;
use super::reservation::Reservation;
use super::reserving::Files;
use super::{Ledger, Slot};
use crate::area::settings::Area;
use crate::error::Error;
use crate::host::stats::Stats;
use crate::teams::evenly::Evenly;
use crate::teams::finder::{TeamFinder, Teams};

const AREA: &str = "";
const SLOT: Slot = Slot { group: 0, at: 0 };

/// The options of a [`Picker`].
#[derive(Debug)]
#[must_use]
pub struct PickerBuilder {
    site: Site,
    area: Area,
    expected: usize,
    teams: Option<Teams>,
    all_or_nothing: bool,
    ledger: LedgerBuilder,
}

impl PickerBuilder {
    /// Says how many spots will be taken, so that little more than their chunks is read; `usize::MAX` for all.
    /// It changes the speed and never the spots.
    pub fn expect(self, spots: usize) -> Self {
        Self { expected: spots, ..self }
    }

    /// Sets the area's [least distance](Area::min_distance).
    pub fn min_distance(self, blocks: u32) -> Self {
        Self { area: self.area.min_distance(blocks), ..self }
    }

    /// Gives teams. Every count is then one of teams, their members come one after the other, the
    /// [least distance](Self::min_distance) holds between members of different teams, and every chunk that a
    /// member stands in is recorded.
    pub fn teams(self, teams: Teams) -> Self {
        Self { teams: Some(teams), ..self }
    }

    /// Makes [`Picker::next_committed`] give and record nothing if it finds fewer than it is asked for.
    pub fn all_or_nothing(self, all_or_nothing: bool) -> Self {
        Self { all_or_nothing, ..self }
    }

    /// Skips the chunks that the record has, and commits to it.
    pub fn record(self, record: impl Record + 'static) -> Self {
        Self { ledger: self.ledger.record(record), ..self }
    }

    /// Skips the chunks that the store knows to be bad, and adds to them with each
    /// [`next_committed`](Picker::next_committed) and when the iterator ends.
    pub fn verdicts(self, store: impl Into<Option<VerdictStore>>) -> Self {
        Self { ledger: self.ledger.verdicts(store), ..self }
    }

    /// Starts the engine, keyed by `rng`. No chunk is read yet.
    ///
    /// # Errors
    /// If the regions cannot be listed, the verdicts are damaged, or the system refuses a thread.
    pub fn start<R: Rng + ?Sized>(self, rng: &mut R) -> Result<Picker, Error> {
        let Self { site, area, expected, teams, all_or_nothing, ledger } = self;
        let mut ledger = ledger.build();
        let Area { figure, clearance, min_distance, .. } = area.clone();
        let reuse_after = area.reuse_after.filter(|_| teams.is_none());
        ledger.add_area(AREA, &site, area.ask_host(false).reuse_after(reuse_after), rng)?;
        ledger.expect(SLOT, expected);
        let finder =
            teams.map(|teams| TeamFinder { teams, site, figure, used: ledger.given().clone() });
        let evenly = finder.as_ref().and_then(|finder| {
            let (ring, (tally, warnings)) = (finder.teams.ring?, Default::default());
            let (finder, start) = (finder.clone(), f64::from(rng.next_u32()) / f64::from(u32::MAX));
            Some(Evenly { ring, finder, clearance, min_distance, start, tally, warnings })
        });
        ledger.queues_mut(SLOT).selector.finder = finder;
        Ok(Picker {
            ledger,
            team_size: teams.map_or(1, |teams| teams.size),
            members: VecDeque::new(),
            evenly,
            all_or_nothing,
            error: None,
        })
    }
}

/// Yields an area's safe spots, one for each chunk, reading only the chunks that it needs.
///
/// Every spot is in the record before it is yielded. The iterator commits them one by one, and ends early if that
/// [fails](Self::take_error); [`next_committed`](Self::next_committed) commits many at once.
///
/// The same key, world, record, stored verdicts and options give the same spots on any number of threads. Which
/// verdicts a run stores depends on how far it has read ahead.
///
/// ```
/// use tess_rtp_engine::{Area, FileRecord, Picker, Rule, Seed, Site, World};
///
/// # let (world, state) = (tempfile::tempdir()?, tempfile::tempdir()?);
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(world.path())?;
/// let overworld = World::open(world.path())?.dimension(None)?;
/// let record = FileRecord::builder(&state, overworld.id().as_str()).open()?;
/// let mut picker = Picker::builder(Site::anvil(&overworld, Rule::default())?, Area::everywhere())
///     .verdicts(record.verdicts())
///     .record(record)
///     .start(&mut Seed::new(7))?;
///
/// let spots = picker.next_committed(3)?; // no run will give these chunks again
/// assert_eq!(spots.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Picker {
    ledger: Ledger,
    team_size: usize,
    /// The rest of the team that is being yielded.
    members: VecDeque<Spot>,
    evenly: Option<Evenly>,
    all_or_nothing: bool,
    /// What has ended the iterator.
    error: Option<Error>,
}

impl Picker {
    /// Starts on a picker for one area.
    pub fn builder(site: Site, area: Area) -> PickerBuilder {
        let ledger = Ledger::builder();
        PickerBuilder { site, area, expected: 32, teams: None, all_or_nothing: false, ledger }
    }

    /// Up to `count` further spots, which are in the record when this returns. Those that another process
    /// records first are replaced.
    ///
    /// # Errors
    /// If the record or the verdicts cannot be written.
    pub fn next_committed(&mut self, count: usize) -> Result<Vec<Spot>, Error> {
        Ok(self.next_prepared(count, |_| Ok::<_, Error>(()))?.0)
    }

    /// [`next_committed`](Self::next_committed), with a step between drawing the spots and recording them,
    /// such as writing the file that will hold them. If it fails, no chunk is used up. It runs again if another
    /// process takes some of the chunks meanwhile, so it must show the spots to nobody.
    ///
    /// # Errors
    /// If `prepare` fails, or the record or the verdicts cannot be written.
    pub fn next_prepared<T, E: From<Error>>(
        &mut self,
        count: usize,
        mut prepare: impl FnMut(&[Spot]) -> Result<T, E>,
    ) -> Result<(Vec<Spot>, T), E> {
        self.pick(count, |ledger, spots| {
            let prepared = prepare(spots)?;
            // The record goes last, so that a full disk never uses up chunks that nobody got.
            ledger.store_verdicts()?;
            Ok(prepared)
        })
    }

    fn pick<T, E: From<Error>>(
        &mut self,
        count: usize,
        mut prepare: impl FnMut(&mut Ledger, &[Spot]) -> Result<T, E>,
    ) -> Result<(Vec<Spot>, T), E> {
        let mut wanted = Reservation::new(AREA, count);
        wanted.members = self.team_size;
        loop {
            match self.attempt(&mut wanted, &mut prepare) {
                Ok(Some(prepared)) => return Ok((wanted.into_spots(), prepared)),
                Ok(None) => {}
                Err(error) => {
                    self.ledger.release(wanted);
                    return Err(error);
                }
            }
        }
    }

    /// `None` if another process has taken some of the spots.
    fn attempt<T, E: From<Error>>(
        &mut self,
        wanted: &mut Reservation,
        prepare: impl FnOnce(&mut Ledger, &[Spot]) -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        if let Some(evenly) = &mut self.evenly {
            evenly.finder.used.clone_from(self.ledger.given());
            wanted.spots.clear();
            wanted.spots = evenly.arrange(wanted.missing())?;
        } else {
            self.ledger.reserve_all(SLOT, wanted, Files::Trust);
        }
        if self.all_or_nothing && wanted.missing() > 0 {
            self.ledger.release_pending(wanted);
        }
        let prepared = prepare(&mut self.ledger, &wanted.spots)?;
        Ok(self.ledger.commit([wanted])?.then_some(prepared))
    }

    /// As [`Ledger::follow_times`].
    ///
    /// # Errors
    /// If the record's times cannot be read or written.
    pub fn follow_times(&mut self, waiting: &ChunkSet) -> Result<(), Error> {
        self.ledger.follow_times(waiting)
    }

    /// The error that has ended the iterator before the area's spots did. The iterator then goes on.
    pub fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    /// What became of the chunks so far. It includes some read ahead, until the iterator has ended.
    pub fn tally(&self) -> Tally {
        let drawn = || self.ledger.groups[SLOT.group].engine.exact_tally(SLOT.at);
        self.evenly.as_ref().map_or_else(drawn, |it| it.tally.clone())
    }

    /// The engine's counters.
    pub fn stats(&self) -> Stats {
        self.ledger.stats()
    }

    /// As [`Engine::take_warnings`](crate::Engine::take_warnings).
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let mut warnings = self.ledger.take_warnings();
        warnings.extend(self.evenly.iter_mut().flat_map(|evenly| evenly.warnings.drain(..)));
        warnings
    }
}

impl Iterator for Picker {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        if self.members.is_empty() && self.evenly.is_none() && self.error.is_none() {
            let store_at_the_end = |ledger: &mut Ledger, spots: &[Spot]| match spots {
                [] => ledger.store_verdicts(),
                _ => Ok(()),
            };
            match self.pick(1, store_at_the_end) {
                Ok((team, ())) => self.members = team.into(),
                Err(error) => self.error = Some(error),
            }
        }
        self.members.pop_front()
    }
}
