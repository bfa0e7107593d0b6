//! Where a claim comes from.

use std::fmt;

/// Where a claim comes from. It displays as the name that admins know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A row of an exclusion file.
    Exclusion,
    /// A region of the `WorldGuard` plugin.
    WorldGuard,
    /// A claim of the `GriefPrevention` plugin.
    GriefPrevention,
    /// A town block of the Towny plugin.
    Towny,
    /// A chunk of a team in the FTB Chunks mod.
    FtbChunks,
    /// A chunk of a player in the Open Parties and Claims mod.
    OpenPartiesAndClaims,
    /// A selection that MCA Selector exported.
    McaSelector,
    /// The land around a player's respawn point.
    Home,
    /// The border of the `ChunkyBorder` plugin or mod.
    ChunkyBorder,
    /// The border of the `WorldBorder` plugin.
    WorldBorder,
}

/// Which settings of a search apply to a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Exclusion,
    Claim,
    Home,
    Border,
}

impl Source {
    /// Whether its land is a circle around a place that a player returns to.
    pub fn is_home(self) -> bool {
        self.kind() == Kind::Home
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Exclusion => Kind::Exclusion,
            Self::Home => Kind::Home,
            Self::ChunkyBorder | Self::WorldBorder => Kind::Border,
            _ => Kind::Claim,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exclusion => "exclusion file",
            Self::WorldGuard => "WorldGuard",
            Self::GriefPrevention => "GriefPrevention",
            Self::Towny => "Towny",
            Self::FtbChunks => "FTB Chunks",
            Self::OpenPartiesAndClaims => "Open Parties and Claims",
            Self::McaSelector => "MCA Selector",
            Self::Home => "respawn point",
            Self::ChunkyBorder => "ChunkyBorder",
            Self::WorldBorder => "WorldBorder",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
