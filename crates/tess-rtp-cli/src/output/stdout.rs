//! Results, on standard output.

use std::io::Write;

use anyhow::Result;
use tess_rtp::setup::words::printable_json;

use crate::exit::stdout_failed;

/// Writes to standard output, without the colours unless it is a terminal.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(stdout_failed)
}

pub(crate) fn print_json(value: &serde_json::Value) -> Result<()> {
    print(&printable_json(&format!("{value:#}\n")))
}
