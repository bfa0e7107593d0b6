//! The game's lists of names.

use rtp_landing::{NamePattern, vanilla_biomes, vanilla_blocks};

/// One of the game's lists of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say all")]
pub enum Registry {
    Blocks,
    Biomes,
}

impl Registry {
    /// `block` or `biome`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Blocks => "block",
            Self::Biomes => "biome",
        }
    }

    /// The names of all versions of the game that rtp knows.
    pub fn vanilla(self) -> Vec<&'static str> {
        match self {
            Self::Blocks => vanilla_blocks().collect(),
            Self::Biomes => vanilla_biomes().collect(),
        }
    }

    /// Whether the item matches only names that rtp does not know.
    pub fn is_modded(self, item: &NamePattern) -> bool {
        !self.vanilla().into_iter().any(|name| item.matches(name))
    }
}
