//! Reading many chunks of one file with few system calls.

use rtp_curve::{ChunkPos, RegionPos};

use crate::{Chunk, ChunkError, ChunkReader, RegionFile};

/// Chunks of one file in the order in which they are stored, from [`ChunkReader::batch`].
///
/// Each chunk borrows the reader's buffers, so this is no `Iterator`: loop with `while let`.
#[derive(Debug)]
pub struct Batch<'a> {
    reader: &'a mut ChunkReader,
    file: &'a RegionFile,
    /// A location above a slot, so that sorting gives the order on disk.
    queue: [u64; RegionPos::CHUNKS],
    next: usize,
    len: usize,
}

impl<'a> Batch<'a> {
    pub(super) fn new(
        reader: &'a mut ChunkReader,
        file: &'a RegionFile,
        mut wanted: impl FnMut(ChunkPos) -> bool,
    ) -> Self {
        reader.sectors.clear();
        let (mut queue, mut len) = ([0; RegionPos::CHUNKS], 0);
        for (pos, entry) in file.entries().filter(|&(pos, _)| wanted(pos)) {
            queue[len] = u64::from(entry.location()) << 32 | pos.slot() as u64;
            len += 1;
        }
        queue[..len].sort_unstable();
        Self { reader, file, queue, next: 0, len }
    }

    /// The next chunk, tried again if need be as by [`ChunkReader::read`].
    ///
    /// An error costs that chunk alone. A chunk that was deleted meanwhile is passed over.
    pub fn next_chunk(&mut self) -> Option<Result<Chunk<'_>, ChunkError>> {
        loop {
            let region = self.file.pos();
            let queued = &self.queue[self.next..self.len];
            let mut chunks = queued.iter().map(|item| region.chunk(*item as u32 as usize));
            let pos = chunks.next()?;
            self.next += 1;
            if let Some(read) = self.reader.load_ahead(self.file, pos, chunks).transpose() {
                return Some(read.map(|entry| self.reader.chunk(pos, Some(entry))));
            }
        }
    }
}
