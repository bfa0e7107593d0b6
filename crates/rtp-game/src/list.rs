//! The numbered spots of an area, as a pack records them in `rtp.json` for the next top-up.

use rtp_curve::{BlockPos, ChunkPos};
use serde::{Deserialize, Serialize};

/// Where a pack keeps its [`Manifest`].
pub(crate) const MANIFEST: &str = "rtp.json";
/// Format 1 has no places.
pub(crate) const MANIFEST_FORMAT: u32 = 2;
/// The game counts in 32 bits, and a top-up needs room above the last number.
pub(crate) const MAX_NUMBER: u32 = 2_000_000_000;
/// The world ends 30 million blocks from its middle.
const MAX_CHUNK: u32 = 30_000_000 / 16;

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) areas: Vec<SpotList>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct SpotList {
    pub(crate) trigger: String,
    /// The area's name in the config file.
    pub(crate) name: Option<String>,
    pub(crate) dimension: String,
    /// The key of the counter in the game's storage.
    pub(crate) batch: String,
    /// The highest number that a spot of this batch ever had.
    pub(crate) last: u32,
    /// By rising number. The gaps are spots that were used or struck out.
    pub(crate) spots: Vec<Numbered>,
    /// By rising number too. They share the numbers with the spots.
    #[serde(default)]
    pub(crate) places: Vec<NumberedPlace>,
}

/// A number from 1 up, then x, y and z. The spot is used once the counter has reached its number.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct Numbered(pub(crate) u32, pub(crate) i32, pub(crate) i32, pub(crate) i32);

impl Numbered {
    pub(crate) fn new(number: u32, BlockPos { x, y, z }: BlockPos) -> Self {
        Self(number, x, y, z)
    }

    pub(crate) fn pos(&self) -> BlockPos {
        BlockPos::new(self.1, self.2, self.3)
    }
}

/// A number, then the x and z of a chunk that did not exist when the pack was written.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct NumberedPlace(pub(crate) u32, pub(crate) i32, pub(crate) i32);

impl NumberedPlace {
    pub(crate) fn chunk(&self) -> ChunkPos {
        ChunkPos::new(self.1, self.2)
    }
}

impl SpotList {
    /// Whether a list from a file can go into commands.
    pub(crate) fn is_sound(&self) -> bool {
        let digits = self.batch.strip_prefix("batch_").unwrap_or_default();
        let spots = self.spots.iter().map(|spot| spot.0);
        let places = self.places.iter().map(|place| place.0);
        let mut numbers: Vec<_> = spots.clone().chain(places.clone()).collect();
        numbers.sort_unstable();
        let is_in_the_world = |chunk: i32| chunk.unsigned_abs() <= MAX_CHUNK;
        digits.len() == 8
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            && self.last <= MAX_NUMBER
            && spots.is_sorted()
            && places.is_sorted()
            && numbers.is_sorted_by(|a, b| a < b)
            && numbers.iter().all(|number| (1..=self.last).contains(number))
            && self.places.iter().all(|place| is_in_the_world(place.1) && is_in_the_world(place.2))
    }
}
