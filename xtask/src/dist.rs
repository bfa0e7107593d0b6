//! `cargo xtask dist`: an archive of the command for a machine with no Rust, and a trial of it.

mod archive;
mod licences;
mod trial;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};

use self::archive::Entry;
use crate::shell;

const PACKAGE: &str = "tess-rtp-cli";
const STATIC: &str = "-Ctarget-feature=+crt-static";
/// With a static glibc, `getrandom` would not find the system call, and would need `/dev/urandom`.
const RANDOM_BY_CALL: &str = r#"--cfg=getrandom_backend="linux_getrandom""#;
const FROM_THE_CHECKOUT: [&str; 5] =
    ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"];
/// Each shell, and the name under which it looks for its script.
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "rtp.bash"), ("fish", "rtp.fish"), ("powershell", "_rtp.ps1"), ("zsh", "_rtp")];

/// A target triple. This machine must be able to run its programs.
struct Target(String);

impl Target {
    fn is_linux(&self) -> bool {
        self.0.contains("-linux-")
    }

    fn is_windows(&self) -> bool {
        self.0.contains("-windows-")
    }

    fn binary(&self) -> &'static str {
        if self.is_windows() { "rtp.exe" } else { "rtp" }
    }
}

pub(crate) fn run(args: &[String]) -> Result<()> {
    let host = shell::read(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let target = Target(match args {
        [] => host.trim().to_owned(),
        [flag, triple] if flag == "--target" => triple.clone(),
        _ => bail!("the only argument is --target TRIPLE"),
    });
    let binary = build(&target)?;
    let name = format!("tess-rtp-{}-{}", env!("CARGO_PKG_VERSION"), target.0);
    let folder = shell::target_dir().join("dist");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;

    let entries = contents(&target, &binary)?;
    let (file_name, bytes) = if target.is_windows() {
        (format!("{name}.zip"), archive::zip(&name, &entries)?)
    } else {
        (format!("{name}.tar.gz"), archive::tar_gz(&name, &entries)?)
    };

    // Only an archive that has passed gets to the folder that is published.
    let scratch = tempfile::TempDir::with_prefix_in("dist-", shell::target_dir())?;
    fs::write(scratch.path().join(&file_name), &bytes)?;
    shell::run(Command::new("tar").args(["-xf", &file_name]).current_dir(&scratch))?;
    trial::run(&target, &scratch.path().join(&name).join(target.binary()))
        .context("the archive's binary failed its trial")?;

    let checksum = archive::checksum_line(&file_name, &bytes);
    for (name, bytes) in [(format!("{file_name}.sha256"), checksum.into()), (file_name, bytes)] {
        let path = folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}

fn build(target: &Target) -> Result<PathBuf> {
    let triple = &target.0;
    let mut build = shell::cargo(&format!("rustc --release --locked -p {PACKAGE} --bin rtp"));
    build.args(["--target", triple]);
    if target.is_linux() || target.is_windows() {
        let flags: &[&str] = if target.is_linux() { &[STATIC, RANDOM_BY_CALL] } else { &[STATIC] };
        build.args(["--config", &format!("target.{triple}.rustflags={flags:?}")]);
    }
    shell::run(build.args(["--", "-Cstrip=symbols"]))?;
    Ok(shell::target_dir().join(triple).join("release").join(target.binary()))
}

fn contents(target: &Target, binary: &Path) -> Result<Vec<Entry>> {
    let program = fs::read(binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let mut entries = vec![
        Entry::program(target.binary(), program),
        Entry::file("LICENSE-THIRD-PARTY", licences::text(target)?),
    ];
    for name in FROM_THE_CHECKOUT {
        entries.extend(Entry::copies(name, &shell::root().join(name))?);
    }
    for (shell, name) in COMPLETIONS {
        let script = shell::read(Command::new(binary).args(["completions", shell]))?;
        entries.push(Entry::file(format!("completions/{name}"), script));
    }
    let pages = tempfile::tempdir()?;
    shell::run(Command::new(binary).arg("man").arg(pages.path()))?;
    entries.extend(Entry::copies("man/man1", pages.path())?);
    Ok(entries)
}
