//! A dimension's region files as a source, behind a cache of open files.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use rtp_anvil::{Chunk, ChunkError, ChunkReader, Damage, Dimension, Fingerprint, RegionFile};
use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::Stamp;
use twox_hash::XxHash64;

use super::inflated::Inflated;
use crate::judge::ChunkJudge;
use crate::listing::Listing;
use crate::source::{RegionReader, Source, SourceError};

/// The coarsest file clock, FAT's, ticks every two seconds. A younger file can be written again unnoticed.
const SETTLES_AFTER: Duration = Duration::from_secs(3);

/// A header and its listing.
const ENTRY_BYTES: usize = 2 * 8 * RegionPos::CHUNKS;

/// The most that the open Linear files keep of their chunks: about a dozen whole regions.
const LINEAR_BYTES: usize = 128 << 20;

/// The region files of a dimension.
///
/// It keeps the headers of the files used last, with the files open, and checks on every use that the file
/// has not been rewritten since. Linear files that are read out of order keep up to 128 MiB more.
#[derive(Clone, Debug)]
pub struct AnvilSource {
    dimension: Dimension,
    /// The file used last is at the end.
    cache: Arc<Mutex<Vec<Arc<Open>>>>,
    capacity: usize,
}

#[derive(Debug)]
struct Open {
    file: RegionFile,
    listing: Arc<Listing>,
    /// A chunk saved at this time or later can be saved again under the same timestamp.
    last_second: u32,
}

impl Open {
    fn new(file: RegionFile) -> Self {
        let (listing, newest) = list(&file);
        // A timestamp from a clock that ran ahead must not hide the chunks being saved now.
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        let last_second = newest.min(now.try_into().unwrap_or(u32::MAX)).saturating_sub(1);
        Self { listing: Arc::new(listing), file, last_second }
    }
}

impl AnvilSource {
    /// A source with a cache of 1 MiB, which is 64 open files.
    pub fn new(dimension: &Dimension) -> Self {
        Self::with_cache_budget(dimension, 1 << 20)
    }

    /// A source whose cache holds one open file for every 16 KiB of `bytes`. Mind the system's limit on those.
    pub fn with_cache_budget(dimension: &Dimension, bytes: usize) -> Self {
        Self { dimension: dimension.clone(), cache: Arc::default(), capacity: bytes / ENTRY_BYTES }
    }

    fn open(&self, region: RegionPos) -> Result<Option<Arc<Open>>, rtp_anvil::Error> {
        let cached = {
            let mut cache = self.cache();
            cache.iter().rposition(|open| open.file.pos() == region).map(|at| cache.remove(at))
        };
        let open = match cached {
            Some(open) if self.dimension.fingerprint(region)? == Some(open.file.fingerprint()) => {
                open
            }
            _ => match RegionFile::open(&self.dimension, region)? {
                Some(file) => Arc::new(Open::new(file)),
                None => return Ok(None),
            },
        };
        if open.listing.version.settled {
            let mut cache = self.cache();
            cache.push(open.clone());
            let mut bytes = 0;
            let too_much = cache.iter().rposition(|open| {
                bytes += open.file.cached_bytes();
                bytes > LINEAR_BYTES
            });
            let excess =
                cache.len().saturating_sub(self.capacity).max(too_much.map_or(0, |at| at + 1));
            cache.drain(..excess);
        }
        Ok(Some(open))
    }

    fn cache(&self) -> MutexGuard<'_, Vec<Arc<Open>>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn revision(fingerprint: Fingerprint) -> u64 {
    XxHash64::oneshot(0, &fingerprint.to_bytes())
}

/// The listing, and the newest timestamp in it.
fn list(file: &RegionFile) -> (Listing, u32) {
    let mut newest = 0;
    // The location leads, so that the order of the stamps is the order on disk.
    let stamp = |chunk| {
        // A chunk whose entry is lost is damaged, and must not pass for land not yet generated.
        let Some(entry) = file.entry(chunk) else {
            return file.lost_entry(chunk).then(|| Stamp::new(u64::MAX));
        };
        newest = entry.timestamp().max(newest);
        let location = u64::from(entry.location());
        Some(Stamp::new(match file.frame_hash(chunk) {
            Some(hash) => location << 53 | hash >> 11,
            None => location << 32 | u64::from(entry.timestamp()),
        }))
    };
    let mut listing = Listing::new(file.pos(), revision(file.fingerprint()), stamp);
    listing.version.settled =
        file.fingerprint().modified().elapsed().is_ok_and(|age| age > SETTLES_AFTER);
    (listing, newest)
}

