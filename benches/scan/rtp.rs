//! Runs the release build of `rtp`, as a user would.

use std::{
    env,
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tess_rtp_benches::{Contender, Suite};
use wait4::Wait4;

pub(crate) struct Rtp(pub(crate) PathBuf);

/// A command line that can be run again and again.
pub(crate) struct Invocation {
    command: Command,
    _user_state: TempDir,
}

pub(crate) struct Cost {
    /// From the start of the process to its end.
    pub(crate) wall: Duration,
    /// The processor time of all its threads.
    pub(crate) time: Duration,
    /// The most resident memory, in bytes.
    pub(crate) peak: u64,
}

impl Rtp {
    pub(crate) fn build() -> Result<Self> {
        let status = Command::new(env!("CARGO"))
            .args(["build", "--release", "--package", "tess-rtp-cli", "--target-dir"])
            .arg(Suite::target_dir())
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .status()
            .context("cannot start cargo")?;
        ensure!(status.success(), "cannot build rtp");
        Ok(Self(Suite::target_dir().join(format!("release/rtp{}", env::consts::EXE_SUFFIX))))
    }

    /// `rtp WORDS WORLD`, with its results thrown away.
    pub(crate) fn on(&self, world: impl AsRef<Path>, words: &str) -> Invocation {
        let mut command = Command::new(&self.0);
        command.args(words.split(' ')).arg(world.as_ref());
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        // Each run of a race must find the same land, so one records only where it is told to.
        if words.starts_with("pick") && !words.contains("--record") {
            command.arg("--dry-run");
        }
        let user_state = TempDir::new().expect("a temporary folder");
        command.env(tess_rtp_rig::USER_STATE, user_state.path());
        Invocation { command, _user_state: user_state }
    }
}

impl Invocation {
    pub(crate) fn with(mut self, flag: &str, path: &Path) -> Self {
        self.command.arg(flag).arg(path);
        if flag == "--state" && self.command.get_args().any(|word| word == "--dry-run") {
            self.command.arg("--no-dry-run");
        }
        self
    }

    /// Panics unless the exit code is 0: a run that failed or fell short is no measurement.
    pub(crate) fn run(&mut self) -> Cost {
        self.run_to(0)
    }

    fn run_to(&mut self, code: i32) -> Cost {
        let (command, mut messages) = (&mut self.command, String::new());
        let start = Instant::now();
        let ended = command.spawn().and_then(|mut child| {
            child.stderr.take().expect("it is piped").read_to_string(&mut messages)?;
            child.wait4()
        });
        let wall = start.elapsed();
        let ended = ended.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let (status, used) = (ended.status, ended.rusage);
        assert!(status.code() == Some(code), "{command:?} ended with {status}\n{messages}");
        Cost { wall, time: used.utime + used.stime, peak: used.maxrss }
    }

    /// What it prints, for a run that is not timed.
    pub(crate) fn output(mut self) -> Result<String> {
        let output = self.command.stdout(Stdio::piped()).output()?;
        ensure!(output.status.success(), "{:?} ended with {}", self.command, output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    /// The instructions of a run, or `None` without valgrind.
    pub(crate) fn instructions(self) -> Result<Option<u64>> {
        let mut counted = Command::new("valgrind");
        counted.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
        counted.arg(self.command.get_program()).args(self.command.get_args());
        counted.envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let Ok(output) = counted.output() else { return Ok(None) };
        ensure!(output.status.success(), "{counted:?} ended with {}", output.status);
        let messages = String::from_utf8_lossy(&output.stderr);
        let count = messages.lines().find_map(|line| line.split_once("Collected : "));
        Ok(Some(count.context("valgrind gave no count")?.1.trim().parse()?))
    }

    /// The time of a run that must find too few spots.
    pub(crate) fn fall_short(mut self) -> Duration {
        self.run_to(3).time
    }

    pub(crate) fn contender(mut self) -> Contender<'static> {
        Contender::self_timed(1, move || self.run().time)
    }
}
