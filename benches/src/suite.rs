//! One run of one suite.

use std::{
    env, io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Contender, Plot, Quantity, Row, Scatter, Table, race,
    report::{Mode, Report},
};

/// The environment variable in which `cargo xtask bench-scale` names its folder of reports.
const REPORT_DIR_VAR: &str = "RTP_BENCH_REPORTS";

/// Times a suite's contenders and collects its report.
#[derive(Debug)]
pub struct Suite {
    report: Report,
    pub(crate) report_dir: PathBuf,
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

    /// Times the contenders in turn, and returns each one's time per operation: the lowest decile of
    /// its rounds, which is the least of fewer than ten.
    ///
    /// After a warm-up, a quick race takes 0.25 s and at least 3 rounds; a full one 1.5 s and 7.
    pub fn race<const N: usize>(&self, contenders: [Contender<'_>; N]) -> [Quantity; N] {
        race::run(contenders, self.pick(3, 7), Duration::from_millis(self.pick(250, 1500)))
    }

    /// [`race`](Self::race) for slow contenders: one warm-up, then exactly `rounds` rounds.
    pub fn race_rounds<const N: usize>(
        &self,
        rounds: usize,
        contenders: [Contender<'_>; N],
    ) -> [Quantity; N] {
        race::run(contenders, rounds, Duration::ZERO)
    }

    /// Adds a row.
    pub fn push(&mut self, row: Row) {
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
