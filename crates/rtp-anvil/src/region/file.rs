//! An open region file and its header.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rtp_curve::{ChunkPos, RegionPos};

use super::SECTOR;
use crate::files::{open_file, read_at};
use crate::linear::{FrameBuffer, Index};
use crate::{ChunkEntry, ChunkError, Damage, Dimension, Error, Fingerprint};

/// An open `.mca`, `.linear` or `.b_linear` file, with its header as it was on opening. Threads may share it.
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
    /// A Linear file has no such header, so the one above is filled in from this.
    linear: Option<Index>,
}

impl RegionFile {
    /// Opens a dimension's file for a region, or gives `None` if there is none.
    ///
    /// # Errors
    /// If the file cannot be read, is a link that leads nowhere, or ends inside its locations before
    /// any of them names a chunk. An empty file has no chunks. One that is cut later opens, and each
    /// chunk that it lost fails on its own.
    pub fn open(dimension: &Dimension, pos: RegionPos) -> Result<Option<Self>, Error> {
        let Some((path, file)) = dimension.with_region(pos, open_file)? else { return Ok(None) };
        let failed = |cause| Error::io(&path, cause);
        // Taken before the header, so that a write between the two shows as a change later.
        let fingerprint = Fingerprint::of(&file.metadata().map_err(failed)?);
        let mut header = Box::new([[0; 4]; 2 * RegionPos::CHUNKS]);
        let (mut cut_at, mut linear) = (None, None);
        if path.extension().is_some_and(|extension| extension == "mca") {
            let len = read_at(&file, 0, header.as_flattened_mut()).map_err(failed)?;
            cut_at = (1..SECTOR).contains(&len).then_some(len / 4);
            if cut_at.is_some() && header.iter().all(|&location| location == [0; 4]) {
                return Err(Error::damaged(&path, Damage::ShortHeader));
            }
        } else {
            let index = linear.insert(Index::read(&file).map_err(|cause| match cause {
                Damage::Io { kind, .. } => failed(kind.into()),
                _ => Error::damaged(&path, cause),
            })?);
            for slot in 0..RegionPos::CHUNKS {
                let location = index.ordinal(slot).map_or(0, |ordinal| ordinal as u32 + 1);
                header[slot] = location.to_be_bytes();
                header[RegionPos::CHUNKS + slot] = index.time().to_be_bytes();
            }
        }
        static OPENINGS: AtomicU64 = AtomicU64::new(0);
        let serial = OPENINGS.fetch_add(1, Ordering::Relaxed);
        Ok(Some(Self { file, path, pos, fingerprint, serial, header, cut_at, linear }))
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
    #[inline]
    pub fn entry(&self, pos: ChunkPos) -> Option<ChunkEntry> {
        let slot = pos.slot();
        ChunkEntry::new(self.header[slot], self.header[RegionPos::CHUNKS + slot])
            .filter(|_| pos.region() == self.pos)
    }

    /// The chunks that have an entry, in slot order.
    pub fn entries(&self) -> impl Iterator<Item = (ChunkPos, ChunkEntry)> {
        self.pos.chunks().filter_map(|pos| Some((pos, self.entry(pos)?)))
    }

    /// Whether damage to the header hides if this chunk was ever saved. Reading such a chunk is an
    /// error, even if it has no [`entry`](Self::entry).
    #[inline]
    pub fn lost_entry(&self, pos: ChunkPos) -> bool {
        (self.cut_at.is_some() || self.is_linear()) && self.locate(pos).is_err()
    }

    /// In a Linear file, a hash of the frame that holds the chunk. It changes whenever the chunk does,
    /// which its entry need not. `None` in an `.mca` file.
    #[inline]
    pub fn frame_hash(&self, pos: ChunkPos) -> Option<u64> {
        self.linear.as_ref().filter(|_| pos.region() == self.pos)?.hash(pos.slot())
    }

    /// Whether it is a Linear file whose chunks all share one frame, so that one costs as much as all.
    pub fn has_one_frame(&self) -> bool {
        self.linear.as_ref().is_some_and(Index::has_one_frame)
    }

    /// The bytes that a Linear file keeps of its chunks. It keeps those of a frame that readers have
    /// had to inflate several times, at about a fifth of their size. An `.mca` file keeps none.
    pub fn cached_bytes(&self) -> usize {
        self.linear.as_ref().map_or(0, Index::repacked_bytes)
    }

    /// The entry by which to read a chunk.
    pub(super) fn locate(&self, pos: ChunkPos) -> Result<Option<ChunkEntry>, Damage> {
        let cut = self.cut_at.filter(|&whole| pos.slot() >= whole).map(|_| Damage::ShortHeader);
        match cut.or_else(|| self.linear.as_ref()?.lost(pos.slot())) {
            Some(cause) if pos.region() == self.pos => Err(cause),
            _ => Ok(self.entry(pos)),
        }
    }

    #[inline]
    pub(super) fn is_linear(&self) -> bool {
        self.linear.is_some()
    }

    /// The index of a Linear file, and the file to which it points.
    pub(super) fn linear(&self) -> Option<(&Index, &File)> {
        Some((self.linear.as_ref()?, &self.file))
    }

    /// The NBT of a chunk in a Linear file.
    pub(super) fn linear_nbt<'a>(
        &self,
        pos: ChunkPos,
        buffer: &'a mut FrameBuffer,
    ) -> Result<Option<&'a [u8]>, Damage> {
        let index = self.linear.as_ref();
        index.map_or(Ok(None), |index| index.nbt(&self.file, pos.slot(), buffer))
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
