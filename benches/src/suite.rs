//! One run of one suite.

use std::{
    cell::RefCell,
    convert::Infallible,
    env, io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Contender, Plot, Quantity, Row, Scatter, Table,
    pool::Pool,
    race,
    report::{Mode, Report},
};

/// The environment variable in which `cargo xtask bench-scale` names its folder of reports.
const REPORT_DIR_VAR: &str = "RTP_BENCH_REPORTS";

/// The most tries of a group. A busy spell passes; slow code misses every time.
const TRIES: u32 = 8;

/// Times a suite's contenders and collects its report.
#[derive(Debug)]
pub struct Suite {
    report: Report,
    report_dir: PathBuf,
    pool: RefCell<Pool>,
}

impl Suite {
    /// Starts the suite `name`: in full mode under `cargo bench`, unless `--quick` is an argument.
    pub fn new(name: &str) -> Self {
        let given = |flag: &str| env::args_os().any(|argument| argument == flag);
        // `cargo test --benches` runs a suite too, without `--bench`.
        let mode = if given("--bench") && !given("--quick") { Mode::Full } else { Mode::Quick };
        let report_dir = env::var_os(REPORT_DIR_VAR)
            .map_or_else(|| Self::target_dir().join("bench-scale"), PathBuf::from)
            .join(name);
        let (rows, tables, plots, scatters, notes) = Default::default();
        Self {
            report: Report { suite: name.into(), mode, rows, tables, plots, scatters, notes },
            report_dir,
            pool: RefCell::default(),
        }
    }

    /// Cargo's target folder: the place for generated inputs that are worth keeping between runs.
    pub fn target_dir() -> PathBuf {
        // A bench executable is `TARGET/PROFILE/deps/NAME`.
        let executable = env::current_exe().unwrap_or_default();
        executable.ancestors().nth(3).unwrap_or(Path::new("target")).into()
    }

    /// Whether this is a quick run.
    pub fn is_quick(&self) -> bool {
        self.report.mode == Mode::Quick
    }

    /// The value for this run's mode.
    pub fn pick<T>(&self, quick: T, full: T) -> T {
        if self.is_quick() { quick } else { full }
    }

