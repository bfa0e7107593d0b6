//! An open region file and its header.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rtp_curve::{ChunkPos, RegionPos};

use super::SECTOR;
use crate::files::{open_file, read_at};
use crate::{ChunkError, Damage, Dimension, Error, Fingerprint};

/// A chunk's entry in the header of its region file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ChunkEntry {
    location: u32,
    timestamp: u32,
}

impl ChunkEntry {
    fn new(location: [u8; 4], timestamp: [u8; 4]) -> Option<Self> {
        let (location, timestamp) = (u32::from_be_bytes(location), u32::from_be_bytes(timestamp));
        (location != 0).then_some(Self { location, timestamp })
    }

    /// When the chunk was last saved, in seconds since 1970. Some tools write zero or a constant.
    pub fn timestamp(self) -> u32 {
        self.timestamp
    }

    /// The first sector in the high 24 bits and the number of sectors in the low 8. Never zero.
    pub fn location(self) -> u32 {
        self.location
    }

    /// The offset of the first byte.
    pub(super) fn start(self) -> u64 {
        u64::from(self.location >> 8) * SECTOR as u64
    }

    /// The bytes that the sectors hold.
    pub(super) fn capacity(self) -> usize {
        (self.location & 0xff) as usize * SECTOR
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for ChunkEntry {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct ChunkEntry {
            location: std::num::NonZeroU32,
            timestamp: u32,
        }
        let ChunkEntry { location, timestamp } = ChunkEntry::deserialize(deserializer)?;
        Ok(Self { location: location.get(), timestamp })
    }
}

/// An open region file, with its header as it was on opening. Threads may share it.
///
/// The file is neither locked nor mapped, so a server may go on writing it. Open it again to see
/// the chunks that were saved since.
///
/// ```
/// use rtp_anvil::{ChunkPos, RegionFile, RegionPos};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path();
/// # tess_rtp_demo::DemoWorld::new(7).radius(16).write(path)?;
/// # let overworld = rtp_anvil::World::open(path)?.dimension(None)?;
/// let file = RegionFile::open(&overworld, RegionPos::new(0, 0))?.expect("the file exists");
/// assert!(file.entries().map(|(pos, _)| pos).eq([ChunkPos::new(0, 0)]));
/// assert!(RegionFile::open(&overworld, RegionPos::new(9, 9))?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RegionFile {
    file: File,
    path: PathBuf,
    pos: RegionPos,
    fingerprint: Fingerprint,
    /// Differs for every opening, so that a reader knows whose sectors it holds.
    pub(super) serial: u64,
    header: Box<[[u8; 4]; 2 * RegionPos::CHUNKS]>,
    /// How many of the locations are whole, if the file ends among them.
    cut_at: Option<usize>,
}

impl RegionFile {
    /// Opens a dimension's file for a region, or gives `None` if there is none.
    ///
    /// # Errors
    /// If the file cannot be read, is a link that leads nowhere, or ends inside its locations before
    /// any of them names a chunk. An empty file has no chunks. One that is cut later opens, and each
    /// chunk that it lost fails on its own.
    pub fn open(dimension: &Dimension, pos: RegionPos) -> Result<Option<Self>, Error> {
        let path = dimension.region_path(pos);
        let failed = |cause| Error::io(&path, cause);
        let Some(file) = open_file(&path).map_err(failed)? else { return Ok(None) };
        // Taken before the header, so that a write between the two shows as a change later.
        let fingerprint = Fingerprint::of(&file.metadata().map_err(failed)?);
        let mut header = Box::new([[0; 4]; 2 * RegionPos::CHUNKS]);
        let len = read_at(&file, 0, header.as_flattened_mut()).map_err(failed)?;
        let cut_at = (1..SECTOR).contains(&len).then_some(len / 4);
        if cut_at.is_some() && header.iter().all(|&location| location == [0; 4]) {
            return Err(Error::damaged(&path, Damage::ShortHeader));
        }
        static OPENINGS: AtomicU64 = AtomicU64::new(0);
        let serial = OPENINGS.fetch_add(1, Ordering::Relaxed);
        Ok(Some(Self { file, path, pos, fingerprint, serial, header, cut_at }))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The region that it holds.
    pub fn pos(&self) -> RegionPos {
        self.pos
    }

    /// The file's fingerprint on opening. [`Dimension::fingerprint`] gives today's.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// A chunk's entry, or `None` if it was never saved or lies in another region.
    pub fn entry(&self, pos: ChunkPos) -> Option<ChunkEntry> {
        let slot = pos.slot();
        ChunkEntry::new(self.header[slot], self.header[RegionPos::CHUNKS + slot])
            .filter(|_| pos.region() == self.pos)
    }

    /// The chunks that have an entry, in slot order.
    pub fn entries(&self) -> impl Iterator<Item = (ChunkPos, ChunkEntry)> {
        self.pos.chunks().filter_map(|pos| Some((pos, self.entry(pos)?)))
    }

    /// Whether the file ends before this chunk's location, so that nobody can tell if it was ever
    /// saved. Reading such a chunk is an error, even if it has no [`entry`](Self::entry).
    pub fn lost_entry(&self, pos: ChunkPos) -> bool {
        self.cut_at.is_some_and(|whole| pos.slot() >= whole) && pos.region() == self.pos
    }

    /// The entry by which to read a chunk.
    pub(super) fn locate(&self, pos: ChunkPos) -> Result<Option<ChunkEntry>, ChunkError> {
        if self.lost_entry(pos) {
            return Err(self.error(pos, Damage::ShortHeader));
        }
        Ok(self.entry(pos))
    }

    /// Adds the file and the chunk to damage that was found on touching a chunk's blocks.
    pub fn error(&self, pos: ChunkPos, cause: Damage) -> ChunkError {
        ChunkError { path: self.path.clone(), pos, cause }
    }

    pub(super) fn read_at(&self, offset: u64, out: &mut [u8]) -> Result<usize, Damage> {
        read_at(&self.file, offset, out).map_err(Damage::io)
    }

    /// The fingerprint and a chunk's entry as they are on disk now.
    pub(super) fn look_again(
        &self,
        pos: ChunkPos,
    ) -> Result<(Fingerprint, Option<ChunkEntry>), Damage> {
        let fingerprint = Fingerprint::of(&self.file.metadata().map_err(Damage::io)?);
        let (mut location, mut timestamp) = ([0; 4], [0; 4]);
        if self.read_at(4 * pos.slot() as u64, &mut location)? < location.len() {
            return Err(Damage::ShortHeader);
        }
        self.read_at((SECTOR + 4 * pos.slot()) as u64, &mut timestamp)?;
        Ok((fingerprint, ChunkEntry::new(location, timestamp)))
    }
}

impl fmt::Debug for RegionFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RegionFile").field("path", &self.path).finish_non_exhaustive()
    }
}
