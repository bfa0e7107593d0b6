//! The engine as a blocking iterator, for a program with no tick.

use std::collections::VecDeque;
use std::time::Duration;

use rand_core::Rng;
use rtp_curve::ChunkPos;
use rtp_state::verdicts::BadChunks;
use rtp_state::{Commit, Record, Snapshot, VerdictStore};
use rtp_survey::schedule::load_bad_chunks;
use rtp_survey::{Site, Spot, Tally, Warning};

use crate::area::queues::Queues;
use crate::area::settings::Area;
use crate::engine::Engine;
use crate::error::Error;
use crate::host::spots::Spots;
use crate::host::stats::Stats;
use crate::select::look_ahead::LookAhead;
use crate::select::spacing::Spacing;
use crate::teams::evenly::Evenly;
use crate::teams::finder::{TeamFinder, Teams};

const AREA: &str = "";

/// Enough that a worker finds its next batch waiting.
const BATCHES_PER_THREAD: usize = 4;

/// The options of a [`Picker`].
#[derive(Debug)]
#[must_use]
pub struct PickerBuilder {
    site: Site,
    plan: Area,
    expected: usize,
    min_distance: u32,
    teams: Option<Teams>,
    all_or_nothing: bool,
    record: Option<Box<dyn Record>>,
    store: Option<VerdictStore>,
}

impl PickerBuilder {
    /// Says how many spots will be taken, so that little more than their chunks is read; `usize::MAX` for all.
    /// It changes the speed and never the spots.
    pub fn expect(self, spots: usize) -> Self {
        Self { expected: spots, ..self }
    }

    /// Keeps every two spots at least this many blocks apart on the map. Chunks passed over stay available
    /// to later runs.
    pub fn min_distance(self, blocks: u32) -> Self {
        Self { min_distance: blocks, ..self }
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
        Self { record: Some(Box::new(record)), ..self }
    }

    /// Skips the chunks that the store knows to be bad, and adds to them with each commit.
    pub fn verdicts(self, store: impl Into<Option<VerdictStore>>) -> Self {
        Self { store: store.into(), ..self }
    }

    /// Starts the engine, keyed by `rng`. No chunk is read yet.
    ///
    /// # Errors
    /// If the regions cannot be listed, the verdicts are damaged, or the system refuses a thread.
    pub fn start<R: Rng + ?Sized>(self, rng: &mut R) -> Result<Picker, Error> {
        let Self { site, plan, expected, min_distance, teams, all_or_nothing, record, store } =
            self;
        let given = record.as_ref().map(|record| record.given().clone()).unwrap_or_default();
        let bad = store.as_ref().map(|store| load_bad_chunks(&site, store)).transpose()?;
        let figure = plan.figure.clone();
        let finder = teams.map(|teams| TeamFinder {
            teams,
            site: site.clone(),
            figure,
            used: given.clone(),
        });
        let snapshot =
            Snapshot::from_parts(given, bad.clone().unwrap_or_else(|| BadChunks::new(0)));
        // One area draws no chunk twice, so only the batches in progress need pages, besides the spare one.
        let pages = BATCHES_PER_THREAD * site.thread_count() + 1;
        let builder = Engine::builder(site).survey_budget(pages * Engine::SURVEY_PAGE_BYTES);
        let mut engine = builder.resume(snapshot).build()?;
        // Finding a team costs far more than finding a spot, so none is sought ahead of need.
        let ready = if teams.is_some() { 1 } else { expected.min(256) };
        let queues = Queues::default().backlog(LookAhead::MOST).cold(ready).hot(ready);
        let clearance = plan.clearance;
        let spots = engine.add_plan(AREA, Area { asks_host: false, ..plan }, queues, rng)?;
        let evenly = finder.as_ref().and_then(|finder| {
            let (ring, (tally, warnings)) = (finder.teams.ring?, Default::default());
            let (finder, start) = (finder.clone(), f64::from(rng.next_u32()) / f64::from(u32::MAX));
            Some(Evenly { ring, finder, clearance, min_distance, start, tally, warnings })
        });
        let area = engine.first_area();
        area.look_ahead = Some(LookAhead::new((expected / 4).clamp(8, LookAhead::MOST)));
        area.selector.clears_own_spots = false;
        area.selector.spacing = Spacing::new(min_distance);
        area.selector.finder = finder;
        Ok(Picker {
            engine,
            spots,
            team_size: teams.map_or(1, |teams| teams.size),
            members: VecDeque::new(),
            evenly,
            all_or_nothing,
            record,
            stored: store.zip(bad),
            uncommitted: Vec::new(),
            lost: 0,
        })
    }
}

/// Yields an area's safe spots, one for each chunk, reading only the chunks that it needs.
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
    engine: Engine,
    spots: Spots,
    team_size: usize,
    /// The rest of the team that is being yielded.
    members: VecDeque<Spot>,
    evenly: Option<Evenly>,
    all_or_nothing: bool,
    record: Option<Box<dyn Record>>,
    /// The store, and the bad chunks that it has.
    stored: Option<(VerdictStore, BadChunks)>,
    /// With a record: the chunks yielded since the last commit.
    uncommitted: Vec<ChunkPos>,
    /// Spots that were drawn, and that another process then recorded first.
    lost: u64,
}

