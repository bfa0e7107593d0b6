//! The inputs and the timing that all groups share.

use std::hint::black_box;

use criterion::{BenchmarkGroup, measurement::WallTime};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Inputs that are gone through in turn: too many for the branch predictor to learn their order.
const INPUTS: usize = 1 << 14;

/// Seeded numbers below `bound`.
pub(crate) fn below(bound: u64) -> Vec<u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(bound);
    (0..INPUTS).map(|_| rng.next_u64() % bound).collect()
}

/// Seeded positions in a square from zero to `side`.
pub(crate) fn points(side: u64) -> Vec<[i64; 2]> {
    below(side * side).into_iter().map(|n| [(n % side) as i64, (n / side) as i64]).collect()
}

/// Times one call of `operation`, with each of `inputs` in turn.
pub(crate) fn each<I: Copy, T>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    inputs: &[I],
    mut operation: impl FnMut(I) -> T,
) {
    let mut inputs = inputs.iter().copied().cycle();
    group.bench_function(name, |bencher| {
        bencher.iter(|| operation(black_box(inputs.next().expect("there are inputs"))));
    });
}
