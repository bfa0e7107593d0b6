//! Reading one chunk, and reading it again when a server was writing it.

use std::thread;
use std::time::Duration;

use rtp_curve::ChunkPos;

use super::sectors::Sectors;
use crate::chunk::Outline;
use crate::compression::Inflater;
use crate::linear::{FrameBuffer, Stream};
use crate::{Chunk, ChunkEntry, ChunkError, Compression, Damage, RawChunk, RegionFile};

/// The pause before each further attempt on a file that is being written.
const PAUSES: [Duration; 4] =
    [Duration::ZERO, Duration::from_millis(1), Duration::from_millis(4), Duration::from_millis(16)];

/// The buffers for reading chunks. Keep one for each thread: once warm, it allocates nothing.
///
/// ```
/// use rtp_anvil::{ChunkPos, ChunkReader};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path();
/// # tess_rtp_demo::DemoWorld::new(7).radius(16).write(path)?;
/// # let overworld = rtp_anvil::World::open(path)?.dimension(None)?;
/// # let file = rtp_anvil::RegionFile::open(&overworld, Default::default())?.unwrap();
/// let mut reader = ChunkReader::new();
/// let chunk = reader.read(&file, ChunkPos::new(0, 0))?.expect("the chunk was saved");
/// assert!(chunk.is_finished());
/// assert!(reader.read(&file, ChunkPos::new(20, 0))?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct ChunkReader {
    pub(super) sectors: Sectors,
    pub(super) frames: FrameBuffer,
    pub(super) stream: Option<Box<Stream>>,
    /// The serial of the file that the stream is passing through.
    pub(super) streaming: Option<u64>,
    pub(super) inflater: Inflater,
    /// How many more chunks are peeked at before they are inflated.
    pub(super) peeks: u8,
    outline: Outline,
    outlined: Buffer,
}

/// Where the NBT of a chunk is.
#[derive(Clone, Copy, Debug, Default)]
enum Buffer {
    #[default]
    Inflater,
    Frames,
    Stream,
}

