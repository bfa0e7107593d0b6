//! Why a chunk or a column is refused.

use core::fmt;

macro_rules! causes {
    ($($(#[$doc:meta])* $variant:ident = $code:literal, $name:literal, $words:literal;)*) => {
        /// Why nobody can land in a chunk or a column.
        ///
        /// Codes and names are stable: a later release may add causes, and never renumbers one.
        ///
        /// ```
        /// use rtp_landing::Cause;
        ///
        /// assert_eq!(Cause::DeniedBiome.name(), "denied_biome");
        /// assert_eq!(Cause::from_code(Cause::Lava.code()), Some(Cause::Lava));
        /// assert_eq!(Cause::WalledIn.to_string(), "too little room to walk");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Cause {
            $($(#[$doc])* $variant = $code,)*
        }

        impl Cause {
            /// Every cause, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The cause with this [`code`](Self::code), if this release knows it.
            pub const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// A name in `snake_case`, for machine-readable output.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            const fn words(self) -> &'static str {
                match self {
                    $(Self::$variant => $words,)*
                }
            }
        }
    };
}

causes! {
    /// The game has not finished generating the chunk.
    Unfinished = 0, "unfinished", "not fully generated";
    /// Players have spent more time in the chunk than the rule allows.
    Inhabited = 1, "inhabited", "players have spent time here";
    /// The biome at the feet is denied, or is not among those allowed.
    DeniedBiome = 2, "denied_biome", "denied biome";
    /// Water or a waterlogged block is at the spot or above it, or under its ice.
    Water = 3, "water", "water";
    /// Lava is at the spot, near it or above it.
    Lava = 4, "lava", "lava";
    /// There is nothing to stand on.
    Void = 5, "void", "no ground";
    /// A block that the rule does not know is at the spot, near it or above it.
    UnknownBlock = 6, "unknown_block", "unknown block";
    /// A harmful block other than lava is at the spot or near it.
    Hazard = 7, "hazard", "harmful block";
    /// The ground is not a block to land on: leaves, a log, bedrock, a fence.
    UnfitGround = 8, "unfit_ground", "unfit ground";
    /// A block is in the way of the feet or the head.
    Obstructed = 9, "obstructed", "no room to stand";
    /// A column nearby drops too far.
    Drop = 10, "drop", "steep drop";
    /// Too few columns can be walked to.
    WalledIn = 11, "walled_in", "too little room to walk";
    /// The ground, or a block overhead, would fall when disturbed.
    FallingBlock = 12, "falling_block", "block that may fall";
    /// The spot is outside the allowed range of heights.
    Height = 13, "height", "outside the allowed heights";
    /// The safety square would reach into the next chunk.
    ChunkEdge = 14, "chunk_edge", "too near the edge of the chunk";
    /// A denied structure, such as a fortress, reaches into the chunk.
    Structure = 15, "structure", "denied structure";
    /// The spot cannot be left on foot. This depends on other chunks, so it is never stored.
    NoWayOut = 16, "no_way_out", "no way out on foot";
    /// The chunk holds an [`Artifact`](crate::Artifact) that no generated structure explains, or
    /// the ground is not natural.
    Built = 17, "built", "built by players";
    /// The spot is on an island that floats far above the land or the sea.
    Floating = 18, "floating", "island in the sky";
}

impl Cause {
    /// A number below 64, for storage.
    pub const fn code(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}
