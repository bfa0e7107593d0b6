//! Timing contenders in turn.

use std::{fmt, hint::black_box, time::Duration};

use crate::clock::{processor_time, wall_time};

/// A turn lasts about this long: far above the clock's resolution, and below a scheduler's slice.
const TURN: Duration = Duration::from_millis(1);

/// A batch of this length warms the caches for itself.
const LONG_BATCH: Duration = Duration::from_millis(20);

/// Below this, the system call that reads the processor's clock would show in a figure.
const SHORT_BATCH: Duration = Duration::from_micros(200);

/// One side of a race: a batch of operations that can be run again and again.
pub struct Contender<'a> {
    operations: u64,
    /// Runs the batch that many times, and returns the time that counts.
    run: Box<dyn FnMut(u32) -> Duration + 'a>,
    /// What a batch cost in the last turn, with its set-up.
    cost: Option<Duration>,
    /// A batch that costs less first gets an untimed turn.
    warm_below: Duration,
}

impl<'a> Contender<'a> {
    /// Takes the processor time of `batch`, which does `operations` operations, and of the threads
    /// that it starts. Its result is kept from the optimiser.
    pub fn new<T>(operations: u64, mut batch: impl FnMut() -> T + 'a) -> Self {
        let run = move |repeats| {
            processor_time(|| {
                for _ in 0..repeats {
                    black_box(batch());
                }
            })
        };
        Self { operations, run: Box::new(run), cost: None, warm_below: LONG_BATCH }
    }

    /// Times `batch` on a fresh input each time. Making and dropping the input is not timed.
    pub fn with_setup<I, T>(
        operations: u64,
        mut setup: impl FnMut() -> I + 'a,
        mut batch: impl FnMut(&mut I) -> T + 'a,
    ) -> Self {
        let mut last = SHORT_BATCH;
        Self::self_timed(operations, move || {
            let mut input = black_box(setup());
            let mut timed = || wall_time(|| batch(&mut input));
            last = if last < SHORT_BATCH { timed() } else { processor_time(timed) };
            last
        })
    }

    /// Takes the time that `batch` reports.
    pub fn self_timed(operations: u64, mut batch: impl FnMut() -> Duration + 'a) -> Self {
        let run = move |repeats| (0..repeats).map(|_| batch()).sum();
        // A new process or a new input gains nothing from the run before it.
        Self { operations, run: Box::new(run), cost: None, warm_below: TURN }
    }

    /// Returns the nanoseconds of an operation, and adds what the turn cost to `spent`.
    fn turn(&mut self, spent: &mut Duration) -> f64 {
        let Some(cost) = self.cost else {
            // A long batch is too dear to throw away, and a cold run is never the fastest.
            let nanos = self.repeat(1, spent);
            return if self.cost >= Some(self.warm_below) { nanos } else { self.turn(spent) };
        };
        let repeats = TURN.as_nanos().div_ceil(cost.as_nanos().max(1)) as u32;
        if cost < self.warm_below {
            // Others have had the caches since the last turn.
            self.repeat(repeats, spent);
        }
        self.repeat(repeats, spent)
    }

    fn repeat(&mut self, repeats: u32, spent: &mut Duration) -> f64 {
        let mut time = Duration::ZERO;
        // The time that it reports may be a child's.
        let cost = processor_time(|| time = (self.run)(repeats)).max(time);
        *spent += cost;
        self.cost = Some(cost / repeats);
        time.as_nanos() as f64 / (f64::from(repeats) * self.operations as f64)
    }
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contender").field("operations", &self.operations).finish_non_exhaustive()
    }
}

/// Gives each contender one turn a round, for `min_rounds` and then until they have cost `budget`
/// each. So a busy machine runs as many rounds as a quiet one. Returns each one's times.
pub(crate) fn run<const N: usize>(
    mut contenders: [Contender<'_>; N],
    min_rounds: usize,
    budget: Duration,
) -> [Vec<f64>; N] {
    let (mut samples, mut round, mut spent) = ([const { Vec::new() }; N], 0, Duration::ZERO);
    while round < min_rounds.max(1) || spent < budget * N as u32 {
        // The order rotates, so that nobody always goes first.
        for at in (0..N).map(|turn| (turn + round) % N) {
            samples[at].push(contenders[at].turn(&mut spent));
        }
        round += 1;
    }
    samples
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_race_reports_each_contenders_time_per_operation() {
        let fixed = |operations| Contender::self_timed(operations, || Duration::from_nanos(600));
        assert_eq!(run([fixed(2), fixed(3)], 3, Duration::ZERO), [[300.0; 3], [200.0; 3]]);
    }

    #[test]
    fn long_batches_run_once_a_round_in_rotating_order_until_the_budget_is_spent() {
        let (order, hour) = (&RefCell::new(String::new()), Duration::from_secs(3600));
        let side = |name| Contender::self_timed(1, move || (order.borrow_mut().push(name), hour).1);
        run([side('a'), side('b')], 1, 3 * hour);
        assert_eq!(*order.borrow(), "abbaab");
    }
}
