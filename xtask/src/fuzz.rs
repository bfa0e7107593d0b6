//! `cargo xtask fuzz`: runs the targets in `xtask/fuzz`, one after another.

use std::{fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::shell;

const TARGETS: [&str; 7] = ["region", "linear", "b_linear", "nbt", "lz4", "bin", "level"];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let (mut seconds, mut targets) = (300_u32, Vec::new());
    let mut args = args.iter().map(String::as_str);
    while let Some(arg) = args.next() {
        if arg == "--seconds" {
            let value = args.next().and_then(|text| text.parse().ok()).filter(|&value| value > 0);
            seconds = value.context("--seconds needs a whole number above zero")?;
        } else {
            let known = TARGETS.join(", ");
            ensure!(TARGETS.contains(&arg), "there is no target `{arg}`; there are {known}");
            targets.push(arg);
        }
    }
    shell::read(&mut cargo_fuzz("--version")).context(
        "fuzzing needs `rustup toolchain install nightly` and `cargo install cargo-fuzz`",
    )?;

    for target in if targets.is_empty() { &TARGETS[..] } else { &targets } {
        let corpus = shell::target_dir().join("fuzz/corpus").join(target);
        fs::create_dir_all(&corpus).with_context(|| corpus.display().to_string())?;
        let mut command = cargo_fuzz("run");
        // The parsers are safe Rust, so overflow checks find more than a slower sanitizer would.
        command.args(["--fuzz-dir", "xtask/fuzz", "--sanitizer", "none", "--debug-assertions"]);
        command.args(["--release", "--target-dir"]).arg(shell::target_dir().join("fuzz"));
        command.arg(target).arg(&corpus).env("RTP_FUZZ_CORPUS", &corpus);
        command.args(["--", "-timeout=5", "-rss_limit_mb=1024", "-print_final_stats=1"]);
        shell::run(command.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}

/// Goes through rustup, since the Cargo that runs this task is the pinned stable one.
fn cargo_fuzz(subcommand: &str) -> Command {
    let mut command = Command::new("rustup");
    command.args(["run", "nightly", "cargo", "fuzz", subcommand]).current_dir(shell::root());
    command.env_remove("CARGO");
    command
}
