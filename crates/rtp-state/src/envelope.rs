//! The envelope of every state file, and writing one whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::codec::{CUT, Decoder, Encoder, Flaw};
use crate::error::StateError;

const MAGIC: [u8; 4] = *b"RTPD";
/// The format that is written. Every earlier one is read.
pub(crate) const FORMAT: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Kind {
    Record = 1,
    BadChunks = 2,
    RegionVerdicts = 3,
    Snapshot = 4,
    Stock = 9,
}

/// Why bytes were not read.
pub(crate) enum Unreadable {
    Damaged(Flaw),
    Newer(u16),
}

impl From<Flaw> for Unreadable {
    fn from(flaw: Flaw) -> Self {
        Self::Damaged(flaw)
    }
}

impl Kind {
    /// The longest file that is read or written.
    pub(crate) fn limit(self) -> u64 {
        if self == Self::RegionVerdicts { 32 << 20 } else { 256 << 20 }
    }

    pub(crate) fn too_large(self) -> String {
        format!("it is larger than {} MiB", self.limit() >> 20)
    }

    /// The first bytes of a file of this kind.
    pub(crate) fn head(self) -> Encoder {
        let mut out = Encoder(MAGIC.to_vec());
        out.u16(FORMAT).u16(self as u16);
        out
    }

    pub(crate) fn error(self, path: &Path, why: impl Into<Unreadable>) -> StateError {
        let path = path.to_owned();
        match (why.into(), self) {
            (Unreadable::Newer(version), _) => StateError::Newer { path, version },
            (Unreadable::Damaged(cause), Self::Record) => StateError::DamagedRecord { path, cause },
            (Unreadable::Damaged(cause), Self::Stock) => StateError::DamagedStock { path, cause },
            (Unreadable::Damaged(cause), _) => StateError::DamagedVerdicts { path, cause },
        }
    }
}

/// Puts the envelope around what `encode` writes.
pub(crate) fn seal(kind: Kind, encode: impl FnOnce(&mut Encoder)) -> Vec<u8> {
    let mut out = kind.head();
    encode(&mut out);
    let checksum = crc32fast::hash(&out.0);
    out.u32(checksum);
    out.0
}

/// Checks the envelope, and has `decode` take the whole payload. It is told the format.
pub(crate) fn unseal<T>(
    bytes: &[u8],
    kind: Kind,
    decode: impl FnOnce(&mut Decoder<'_>, u16) -> Result<T, Flaw>,
) -> Result<T, Unreadable> {
    let damaged = |flaw: &str| Unreadable::Damaged(flaw.into());
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged(CUT))?;
    let mut input = Decoder(body);
    if input.bytes()? != MAGIC {
        return Err(damaged("it is no state file"));
    }
    if crc32fast::hash(body) != u32::from_be_bytes(*checksum) {
        return Err(damaged("the checksum does not match"));
    }
    let format = input.u16()?;
    if format > FORMAT {
        return Err(Unreadable::Newer(format));
    }
    if format == 0 || input.u16()? != kind as u16 {
        return Err(damaged("it is another kind of state file"));
    }
    let value = decode(&mut input, format)?;
    if input.0.is_empty() { Ok(value) } else { Err(damaged("it has bytes past its end")) }
}

/// Opens a file for reading, if it is one and within the limit. Returns `None` if there is none.
pub(crate) fn open(path: &Path, kind: Kind) -> Result<Option<File>, StateError> {
    let opened = match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            return Err(kind.error(path, Flaw::from("it is not a file")));
        }
        Ok(found) if found.len() > kind.limit() => return Err(kind.error(path, kind.too_large())),
        found => found.and_then(|_| File::open(path)),
    };
    match opened {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some).map_err(StateError::io(path)),
    }
}

/// Reads a file and decodes its payload. Returns `None` if there is no file.
pub(crate) fn read<T>(
    path: &Path,
    kind: Kind,
    decode: impl FnOnce(&mut Decoder<'_>, u16) -> Result<T, Flaw>,
) -> Result<Option<T>, StateError> {
    let Some(mut file) = open(path, kind)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(StateError::io(path))?;
    unseal(&bytes, kind, decode).map(Some).map_err(|why| kind.error(path, why))
}

/// Replaces a file with a synced one. The new name lasts through a power cut only after [`sync_folder`].
pub(crate) fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), StateError> {
    if bytes.len() as u64 > kind.limit() {
        return Err(StateError::io(path)(io::Error::new(
            ErrorKind::FileTooLarge,
            kind.too_large(),
        )));
    }
    // Always the same name, so that the draft of a killed process is used again and none pile up.
    let draft = path.with_added_extension("tmp");
    let mut file = lock_draft(&draft).map_err(StateError::io(path))?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    written.and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        // The write's error is the one to report.
        let _ = fs::remove_file(&draft);
        StateError::io(path)(cause)
    })
}

/// Opens an empty draft that no other writer has.
fn lock_draft(path: &Path) -> io::Result<File> {
    loop {
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.lock()?;
        let held = file.metadata()?;
        // The writer that we waited for may have published this very file.
        if fs::metadata(path).is_ok_and(|named| is_same_file(&named, &held)) {
            if held.len() > 0 {
                file.set_len(0)?;
            }
            return Ok(file);
        }
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    (a.len(), a.modified().ok()) == (b.len(), b.modified().ok())
}

pub(crate) fn sync_folder(path: &Path) -> Result<(), StateError> {
    // Elsewhere a folder cannot be opened as a file.
    if cfg!(unix) {
        File::open(path).and_then(|folder| folder.sync_all()).map_err(StateError::io(path))?;
    }
    Ok(())
}

/// Takes "it was not there" for success.
pub(crate) fn removed(path: &Path, result: io::Result<()>) -> Result<(), StateError> {
    match result {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(StateError::io(path)(error)),
        _ => Ok(()),
    }
}
