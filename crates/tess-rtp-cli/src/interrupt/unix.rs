//! Signals on Unix.

use std::sync::atomic::AtomicBool;
use std::{fs, io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::temporary::remove_all;

/// From now on Ctrl-C, SIGTERM and SIGHUP remove every [`Temporary`](super::Temporary) before they end the run.
pub(crate) fn watch() -> io::Result<()> {
    // A signal that the run was told to ignore, as by `nohup`, stays ignored. Only Linux says which.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let watched = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|it| ignored >> (it - 1) & 1 == 0);
    let mut signals = Signals::new(watched)?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let _held = remove_all();
        // Dying of the signal tells a shell to stop its script too.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    })?;
    Ok(())
}

fn ignored_signals() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// Makes a write beyond `ulimit -f` fail like any other write. By default it kills the run.
pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    static UNREAD: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(SIGXFSZ, &UNREAD).map(drop)
}

/// Ctrl-C, SIGTERM and SIGHUP, for a command that ends in its own time. One that comes early is kept for
/// [`handle`](Self::handle).
pub(crate) struct ServiceSignals(Signals);

impl ServiceSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        Signals::new([SIGINT, SIGTERM, SIGHUP]).map(Self)
    }

    /// Calls `reload` for each SIGHUP, until another signal calls `stop`.
    pub(crate) fn handle(
        mut self,
        reload: impl Fn() + Send + 'static,
        stop: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let wait = move || {
            self.0.forever().take_while(|it| *it == SIGHUP).for_each(|_| reload());
            stop();
        };
        thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
    }
}
