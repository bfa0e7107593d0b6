//! Noticing that a file has changed, without reading it.

use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

/// What one `stat` says of a file. Two that differ mean that the file may have changed.
///
/// It holds the length, the time of modification and, on Unix, the time of the last change of
/// status, which also moves when a backup is restored with its old times. A file system's clock
/// ticks coarsely, so a write just after the fingerprint was taken can leave it as it was: trust
/// it only if [`modified`](Self::modified) was a few seconds old by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fingerprint {
    len: u64,
    modified: i64,
    changed: i64,
}

impl Fingerprint {
    /// The length of the stored form.
    pub const BYTES: usize = 24;

    pub(crate) fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = metadata.created().map_or(0, nanoseconds);
        Self { len: metadata.len(), modified: metadata.modified().map_or(0, nanoseconds), changed }
    }

    /// When the file was last written.
    pub fn modified(self) -> SystemTime {
        let distance = std::time::Duration::from_nanos(self.modified.unsigned_abs());
        if self.modified < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance }
    }

    /// The stored form, which never changes: the length and the two times in nanoseconds since
    /// 1970, as little-endian 64-bit numbers.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let words =
            [self.len.to_le_bytes(), self.modified.to_le_bytes(), self.changed.to_le_bytes()];
        std::array::from_fn(|i| words[i / 8][i % 8])
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        Self {
            len: u64::from_le_bytes(words[0]),
            modified: i64::from_le_bytes(words[1]),
            changed: i64::from_le_bytes(words[2]),
        }
    }
}

fn nanoseconds(time: SystemTime) -> i64 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i64,
        Err(before) => (before.duration().as_nanos() as i64).wrapping_neg(),
    }
}