impl Picker {
    /// Starts on a picker for one area.
    pub fn builder(site: Site, area: Area) -> PickerBuilder {
        PickerBuilder {
            site,
            min_distance: area.min_distance,
            plan: area,
            expected: 64,
            teams: None,
            all_or_nothing: false,
            record: None,
            store: None,
        }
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
        let (mut spots, wanted) = (Vec::new(), count.saturating_mul(self.team_size));
        loop {
            if let Some(evenly) = &mut self.evenly {
                spots = evenly.arrange(count)?;
            }
            let missing = wanted - spots.len();
            spots.extend(std::iter::from_fn(|| self.draw()).take(missing));
            if self.all_or_nothing && spots.len() < wanted {
                spots.clear();
            }
            let prepared = prepare(&spots)?;
            let chunks: Vec<_> = spots.iter().map(Spot::chunk).collect();
            let Commit::Taken(mut taken) = self.try_commit(chunks)? else {
                return Ok((spots, prepared));
            };
            taken.sort_unstable();
            let is_free =
                |team: &&[Spot]| team.iter().all(|it| taken.binary_search(&it.chunk()).is_err());
            let kept: Vec<_> =
                spots.chunks(self.team_size).filter(is_free).flatten().cloned().collect();
            self.lost += ((spots.len() - kept.len()) / self.team_size) as u64;
            spots = kept;
        }
    }

    /// Records the spots that the iterator has yielded as given out, synced to disk. Call it before anyone
    /// sees them. It suits a record that no other process adds to, such as that of a `State`.
    ///
    /// # Errors
    /// If the record cannot be written, or has one of the chunks. Those spots must then not be used.
    pub fn commit(&mut self) -> Result<(), Error> {
        let chunks = std::mem::take(&mut self.uncommitted);
        match self
            .try_commit(chunks.clone())
            .inspect_err(|_| self.uncommitted.clone_from(&chunks))?
        {
            Commit::Recorded => Ok(()),
            Commit::Taken(chunks) => Err(Error::Taken(chunks.len())),
        }
    }

    fn try_commit(&mut self, mut chunks: Vec<ChunkPos>) -> Result<Commit, Error> {
        if self.team_size > 1 {
            chunks.sort_unstable();
            chunks.dedup();
        }
        // The record goes last, so that a full disk never uses up chunks that nobody got.
        if let Some((store, stored)) = &mut self.stored {
            let bad = self.engine.bad_chunks();
            if bad != *stored {
                store.write_bad_chunks(&bad)?;
                *stored = bad;
            }
        }
        let commit = match &mut self.record {
            Some(record) => record.commit(&chunks)?,
            None => Commit::Recorded,
        };
        let others =
            self.record.as_ref().filter(|_| commit != Commit::Recorded).map(|it| it.given());
        if let Some(given) = others {
            self.engine.mark_given(given);
        }
        let evenly = self.evenly.as_mut().map(|evenly| &mut evenly.finder);
        if let Some(TeamFinder { used, .. }) =
            evenly.or(self.engine.first_area().selector.finder.as_mut())
        {
            match others {
                Some(given) => used.union_with(given),
                None => used.extend(chunks),
            }
        }
        Ok(commit)
    }

    /// What became of the chunks so far. It includes some read ahead, until the iterator has ended.
    pub fn tally(&self) -> Tally {
        if let Some(evenly) = &self.evenly {
            return evenly.tally.clone();
        }
        let mut tally = self.engine.area_stats(AREA).map(|area| area.tally).unwrap_or_default();
        tally.safe -= self.lost;
        tally.given += self.lost;
        tally
    }

    /// The engine's counters.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    /// As [`Engine::take_warnings`].
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let mut warnings = self.engine.take_warnings();
        warnings.extend(self.evenly.iter_mut().flat_map(|evenly| evenly.warnings.drain(..)));
        warnings
    }

    fn draw(&mut self) -> Option<Spot> {
        loop {
            if let Some(member) = self.members.pop_front() {
                return Some(member);
            }
            if let Some(spot) = self.spots.take() {
                let Some(team) = self.engine.first_area().selector.teams.remove(&spot.chunk())
                else {
                    return Some(spot);
                };
                self.members = team.into();
                continue;
            }
            if self.evenly.is_some() || self.engine.is_idle() {
                return None;
            }
            // A clock that stands still: no slice ends, and nothing that was given up comes back.
            let pulse = self.engine.pulse(&|| Duration::ZERO, Duration::MAX);
            if pulse.promoted == 0 && pulse.dispatched.is_none() {
                self.engine.wait(Duration::MAX);
            }
        }
    }
}

impl Iterator for Picker {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        let spot = self.draw()?;
        self.uncommitted.extend(self.record.is_some().then(|| spot.chunk()));
        Some(spot)
    }
}
