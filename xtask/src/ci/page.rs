//! The service's page: its types, its lints, and its tests in Chromium against a real `rtp serve`.

use std::{env, process::Command};

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};

pub(super) fn check() -> Result<()> {
    let runs = |program: &str| {
        Command::new(program).arg("--version").output().is_ok_and(|it| it.status.success())
    };
    let has_browser =
        env::var_os("CHROMIUM").is_some() || runs("chromium") || runs("chromium-browser");
    if !(has_browser && runs("npm")) {
        let missing =
            "the page's tests need Node 20 or later, and `chromium` on the PATH or in CHROMIUM";
        ensure!(env::var_os("CI").is_none_or(|value| value.is_empty()), missing);
        eprintln!("warning: skipped, because {missing}");
        return Ok(());
    }
    let npm = |arguments: &str| {
        let mut npm = Command::new("npm");
        npm.args(arguments.split(' ')).current_dir(shell::root().join("xtask/page"));
        shell::run(npm.env("RTP_PROGRAMS", shell::target_dir().join("debug")))
    };
    npm("ci --no-audit --no-fund")?;
    npm("run --silent lint")?;
    // With the tests the features are those of the step `test`, so next to nothing is built again.
    shell::run(&mut cargo("build --workspace --bins --tests"))?;
    npm("test --silent")
}
