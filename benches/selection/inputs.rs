//! Random ranks and keys for the contenders.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tess_rtp_benches::Contender;

/// Too many for a branch predictor to learn by heart.
pub(crate) const POOL: usize = 1 << 16;

const BATCH: usize = 256;

/// `count` seeded numbers below `bound`.
pub(crate) fn random_below(bound: u64, count: usize) -> Vec<u64> {
    let mut rng = Pcg64::seed_from_u64(bound);
    (0..count).map(|_| ((u128::from(rng.next_u64()) * u128::from(bound)) >> 64) as u64).collect()
}

/// Times `look_up` on one batch of `inputs` after another.
pub(crate) fn lookups<'a>(inputs: &'a [u64], look_up: impl Fn(u64) -> u64 + 'a) -> Contender<'a> {
    let mut batches = inputs.chunks_exact(BATCH).cycle();
    Contender::new(BATCH as u64, move || {
        let batch = batches.next().expect("at least one batch");
        batch.iter().fold(0, |sum: u64, &input| sum.wrapping_add(look_up(input)))
    })
}
