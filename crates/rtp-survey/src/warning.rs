//! Faults that cost some chunks and stop nothing.

use std::fmt;

use rtp_curve::{ChunkPos, RegionPos};

use crate::source::SourceError;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A chunk or a whole file is damaged, and was skipped.
    Damaged,
    /// Reading failed for a reason that may pass, and what was being read was skipped.
    Failed,
    /// A chunk is of a newer game version than this crate knows, and was read all the same. Given once.
    NewerVersion,
}

/// A fault that costs some chunks and stops nothing. It displays with the file, the chunk and the cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    region: RegionPos,
    chunk: Option<ChunkPos>,
    kind: WarningKind,
    message: String,
}

impl Warning {
    /// The warning that a chunk or a file was skipped.
    pub fn unreadable(subject: Subject, error: &SourceError) -> Self {
        let kind = if error.is_transient() { WarningKind::Failed } else { WarningKind::Damaged };
        let (region, chunk) = match subject {
            Subject::Region(region) => (region, None),
            Subject::Chunk(chunk) => (chunk.region(), Some(chunk)),
        };
        Self { region, chunk, kind, message: error.to_string() }
    }

    /// The warning that a chunk is of a later game version than any known.
    pub fn newer(chunk: ChunkPos, data_version: i32) -> Self {
        let message = format!(
            "this world has chunks of DataVersion {data_version}, newer than any known; \
             they are read where their shape is a known one"
        );
        Self {
            region: chunk.region(),
            chunk: Some(chunk),
            kind: WarningKind::NewerVersion,
            message,
        }
    }

    /// The kind of fault.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The region file concerned.
    pub fn region(&self) -> RegionPos {
        self.region
    }

    /// The chunk, unless the whole file is concerned.
    pub fn chunk(&self) -> Option<ChunkPos> {
        self.chunk
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// What could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// A whole file.
    Region(RegionPos),
    /// One chunk.
    Chunk(ChunkPos),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Region(region) => write!(f, "region {region}"),
            Self::Chunk(chunk) => write!(f, "chunk {chunk}"),
        }
    }
}
