//! The chunks that an area's weights have put off to a later pass.

use rand_core::Rng;
use rtp_curve::{ChunkPos, Key};
use rtp_runtable::RunTable;
use rtp_sampler::{WeightFilter, area_table};
use rtp_state::keys::{self, CURVE};
use rtp_survey::Spot;

use crate::area::weights::Weights;

/// How many chunks are weighed to estimate the mean weight.
const SAMPLE: u64 = 512;

#[derive(Debug)]
pub(crate) struct Passes {
    pub(crate) weights: Weights,
    filter: WeightFilter,
    is_first: bool,
    /// The chunks that wait are good in it.
    waiting: RunTable,
}

impl Passes {
    /// `None`, and nothing taken from `rng`, if all chunks weigh the same.
    pub(crate) fn new<R: Rng + ?Sized>(weights: &Weights, rng: &mut R) -> Option<Self> {
        (!weights.is_uniform()).then(|| Self {
            weights: weights.clone(),
            filter: WeightFilter::new(rng),
            is_first: true,
            waiting: RunTable::full(CURVE.key_count()),
        })
    }

    /// Begins on an area's table. The first pass leaves out the land far from the mean, however wide it is.
    pub(crate) fn begin(&mut self, table: &mut RunTable) {
        self.waiting = RunTable::full(CURVE.key_count());
        let Some(normal) = self.weights.distance.filter(|_| self.is_first) else { return };
        let ring = normal.likely_ring();
        let chunks = ring.bounds().columns_to_chunks();
        let outside = area_table(CURVE, chunks, |it| ring.overlap(it.chunks_to_columns()));
        self.waiting = table.clone();
        outside.good_runs().for_each(|run| _ = self.waiting.insert_range(run));
        table.union_with(&outside);
    }

    /// About what share of the table's chunks come in this pass.
    pub(crate) fn share_of(&self, table: &RunTable) -> f64 {
        let weight = |chunk| self.weights.of_place(chunk) * self.weights.of_unread_biome();
        sample(table).map(|chunk| self.filter.chance(weight(chunk))).sum::<f64>() / SAMPLE as f64
    }

    /// Whether the chunk can come in this pass, in the heaviest biome. If not, it waits.
    pub(crate) fn admit_place(&mut self, chunk: ChunkPos) -> bool {
        let loser = keys::key(chunk).filter(|key| self.loses_by_place(*key, chunk));
        loser.map(|key| self.waiting.remove(key)).is_none()
    }

    /// Whether the spot comes in this pass. If not, its chunk waits.
    pub(crate) fn admit(&mut self, spot: &Spot) -> bool {
        let weight = self.weights.of_place(spot.chunk()) * self.weights.of_biome(spot.biome());
        let loser =
            keys::key(spot.chunk()).filter(|key| !self.filter.admits(Key::new(*key), weight));
        loser.map(|key| self.waiting.remove(key)).is_none()
    }

    /// Whether the chunk waits, or would if it had been drawn.
    pub(crate) fn puts_off(&self, key: u64, chunk: ChunkPos) -> bool {
        !self.waiting.contains(key) || self.loses_by_place(key, chunk)
    }

    fn loses_by_place(&self, key: u64, chunk: ChunkPos) -> bool {
        !self.filter.would_admit(Key::new(key), self.weights.of_place(chunk))
    }

    pub(crate) fn waiting(&self) -> u64 {
        self.waiting.good_count()
    }

    /// Ends the pass, and returns the table of the chunks that wait.
    pub(crate) fn end(&mut self) -> RunTable {
        self.is_first = false;
        std::mem::replace(&mut self.waiting, RunTable::full(CURVE.key_count()))
    }

    /// Starts the next pass, over what is left of that table.
    pub(crate) fn resume(&mut self, table: &RunTable) {
        // Which absent chunks lost by their place depends on timing, so the losers were not weighed as they came.
        if self.weights.distance.is_some() {
            sample(table).for_each(|chunk| self.filter.postpone(self.weights.of_place(chunk)));
        }
        self.filter.next_pass();
    }

    /// For when much land has come back, which may be heavy.
    pub(crate) fn restart(&mut self) {
        self.filter.restart();
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.waiting.heap_size()
    }
}

/// Good chunks at even steps through the table.
fn sample(table: &RunTable) -> impl Iterator<Item = ChunkPos> {
    (0..SAMPLE)
        .filter_map(|n| CURVE.chunk(Key::new(table.select(table.good_count() * n / SAMPLE)?)))
}