impl Source for AnvilSource {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        self.dimension.regions().map_err(file_error)
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(Reader {
            source: self.clone(),
            chunks: ChunkReader::new(),
            open: None,
            last: None,
            expected: VecDeque::new(),
            inflated: None,
        })
    }

    fn revision(&self, region: RegionPos) -> Option<u64> {
        self.dimension.fingerprint(region).ok().flatten().map(revision)
    }
}

struct Reader {
    source: AnvilSource,
    chunks: ChunkReader,
    open: Option<Arc<Open>>,
    /// The chunk that is still in the buffers of `chunks`.
    last: Option<ChunkPos>,
    expected: VecDeque<ChunkPos>,
    /// Set while chunks are expected to be asked for again.
    inflated: Option<Inflated>,
}

impl RegionReader for Reader {
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError> {
        self.expected.clear();
        (self.open, self.last, self.inflated) = (None, None, None);
        self.open = self.source.open(region).map_err(file_error)?;
        Ok(self
            .open
            .as_ref()
            .map_or_else(|| Arc::new(Listing::empty()), |open| open.listing.clone()))
    }

    fn expect(&mut self, chunks: &[ChunkPos]) {
        self.expected.clear();
        self.expected.extend(chunks);
    }

    fn expect_returns(&mut self, expected: bool) {
        self.inflated = expected.then(Inflated::default);
    }

    fn read(&mut self, pos: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        let Some(Open { file, last_second, .. }) = self.open.as_deref() else { return Ok(()) };
        self.last = None;
        self.expected.pop_front_if(|next| *next == pos);
        let stamp_may_stay = file.entry(pos).is_some_and(|entry| entry.timestamp() >= *last_second)
            && file.frame_hash(pos).is_none();
        let kept = self.inflated.as_mut().and_then(|inflated| inflated.find(pos));
        let mut checksum = kept.and_then(|kept| kept.checksum);
        let take_checksum = || {
            if kept.is_none() {
                let stored = self.chunks.stored_ahead(file, pos, self.expected.iter().copied());
                checksum = stored.map(crc32fast::hash);
            }
            checksum
        };
        if judge.is_unchanged(stamp_may_stay, take_checksum) {
            return Ok(());
        }
        if let Some(kept) = kept {
            return show(file, &kept.chunk.as_chunk(), judge);
        }
        // Unfinished land can be a way out and a damaged chunk is a wall, so a walk must tell them apart.
        let chunk = match judge.is_walking() {
            true => self.chunks.read_ahead(file, pos, self.expected.iter().copied()),
            false => self.chunks.skim_ahead(file, pos, self.expected.iter().copied()),
        };
        let Some(chunk) = chunk.map_err(chunk_error)? else { return Ok(()) };
        self.last = Some(pos);
        if let Some(inflated) = &mut self.inflated {
            inflated.keep(chunk, checksum);
        }
        show(file, &chunk, judge)
    }

    fn show_again(&mut self, judge: &mut ChunkJudge) -> Option<Result<(), SourceError>> {
        Some(show(&self.open.as_ref()?.file, &self.chunks.last_read(self.last?), judge))
    }

    fn inflates_whole_region(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.file.has_one_frame())
    }

    fn defer_checksum(&mut self, reach: u8) -> bool {
        self.open.as_ref().is_some_and(|open| self.chunks.begin_pass(&open.file, reach))
    }

    fn checksum_holds(&mut self) -> bool {
        self.open.as_ref().is_some_and(|open| self.chunks.end_pass(&open.file))
    }
}

fn show(file: &RegionFile, chunk: &Chunk<'_>, judge: &mut ChunkJudge) -> Result<(), SourceError> {
    judge.anvil(chunk).map_err(|damage| chunk_error(file.error(chunk.pos(), damage)))
}

fn file_error(error: rtp_anvil::Error) -> SourceError {
    match error {
        rtp_anvil::Error::Io { .. } => SourceError::transient(error),
        _ => SourceError::damaged(error),
    }
}

fn chunk_error(error: ChunkError) -> SourceError {
    match error.cause() {
        Damage::Io { .. } => SourceError::transient(error),
        _ => SourceError::damaged(error),
    }
}

#[cfg(test)]
mod tests;
