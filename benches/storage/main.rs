//! `tess-storage` beside what one would write without it: a flat `Vec`, a hash map, an LRU cache.

mod boxes;
mod dense;
mod first_release;
mod life;
mod marks;
mod sparse;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tess_rtp_benches::{Contender, Quantity, Suite};

/// Random operations in one iteration: too many for the branch predictor to learn their order.
const BATCH: u64 = 1 << 16;

fn main() -> std::io::Result<()> {
    let mut suite = Suite::new("storage");
    life::run(&mut suite);
    boxes::run(&mut suite);
    marks::run(&mut suite);
    dense::run(&mut suite);
    sparse::run(&mut suite);
    suite.finish()
}

/// An endless seeded stream of numbers below `bound`.
fn below(bound: u64, seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    std::iter::repeat_with(move || rng.next_u64() % bound)
}

/// The time per operation of two routines, which must agree on their answer.
fn compare<T: PartialEq + std::fmt::Debug>(
    suite: &Suite,
    name: &str,
    operations: u64,
    mut ours: impl FnMut() -> T,
    mut baseline: impl FnMut() -> T,
) -> [Quantity; 2] {
    assert_eq!(ours(), baseline(), "{name}: the two sides do different work");
    suite.criterion(
        name,
        operations,
        [("ours", &mut |b| b.iter(&mut ours)), ("baseline", &mut |b| b.iter(&mut baseline))],
    )
}

/// [`compare`] in turns of a millisecond, for routines that take microseconds or less.
fn race<T: PartialEq + std::fmt::Debug>(
    suite: &Suite,
    operations: u64,
    mut ours: impl FnMut() -> T,
    mut baseline: impl FnMut() -> T,
) -> [Quantity; 2] {
    assert_eq!(ours(), baseline(), "the two sides do different work");
    suite.race([Contender::new(operations, ours), Contender::new(operations, baseline)])
}
