//! A store that counts its work, fails when told to, and forgets what was not committed.

use std::borrow::Cow;

use tess_storage::{ChunkCoord, MemoryStore, Store};

#[derive(Clone, Default)]
pub(crate) struct Flaky {
    pub(crate) written: MemoryStore,
    pub(crate) committed: MemoryStore,
    /// One bit for each of the next calls, the lowest first: whether it fails.
    pub(crate) failures: u64,
    pub(crate) reads: usize,
    pub(crate) writes: usize,
}

impl Flaky {
    fn fails(&mut self) -> bool {
        let fails = self.failures & 1 == 1;
        self.failures >>= 1;
        fails
    }

    /// The store as another process would find it.
    pub(crate) fn restarted(&self) -> Self {
        Self {
            written: self.committed.clone(),
            committed: self.committed.clone(),
            ..Self::default()
        }
    }
}

impl Store for Flaky {
    type Error = &'static str;

    /// Half of the reads that fail give bytes that are cut.
    fn read(&mut self, chunk: ChunkCoord) -> Result<Option<Cow<'_, [u8]>>, Self::Error> {
        self.reads += 1;
        let fails = self.fails();
        let Ok(bytes) = self.written.read(chunk);
        match bytes {
            Some(bytes) if fails && self.reads.is_multiple_of(2) => {
                Ok(Some(bytes[..50].to_vec().into()))
            }
            _ if fails => Err("unreadable"),
            bytes => Ok(bytes),
        }
    }

    /// Half of the writes that fail have happened.
    fn write(&mut self, chunk: ChunkCoord, bytes: &[u8]) -> Result<(), Self::Error> {
        self.writes += 1;
        let fails = self.fails();
        if !fails || self.writes.is_multiple_of(2) {
            let Ok(()) = self.written.write(chunk, bytes);
        }
        if fails { Err("full") } else { Ok(()) }
    }

    fn commit(&mut self) -> Result<(), Self::Error> {
        if self.fails() {
            return Err("full");
        }
        self.committed.clone_from(&self.written);
        Ok(())
    }
}
