//! Timing contenders in turn.

use std::{
    fmt,
    hint::black_box,
    time::{Duration, Instant},
};

use crate::Quantity;

/// A turn lasts about this long: far above the clock's resolution, and below a scheduler's slice.
const TURN: Duration = Duration::from_millis(1);

/// One side of a race: a batch of operations that can be run again and again.
pub struct Contender<'a> {
    operations: u64,
    /// Runs the batch that many times, and returns the time that counts.
    run: Box<dyn FnMut(u32) -> Duration + 'a>,
}

impl<'a> Contender<'a> {
    /// Times all of `batch`, which does `operations` operations. Its result is kept from the optimiser.
    pub fn new<T>(operations: u64, mut batch: impl FnMut() -> T + 'a) -> Self {
        let run = move |repeats| {
            let start = Instant::now();
            for _ in 0..repeats {
                black_box(batch());
            }
            start.elapsed()
        };
        Self { operations, run: Box::new(run) }
    }

    /// Times `batch` on a fresh input each time. Making and dropping the input is not timed.
    pub fn with_setup<I, T>(
        operations: u64,
        mut setup: impl FnMut() -> I + 'a,
        mut batch: impl FnMut(&mut I) -> T + 'a,
    ) -> Self {
        Self::self_timed(operations, move || {
            let mut input = black_box(setup());
            let start = Instant::now();
            black_box(batch(&mut input));
            start.elapsed()
        })
    }

    /// Takes the time that `batch` reports.
    pub fn self_timed(operations: u64, mut batch: impl FnMut() -> Duration + 'a) -> Self {
        Self { operations, run: Box::new(move |repeats| (0..repeats).map(|_| batch()).sum()) }
    }

    /// Warms up, and finds how many batches fill a turn.
    fn calibrate(&mut self) -> u32 {
        let mut repeats = 1;
        while repeats < 1 << 24 {
            let took = self.wall_time(repeats);
            // A turn that was interrupted looks full, so it gets a second try unless that is dear.
            if took >= 100 * TURN || took >= TURN && self.wall_time(repeats) >= TURN {
                break;
            }
            repeats *= 2;
        }
        repeats
    }

    fn wall_time(&mut self, repeats: u32) -> Duration {
        let start = Instant::now();
        (self.run)(repeats);
        start.elapsed()
    }

    fn nanos_per_operation(&mut self, repeats: u32) -> f64 {
        if repeats > 1 {
            // The other contenders have had the caches since the last turn.
            (self.run)(repeats);
        }
        (self.run)(repeats).as_nanos() as f64 / (f64::from(repeats) * self.operations as f64)
    }
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contender").field("operations", &self.operations).finish_non_exhaustive()
    }
}

/// Gives each contender one turn a round, for `min_rounds` and then until `budget` is spent.
pub(crate) fn run<const N: usize>(
    mut contenders: [Contender<'_>; N],
    min_rounds: usize,
    budget: Duration,
) -> [Quantity; N] {
    let repeats = contenders.each_mut().map(Contender::calibrate);
    let mut samples = [const { Vec::new() }; N];
    let start = Instant::now();
    for round in (0..).take_while(|&round| round < min_rounds.max(1) || start.elapsed() < budget) {
        // The order rotates, so that nobody always goes first.
        for at in (0..N).map(|turn| (turn + round) % N) {
            samples[at].push(contenders[at].nanos_per_operation(repeats[at]));
        }
    }
    samples.map(undisturbed_nanos)
}

/// The lowest decile. Other work on the machine only ever adds time, and it does not add the same
/// share to all code: a busy sibling thread doubles some loops and leaves others almost alone.
pub(crate) fn undisturbed_nanos(mut samples: Vec<f64>) -> Quantity {
    samples.sort_by(f64::total_cmp);
    Quantity::nanos(samples[samples.len() / 10])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_reports_each_contenders_time_per_operation() {
        let fixed = |operations| Contender::self_timed(operations, || Duration::from_nanos(600));
        let times = run([fixed(2), fixed(3)], 3, Duration::ZERO);
        assert_eq!(times, [300.0, 200.0].map(Quantity::nanos));
    }
}
