//! The engine as a blocking iterator, for a program with no tick.

use std::time::Duration;

use rand_core::Rng;
use rtp_runtable::RunTable;

use crate::spacing::Spacing;
use crate::{
    Approval, Area, Engine, Error, Queues, Site, Spot, Spots, State, Stats, Tally, Warning, keys,
};

const AREA: &str = "";

/// The options of a [`Picker`].
#[derive(Debug)]
#[must_use]
pub struct PickerBuilder {
    site: Site,
    area: Area,
    expected: usize,
    min_distance: u32,
    state: Option<State>,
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

    /// Skips the chunks that the state has as given out or bad, and lets [`Picker::commit`] add to them.
    pub fn state(self, state: impl Into<Option<State>>) -> Self {
        Self { state: state.into(), ..self }
    }

    /// Starts the engine, keyed by `rng`. No chunk is read yet.
    ///
    /// # Errors
    /// If the regions cannot be listed, the state is damaged, or the system refuses a thread.
    pub fn start<R: Rng + ?Sized>(self, rng: &mut R) -> Result<Picker, Error> {
        let Self { site, area, expected, min_distance, state } = self;
        let snapshot = state.as_ref().map(|state| state.load(&site)).transpose()?;
        // One area draws no chunk twice, so only the batches in flight need pages, besides the spare one.
        let pages = Engine::FLIGHTS_PER_THREAD * site.thread_count() + 1;
        let builder = Engine::builder(site).survey_budget(pages * Engine::SURVEY_PAGE_BYTES);
        let mut engine = match snapshot {
            Some(snapshot) => builder.resume(snapshot).build()?,
            None => builder.build()?,
        };
        let ready = expected.min(256);
        let queues =
            Queues::default().backlog((expected / 4).clamp(8, 1 << 16)).cold(ready).hot(ready);
        let spots = engine.add_area(AREA, area.ask_host(false), queues, rng)?;
        let durable = state.map(|state| (state, keys::empty_table()));
        Ok(Picker { engine, spots, spacing: Spacing::new(min_distance), durable })
    }
}

/// Yields an area's safe spots, one for each chunk, reading only the chunks that it needs.
///
/// The same key, world, state and options give the same spots on any number of threads.
#[derive(Debug)]
pub struct Picker {
    engine: Engine,
    spots: Spots,
    spacing: Spacing,
    /// The state, and the chunks of the spots yielded.
    durable: Option<(State, RunTable)>,
}

impl Picker {
    /// Starts on a picker for one area.
    pub fn builder(site: Site, area: Area) -> PickerBuilder {
        PickerBuilder { site, area, expected: 64, min_distance: 0, state: None }
    }

    /// Records the spots yielded so far as given out, synced to disk. Call it before anyone sees them.
    /// With no state it does nothing.
    ///
    /// # Errors
    /// If the state cannot be written. Those spots must then not be used.
    pub fn commit(&mut self) -> Result<(), Error> {
        if let Some((state, yielded)) = &mut self.durable {
            // What is still queued reaches nobody unless it is yielded, and then it is committed.
            let mut snapshot = self.engine.snapshot();
            snapshot.given.clone_from(yielded);
            state.store(snapshot)?;
        }
        Ok(())
    }

    /// What became of the chunks so far. It includes some read ahead, until the iterator has ended.
    pub fn tally(&self) -> Tally {
        self.engine.area_stats(AREA).map(|area| area.tally).unwrap_or_default()
    }

    /// The engine's counters.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    /// As [`Engine::take_warnings`].
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.engine.take_warnings()
    }
}

impl Iterator for Picker {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        loop {
            if let Some(spot) = self.spots.take() {
                if let Some(((_, yielded), key)) =
                    self.durable.as_mut().zip(keys::key(spot.chunk()))
                {
                    yielded.insert(key);
                }
                return Some(spot);
            }
            if self.engine.is_idle() {
                return None;
            }
            let spaced = |_: &str, spot: &Spot| match self.spacing.admit(spot.pos.column()) {
                true => Approval::Accept,
                false => Approval::Reject,
            };
            // A clock that stands still: no slice ends, and nothing that was given up comes back.
            let pulse = self.engine.pulse_with(&|| Duration::ZERO, Duration::MAX, spaced);
            if pulse.promoted == 0 && pulse.dispatched.is_none() {
                self.engine.wait();
            }
        }
    }
}
