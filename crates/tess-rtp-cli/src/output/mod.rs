//! What the commands print and write.

pub(crate) mod file;
pub(crate) mod history;
pub(crate) mod progress;
pub(crate) mod spots;
mod stdout;
pub(crate) mod terminal;
pub(crate) mod usage;

pub(crate) use self::stdout::{print, print_json};
