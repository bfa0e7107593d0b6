//! A delta as bytes. `docs/reference/storage-format.md` describes the format.

use alloc::vec::Vec;
use core::{fmt, ops::Range};

use crate::{
    ChunkCoord, DeltaVersion, LoadError, Page, PagedShape, Shape, StorableSchema,
    save::{
        columns::{self, Runs},
        fields::describe,
    },
};

const MAGIC: [u8; 3] = *b"TSD";
const VERSION: u8 = 1;
/// The magic, the version and the length.
const HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 4;
const ENDS_EARLY: LoadError = LoadError::Malformed("its contents end early");

/// The saved fields of some tiles of one chunk, from [`World::take_deltas`](crate::World::take_deltas).
///
/// It takes a chunk from the version [`base`](Self::base) to the next, and no other.
#[derive(Clone, PartialEq, Eq)]
pub struct Delta {
    bytes: Vec<u8>,
    chunk: ChunkCoord,
    base: DeltaVersion,
    /// The [`fingerprint`] of the world that made it.
    world: u32,
    /// Where the runs start.
    body: usize,
}

impl Delta {
    pub(super) fn new<S: PagedShape, F: StorableSchema>(
        page: Page<'_, S, F>,
        runs: &Runs,
        world: u32,
    ) -> Self {
        let (chunk, base) = (page.coord(), page.meta().delta_version());
        let values = columns::tile_count(runs) * F::SAVED_TILE_BYTES;
        let mut bytes = Vec::with_capacity(64 + 4 * runs.len() + values);
        bytes.extend(MAGIC);
        bytes.push(VERSION);
        bytes.resize(HEADER_BYTES, 0);
        bytes.extend(world.to_le_bytes());
        bytes.extend(base.digest.to_le_bytes());
        put_number(&mut bytes, base.count.into());
        for axis in <[i64; 3]>::from(chunk) {
            put_number(&mut bytes, ((axis << 1) ^ (axis >> 63)) as u64);
        }
        let (body, mut end) = (bytes.len(), 0);
        put_number(&mut bytes, runs.len() as u64);
        for run in runs {
            put_number(&mut bytes, (run.start - end) as u64);
            put_number(&mut bytes, run.len() as u64);
            end = run.end;
        }
        columns::encode::<S, F>(page.columns(), runs, &mut bytes);
        let len = (bytes.len() + CHECKSUM_BYTES) as u64;
        bytes[MAGIC.len() + 1..HEADER_BYTES].copy_from_slice(&len.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Self { bytes, chunk, base, world, body }
    }

    /// The delta whose [`as_bytes`](Self::as_bytes) these are.
    ///
    /// # Errors
    ///
    /// If they are cut, changed or no delta.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(LoadError::OtherFormat);
        }
        let found = bytes.len() as u64;
        let cut = || LoadError::Length { expected: (HEADER_BYTES + CHECKSUM_BYTES) as u64, found };
        let (checked, &checksum) = bytes.split_last_chunk().ok_or_else(cut)?;
        let (&header, mut rest) = checked.split_first_chunk::<HEADER_BYTES>().ok_or_else(cut)?;
        let [_, _, _, version, length @ ..] = header;
        let expected = u64::from_le_bytes(length);
        if version != VERSION {
            return Err(LoadError::OtherVersion(version.into()));
        } else if found != expected {
            return Err(LoadError::Length { expected, found });
        } else if crc32fast::hash(checked) != u32::from_le_bytes(checksum) {
            return Err(LoadError::Checksum);
        }

        let (world, digest) = (take_word(&mut rest)?, take_word(&mut rest)?);
        let base = DeltaVersion { count: take_number(&mut rest)?, digest };
        let mut axis = || take_number(&mut rest).map(|n: u64| (n >> 1) as i64 ^ -((n & 1) as i64));
        let chunk = ChunkCoord::new(axis()?, axis()?, axis()?);
        Ok(Self { bytes: bytes.into(), chunk, base, world, body: checked.len() - rest.len() })
    }

    /// What to send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The chunk that it changes.
    pub fn chunk(&self) -> ChunkCoord {
        self.chunk
    }

    /// The version that the chunk must be at.
    pub fn base(&self) -> DeltaVersion {
        self.base
    }

    /// The version that it takes the chunk to.
    pub fn version(&self) -> DeltaVersion {
        // The checksum covers the base, and so all deltas before this one.
        let digest = u32::from_le_bytes(*self.bytes.last_chunk().expect("it has a checksum"));
        DeltaVersion { count: self.base.count.wrapping_add(1), digest }
    }

    /// The runs and their values, if the delta is of a world like this.
    pub(super) fn open<S: Shape, F: StorableSchema>(
        &self,
    ) -> Result<(Vec<Range<usize>>, &[u8]), LoadError> {
        if self.world != fingerprint::<S, F>() {
            return Err(LoadError::ForeignDelta);
        }
        let mut rest = &self.bytes[self.body..self.bytes.len() - CHECKSUM_BYTES];
        let (mut runs, mut end) = (Vec::new(), 0_usize);
        for _ in 0..take_number::<u32>(&mut rest)? {
            let start = end.saturating_add(take_number(&mut rest)?);
            end = start.saturating_add(take_number(&mut rest)?);
            if start == end || end > S::LOCAL_TILE_COUNT {
                return Err(LoadError::Malformed("a run of tiles is empty or outside its chunk"));
            }
            runs.push(start..end);
        }
        if rest.len() != columns::tile_count(&runs) * F::SAVED_TILE_BYTES {
            return Err(LoadError::Malformed("its length does not match its tiles"));
        }
        Ok((runs, rest))
    }
}

impl fmt::Debug for Delta {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chunk, base, bytes, .. } = self;
        let mut debug = f.debug_struct("Delta");
        debug.field("chunk", chunk).field("base", base).field("bytes", &bytes.len()).finish()
    }
}

/// A checksum of the schema's text and the chunk extent, which are too long to send.
pub(super) fn fingerprint<S: Shape, F: StorableSchema>() -> u32 {
    let mut text = describe::<F>().into_bytes();
    text.extend(<[u64; 3]>::from(S::CHUNK).map(|extent| extent.ilog2() as u8));
    crc32fast::hash(&text)
}

/// Unsigned LEB128.
fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number<N: TryFrom<u128>>(bytes: &mut &[u8]) -> Result<N, LoadError> {
    let last = bytes.iter().take(10).position(|&byte| byte < 0x80);
    let digits = last.and_then(|last| bytes.split_off(..=last)).ok_or(ENDS_EARLY)?;
    let number = digits.iter().rfold(0, |high, &digit| high << 7 | u128::from(digit & 0x7F));
    number.try_into().map_err(|_| LoadError::Malformed("a number is out of range"))
}

fn take_word(bytes: &mut &[u8]) -> Result<u32, LoadError> {
    let (&word, rest) = bytes.split_first_chunk().ok_or(ENDS_EARLY)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(word))
}
