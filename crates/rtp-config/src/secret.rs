//! Passwords and tokens. They come in files, since any user of a machine can see a process's arguments.

use std::path::Path;

use rtp_claims::read_text;

use crate::error::Error;

const MAX_BYTES: u64 = 4096;

/// The one line of a file, without the space around it. No error shows it.
///
/// # Errors
/// If the file is unreadable or empty, or has more than one line.
pub fn read_secret(path: &Path) -> Result<String, Error> {
    let text = read_text(path, MAX_BYTES).map_err(Error::file)?;
    let fault = match text.trim() {
        "" => "the file is empty, and should hold the secret",
        text if text.contains(char::is_control) => {
            "the file should hold the secret alone, on one line"
        }
        secret => return Ok(secret.to_owned()),
    };
    Err(Error::file(format_args!("{}: {fault}", path.display())))
}
