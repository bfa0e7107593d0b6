//! What a [`Judge`](crate::Judge) answers. Names are borrowed from the terrain.

use rtp_curve::BlockPos;

use crate::{Cause, Id};

/// A safe spot, or the reason that there is none.
pub type Verdict<'a> = Result<Landing<'a>, Refusal<'a>>;

/// A safe spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Landing<'a> {
    /// The block that holds the feet.
    pub feet: BlockPos,
    /// The biome at the feet, if the chunk records one.
    pub biome: Option<Id<'a>>,
    /// The block under the feet.
    pub ground: Id<'a>,
}

/// Why a column is not safe. For a chunk, it tells of one column with the commonest cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Refusal<'a> {
    /// The part of the rule that failed.
    pub cause: Cause,
    /// Where the feet would have been, if the column has a floor at all.
    pub feet: Option<BlockPos>,
    /// The block that decided, if one did. For a drop, it is the one that should have been solid.
    pub block: Option<(BlockPos, Id<'a>)>,
    /// The biome at the feet, or else at sea level.
    pub biome: Option<Id<'a>>,
    /// The denied structure, as the chunk names it.
    pub structure: Option<Id<'a>>,
}

impl Refusal<'_> {
    pub(crate) const fn bare(cause: Cause) -> Self {
        Self { cause, feet: None, block: None, biome: None, structure: None }
    }
}
