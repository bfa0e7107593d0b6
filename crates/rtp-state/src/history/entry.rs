//! One spot in the history, and a choice among them.

use std::time::SystemTime;

use rtp_curve::{BlockPos, ColumnPos};

/// A spot that somebody was given. Each name is kept up to its 255th byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry {
    /// When, to the second.
    pub time: SystemTime,
    /// The name or UUID of the player who was sent there, if that is known.
    pub player: Option<String>,
    /// The name of the area.
    pub area: String,
    /// The id of the dimension.
    pub dimension: String,
    /// The block of the feet.
    pub pos: BlockPos,
    /// The id of the biome, or nothing if that is not known.
    pub biome: String,
    /// The id of the block under the feet, or nothing if that is not known.
    pub ground: String,
}

/// What an entry must match. The default matches all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HistoryFilter {
    /// The player, in any letter case.
    pub player: Option<String>,
    /// The name of the area.
    pub area: Option<String>,
    /// The id of the dimension.
    pub dimension: Option<String>,
    /// A column, and the greatest distance from it on the map, in blocks.
    pub near: Option<(ColumnPos, u32)>,
    /// The earliest time.
    pub since: Option<SystemTime>,
}
