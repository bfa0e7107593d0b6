//! The numbered spots of an area, as a pack records them in `rtp.json` for the next top-up.

use rtp_curve::BlockPos;
use serde::{Deserialize, Serialize};

/// Where a pack keeps its [`Manifest`].
pub(crate) const MANIFEST: &str = "rtp.json";
pub(crate) const MANIFEST_FORMAT: u32 = 1;
/// The game counts in 32 bits, and a top-up needs room above the last number.
pub(crate) const MAX_NUMBER: u32 = 2_000_000_000;

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) areas: Vec<SpotList>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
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

impl SpotList {
    /// Whether a list from a file can go into commands.
    pub(crate) fn is_sound(&self) -> bool {
        let digits = self.batch.strip_prefix("batch_").unwrap_or_default();
        let numbers = || self.spots.iter().map(|spot| spot.0);
        digits.len() == 8
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            && self.last <= MAX_NUMBER
            && numbers().is_sorted_by(|a, b| a < b)
            && numbers().all(|number| (1..=self.last).contains(&number))
    }
}
