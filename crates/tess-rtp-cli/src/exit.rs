//! How a run ends, and the exit code that says so.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use anyhow::{Error, Result};
use tess_rtp::{config, setup};

use crate::output::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Done,
    /// Fewer spots than were asked for, or none.
    TooFew,
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("{0}")]
    Usage(String),
    #[error("cannot write to standard output")]
    Output(#[source] io::Error),
}

/// An error in the arguments that only shows once they are put together.
pub(crate) fn usage(message: impl Display) -> Error {
    Stop::Usage(format!("{message:#}")).into()
}

pub(crate) fn stdout_failed(cause: io::Error) -> Error {
    Stop::Output(cause).into()
}

pub(crate) fn code(result: Result<Ending>) -> ExitCode {
    let error = match result {
        Ok(Ending::Done) => return ExitCode::SUCCESS,
        Ok(Ending::TooFew) => return ExitCode::from(3),
        Err(error) => error,
    };
    let code = match error.downcast_ref() {
        // Whoever reads the output has had enough, as `head` does.
        Some(Stop::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Some(Stop::Usage(_)) => 2,
        _ if matches!(error.downcast_ref(), Some(config::Error::Usage(_))) => 2,
        _ if matches!(error.downcast_ref(), Some(setup::Error::Settings(_))) => 2,
        _ => 1,
    };
    terminal::error(format_args!("{error:#}"));
    ExitCode::from(code)
}
