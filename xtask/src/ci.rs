//! `cargo xtask ci`: every check that a change must pass.

mod graph;
mod ignored;
mod no_std;
mod packages;
mod page;
mod workspace;

use std::{env, process::Command, time::Instant};

use anyhow::{Result, bail, ensure};

use self::workspace::Workspace;
use crate::{
    codegen,
    shell::{self, cargo},
};

type Step = fn() -> Result<()>;

/// The quick ones come first.
const STEPS: &[(&str, Step)] = &[
    ("fmt", fmt),
    ("graph", || graph::check(&Workspace::load()?)),
    ("unused", unused),
    ("codegen", || codegen::run(&["--check".into()])),
    ("deny", deny),
    ("clippy", clippy),
    ("test", test),
    ("page", page::check),
    ("doc", doc),
    ("no-std", no_std::check),
    ("alone", || packages::check_alone(&Workspace::load()?)),
    ("package", || packages::package(&Workspace::load()?)),
];

/// Runs the named steps, or all. A failure does not stop the rest, so one run shows all that is wrong.
pub(crate) fn run(args: &[String]) -> Result<()> {
    let names: Vec<&str> = STEPS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = args.iter().find(|arg| !names.contains(&arg.as_str())) {
        bail!("there is no step `{unknown}`; the steps are {}", names.join(", "));
    }
    let (mut summary, mut failed) = (String::new(), Vec::new());
    for &(name, step) in STEPS {
        if !args.is_empty() && !args.iter().any(|arg| arg == name) {
            continue;
        }
        eprintln!("\n== {name}");
        let start = Instant::now();
        let outcome = step().inspect_err(|error| eprintln!("error: {error:#}"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{name:<8} {verdict:<6} {:>4} s\n", start.elapsed().as_secs());
        failed.extend(outcome.is_err().then_some(name));
    }
    eprint!("\n{summary}");
    ensure!(failed.is_empty(), "to repeat what failed, run `cargo xtask ci {}`", failed.join(" "));
    Ok(())
}

fn fmt() -> Result<()> {
    shell::run(&mut cargo("fmt --all --check"))?;
    // The fuzz targets are a workspace of their own.
    shell::run(&mut cargo("fmt --check --manifest-path xtask/fuzz/Cargo.toml"))
}

fn unused() -> Result<()> {
    // Its own name would be taken for a folder if Cargo started it from within `cargo run`.
    let machete = || {
        let mut command = Command::new("cargo-machete");
        command.current_dir(shell::root());
        command
    };
    if machete().arg("--version").output().is_err() {
        return missing("cargo-machete");
    }
    shell::run(&mut machete())
}

fn deny() -> Result<()> {
    if !cargo("deny --version").output().is_ok_and(|output| output.status.success()) {
        return missing("cargo-deny");
    }
    // Advisories are left out: they need the network, and change while the code does not.
    shell::run(&mut cargo("deny --locked check licenses bans sources"))
}

/// A warning, or a failure when `CI` is set.
fn missing(tool: &str) -> Result<()> {
    let missing = format!(
        "{tool} is not installed: get it with `cargo install --locked {tool}`, or from conda-forge"
    );
    ensure!(env::var_os("CI").is_none_or(|value| value.is_empty()), missing);
    eprintln!("warning: skipped, because {missing}");
    Ok(())
}

fn clippy() -> Result<()> {
    shell::run(&mut cargo("clippy --workspace --all-features --all-targets -- -D warnings"))
}

fn test() -> Result<()> {
    shell::run(&mut cargo("test --workspace"))?;
    ignored::run()
}

fn doc() -> Result<()> {
    shell::run(cargo("doc --workspace --all-features --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
