//! `cargo xtask bench-scale`: runs the benchmark suites and reports each ratio against its target.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};

use crate::shell;

/// Each is a bench target of `tess-rtp-benches`, and the feature that it needs.
const SUITES: [&str; 7] = ["storage", "selection", "scan", "engine", "claims", "service", "page"];

#[derive(Debug, Default, PartialEq)]
struct Options {
    quick: bool,
    check: bool,
    /// A folder that gets a copy of the plots.
    plots: Option<PathBuf>,
    suites: Vec<&'static str>,
}

impl Options {
    fn parse(args: &[String]) -> Result<Self> {
        let (mut options, mut args) = (Self::default(), args.iter());
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--quick" => options.quick = true,
                "--check" => options.check = true,
                "--plots" => {
                    let dir = args.next().filter(|dir| !dir.starts_with('-'));
                    options.plots = Some(dir.context("--plots needs a folder")?.into());
                }
                name => match SUITES.into_iter().find(|&suite| suite == name) {
                    Some(suite) if options.suites.contains(&suite) => {}
                    Some(suite) => options.suites.push(suite),
                    None => bail!(
                        "`{name}` is not --quick, --check, --plots DIR or a suite ({})",
                        SUITES.join(", ")
                    ),
                },
            }
        }
        if options.suites.is_empty() {
            options.suites = SUITES.into();
        }
        Ok(options)
    }
}

pub(crate) fn run(args: &[String]) -> Result<()> {
    let options = Options::parse(args)?;
    let reports = shell::target_dir().join("bench-scale");
    // Everything is built first, so that a compile error does not wait behind minutes of timing.
    shell::run(bench(&options, &options.suites).arg("--no-run"))?;

    let (mut missed, mut failed) = (Vec::new(), Vec::new());
    for &suite in &options.suites {
        let start = Instant::now();
        match run_suite(&options, suite, &reports) {
            Ok(lines) => missed.extend(lines.lines().map(|line| format!("{suite}: {line}"))),
            Err(error) => {
                eprintln!("error: {error:#}");
                failed.push(suite);
            }
        }
        eprintln!("The {suite} suite took {:.0?}", start.elapsed());
    }
    eprintln!("Reports and plots are in {}", reports.display());
    missed.iter().for_each(|miss| eprintln!("missed: {miss}"));
    verdict(options.check, missed.len(), &failed)
}

fn verdict(check: bool, missed: usize, failed: &[&str]) -> Result<()> {
    ensure!(failed.is_empty(), "these suites did not finish: {}", failed.join(", "));
    ensure!(!check || missed == 0, "targets missed: {missed}");
    Ok(())
}

/// `cargo bench` for `targets`. The features are those of the whole run, so that it builds once.
fn bench(options: &Options, targets: &[&str]) -> Command {
    let mut command = shell::cargo("bench --package tess-rtp-benches --features");
    command.arg(options.suites.join(","));
    command.args(targets.iter().flat_map(|target| ["--bench", target]));
    command
}

/// Runs a suite and prints its report. Returns its missed targets, one to a line.
fn run_suite(options: &Options, suite: &str, reports: &Path) -> Result<String> {
    let dir = reports.join(suite);
    // An old report must not pass for this run's.
    if dir.exists() {
        fs::remove_dir_all(&dir).with_context(|| format!("cannot remove {}", dir.display()))?;
    }
    let mut command = bench(options, &[suite]);
    command.args(["--quiet", "--"]).args(options.quick.then_some("--quick"));
    // Standard output is kept for the Markdown.
    shell::run(command.env("RTP_BENCH_REPORTS", reports).stdout(io::stderr()))?;

    let read = |name| {
        let path = dir.join(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    writeln!(io::stdout(), "{}", read("report.md")?)?;
    if let Some(plots) = &options.plots {
        copy_plots(&dir, plots)
            .with_context(|| format!("cannot copy plots to {}", plots.display()))?;
    }
    read("missed.txt")
}

fn copy_plots(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "svg") {
            fs::write(to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options> {
        Options::parse(&line.split_whitespace().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn all_suites_run_unless_some_are_named() {
        assert_eq!(parse("--quick").unwrap().suites, SUITES);
        let plots = Some("out".into());
        let expected = Options { quick: false, check: true, plots, suites: vec!["scan"] };
        assert_eq!(parse("scan --check --plots out scan").unwrap(), expected);
    }

    #[test]
    fn a_mistyped_argument_is_refused() {
        for line in ["--chek", "selektion", "--plots", "--plots --check"] {
            assert!(parse(line).is_err(), "{line}");
        }
    }

    #[test]
    fn a_miss_fails_only_a_check_and_a_broken_suite_fails_any_run() {
        assert!(verdict(false, 1, &[]).is_ok() && verdict(true, 0, &[]).is_ok());
        assert!(verdict(true, 1, &[]).is_err() && verdict(false, 0, &["scan"]).is_err());
    }
}
