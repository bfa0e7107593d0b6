//! What every kind of record promises.

use std::fmt::Debug;

use rtp_curve::ChunkPos;

use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;
use crate::times::contract::Times;

/// The chunks of one dimension that have been given out. Any number of processes may share a record.
///
/// Hand a spot out only after [`commit`](Self::commit) has answered [`Commit::Recorded`] for its chunk. A
/// [`FileRecord`](crate::FileRecord) lasts, and a [`ChunkSet`] is a record in memory:
///
/// ```
/// use rtp_state::{ChunkPos, ChunkSet, Commit, Record};
///
/// let (first, second) = (ChunkPos::new(0, 0), ChunkPos::new(5, 5));
/// let mut record = ChunkSet::new();
/// assert_eq!(record.commit(&[first])?, Commit::Recorded);
/// assert_eq!(record.commit(&[first, second])?, Commit::Taken(vec![first]));
/// assert!(!record.given().contains(second));
/// # Ok::<(), rtp_state::StateError>(())
/// ```
pub trait Record: Debug + Send + Sync {
    /// The chunks that are known to be given out. Other processes may have added some since the last
    /// [`refresh`](Self::refresh).
    fn given(&self) -> &ChunkSet;

    /// Brings [`given`](Self::given) up to date.
    ///
    /// # Errors
    /// If the record cannot be read.
    fn refresh(&mut self) -> Result<(), StateError>;

    /// Records all of these chunks, or none if any is taken. It is one atomic step among all who share
    /// the record, and durable when it returns. Afterwards [`given`](Self::given) holds the chunks that
    /// were recorded, or those that were taken.
    ///
    /// # Errors
    /// If the record cannot be written. The chunks may or may not be in it, and must not be handed out.
    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError>;

    /// Makes every chunk available again, and returns how many were given out.
    ///
    /// # Errors
    /// If the record cannot be written.
    fn reset(&mut self) -> Result<u64, StateError>;

    /// When its chunks were given out. The default is `None`, for a record that keeps no times.
    fn times(&self) -> Option<Box<dyn Times>> {
        None
    }
}

impl Record for ChunkSet {
    fn given(&self) -> &ChunkSet {
        self
    }

    fn refresh(&mut self) -> Result<(), StateError> {
        Ok(())
    }

    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        let answer = Commit::foresee(self, chunks);
        if answer == Commit::Recorded {
            self.extend(chunks.iter().copied());
        }
        Ok(answer)
    }

    fn reset(&mut self) -> Result<u64, StateError> {
        Ok(std::mem::take(self).len())
    }
}

impl<R: Record + ?Sized> Record for Box<R> {
    fn given(&self) -> &ChunkSet {
        (**self).given()
    }

    fn refresh(&mut self) -> Result<(), StateError> {
        (**self).refresh()
    }

    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        (**self).commit(chunks)
    }

    fn reset(&mut self) -> Result<u64, StateError> {
        (**self).reset()
    }

    fn times(&self) -> Option<Box<dyn Times>> {
        (**self).times()
    }
}
