//! Draws by a caller's own weights: heavy chunks tend to come first, and none is lost.

use rand_core::Rng;
use rtp_curve::{ChunkPos, Key};

use crate::permutation::derive;
use crate::{Candidate, Cursor, Draw, Sampler};

/// Decides which chunks come in the present *pass* over an area, and which wait for a later one.
///
/// In the first pass a chunk wins with its weight as the chance, so the draws have a density in proportion to
/// the weights. Each later pass raises all chances, and the twelfth at the latest admits even a weight of zero.
/// A chunk's luck depends on the key and the pass alone, not on when it is asked about.
///
/// ```
/// use rtp_sampler::{Key, WeightFilter, Seed};
///
/// let mut filter = WeightFilter::new(&mut Seed::new(1));
/// let winners = (0..1_000).filter(|key| filter.admits(Key::new(*key), 0.25)).count();
/// assert!((200..300).contains(&winners));
/// filter.next_pass();
/// assert!(filter.admits(Key::new(7), 0.25));
/// ```
#[derive(Clone, Debug)]
pub struct WeightFilter {
    key: u64,
    /// A weight times this is a chance.
    scale: f64,
    /// The highest weight that has lost in this pass.
    heaviest_loser: f64,
}

impl WeightFilter {
    /// The first pass, keyed by one `u64` from `rng`.
    pub fn new<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self { key: rng.next_u64(), scale: 1.0, heaviest_loser: 0.0 }
    }

    /// The chance of a weight in this pass. One above 1 counts as 1, and one below 0 or not a number as 0.
    pub fn chance(&self, weight: f64) -> f64 {
        match self.scale {
            f64::INFINITY => 1.0,
            _ if weight > 0.0 => (weight * self.scale).min(1.0),
            _ => 0.0,
        }
    }

    /// Whether the chunk comes in this pass. If it does, it would with any higher weight too.
    pub fn would_admit(&self, key: Key, weight: f64) -> bool {
        let luck = (derive(self.key, key.get()) >> 11) as f64 / (1_u64 << 53) as f64;
        luck < self.chance(weight)
    }

    /// The same, and it [postpones](Self::postpone) a chunk that loses.
    pub fn admits(&mut self, key: Key, weight: f64) -> bool {
        let admitted = self.would_admit(key, weight);
        if !admitted {
            self.postpone(weight);
        }
        admitted
    }

    /// Reports that chunks of up to this weight wait for the next pass.
    pub fn postpone(&mut self, weight: f64) {
        self.heaviest_loser = self.heaviest_loser.max(weight);
    }

    /// Starts the next pass, in which the heaviest chunks that lost this one are sure to win.
    pub fn next_pass(&mut self) {
        // Squaring bounds the number of passes, however many different weights there are.
        let scale = (2.0 * self.scale * self.scale).max(1.0 / self.heaviest_loser);
        *self = Self { key: derive(self.key, u64::MAX), scale, heaviest_loser: 0.0 };
    }

    /// Goes back to the chances of the first pass, for when heavy chunks have come back.
    pub fn restart(&mut self) {
        self.scale = 1.0;
    }
}

/// A [`Sampler`] that draws by weight, from [`Sampler::weighted`].
#[derive(Clone, Debug)]
pub struct Weighted<F> {
    sampler: Sampler,
    filter: WeightFilter,
    weight: F,
}

impl Sampler {
    /// The next chunk that `wanted` accepts, or `None` when the epoch is over. Those that it turns down are not
    /// marked, and come again in the next epoch.
    ///
    /// ```
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut sampler = Sampler::circle((0, 0), 10, &mut Seed::new(1))?;
    /// let eastern = sampler.draw_where(|chunk| chunk.x > 5).expect("there is land to the east");
    /// assert!(eastern.chunk.x > 5);
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    pub fn draw_where(&mut self, mut wanted: impl FnMut(ChunkPos) -> bool) -> Option<Candidate> {
        self.draws().find(|candidate| wanted(candidate.chunk))
    }

    /// Draws by weights from 0 to 1, with a [`WeightFilter`] keyed by `rng`. Every good chunk comes once, and is
    /// marked when it does.
    ///
    /// ```
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut rng = Seed::new(1);
    /// let sampler = Sampler::circle((0, 0), 50, &mut rng)?;
    /// let mut draws = sampler.weighted(|chunk| if chunk.x < 0 { 0.1 } else { 1.0 }, &mut rng);
    /// assert!(draws.by_ref().take(100).filter(|found| found.chunk.x < 0).count() < 20);
    /// assert_eq!(draws.count(), 7_845 - 100);
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    pub fn weighted<F: FnMut(ChunkPos) -> f64, R: Rng + ?Sized>(
        self,
        weight: F,
        rng: &mut R,
    ) -> Weighted<F> {
        Weighted { sampler: self, filter: WeightFilter::new(rng), weight }
    }
}

impl<F: FnMut(ChunkPos) -> f64> Weighted<F> {
    /// The next chunk, weighing no more than one and looking at no more than `max_steps` keys. Between passes it
    /// starts the sampler's [next epoch](Sampler::next_epoch).
    pub fn try_draw(&mut self, max_steps: u64) -> Draw {
        match self.sampler.try_draw(Cursor::Direct, max_steps) {
            Draw::Found(found) if self.filter.admits(found.key, (self.weight)(found.chunk)) => {
                self.sampler.mark(found.key);
                Draw::Found(found)
            }
            Draw::Exhausted
                if self.sampler.table().good_count() == 0 || self.filter.chance(0.0) == 1.0 =>
            {
                Draw::Exhausted
            }
            Draw::Exhausted => {
                self.filter.next_pass();
                self.sampler.next_epoch();
                Draw::Pending
            }
            Draw::Found(_) | Draw::Pending => Draw::Pending,
        }
    }
}

impl<F: FnMut(ChunkPos) -> f64> Iterator for Weighted<F> {
    type Item = Candidate;

    fn next(&mut self) -> Option<Candidate> {
        loop {
            match self.try_draw(u64::MAX) {
                Draw::Found(candidate) => return Some(candidate),
                Draw::Pending => {}
                Draw::Exhausted => return None,
            }
        }
    }
}
