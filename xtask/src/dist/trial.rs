//! The main job, done by a binary that has nothing beside it.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::Target;
use crate::shell;

const SPOTS: usize = 10;

/// On Linux it gets a root folder of its own, so a binary that needs a loader or a library cannot start.
pub(super) fn run(target: &Target, binary: &Path) -> Result<()> {
    let root = tempfile::tempdir()?;
    let server = root.path().join("server");
    fs::copy(binary, root.path().join(target.binary()))?;
    fs::create_dir(&server)?;
    fs::write(server.join("server.properties"), "level-name=world\n")?;

    let rtp = |arguments: &str| {
        let mut command;
        if target.is_linux() {
            command = Command::new("unshare");
            command.args(["--map-root-user", "--wd", "/server", "--root"]);
            command.arg(root.path()).arg("/rtp").env_clear();
        } else {
            command = Command::new(root.path().join(target.binary()));
            command.current_dir(&server);
        }
        eprintln!("$ rtp {arguments}");
        shell::read(command.args(arguments.split(' ')))
    };

    let version = rtp("--version").context("it does not start")?;
    ensure!(version.trim() == concat!("rtp ", env!("CARGO_PKG_VERSION")), "it is {version}");
    rtp("demo world")?;
    rtp("setup --yes")?;
    check_pack(&server.join("world/datapacks/rtp.zip"))?;
    let spots = rtp(&format!("pick -n {SPOTS} --format csv"))?;
    ensure!(spots.lines().skip(1).count() == SPOTS, "these are not {SPOTS} spots:\n{spots}");
    Ok(())
}

fn check_pack(path: &Path) -> Result<()> {
    let open = || -> Result<()> {
        zip::ZipArchive::new(File::open(path)?)?.by_name("pack.mcmeta")?;
        Ok(())
    };
    open().with_context(|| format!("{} is no datapack", path.display()))
}
