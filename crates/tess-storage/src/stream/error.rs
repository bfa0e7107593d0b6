//! Why a streamed world could not do what was asked.

use alloc::boxed::Box;
use core::fmt;

use crate::{ChunkCoord, LoadError};

/// Why a [`StreamedWorld`](crate::StreamedWorld) could not do what was asked. `E` is its store's
/// error. Nothing was lost, and the call can be made again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreamError<E> {
    /// The world has no such chunk.
    OutOfBounds(ChunkCoord),
    /// The store could not read a chunk, which is still missing.
    Read(ChunkCoord, E),
    /// The store could not write a chunk, which is still resident.
    Write(ChunkCoord, E),
    /// The store could not commit.
    Commit(E),
    /// A chunk's saved page was refused. The chunk is still missing, and its save as it was.
    Page(ChunkCoord, Box<LoadError>),
    /// A delta or an undo was refused.
    Change(Box<LoadError>),
    /// More chunks must be resident at once than the budget has pages for.
    OverBudget {
        /// How many, with those that are pinned elsewhere.
        needed: u64,
        /// How many fit.
        capacity: usize,
    },
    /// A box has more chunks than one call works through.
    TooLarge {
        /// How many it has.
        chunks: u64,
        /// How many it may have.
        limit: u64,
    },
}

impl<E: fmt::Display> fmt::Display for StreamError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfBounds(chunk) => write!(f, "chunk {chunk} is out of bounds"),
            Self::Read(chunk, error) => write!(f, "cannot read chunk {chunk}: {error}"),
            Self::Write(chunk, error) => write!(f, "cannot save chunk {chunk}: {error}"),
            Self::Commit(error) => write!(f, "cannot finish the save: {error}"),
            Self::Page(chunk, error) => write!(f, "cannot load chunk {chunk}: {error}"),
            Self::Change(error) => error.fmt(f),
            Self::OverBudget { needed, capacity } => {
                write!(f, "{needed} chunks are needed at once, and the budget is for {capacity}")
            }
            Self::TooLarge { chunks, limit } => {
                write!(f, "the box has {chunks} chunks, and the limit is {limit}")
            }
        }
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for StreamError<E> {}
