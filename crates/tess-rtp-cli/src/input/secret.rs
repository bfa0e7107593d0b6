//! Passwords and tokens. They come in files, since any user of a machine can see a process's arguments.

use std::path::Path;

use anyhow::{Result, bail};
use tess_rtp::claims::read_text;

const MAX_BYTES: u64 = 4096;

/// The one line of a file, without the space around it. No error shows it.
pub(crate) fn read(path: &Path) -> Result<String> {
    let text = read_text(path, MAX_BYTES)?;
    match text.trim() {
        "" => bail!("{}: the file is empty, and should hold the secret", path.display()),
        text if text.contains(char::is_control) => {
            bail!("{}: the file should hold the secret alone, on one line", path.display())
        }
        secret => Ok(secret.to_owned()),
    }
}
