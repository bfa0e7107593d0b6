//! The classes that the rule sorts blocks into.

/// What a block means to someone who lands on it, in it, beside it or under it.
// The numbers are the bit planes of `Layer`, and part of the fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BlockClass {
    /// Feet and head may be in it: air, a harmless plant, a torch, a carpet, one layer of snow.
    Free = 0b0000,
    /// In the way, and not a full block: a fence, a slab, stairs, deep snow.
    Obstacle = 0b0001,
    /// Not ground, and what lies under it is still the surface: leaves, logs, mushroom caps.
    Canopy = 0b0010,
    /// Natural ground: grass, stone, ores, netherrack.
    Ground = 0b0100,
    /// Firm and harmless, but built: planks, bricks, glass. A player may walk on it, and lands on it
    /// only where the rule [allows](crate::RuleBuilder::allow_built) that.
    Floor = 0b0101,
    /// Ground that falls unless something holds it up: sand, gravel.
    Loose = 0b0110,
    /// A full block that is not fit to land on: bedrock, a barrier, obsidian.
    Solid = 0b1000,
    /// Water, a water plant or a waterlogged block.
    Water = 0b1001,
    /// It hurts, traps or carries off: fire, a cactus, powder snow, a portal, a tripwire.
    Harmful = 0b1100,
    /// It hurts, and it flows.
    Lava = 0b1101,
    /// Not in the table, so possibly any of the above.
    Unknown = 0b1110,
    /// Fit to land on, unless it floats on water.
    Ice = 0b0111,
    /// Water that nobody can swim in, such as a waterlogged fence. Only
    /// [`Rule::classify_for_layer`](crate::Rule::classify_for_layer) tells it from water.
    #[cfg_attr(feature = "serde", serde(skip))]
    Waterlogged = 0b1011,
}

impl BlockClass {
    /// Every class that [`Rule::classify`](crate::Rule::classify) gives.
    pub const ALL: &'static [Self] = &[
        Self::Free,
        Self::Obstacle,
        Self::Canopy,
        Self::Ground,
        Self::Floor,
        Self::Loose,
        Self::Solid,
        Self::Water,
        Self::Harmful,
        Self::Lava,
        Self::Unknown,
        Self::Ice,
    ];

    /// A name in `snake_case`, for configuration and machine-readable output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Obstacle => "obstacle",
            Self::Canopy => "canopy",
            Self::Ground => "ground",
            Self::Floor => "floor",
            Self::Loose => "loose",
            Self::Solid => "solid",
            Self::Water | Self::Waterlogged => "water",
            Self::Harmful => "harmful",
            Self::Lava => "lava",
            Self::Unknown => "unknown",
            Self::Ice => "ice",
        }
    }

    /// Whether a player can stand on it: [`Ground`](Self::Ground), [`Floor`](Self::Floor),
    /// [`Loose`](Self::Loose) or [`Ice`](Self::Ice). See also [`Rule::lands_on`](crate::Rule::lands_on).
    pub const fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Floor | Self::Loose | Self::Ice)
    }

    /// Whether it spoils the safety square: [`Harmful`](Self::Harmful), [`Lava`](Self::Lava) or
    /// [`Unknown`](Self::Unknown).
    pub const fn is_dangerous(self) -> bool {
        matches!(self, Self::Harmful | Self::Lava | Self::Unknown)
    }
}
