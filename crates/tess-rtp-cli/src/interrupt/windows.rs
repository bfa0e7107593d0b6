//! Ctrl-C and Ctrl-Break on Windows. A run can have one handler for them.

use std::sync::mpsc::{self, Receiver};
use std::{io, process, thread};

use super::temporary::remove_all;

/// The exit code of a program that does not catch Ctrl-C.
const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

/// From now on Ctrl-C removes every [`Temporary`](super::Temporary) before it ends the run.
pub(crate) fn watch() -> io::Result<()> {
    let end = || {
        let _held = remove_all();
        process::exit(STATUS_CONTROL_C_EXIT);
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}

/// Windows has no such limit.
pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// Ctrl-C, for a command that ends in its own time. One that comes early is kept for
/// [`handle`](Self::handle).
pub(crate) struct ServiceSignals(Receiver<()>);

impl ServiceSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        let (pressed, presses) = mpsc::channel();
        ctrlc::set_handler(move || _ = pressed.send(())).map_err(io::Error::other)?;
        Ok(Self(presses))
    }

    /// Calls `stop` at the first Ctrl-C. No signal asks for a reload here.
    pub(crate) fn handle(
        self,
        _reload: impl Fn(),
        stop: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let wait = move || self.0.recv().map(|()| stop());
        thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
    }
}
