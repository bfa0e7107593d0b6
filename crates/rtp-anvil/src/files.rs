//! Reads that no file can make block or run out of memory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Replaces `out` with a file of at most `limit` bytes. False means that there is no such file.
pub(crate) fn read_file(path: &Path, limit: usize, out: &mut Vec<u8>) -> io::Result<bool> {
    let too_large = || {
        let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, cause)
    };
    let Some(file) = open_file(path)? else { return Ok(false) };
    let len = file.metadata()?.len();
    if len > limit as u64 {
        return Err(too_large());
    }
    out.clear();
    out.try_reserve(len as usize)?;
    if file.take(limit as u64 + 1).read_to_end(out)? > limit { Err(too_large()) } else { Ok(true) }
}

/// Opens a regular file if there is one. Opening a pipe would block, so it looks first.
pub(crate) fn open_file(path: &Path) -> io::Result<Option<File>> {
    let opened = fs::metadata(path).and_then(|metadata| match metadata {
        _ if metadata.is_file() => File::open(path),
        _ if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::ErrorKind::NotSeekable.into()),
    });
    match opened {
        // The file is meant to be there, as on a disk that is not mounted.
        Err(error) if is_absent(&error) && path.is_symlink() => {
            Err(io::Error::new(error.kind(), "it is a link to a file that does not exist"))
        }
        Err(error) if is_absent(&error) => Ok(None),
        opened => opened.map(Some),
    }
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Reads at an offset until `out` is full or the file ends, and returns how much was read.
pub(crate) fn read_at(file: &File, offset: u64, out: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < out.len() {
        let at = offset + filled as u64;
        #[cfg(unix)]
        let read = std::os::unix::fs::FileExt::read_at(file, &mut out[filled..], at);
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(file, &mut out[filled..], at);
        match read {
            Ok(0) => break,
            Ok(len) => filled += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}
