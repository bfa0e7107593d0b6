//! `rtp import`.

use std::path::Path;

use anyhow::Result;
use tess_rtp::config::import;

use crate::output::{self, terminal};

pub(super) fn run(file: &Path) -> Result<()> {
    let imported = import(file)?;
    output::print(&imported.toml)?;
    let plugin = imported.plugin;
    if imported.notes.is_empty() {
        terminal::note(format_args!("carried over every setting of {plugin}"));
    } else {
        terminal::warning(format_args!("these settings of {plugin} were changed or left out:"));
        imported.notes.iter().for_each(terminal::detail);
    }
    Ok(())
}