    /// Times the contenders in turn, and returns each one's time per operation: its third-best
    /// round, or its best of fewer than ten.
    ///
    /// A quick race takes 80 ms a contender and at least 3 rounds; a full one 600 ms and 5. In a
    /// [`group`](Self::group), each further try takes twice the time, up to eight times the first.
    pub fn race<const N: usize>(&self, contenders: [Contender<'_>; N]) -> [Quantity; N] {
        let budget = |tries: u32| Duration::from_millis(self.pick(80, 600) << tries.min(3));
        self.pool
            .borrow_mut()
            .figures(|tries| race::run(contenders, self.pick(3, 5), budget(tries)))
    }

    /// [`race`](Self::race) with exactly `rounds` rounds in each try.
    pub fn race_rounds<const N: usize>(
        &self,
        rounds: usize,
        contenders: [Contender<'_>; N],
    ) -> [Quantity; N] {
        self.pool.borrow_mut().figures(|_| race::run(contenders, rounds, Duration::ZERO))
    }

    /// A race of one round in each try, for an experiment that works out its own times.
    pub fn measure<const N: usize>(&self, times: impl FnOnce() -> [Duration; N]) -> [Quantity; N] {
        self.pool.borrow_mut().figures(|_| times().map(|time| vec![time.as_nanos() as f64]))
    }

    /// Runs `body`, and again while a timed row that it adds misses its target, eight times at most.
    ///
    /// Only the races behind such rows run again, and their rounds are added to the earlier ones.
    /// The others return the figures that they have. So `body` must start the same races in the same
    /// order each time. What it adds to the report replaces what it added before.
    pub fn group<T>(&mut self, mut body: impl FnMut(&mut Self) -> T) -> T {
        let Ok(value) = self.try_group(|suite| Ok::<_, Infallible>(body(suite)));
        value
    }

    /// [`group`](Self::group) for a `body` that can fail.
    ///
    /// # Errors
    /// The first that `body` returns.
    pub fn try_group<T, E>(
        &mut self,
        mut body: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (before, first) = (self.report.clone(), self.pool.get_mut().position());
        for _ in 1..TRIES {
            let value = body(self)?;
            let mut due = Vec::new();
            for row in &self.report.rows[before.rows.len()..] {
                if let Some(miss) = row.miss().filter(|_| row.races().any(|race| race >= first)) {
                    eprintln!("trying again: {miss}");
                    due.extend(row.races());
                }
            }
            if due.is_empty() {
                return Ok(value);
            }
            self.report.clone_from(&before);
            self.pool.get_mut().rewind(first, &due);
        }
        body(self)
    }

    /// Adds a row.
    pub fn push(&mut self, mut row: Row) {
        row.tries = row.races().map(|race| self.pool.get_mut().tries(race)).max();
        self.report.rows.push(row);
    }

    /// Adds a table of further figures.
    pub fn table(&mut self, table: Table) {
        self.report.tables.push(table);
    }

    /// Adds a plot.
    pub fn plot(&mut self, plot: Plot) {
        self.report.plots.push(plot);
    }

    /// Adds a picture of points.
    pub fn scatter(&mut self, scatter: Scatter) {
        self.report.scatters.push(scatter);
    }

    /// Adds a sentence under the rows, such as what this run left out and why.
    pub fn note(&mut self, note: impl Into<String>) {
        self.report.notes.push(note.into());
    }

    /// Writes the report, and prints it unless `cargo xtask bench-scale` is there to do that.
    ///
    /// # Errors
    /// If the report cannot be written.
    pub fn finish(self) -> io::Result<()> {
        if env::var_os(REPORT_DIR_VAR).is_none() {
            println!("\n{}", self.report);
        }
        self.report.write(&self.report_dir)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds a row that may cost twice its baseline. Each try takes the next pair of seconds.
    fn cost(suite: &mut Suite, tries: &mut impl Iterator<Item = [u64; 2]>) {
        let [ours, theirs] = suite.measure(|| tries.next().unwrap().map(Duration::from_secs));
        suite.push(Row::cost("", ours, "", theirs).at_most(2.0));
    }

    fn outcome(suite: &Suite) -> Vec<(f64, Option<u32>)> {
        suite.report.rows.iter().map(|row| (row.result().value, row.tries)).collect()
    }

    #[test]
    fn only_the_race_that_missed_runs_again_and_the_last_try_is_reported() {
        let mut suite = Suite::new("test");
        let (mut calm, mut noisy) = ([[1, 1]].into_iter(), [[9, 2], [7, 2], [3, 2]].into_iter());
        suite.group(|suite| {
            cost(suite, &mut calm);
            cost(suite, &mut noisy);
            suite.note("once");
        });
        suite.group(|suite| cost(suite, &mut [[4, 2]].into_iter()));
        assert_eq!(outcome(&suite), [(1.0, Some(1)), (1.5, Some(3)), (2.0, Some(1))]);
        assert_eq!(suite.report.notes, ["once"]);
    }

    #[test]
    fn a_try_with_a_disturbed_baseline_does_not_rescue_slow_code() {
        let mut suite = Suite::new("test");
        let mut tries = [[3, 1]].into_iter().chain(std::iter::repeat([3, 9]));
        suite.group(|suite| cost(suite, &mut tries));
        assert_eq!(outcome(&suite), [(3.0, Some(TRIES))]);
    }

    #[test]
    fn a_rate_is_tried_again_and_a_size_is_not() {
        let (mut suite, mut millis, mut runs) = (Suite::new("test"), [500, 100].into_iter(), 0);
        suite.group(|suite| {
            runs += 1;
            let [time] = suite.measure(|| [Duration::from_millis(millis.next().unwrap())]);
            suite.push(Row::figure("", time.per_second()).at_least(5.0));
            suite.push(Row::figure("", Quantity::bytes(9)).at_most(5.0));
        });
        assert_eq!((runs, outcome(&suite)), (2, vec![(10.0, Some(2)), (9.0, None)]));
    }
}