impl ChunkReader {
    /// A reader with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one chunk from its own sectors, or gives `None` if the file has no entry for it.
    ///
    /// A read that fails is tried again with the entry as it is on disk by then, and up to four
    /// times while the file keeps changing.
    ///
    /// # Errors
    /// If the chunk is damaged. Damage within palettes and arrays shows when they are touched.
    pub fn read(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
    ) -> Result<Option<Chunk<'_>>, ChunkError> {
        let located = file.locate(pos).map_err(|cause| file.error(pos, cause))?;
        let Some(entry) = located.filter(|_| !file.is_linear()) else {
            return self.read_ahead(file, pos, []);
        };
        let attempt = self.fetch(file, pos, entry);
        let entry = self.retry(file, pos, entry, attempt)?;
        Ok(entry.map(|entry| self.chunk(pos, Some(entry))))
    }

    /// [`read`](Self::read) for a caller that knows which chunks of the file it will read next, and cannot
    /// hold a [`batch`](Self::batch). Those that directly follow on disk share this read, and are served from
    /// it by further calls.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_ahead(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        next: impl IntoIterator<Item = ChunkPos>,
    ) -> Result<Option<Chunk<'_>>, ChunkError> {
        let entry = self.load_ahead(file, pos, next.into_iter())?;
        Ok(entry.map(|entry| self.chunk(pos, Some(entry))))
    }

    pub(super) fn load_ahead(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        next: impl Iterator<Item = ChunkPos>,
    ) -> Result<Option<ChunkEntry>, ChunkError> {
        let failed = |cause| file.error(pos, cause);
        let Some(entry) = file.locate(pos).map_err(failed)? else { return Ok(None) };
        if file.is_linear() {
            // Servers replace such a file whole, so a read cannot be torn.
            return Ok(self.load_linear(file, pos, |_| false).map_err(failed)?.then_some(entry));
        }
        let filled = self.sectors.fill_ahead(file, entry, next.filter_map(|pos| file.entry(pos)));
        let attempt = filled.and_then(|()| self.load(file, pos, entry));
        self.retry(file, pos, entry, attempt)
    }

    /// Reads one chunk as it is stored, with no second attempt. That of a Linear file is plain NBT.
    ///
    /// # Errors
    /// If the chunk's location, length or compression byte is damaged.
    pub fn read_raw(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
    ) -> Result<Option<RawChunk<'_>>, ChunkError> {
        let failed = |cause| file.error(pos, cause);
        let Some(entry) = file.locate(pos).map_err(failed)? else { return Ok(None) };
        if file.is_linear() {
            return Ok(file
                .linear_nbt(pos, &mut self.frames)
                .map_err(failed)?
                .map(RawChunk::plain));
        }
        self.sectors.fill(file, entry.start(), entry.capacity()).map_err(failed)?;
        self.sectors.body(file, pos, entry).map(Some).map_err(failed)
    }

    /// Reads a chunk from bytes in memory.
    ///
    /// # Errors
    /// If the bytes are damaged, or hold a chunk of another position.
    pub fn decode(
        &mut self,
        pos: ChunkPos,
        compression: Compression,
        body: &[u8],
    ) -> Result<Chunk<'_>, Damage> {
        self.outlined = Buffer::Inflater;
        self.outline.trace(self.inflater.inflate(compression, body)?, pos)?;
        Ok(self.chunk(pos, None))
    }

    /// The chunk at `pos` again. Only for when the last call on this reader gave that chunk.
    pub fn last_read(&self, pos: ChunkPos) -> Chunk<'_> {
        self.chunk(pos, None)
    }

    fn fetch(&mut self, file: &RegionFile, pos: ChunkPos, entry: ChunkEntry) -> Result<(), Damage> {
        self.sectors.fill(file, entry.start(), entry.capacity())?;
        self.load(file, pos, entry)
    }

    /// Inflates and outlines a chunk whose sectors are in the buffer.
    pub(super) fn load(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        entry: ChunkEntry,
    ) -> Result<(), Damage> {
        self.outlined = Buffer::Inflater;
        let raw = self.sectors.body(file, pos, entry)?;
        self.outline.trace(self.inflater.inflate(raw.compression(), raw.with_next_byte)?, pos)
    }

    /// Outlines a chunk of a Linear file, unless it is absent or `skips` its NBT. Returns whether it did.
    pub(super) fn load_linear(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        skips: impl Fn(&[u8]) -> bool,
    ) -> Result<bool, Damage> {
        let mut trace = |nbt: &[u8]| match skips(nbt) {
            true => Ok(false),
            false => self.outline.trace(nbt, pos).map(|()| true),
        };
        let stream = self.stream.as_mut().filter(|_| self.streaming == Some(file.serial));
        if let Some((stream, (_, handle))) = stream.zip(file.linear()) {
            if let Some(nbt) = stream.advance(handle, pos.slot()) {
                self.outlined = Buffer::Stream;
                return trace(nbt);
            }
            self.streaming = None;
        }
        self.outlined = Buffer::Frames;
        file.linear_nbt(pos, &mut self.frames)?.map_or(Ok(false), trace)
    }

    /// Tries again if the first attempt failed. Returns the entry by which the chunk was read.
    pub(super) fn retry(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        mut entry: ChunkEntry,
        attempt: Result<(), Damage>,
    ) -> Result<Option<ChunkEntry>, ChunkError> {
        let Err(mut cause) = attempt else { return Ok(Some(entry)) };
        let mut seen = file.fingerprint();
        for pause in PAUSES {
            thread::sleep(pause);
            let Ok((fingerprint, fresh)) = file.look_again(pos) else { break };
            let Some(fresh) = fresh else { return Ok(None) };
            let moving = fingerprint != seen || fresh != entry;
            // A file's clock can miss a write, so a still file gets a second attempt too, unless
            // that would inflate a giant again.
            if !moving && cause == Damage::TooLarge {
                break;
            }
            (seen, entry) = (fingerprint, fresh);
            match self.fetch(file, pos, entry) {
                Ok(()) => return Ok(Some(entry)),
                Err(again) => cause = again,
            }
            if !moving {
                break;
            }
        }
        Err(file.error(pos, cause))
    }

    pub(super) fn chunk(&self, pos: ChunkPos, entry: Option<ChunkEntry>) -> Chunk<'_> {
        let nbt = match self.outlined {
            Buffer::Inflater => self.inflater.output(),
            Buffer::Frames => self.frames.nbt(),
            Buffer::Stream => self.stream.as_ref().map_or(&[][..], |stream| stream.nbt()),
        };
        Chunk::new(nbt, &self.outline, pos, entry)
    }
}
