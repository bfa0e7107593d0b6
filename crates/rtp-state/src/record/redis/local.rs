//! The note, beside a record in a folder, of the record in Redis that it is a part of.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::protocol::Identity;
use crate::envelope::{self, Kind};
use crate::error::StateError;
use crate::record::file::FileRecord;

const NOTE_FILE: &str = "redis";

impl FileRecord {
    /// Whether this record has been [merged](crate::RedisRecordBuilder::local) into one in Redis. By itself it
    /// then lacks the chunks that other machines gave out.
    pub fn is_part_of_redis(&self) -> bool {
        self.folder.join(NOTE_FILE).exists()
    }
}

/// Without a note it is the identity of no record.
pub(super) fn read_note(folder: &Path) -> Result<Identity, StateError> {
    let path = folder.join(NOTE_FILE);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Identity::default()),
        other => other.map_err(StateError::io(&path))?,
    };
    let identity = text.trim().split_once(' ').and_then(|(id, met_at)| {
        Some(Identity { id: id.to_owned(), met_at: met_at.parse().ok()? })
    });
    identity.ok_or_else(|| StateError::io(path)(io::Error::other("it is damaged; delete it")))
}

pub(super) fn write_note(folder: &Path, identity: &Identity) -> Result<(), StateError> {
    let text = format!("{} {}\n", identity.id, identity.met_at);
    envelope::write(&folder.join(NOTE_FILE), Kind::Record, text.as_bytes())?;
    envelope::sync_folder(folder)
}
