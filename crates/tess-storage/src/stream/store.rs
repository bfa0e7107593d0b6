//! Where a streamed world keeps its chunks.

use alloc::{
    borrow::{Cow, ToOwned},
    collections::BTreeMap,
    vec::Vec,
};
use core::{convert::Infallible, fmt};

use crate::ChunkCoord;

/// The saved pages of a [`StreamedWorld`](crate::StreamedWorld), by the position of their chunks.
///
/// The world checks all that it reads, so a store only has to keep bytes.
pub trait Store {
    /// Why it could not read or write.
    type Error;

    /// The bytes that were last written for a chunk, committed or not; `None` if there are none.
    ///
    /// # Errors
    ///
    /// If it cannot tell. `None` would make the world generate the chunk anew.
    fn read(&mut self, chunk: ChunkCoord) -> Result<Option<Cow<'_, [u8]>>, Self::Error>;

    /// Replaces the bytes of a chunk.
    ///
    /// # Errors
    ///
    /// If it cannot. The chunk must then have its old bytes or the new, whole.
    fn write(&mut self, chunk: ChunkCoord, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Makes all writes so far outlast the process. By default it does nothing.
    ///
    /// # Errors
    ///
    /// If it cannot. The writes must then be kept for the next commit.
    fn commit(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<T: Store + ?Sized> Store for &mut T {
    type Error = T::Error;

    fn read(&mut self, chunk: ChunkCoord) -> Result<Option<Cow<'_, [u8]>>, T::Error> {
        T::read(self, chunk)
    }

    fn write(&mut self, chunk: ChunkCoord, bytes: &[u8]) -> Result<(), T::Error> {
        T::write(self, chunk, bytes)
    }

    fn commit(&mut self) -> Result<(), T::Error> {
        T::commit(self)
    }
}

/// A [`Store`] in memory, which never fails.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MemoryStore(BTreeMap<ChunkCoord, Vec<u8>>);

impl MemoryStore {
    /// An empty store.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Each chunk that it has, with its bytes, in the order of their positions.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = (ChunkCoord, &[u8])> {
        self.0.iter().map(|(&chunk, bytes)| (chunk, bytes.as_slice()))
    }
}

impl Store for MemoryStore {
    type Error = Infallible;

    fn read(&mut self, chunk: ChunkCoord) -> Result<Option<Cow<'_, [u8]>>, Infallible> {
        Ok(self.0.get(&chunk).map(Cow::from))
    }

    fn write(&mut self, chunk: ChunkCoord, bytes: &[u8]) -> Result<(), Infallible> {
        bytes.clone_into(self.0.entry(chunk).or_default());
        Ok(())
    }
}

impl fmt::Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").field("pages", &self.0.len()).finish()
    }
}
