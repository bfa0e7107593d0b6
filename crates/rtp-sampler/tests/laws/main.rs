//! The laws of the permutation and the sampler.

mod areas;
mod epochs;
mod even;
mod permutation;
mod saving;
#[cfg(feature = "serde")]
mod serialized;
mod spread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use rtp_sampler::{Curve, Order, RunTable, Sampler, Shape};

static_assertions::assert_impl_all!(Sampler: Send, Sync, Clone);

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

fn over_shape(shape: Shape, order: Order, seed: u64) -> Sampler {
    Sampler::shape_builder(Curve::around(shape).unwrap(), shape)
        .order(order)
        .build(&mut rng(seed))
        .unwrap()
}

fn over_table(table: RunTable, order: Order, seed: u64) -> Sampler {
    Sampler::builder(Curve::REGIONS, table).order(order).build(&mut rng(seed)).unwrap()
}

fn circle(radius: u32) -> Shape {
    Shape::circle((0, 0), radius).unwrap()
}

/// Pearson's chi-square against equal counts, as standard deviations above its mean (Wilson and Hilferty).
/// Fair counts exceed 4 about once in 30,000 tries.
fn unevenness(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let chi_square: f64 =
        counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    ((chi_square / freedom).cbrt() - (1.0 - variance)) / variance.sqrt()
}
