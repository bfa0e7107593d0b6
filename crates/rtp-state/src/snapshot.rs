//! What an engine carries through a restart.

use rtp_curve::{ChunkPos, Key};

use crate::chunk_set::ChunkSet;
use crate::envelope::{self, Kind, Unreadable};
use crate::error::StateError;
use crate::keys::CURVE;
use crate::table;
use crate::verdicts::BadChunks;

/// The chunks given out and the chunks known bad, at one moment.
///
/// An engine makes one and resumes from one. In between, keep it wherever the host keeps its own data:
///
/// ```
/// use rtp_state::{ChunkPos, Snapshot};
///
/// let snapshot: Snapshot = [ChunkPos::new(3, -4)].into_iter().collect();
/// let bytes = snapshot.to_bytes();
/// assert!(Snapshot::from_bytes(&bytes)?.given().iter().eq([ChunkPos::new(3, -4)]));
/// # Ok::<(), rtp_state::StateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    given: ChunkSet,
    bad: BadChunks,
}

impl Snapshot {
    /// The chunks given out.
    pub fn given(&self) -> &ChunkSet {
        &self.given
    }

    /// The number of chunks given out.
    pub fn given_count(&self) -> u64 {
        self.given.len()
    }

    /// Whether the chunk counts as given out. Once this snapshot is stored, a spot in such a chunk cannot
    /// come again after a crash.
    pub fn is_given(&self, chunk: ChunkPos) -> bool {
        self.given.contains(chunk)
    }

    /// The chunks known bad.
    pub fn bad_chunks(&self) -> impl Iterator<Item = ChunkPos> + '_ {
        self.bad.table.runs().flatten().filter_map(|key| CURVE.chunk(Key::new(key)))
    }

    /// The snapshot as checksummed bytes, which every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(Kind::Snapshot, |out| {
            out.block(|out| table::encode(self.given.as_table(), out));
            self.bad.encode(out);
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are cut, changed, of another kind or of a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StateError> {
        let snapshot = envelope::unseal(bytes, Kind::Snapshot, |input, format| {
            let given = ChunkSet(table::decode(&mut input.block()?, format)?);
            Ok(Self { given, bad: BadChunks::decode(input, format)? })
        });
        snapshot.map_err(|why| StateError::BadSnapshot {
            cause: match why {
                Unreadable::Damaged(cause) => cause,
                Unreadable::Newer(format) => {
                    format!("a later release wrote it, in format {format}")
                }
            },
        })
    }

    /// A snapshot of these chunks.
    pub fn from_parts(given: ChunkSet, bad: BadChunks) -> Self {
        Self { given, bad }
    }

    /// The reverse of [`from_parts`](Self::from_parts).
    pub fn into_parts(self) -> (ChunkSet, BadChunks) {
        (self.given, self.bad)
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        ChunkSet::new().into()
    }
}

/// These chunks are given out, and none is known bad.
impl From<ChunkSet> for Snapshot {
    fn from(given: ChunkSet) -> Self {
        Self { given, bad: BadChunks::new(0) }
    }
}

/// Adds to the chunks given out.
impl Extend<ChunkPos> for Snapshot {
    fn extend<I: IntoIterator<Item = ChunkPos>>(&mut self, chunks: I) {
        self.given.extend(chunks);
    }
}

/// These chunks are given out, and none is known bad.
impl FromIterator<ChunkPos> for Snapshot {
    fn from_iter<I: IntoIterator<Item = ChunkPos>>(chunks: I) -> Self {
        ChunkSet::from_iter(chunks).into()
    }
}
