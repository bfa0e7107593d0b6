//! What judging a chunk or a column finds, in values that outlive the chunk's bytes.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use rtp_curve::{BlockPos, ChunkPos};
use rtp_landing::{Cause, Columns};

use crate::trail::Trail;

/// The name of a block or a biome, such as `minecraft:plains`. Cloning it allocates nothing.
///
/// It comes from a world, so it may hold any character: escape it where that matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Name(pub(crate) Arc<str>);

impl Name {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A safe place to land.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "SerdeSpot", into = "SerdeSpot"))]
// With the pointer last, the rest moves as two vectors, whether or not it is in an `Option`.
#[repr(C)]
pub struct Spot {
    pub(crate) pos: BlockPos,
    pub(crate) trail: Trail,
    pub(crate) names: Arc<SpotNames>,
}

/// Spots share these as a pair, so that cloning or dropping one changes one atomic count and not two.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpotNames {
    pub(crate) biome: Name,
    pub(crate) ground: Name,
}

impl Spot {
    /// The block that holds the feet. Teleport to its centre: `x + 0.5`, `y`, `z + 0.5`.
    pub fn pos(&self) -> BlockPos {
        self.pos
    }

    /// The chunk that holds the spot.
    pub fn chunk(&self) -> ChunkPos {
        self.pos.chunk()
    }

    /// The biome at the feet.
    pub fn biome(&self) -> &Name {
        &self.names.biome
    }

    /// The block under the feet.
    pub fn ground(&self) -> &Name {
        &self.names.ground
    }

    /// The other chunks on which the spot's way out depends. For a way of over 48 blocks, some near them too.
    ///
    /// A scan looks for no way out, so its spots have none. Equality and serialization ignore them.
    pub fn way_out(&self) -> impl Iterator<Item = ChunkPos> + use<> {
        self.trail.chunks(self.chunk())
    }

    /// What its way out rests on.
    pub fn trail(&self) -> Trail {
        self.trail
    }

    /// Puts back a trail that was kept apart from the spot.
    pub fn set_trail(&mut self, trail: Trail) {
        self.trail = trail;
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spot")
            .field("pos", &self.pos)
            .field("biome", self.biome())
            .field("ground", self.ground())
            .field("trail", &self.trail)
            .finish()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Spot", expecting = "struct Spot")]
struct SerdeSpot {
    pos: BlockPos,
    biome: Name,
    ground: Name,
}

#[cfg(feature = "serde")]
impl From<Spot> for SerdeSpot {
    fn from(spot: Spot) -> Self {
        Self { pos: spot.pos, biome: spot.biome().clone(), ground: spot.ground().clone() }
    }
}

#[cfg(feature = "serde")]
impl From<SerdeSpot> for Spot {
    fn from(SerdeSpot { pos, biome, ground }: SerdeSpot) -> Self {
        Self { pos, names: Arc::new(SpotNames { biome, ground }), trail: Trail::default() }
    }
}

/// Why a chunk has no safe column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Refusal {
    /// The cause that best describes the chunk.
    pub cause: Cause,
    /// A biome that stands for the chunk.
    pub biome: Option<Name>,
    /// The unknown block, if one decided.
    pub unknown_block: Option<Name>,
}

/// The landing rule's answer for a chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ChunkVerdict {
    /// The chunk's best spot.
    Safe(Spot),
    /// No column is safe.
    Refused(Refusal),
    /// The chunk is absent or unfinished: neither good nor bad.
    Ungenerated,
}

impl ChunkVerdict {
    /// Whether this verdict on a whole chunk is also the verdict on some of its columns.
    pub(crate) fn holds_within(&self, columns: Columns) -> bool {
        match self {
            Self::Safe(spot) => columns.contains((spot.pos.x & 15) as u8, (spot.pos.z & 15) as u8),
            Self::Refused(_) | Self::Ungenerated => true,
        }
    }
}

/// Why one column is not safe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ColumnRefusal {
    /// The part of the rule that failed.
    pub cause: Cause,
    /// The height of the feet that was tried, if the column has a floor at all.
    pub feet: Option<i32>,
    /// The block that decided, and where it is.
    pub block: Option<(BlockPos, Name)>,
    /// The biome at the feet.
    pub biome: Option<Name>,
    /// The denied structure that reaches into the chunk.
    pub structure: Option<Name>,
}

/// The landing rule's answer for one column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ColumnVerdict {
    /// A player can land here.
    Safe(Spot),
    /// A player cannot land here.
    Refused(ColumnRefusal),
    /// The chunk is absent or unfinished.
    Ungenerated,
}

#[cfg(all(test, feature = "serde"))]
mod tests {
    use super::*;

    #[test]
    fn a_spot_is_serialized_with_its_names_as_its_own_fields() {
        let json = r#"{"pos":{"x":1,"y":2,"z":3},"biome":"a:plains","ground":"a:stone"}"#;
        let spot: Spot = serde_json::from_str(json).unwrap();
        assert_eq!([spot.biome().as_str(), spot.ground()], ["a:plains", "a:stone"]);
        assert_eq!(serde_json::to_string(&spot).unwrap(), json);
    }
}
