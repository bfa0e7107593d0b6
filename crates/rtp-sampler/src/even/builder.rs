//! The way to make an even sampler.

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng};
use rtp_curve::Curve;
use rtp_runtable::RunTable;

use super::sampler::EvenSampler;
use crate::area::check_len;
use crate::{Error, Nearby};

/// With uneven weights, the square of the first gap is cut to this share. The chunks in use then shut out
/// under a third of the land where they are densest.
const WEIGHTED_GAP: f64 = 1.0 / 7.0;

/// The options of an [`EvenSampler`], from [`EvenSampler::builder`].
///
/// ```
/// use rtp_sampler::{Curve, EvenSampler, RunTable, Seed};
///
/// // One region file, of which an earlier run used the first quarter.
/// let used = RunTable::from_runs(1024, [0..256])?;
/// let builder = EvenSampler::builder(Curve::REGIONS, RunTable::new(1024)).taken(used);
/// assert_eq!(builder.build(&mut Seed::new(1))?.draws().count(), 768);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct EvenBuilder {
    curve: Curve,
    table: RunTable,
    taken: RunTable,
    room: f64,
}

impl EvenSampler {
    /// Starts a sampler of the keys that `table` does not cover, such as those of an
    /// [`exact_area_table`](crate::exact_area_table).
    pub fn builder(curve: Curve, table: RunTable) -> EvenBuilder {
        EvenBuilder { curve, table, taken: RunTable::new(0), room: 1.0 }
    }

    /// Goes on with the builder's area and taken chunks in place of this sampler's. It needs no new key.
    ///
    /// # Errors
    ///
    /// If a table goes beyond the curve.
    pub fn restart(&mut self, builder: EvenBuilder) -> Result<(), Error> {
        self.continue_as(|cipher| builder.build(cipher))
    }
}

impl EvenBuilder {
    /// Goes on from earlier draws: the keys that `taken` covers are in use, so no draw is one of them or near
    /// one. Leave them good in the area's table, since their number there decides the first gap.
    pub fn taken(self, taken: RunTable) -> Self {
        Self { taken, ..self }
    }

    /// Says that the caller thins the draws by [weight](crate::WeightFilter), and keeps about this share of them.
    ///
    /// The [taken](Self::taken) chunks are then dense where the weight is high. A wide gap would shut that land
    /// out and undo the weights, so the sampler starts with a narrow one.
    pub fn thinned_to(self, share: f64) -> Self {
        Self { room: WEIGHTED_GAP * share.clamp(0.0, 1.0), ..self }
    }

    /// Makes the sampler, keyed by 256 bits from `rng`.
    ///
    /// # Errors
    ///
    /// If a table goes beyond the curve.
    pub fn build<R: Rng + ?Sized>(self, rng: &mut R) -> Result<EvenSampler, Error> {
        let Self { curve, mut table, taken, room } = self;
        check_len(curve, &table)?;
        check_len(curve, &taken)?;
        let good = table.good_count();
        if taken.len() <= table.len() {
            table.union_with(&taken);
        } else {
            taken.runs_in(0..table.len()).for_each(|run| _ = table.insert_range(run));
        }
        let mut cipher = ChaCha12Rng::from_rng(rng);
        // Or a second run with the same key would first try again beside every chunk of the first.
        cipher.set_stream(taken.covered_count());
        let inside = good - table.good_count();
        Ok(EvenSampler::start(cipher, table, Nearby::from_table(curve, taken), inside, room))
    }
}
