//! The tests that are ignored because they need something outside the repository. Each kind runs if that is here.

use std::{env, path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};

pub(super) fn run() -> Result<()> {
    let runs = |program: &str, arguments: &[&str]| {
        Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
    };
    let has_redis = runs("valkey-server", &["--version"]) || runs("redis-server", &["--version"]);
    // The names of a kind's tests hold its word.
    let kinds = [("redis_", has_redis), ("rconx_", runs("python3", &["-c", "import rconx"]))];
    let words = |is_here| kinds.iter().filter(move |kind| kind.1 == is_here).map(|kind| kind.0);
    words(false)
        .for_each(|word| eprintln!("the tests `{word}*` lack their server, and were left out"));

    let mut tests = cargo("test --workspace --tests --no-fail-fast -- --ignored");
    if let Some(worlds) = env::var_os("RTP_TEST_WORLDS").filter(|path| !path.is_empty()) {
        // Each test runs in its crate's folder, where a relative path would mean something else.
        let worlds = path::absolute(worlds).context("cannot resolve RTP_TEST_WORLDS")?;
        ensure!(worlds.is_dir(), "RTP_TEST_WORLDS is {}, which is not a folder", worlds.display());
        tests.env("RTP_TEST_WORLDS", worlds).args(words(false).flat_map(|word| ["--skip", word]));
    } else {
        eprintln!("RTP_TEST_WORLDS is not set, so the tests on game-written worlds were left out");
        if words(true).next().is_none() {
            return Ok(());
        }
        tests.args(words(true));
    }
    shell::run(&mut tests)
}
