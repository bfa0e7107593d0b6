//! Positions and names as the game's commands take them.

use std::fmt;

use anyhow::{Result, anyhow};
use tess_rtp::curve::BlockPos;
use tess_rtp::landing::canonical_name;

/// The middle of a block's floor, as `X Y Z`: block -11 is at -10.5.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Centre(pub(crate) BlockPos);

impl fmt::Display for Centre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlockPos { x, y, z } = self.0;
        write!(f, "{} {y} {}", f64::from(x) + 0.5, f64::from(z) + 0.5)
    }
}

/// A `namespace:path` of only the characters that the game allows, and so one word in a command.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId(String);

impl GameId {
    /// `DEEP_OCEAN`, `deep_ocean` and `minecraft:deep_ocean` are one id.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        canonical_name(text).map(Self).map_err(|_| {
            anyhow!("`{text}` is not of the form NAME or NAMESPACE:NAME, in letters, digits and _")
        })
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_centre_lies_inside_its_block() {
        assert_eq!(Centre(BlockPos::new(-11, -3, 0)).to_string(), "-10.5 -3 0.5");
        assert_eq!(Centre(BlockPos::new(-1, 64, 29_999_983)).to_string(), "-0.5 64 29999983.5");
    }

    #[test]
    fn an_id_is_one_word() {
        for text in ["a:b run say x", "a:b\nsay", "a:\"", "a/b:c", "a:b:c", ":", "", "a:$(b)"] {
            assert!(GameId::parse(text).is_err(), "{text}");
        }
    }
}
