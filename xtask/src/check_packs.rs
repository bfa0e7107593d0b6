//! `cargo xtask check-packs`: has programs that others wrote check and play generated datapacks.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};

/// One for each pack format.
const RELEASES: &str = "1.19.4 1.20.1 1.20.2 1.20.4 1.20.6 1.21.1 1.21.3 1.21.4 1.21.5 1.21.6 \
    1.21.8 1.21.10 1.21.11 26.1.2 26.2 26.3";
/// The sandbox plays these: the last with JSON for text, and the newest that it knows.
const PLAYED: [&str; 2] = ["1.21.4", "26.2"];
const MECHA: &str = "mecha==0.107.0";

/// The checkers skip macro lines, so these values are put in first.
const MACRO_ARGUMENTS: [(&str, &str); 5] = [
    ("$(dimension)", "minecraft:the_nether"),
    ("$(pos)", "-10.5 64 3.5"),
    ("$(ticket)", "7"),
    ("$(x)", "-11"),
    ("$(z)", "3"),
];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let mut releases: Vec<_> = args.iter().map(String::as_str).collect();
    if releases.is_empty() {
        releases.extend(RELEASES.split(' '));
    }
    let tools = Tools::install()?;
    let scratch = tempfile::tempdir()?;
    let world = scratch.path().join("world");
    let rtp = |arguments: &str| cargo(&format!("run -q -p tess-rtp-cli -- {arguments}"));
    shell::run(rtp("demo --radius 256").arg(&world))?;
    // The demo's border is at the edge of its land, and the places need room beyond.
    fs::remove_file(world.join("level.dat"))?;
    let unpacked = |config: &str, release: &str| -> Result<PathBuf> {
        let zip = scratch.path().join("pack.zip");
        let pack = scratch.path().join(format!("{config}-{release}"));
        let flags = format!("--config xtask/packs/{config}.toml --game-version {release}");
        shell::run(rtp(&format!("datapack --dry-run {flags}")).arg(&world).arg("-o").arg(&zip))?;
        shell::run(tools.python().args(["-m", "zipfile", "-e"]).args([&zip, &pack]))?;
        Ok(pack)
    };

    for release in &releases {
        if PLAYED.contains(release) {
            let mut play = Command::new("node");
            shell::run(
                play.arg(tools.0.join("play.mjs")).arg(release).arg(unpacked("play", release)?),
            )?;
        }
        let pack = unpacked("rtp", release)?;
        let functions = functions(&pack)?;
        functions.iter().try_for_each(|function| expand_macros(function))?;
        tools.checkers(release, &pack)?.iter_mut().try_for_each(shell::run)?;

        // A checker that found no function would pass too.
        let last = functions.iter().find(|it| it.ends_with("land/ask.mcfunction"));
        fs::write(last.context("the pack generates no land")?, "ride @s dismount now\n")?;
        for mut checker in tools.checkers(release, &pack)? {
            let status = checker.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
            ensure!(!status.success(), "{checker:?} passes a wrong command");
        }
    }
    eprintln!("mecha and Spyglass pass the packs for {}", releases.join(", "));
    Ok(())
}

/// The folder that holds the checkers and the sandbox.
struct Tools(PathBuf);

impl Tools {
    fn install() -> Result<Self> {
        let tools = Self(shell::target_dir().join("pack-checkers"));
        let python = tools.0.join("python");
        if !python.exists() {
            let mut create = Command::new("python3.14");
            if shell::run(create.args(["-m", "venv"]).arg(&python)).is_err() {
                let mut create = Command::new("micromamba");
                create.args("create --quiet -y -c conda-forge python=3.14 pip -p".split(' '));
                shell::run(create.arg(&python)).context("mecha needs python3.14, or micromamba")?;
            }
        }
        shell::run(tools.python().args(["-m", "pip", "install", "--quiet", MECHA]))?;
        for file in ["package.json", "tsconfig.json", "play.mjs", "sandbox.mjs", "spyglass.mjs"] {
            fs::copy(shell::root().join("xtask/packs").join(file), tools.0.join(file))?;
        }
        for arguments in
            ["install --silent --ignore-scripts --legacy-peer-deps", "run --silent lint"]
        {
            shell::run(Command::new("npm").args(arguments.split(' ')).current_dir(&tools.0))?;
        }
        Ok(tools)
    }

    fn python(&self) -> Command {
        Command::new(self.0.join("python/bin/python"))
    }

    fn checkers(&self, release: &str, pack: &Path) -> Result<[Command; 2]> {
        let mut mecha = self.python();
        mecha.args(["-m", "mecha", "-m", release]).arg(pack).current_dir(pack);
        // The game's own report of its commands, as mecha ships it.
        let find = "import mecha, os; print(os.path.dirname(mecha.__file__))";
        let package = shell::read(self.python().args(["-c", find]))?;
        let tree = format!("{}/resources/{}.json", package.trim(), release.replace('.', "_"));
        let mut spyglass = Command::new("node");
        spyglass.arg(self.0.join("spyglass.mjs")).args([release, &tree]).arg(pack);
        Ok([mecha, spyglass])
    }
}

fn functions(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(functions(&path)?);
        } else if path.extension() == Some(OsStr::new("mcfunction")) {
            found.push(path);
        }
    }
    Ok(found)
}

fn expand_macros(function: &Path) -> Result<()> {
    let expand = |line: &str| match line.strip_prefix('$') {
        Some(line) => MACRO_ARGUMENTS
            .iter()
            .fold(line.to_owned(), |line, (key, value)| line.replace(key, value)),
        None => line.to_owned(),
    };
    let text: String = fs::read_to_string(function)?.split_inclusive('\n').map(expand).collect();
    Ok(fs::write(function, text)?)
}
