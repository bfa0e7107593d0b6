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

impl ChunkReader {
    /// Reads the chunks of a file that `wanted` accepts, in the order in which they are stored.
    ///
    /// This is the fastest way through many chunks: neighbours on disk share one read.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path();
    /// # tess_rtp_demo::DemoWorld::new(7).radius(16).write(path)?;
    /// # let overworld = rtp_anvil::World::open(path)?.dimension(None)?;
    /// # let file = rtp_anvil::RegionFile::open(&overworld, Default::default())?.unwrap();
    /// let mut reader = rtp_anvil::ChunkReader::new();
    /// let mut batch = reader.batch(&file, |pos| pos.x < 16);
    /// while let Some(chunk) = batch.next_chunk() {
    ///     assert!(chunk?.pos().x < 16);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<'a>(
        &'a mut self,
        file: &'a RegionFile,
        wanted: impl FnMut(ChunkPos) -> bool,
    ) -> Batch<'a> {
        Batch::new(self, file, wanted)
    }
}

impl<'a> Batch<'a> {
    fn new(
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
