//! The choices that shape a sequence of draws.

use core::fmt;
use core::str::FromStr;

use rtp_curve::TileEdge;

/// The order in which an epoch visits its chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Order {
    /// Shuffles the ranks of the keys that are good when the epoch starts, in phases of a [`Stride`].
    /// It passes over only what is marked later, and keeps a copy of the table for that.
    #[default]
    Accumulate,
    /// Shuffles all keys of the tiles that hold a good one, and passes over the bad. It needs no copy of
    /// the table, but a draw takes more steps the fewer keys of those tiles are good.
    Reject,
    /// Visits one spot of every tile in each phase, so that draws of a phase are at least P chunks apart,
    /// and P/2 from those of the next. It costs what `Reject` costs, and a player could guess the grid.
    Lattice,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Accumulate, Self::Reject, Self::Lattice];

    /// The name in lower case, which [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Accumulate => "accumulate",
            Self::Reject => "reject",
            Self::Lattice => "lattice",
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Order {
    type Err = UnknownOrder;

    fn from_str(name: &str) -> Result<Self, UnknownOrder> {
        Self::ALL
            .iter()
            .copied()
            .find(|order| order.name().eq_ignore_ascii_case(name))
            .ok_or(UnknownOrder)
    }
}

/// The error of parsing an [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the order must be accumulate, reject or lattice")]
#[non_exhaustive]
pub struct UnknownOrder;

/// How [`Order::Accumulate`] thins out its draws: a phase takes every S-th good key along the curve.
///
/// That evens out the density of arrivals. It promises no distance; [`Order::Lattice`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stride {
    /// From 1 for under 64 good keys up to 256 for 8,192 and more.
    #[default]
    Adaptive,
    /// About one draw a phase in each square of this many chunks a side, rounded up to a power of two.
    Resolution(u32),
    /// About one draw a phase in each square of `2u - 1` chunks a side, for this unique-placement radius `u`.
    UniqueRadius(u32),
}

impl Stride {
    /// S for that many good keys: a power of two, at most P², and at most a quarter of the keys unless it is 1.
    pub fn resolve(self, edge: TileEdge, good_keys: u64) -> u64 {
        // Anything above P ends at the clamp, so cutting it first only prevents overflow.
        let cut = |chunks: u32| u64::from(chunks.clamp(1, edge.chunks()));
        let wanted = match self {
            Self::Resolution(chunks) => cut(chunks).next_power_of_two().pow(2),
            Self::UniqueRadius(chunks) => (2 * cut(chunks) - 1).pow(2).next_power_of_two(),
            Self::Adaptive => match good_keys {
                0..64 => 1,
                64..256 => 4,
                256..1_024 => 16,
                1_024..8_192 => 64,
                _ => 256,
            },
        };
        wanted.min(edge.area()).min(1 << (good_keys / 4).max(1).ilog2())
    }
}
