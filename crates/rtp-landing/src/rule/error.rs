//! Why settings make no rule.

use alloc::string::String;

pub(super) const MAX_SAFETY_RADIUS: u8 = 7;
/// A walk that fails sees every chunk within this distance: 1,089 of them.
pub(super) const MAX_WAY_OUT: u16 = 256;
pub(super) const MAX_STRUCTURES: usize = 1000;
/// Each is tried for every modded block that a chunk holds.
pub(super) const MAX_PATTERNS: usize = 1000;

/// Settings that no spot could meet, or that mean nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// Not of the form `name` or `namespace:name`.
    #[error("{0:?} is not the name of a block or biome, such as `stone` or `somemod:marble`")]
    Name(String),
    /// Above [`Rule::MAX_SAFETY_RADIUS`](crate::Rule::MAX_SAFETY_RADIUS).
    #[error("a safety radius of {0} does not fit in a chunk: the most is {MAX_SAFETY_RADIUS}")]
    SafetyRadius(u8),
    /// Not from 1 to 256.
    #[error("the room to walk must be from 1 to 256 columns, not {0}")]
    Room(u16),
    /// A roof at a height that no world has.
    #[error("a roof at height {0} is outside any world")]
    Roof(i32),
    /// The least height is above the greatest.
    #[error("the least height, {min}, is above the greatest, {max}")]
    Heights {
        /// The least height of the feet.
        min: i32,
        /// The greatest.
        max: i32,
    },
    /// The least height leaves no room under the roof.
    #[error("a player at height {min} or more does not fit under the roof at {roof}")]
    AboveRoof {
        /// The least height of the feet.
        min: i32,
        /// The height of the roof.
        roof: i32,
    },
    /// Each of the allowed biomes is also denied.
    #[error("every allowed biome is also denied")]
    NoBiome,
    /// Chunks leave their air out, so its class cannot change.
    #[error("minecraft:air is always free")]
    Air,
    /// Not one of [`block_tags`](crate::block_tags) or [`biome_tags`](crate::biome_tags).
    #[error("{0:?} is not a known tag; list its members, or use a wildcard such as `*_log`")]
    Tag(String),
    /// Too many items of the lists have a wildcard or are a tag.
    #[error("the lists may have at most {MAX_PATTERNS} wildcards and tags")]
    Patterns,
    /// Above [`Rule::MAX_WAY_OUT`](crate::Rule::MAX_WAY_OUT).
    #[error("a way out can be at most {MAX_WAY_OUT} blocks long, not {0}")]
    WayOut(u16),
    /// Too many structures are denied.
    #[error("at most {MAX_STRUCTURES} structures can be denied")]
    Structures,
}
