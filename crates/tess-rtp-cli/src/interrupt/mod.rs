//! Removes temporary files and folders when a signal ends the run.
//!
//! Nothing is caught until [`watch`] is called, so a command that handles signals itself, or has
//! nothing to remove, keeps them.

mod temporary;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use self::temporary::Temporary;
#[cfg(unix)]
pub(crate) use self::unix::{ServiceSignals, survive_file_size_limit, watch};
#[cfg(windows)]
pub(crate) use self::windows::{ServiceSignals, survive_file_size_limit, watch};
