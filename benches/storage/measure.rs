//! The inputs and the timing that all rows share.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tess_rtp_benches::{Contender, Quantity, Suite};

/// Random operations in one iteration: too many for the branch predictor to learn their order.
pub(crate) const BATCH: u64 = 1 << 16;

/// An endless seeded stream of numbers below `bound`.
pub(crate) fn below(bound: u64, seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    std::iter::repeat_with(move || rng.next_u64() % bound)
}

/// The time per operation of two routines, which must agree on their answer.
#[track_caller]
pub(crate) fn race<T: PartialEq + std::fmt::Debug>(
    suite: &Suite,
    operations: u64,
    mut ours: impl FnMut() -> T,
    mut baseline: impl FnMut() -> T,
) -> [Quantity; 2] {
    assert_eq!(ours(), baseline(), "the two sides do different work");
    suite.race([Contender::new(operations, ours), Contender::new(operations, baseline)])
}
