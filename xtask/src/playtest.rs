//! `cargo xtask playtest` and `playtest-host`: the game client in `xtask/playtest` tries spots, which
//! the command has picked or which a server with the engine in it gives out.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, bail};

use crate::shell;

/// Where a world or dimension folder may keep its region files.
const REGION_FOLDERS: [&str; 3] = ["region", "DIM-1/region", "DIM1/region"];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let (mut world, mut count, mut clients) = (None, 500_u32, 40_u32);
    let mut args = args.iter().map(String::as_str);
    while let Some(arg) = args.next() {
        let mut number = || {
            let value = args.next().and_then(|text| text.parse().ok());
            value.with_context(|| format!("{arg} needs a whole number"))
        };
        match arg {
            "--" => break,
            "-n" => count = number()?,
            "--clients" => clients = number()?,
            _ if world.is_none() && !arg.starts_with('-') => world = Some(PathBuf::from(arg)),
            _ => bail!("`{arg}` is not -n N, --clients N or the one WORLD"),
        }
    }
    let world = world.context("name a world or dimension folder")?;
    let regions = REGION_FOLDERS.iter().map(|folder| world.join(folder)).find(|it| it.is_dir());
    let regions = regions.with_context(|| format!("{} has no region folder", world.display()))?;
    let regions = regions.canonicalize()?;

    let client = client()?;
    let mut pick = match env::var_os("RTP") {
        Some(binary) => Command::new(binary),
        None => shell::cargo("run --release --quiet --package tess-rtp-cli --"),
    };
    pick.arg("pick")
        .arg(&regions)
        .args(["--seed", "1", "--dry-run"])
        .args(args)
        .args(["--format", "csv", "-n"]);
    let spots = shell::target_dir().join("playtest.csv");
    fs::write(&spots, shell::read(pick.arg(count.to_string()))?)
        .with_context(|| format!("cannot write {}", spots.display()))?;

    let mut play = Command::new("node");
    play.arg(client.join("main.js")).args([&regions, &spots]);
    shell::run(play.args(["--clients", &clients.to_string()]))
}

pub(crate) fn run_host(args: &[String]) -> Result<()> {
    let client = client()?;
    let mut lint = Command::new("npm");
    shell::run(lint.args(["run", "--silent", "lint"]).current_dir(&client))?;
    let host = client.join("host");
    shell::run(shell::cargo("build --target-dir target").current_dir(&host))?;
    let mut play = Command::new("node");
    play.arg(client.join("hosted.js")).arg(host.join("target/debug/rtp-playtest-host"));
    shell::run(play.args(args))
}

/// The client's folder, with its packages installed.
fn client() -> Result<PathBuf> {
    let client = shell::root().join("xtask/playtest");
    if !client.join("node_modules").exists() {
        let mut install = Command::new("npm");
        shell::run(install.args(["ci", "--no-audit", "--no-fund"]).current_dir(&client))
            .context("the playtest needs Node 20 or later")?;
    }
    Ok(client)
}
