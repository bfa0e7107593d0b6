//! The engine as a blocking iterator, for a program with no tick.

use std::time::Duration;

use rand_core::Rng;
use rtp_curve::{ChunkPos, Figure};
use rtp_state::internal::BadChunks;
use rtp_state::{Commit, Record, Snapshot, VerdictStore};
use rtp_survey::internal::load_bad_chunks;
use rtp_survey::{Site, Spot, Tally, Warning};

use crate::approval::Approval;
use crate::area::{Area, Plan};
use crate::engine::Engine;
use crate::error::Error;
use crate::queues::Queues;
use crate::spacing::Spacing;
use crate::spots::Spots;
use crate::stats::Stats;

const AREA: &str = "";

/// Enough that a worker finds its next batch waiting.
const BATCHES_PER_THREAD: usize = 4;

/// The options of a [`Picker`].
#[derive(Debug)]
#[must_use]
pub struct PickerBuilder {
    site: Site,
    plan: Plan,
    expected: usize,
    min_distance: u32,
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
        let Self { site, plan, expected, min_distance, record, store } = self;
        let given = record.as_ref().map(|record| record.given().clone()).unwrap_or_default();
        let bad = store.as_ref().map(|store| load_bad_chunks(&site, store)).transpose()?;
        let snapshot =
            Snapshot::from_parts(given, bad.clone().unwrap_or_else(|| BadChunks::new(0)));
        // One area draws no chunk twice, so only the batches in progress need pages, besides the spare one.
        let pages = BATCHES_PER_THREAD * site.thread_count() + 1;
        let builder = Engine::builder(site).survey_budget(pages * Engine::SURVEY_PAGE_BYTES);
        let mut engine = builder.resume(snapshot).build()?;
        let ready = expected.min(256);
        let queues =
            Queues::default().backlog((expected / 4).clamp(8, 1 << 16)).cold(ready).hot(ready);
        let spots = engine.add_plan(AREA, Plan { asks_host: false, ..plan }, queues, rng)?;
        let (spacing, stored) = (Spacing::new(min_distance), store.zip(bad));
        Ok(Picker { engine, spots, spacing, record, stored, uncommitted: Vec::new(), lost: 0 })
    }
}

/// Yields an area's safe spots, one for each chunk, reading only the chunks that it needs.
///
/// The same key, world, record and options give the same spots on any number of threads.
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
    spacing: Spacing,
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
    pub fn builder(site: Site, area: Area<impl Figure + Send + Sync + 'static>) -> PickerBuilder {
        let plan = area.into_plan();
        PickerBuilder { site, plan, expected: 64, min_distance: 0, record: None, store: None }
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
        let mut spots = Vec::new();
        loop {
            let missing = count - spots.len();
            spots.extend(std::iter::from_fn(|| self.draw()).take(missing));
            let prepared = prepare(&spots)?;
            let chunks: Vec<_> = spots.iter().map(Spot::chunk).collect();
            let Commit::Taken(mut taken) = self.try_commit(&chunks)? else {
                return Ok((spots, prepared));
            };
            taken.sort_unstable();
            spots.retain(|spot| taken.binary_search(&spot.chunk()).is_err());
            self.lost += (chunks.len() - spots.len()) as u64;
        }
    }

    /// Records the spots that the iterator has yielded as given out, synced to disk. Call it before anyone
    /// sees them. It suits a record that no other process adds to, such as that of a `State`.
    ///
    /// # Errors
    /// If the record cannot be written, or has one of the chunks. Those spots must then not be used.
    pub fn commit(&mut self) -> Result<(), Error> {
        let chunks = std::mem::take(&mut self.uncommitted);
        match self.try_commit(&chunks).inspect_err(|_| self.uncommitted.clone_from(&chunks))? {
            Commit::Recorded => Ok(()),
            Commit::Taken(chunks) => Err(Error::Taken(chunks.len())),
        }
    }

    fn try_commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, Error> {
        // The record goes last, so that a full disk never uses up chunks that nobody got.
        if let Some((store, stored)) = &mut self.stored {
            let bad = self.engine.bad_chunks();
            if bad != *stored {
                store.write_bad_chunks(&bad)?;
                *stored = bad;
            }
        }
        let Some(record) = &mut self.record else { return Ok(Commit::Recorded) };
        let commit = record.commit(chunks)?;
        if commit != Commit::Recorded {
            self.engine.mark_given(record.given());
        }
        Ok(commit)
    }

    /// What became of the chunks so far. It includes some read ahead, until the iterator has ended.
    pub fn tally(&self) -> Tally {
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
        self.engine.take_warnings()
    }

    fn draw(&mut self) -> Option<Spot> {
        loop {
            if let Some(spot) = self.spots.take() {
                return Some(spot);
            }
            if self.engine.is_idle() {
                return None;
            }
            let spaced = |_: &str, spot: &Spot| match self.spacing.admit(spot.pos().column()) {
                true => Approval::Accept,
                false => Approval::Reject,
            };
            // A clock that stands still: no slice ends, and nothing that was given up comes back.
            let pulse = self.engine.pulse_with(&|| Duration::ZERO, Duration::MAX, spaced);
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
