//! Which chunks a region holds.

use std::fmt;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::Stamp;
use rtp_state::verdicts::Version;
use twox_hash::XxHash64;

/// Which chunks a region holds, with the stamp of each.
#[derive(Clone, PartialEq, Eq)]
pub struct Listing {
    stamps: Box<[Option<Stamp>]>,
    full: bool,
    pub(crate) version: Version,
}

impl Listing {
    /// Asks `stamp` about each of the region's chunks; `None` is an absent one.
    ///
    /// `revision` stands for the file as a whole, such as its time of change. If it changes while no stamp
    /// does, every chunk counts as changed. Pass a constant if the stamps tell everything.
    pub fn new(
        region: RegionPos,
        revision: u64,
        stamp: impl FnMut(ChunkPos) -> Option<Stamp>,
    ) -> Self {
        let stamps: Box<[_]> = region.chunks().map(stamp).collect();
        let mut bytes = [[0; 8]; RegionPos::CHUNKS];
        for (bytes, stamp) in bytes.iter_mut().zip(&stamps) {
            *bytes = stamp.map_or(0, Stamp::get).to_be_bytes();
        }
        let digest = XxHash64::oneshot(0, bytes.as_flattened());
        Self {
            full: !stamps.contains(&None),
            stamps,
            version: Version { revision, digest, settled: false },
        }
    }

    /// The listing of a region with no chunk.
    pub fn empty() -> Self {
        Self::new(RegionPos::default(), 0, |_| None)
    }

    /// The stamp of a chunk of the listed region, or `None` if it is absent.
    #[inline]
    pub fn stamp(&self, chunk: ChunkPos) -> Option<Stamp> {
        self.stamps[chunk.slot()]
    }

    /// Whether every chunk of the region is there.
    pub fn is_full(&self) -> bool {
        self.full
    }

    /// What to keep of it, to notice a change later.
    pub fn version(&self) -> Version {
        self.version
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chunks = self.stamps.iter().flatten().count();
        f.debug_struct("Listing").field("chunks", &chunks).finish_non_exhaustive()
    }
}
