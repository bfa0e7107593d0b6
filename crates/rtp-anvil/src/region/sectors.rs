//! From a header entry to the chunk's compressed body.

use std::fmt;

use rtp_curve::ChunkPos;

use super::SECTOR;
use crate::buffer::{grow, release};
use crate::files::read_file;
use crate::limits::MAX_BYTES;
use crate::{ChunkEntry, Compression, Damage, RegionFile};

/// Set in the compression byte when the body is in a `.mcc` file.
const EXTERNAL: u8 = 0x80;

/// The most that an entry can state. Spigot writes it for larger chunks too, and trusts the length.
const SATURATED: usize = 255 * SECTOR;

/// The most that neighbours share in one read: small enough to stay in the processor's cache.
const READ_AHEAD: u64 = 256 << 10;

/// A chunk as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct RawChunk<'a> {
    compression: Compression,
    body: &'a [u8],
    /// The body and the byte after it, if the sectors hold one. Some tools leave the compression
    /// byte out of the length, and the game does not notice: it stops reading where the NBT ends.
    pub(super) with_next_byte: &'a [u8],
}

impl<'a> RawChunk<'a> {
    pub(super) fn plain(nbt: &'a [u8]) -> Self {
        Self { compression: Compression::None, body: nbt, with_next_byte: nbt }
    }

    /// How the body is compressed.
    pub fn compression(&self) -> Compression {
        self.compression
    }

    /// The compressed NBT, from the region file or from the chunk's `.mcc` file.
    pub fn body(&self) -> &'a [u8] {
        self.body
    }
}

/// A stretch of one region file, in a reused buffer.
#[derive(Default)]
pub(super) struct Sectors {
    buffer: Vec<u8>,
    /// The serial of the file.
    file: u64,
    start: u64,
    len: usize,
    /// A body that does not lie within its sectors.
    oversized: Vec<u8>,
}

impl Sectors {
    /// Reads `len` bytes, or fewer where the file ends.
    pub(super) fn fill(&mut self, file: &RegionFile, start: u64, len: usize) -> Result<(), Damage> {
        self.clear();
        grow(&mut self.buffer, len)?;
        (self.file, self.start) = (file.serial, start);
        self.len = file.read_at(start, &mut self.buffer[..len])?;
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
        release(&mut self.oversized);
    }

    /// Brings in a chunk's sectors, unless they are here, with those of the chunks that directly follow it.
    pub(super) fn fill_ahead(
        &mut self,
        file: &RegionFile,
        entry: ChunkEntry,
        following: impl Iterator<Item = ChunkEntry>,
    ) -> Result<(), Damage> {
        if self.file == file.serial && self.holds(entry) {
            return Ok(());
        }
        let start = entry.start();
        let mut end = start + entry.capacity() as u64;
        for later in following {
            let later_end = later.start() + later.capacity() as u64;
            if !(start..=end).contains(&later.start()) || later_end - start > READ_AHEAD {
                break;
            }
            end = end.max(later_end);
        }
        self.fill(file, start, (end - start) as usize)
    }

    fn holds(&self, entry: ChunkEntry) -> bool {
        self.start <= entry.start()
            && entry.start() + entry.capacity() as u64 <= self.start + self.len as u64
    }

    /// The body of a chunk whose sectors were asked for in the last [`fill`](Self::fill).
    pub(super) fn body(
        &mut self,
        file: &RegionFile,
        pos: ChunkPos,
        entry: ChunkEntry,
    ) -> Result<RawChunk<'_>, Damage> {
        if entry.start() < 2 * SECTOR as u64 {
            return Err(Damage::LocationInHeader);
        }
        if entry.capacity() == 0 {
            return Err(Damage::BadLength);
        }
        let record = self.buffer[..self.len].get((entry.start() - self.start) as usize..);
        let (&[len @ .., id], rest) =
            record.and_then(<[u8]>::split_first_chunk::<5>).ok_or(Damage::PastEndOfFile)?;
        let len = u32::from_be_bytes(len).checked_sub(1).ok_or(Damage::BadLength)? as usize;
        let compression =
            Compression::from_id(id & !EXTERNAL).ok_or(Damage::UnknownCompression(id))?;

        let mut with_next_byte = None;
        let body = if id & EXTERNAL != 0 {
            let path = file.path().with_file_name(format!("c.{}.{}.mcc", pos.x, pos.z));
            if !read_file(&path, MAX_BYTES, &mut self.oversized).map_err(Damage::io)? {
                return Err(Damage::MissingExternal);
            }
            &self.oversized
        } else if len <= entry.capacity() - 5 {
            with_next_byte = rest.get(..=len).filter(|_| len < entry.capacity() - 5);
            rest.get(..len).ok_or(Damage::PastEndOfFile)?
        } else if entry.capacity() == SATURATED {
            grow(&mut self.oversized, len)?;
            if file.read_at(entry.start() + 5, &mut self.oversized[..len])? < len {
                return Err(Damage::PastEndOfFile);
            }
            &self.oversized[..len]
        } else {
            return Err(Damage::BadLength);
        };
        Ok(RawChunk { compression, body, with_next_byte: with_next_byte.unwrap_or(body) })
    }
}

impl fmt::Debug for Sectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sectors({}..{})", self.start, self.start + self.len as u64)
    }
}
