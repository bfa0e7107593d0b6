//! Reading many chunks of one file with few system calls.

use rtp_curve::{ChunkPos, RegionPos};

use crate::{Chunk, ChunkEntry, ChunkError, ChunkReader, Damage, RegionFile};

/// The most that neighbours share in one read: small enough to stay in the processor's cache.
const READ_AHEAD: u64 = 256 << 10;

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
            let (pos, entry) = self.queued(self.next)?;
            self.next += 1;
            let attempt = self.fill(entry).and_then(|()| self.reader.load(self.file, pos, entry));
            if let Some(read) = self.reader.settle(self.file, pos, entry, attempt).transpose() {
                return Some(read.map(|entry| self.reader.chunk(pos, Some(entry))));
            }
        }
    }

    fn queued(&self, index: usize) -> Option<(ChunkPos, ChunkEntry)> {
        let pos = self.file.pos().chunk(*self.queue[..self.len].get(index)? as u32 as usize);
        Some((pos, self.file.entry(pos)?))
    }

    /// Brings in a chunk's sectors, with those of the wanted chunks that directly follow it.
    fn fill(&mut self, entry: ChunkEntry) -> Result<(), Damage> {
        if self.reader.sectors.holds(entry) {
            return Ok(());
        }
        let start = entry.start();
        let mut end = start + entry.capacity() as u64;
        for (_, later) in (self.next..).map_while(|index| self.queued(index)) {
            let later_end = later.start() + later.capacity() as u64;
            if later.start() > end || later_end - start > READ_AHEAD {
                break;
            }
            end = end.max(later_end);
        }
        self.reader.sectors.fill(self.file, start, (end - start) as usize)
    }
}
