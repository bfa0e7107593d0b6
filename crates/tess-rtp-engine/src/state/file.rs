//! The envelope of every state file, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::StateError;
use super::codec::{CUT, Decoder, Encoder, Flaw};

const MAGIC: [u8; 4] = *b"RTPD";
const FORMAT: u16 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(super) enum Kind {
    Given = 1,
    Known = 2,
    Survey = 3,
}

impl Kind {
    /// The longest file that is read or written. A table takes 16 bytes a run.
    fn limit(self) -> u64 {
        match self {
            Self::Given | Self::Known => 256 << 20,
            Self::Survey => 32 << 20,
        }
    }

    pub(super) fn damaged(self, path: &Path, cause: impl Into<String>) -> StateError {
        let (path, cause) = (path.to_owned(), cause.into());
        match self {
            Self::Given => StateError::DamagedRecord { path, cause },
            Self::Known | Self::Survey => StateError::DamagedVerdicts { path, cause },
        }
    }
}

/// Reads a file and decodes its payload, all of it. `None` if there is no file.
pub(super) fn read<T>(
    path: &Path,
    kind: Kind,
    decode: impl FnOnce(&mut Decoder<'_>) -> Result<T, Flaw>,
) -> Result<Option<T>, StateError> {
    let length = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(metadata) if !metadata.is_file() => return Err(kind.damaged(path, "it is not a file")),
        other => other.map_err(StateError::io(path))?.len(),
    };
    if length > kind.limit() {
        return Err(kind.damaged(path, format!("it is larger than {} MiB", kind.limit() >> 20)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(StateError::io(path))?;

    let damaged = |flaw: Flaw| kind.damaged(path, flaw);
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged(CUT.into()))?;
    let mut decoder = Decoder(body);
    if decoder.bytes().map_err(damaged)? != MAGIC {
        return Err(damaged("it is no state file".into()));
    }
    if crc32fast::hash(body) != u32::from_be_bytes(*checksum) {
        return Err(damaged("the checksum does not match".into()));
    }
    let version = decoder.u16().map_err(damaged)?;
    if version > FORMAT {
        return Err(StateError::Newer { path: path.to_owned(), version });
    }
    if version != FORMAT || decoder.u16().map_err(damaged)? != kind as u16 {
        return Err(damaged("it is another kind of state file".into()));
    }
    let value = decode(&mut decoder).map_err(damaged)?;
    if decoder.0.is_empty() {
        Ok(Some(value))
    } else {
        Err(damaged("it has bytes past its end".into()))
    }
}

/// Replaces a file with a synced one. The new name lasts through a power cut only after [`sync_folder`].
pub(super) fn write(
    path: &Path,
    kind: Kind,
    encode: impl FnOnce(&mut Encoder),
) -> Result<(), StateError> {
    let mut encoder = Encoder(MAGIC.to_vec());
    encoder.u16(FORMAT).u16(kind as u16);
    encode(&mut encoder);
    let checksum = crc32fast::hash(&encoder.0);
    encoder.u32(checksum);
    if encoder.0.len() as u64 > kind.limit() {
        return Err(StateError::io(path)(ErrorKind::FileTooLarge.into()));
    }
    // The lock is held, so the name is free, or left over from a killed process.
    let draft = path.with_added_extension("tmp");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(&encoder.0)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    });
    written.map_err(|cause| {
        // The write's error is the one to report.
        let _ = fs::remove_file(&draft);
        StateError::io(path)(cause)
    })
}

pub(super) fn sync_folder(path: &Path) -> Result<(), StateError> {
    // Elsewhere a folder cannot be opened as a file.
    if cfg!(unix) {
        File::open(path).and_then(|folder| folder.sync_all()).map_err(StateError::io(path))?;
    }
    Ok(())
}

/// Takes "it was not there" for success.
pub(super) fn removed(path: &Path, result: io::Result<()>) -> Result<(), StateError> {
    match result {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(StateError::io(path)(error)),
        _ => Ok(()),
    }
}
