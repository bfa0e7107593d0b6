//! Where a claim comes from.

use std::fmt;
use std::str::FromStr;

use crate::formats;

/// Where a claim comes from. It displays as the name that admins know, and a plugin parses from
/// that in any letter case, with or without its spaces.
///
/// ```
/// use rtp_claims::Source;
///
/// assert_eq!("ftb-chunks".parse(), Ok(Source::FtbChunks));
/// assert_eq!(Source::FtbChunks.to_string(), "FTB Chunks");
/// ```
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
    /// A chunk of the Lands plugin.
    Lands,
    /// An area of the Residence plugin.
    Residence,
    /// A region of the `RedProtect` plugin.
    RedProtect,
    /// A chunk of any of the plugins called Factions.
    Factions,
    /// A claim of the `GriefDefender` plugin.
    GriefDefender,
    /// A plot of the `PlotSquared` plugin.
    PlotSquared,
    /// A claim of the `HuskClaims` plugin.
    HuskClaims,
    /// A chunk of the `HuskTowns` plugin.
    HuskTowns,
    /// A chunk of a team in the FTB Chunks mod.
    FtbChunks,
    /// A chunk of a player in the Open Parties and Claims mod.
    OpenPartiesAndClaims,
    /// A claim of the Flan mod.
    Flan,
    /// A selection that MCA Selector exported.
    McaSelector,
    /// A plugin of claims that is known by this name, and has no reader.
    UnreadClaims(&'static str),
    /// The land around a player's bed or other respawn point.
    Home,
    /// The land around a home of the Essentials plugin.
    Essentials,
    /// The land around a home of the `HuskHomes` plugin.
    HuskHomes,
    /// The land around a home of the CMI plugin.
    Cmi,
    /// The land around a home of the FTB Essentials mod.
    FtbEssentials,
    /// A plugin of homes that is known by this name, and has no reader.
    UnreadHomes(&'static str),
    /// The border of the `ChunkyBorder` plugin or mod.
    ChunkyBorder,
    /// The border of the `WorldBorder` plugin.
    WorldBorder,
    /// The border of the World Border mod.
    WorldBorderMod,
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
    /// Every source that a search finds by itself.
    pub fn found() -> impl Iterator<Item = Self> {
        let formats = formats::all().filter(|format| !format.places().is_empty());
        let mut sources: Vec<_> = formats.map(|format| format.source()).collect();
        sources.dedup();
        sources.into_iter()
    }

    /// Whether its land is a circle around a place that a player returns to: a bed or a home.
    pub fn is_home(self) -> bool {
        self.kind() == Kind::Home
    }

    pub(crate) fn kind(self) -> Kind {
        self.facts().1
    }

    pub(crate) fn name(self) -> &'static str {
        self.facts().0
    }

    /// What it keeps, as in "the homes of CMI".
    pub(crate) fn land(self) -> String {
        match self.kind() {
            _ if self == Self::Home => "the players' beds".to_owned(),
            Kind::Home => format!("the homes of {self}"),
            Kind::Border => format!("the border of {self}"),
            Kind::Claim | Kind::Exclusion => format!("the claims of {self}"),
        }
    }

    fn facts(self) -> (&'static str, Kind) {
        match self {
            Self::Exclusion => ("exclusion file", Kind::Exclusion),
            Self::WorldGuard => ("WorldGuard", Kind::Claim),
            Self::GriefPrevention => ("GriefPrevention", Kind::Claim),
            Self::Towny => ("Towny", Kind::Claim),
            Self::Lands => ("Lands", Kind::Claim),
            Self::Residence => ("Residence", Kind::Claim),
            Self::RedProtect => ("RedProtect", Kind::Claim),
            Self::Factions => ("Factions", Kind::Claim),
            Self::GriefDefender => ("GriefDefender", Kind::Claim),
            Self::PlotSquared => ("PlotSquared", Kind::Claim),
            Self::HuskClaims => ("HuskClaims", Kind::Claim),
            Self::HuskTowns => ("HuskTowns", Kind::Claim),
            Self::FtbChunks => ("FTB Chunks", Kind::Claim),
            Self::OpenPartiesAndClaims => ("Open Parties and Claims", Kind::Claim),
            Self::Flan => ("Flan", Kind::Claim),
            Self::McaSelector => ("MCA Selector", Kind::Claim),
            Self::UnreadClaims(name) => (name, Kind::Claim),
            Self::Home => ("respawn point", Kind::Home),
            Self::Essentials => ("Essentials", Kind::Home),
            Self::HuskHomes => ("HuskHomes", Kind::Home),
            Self::Cmi => ("CMI", Kind::Home),
            Self::FtbEssentials => ("FTB Essentials", Kind::Home),
            Self::UnreadHomes(name) => (name, Kind::Home),
            Self::ChunkyBorder => ("ChunkyBorder", Kind::Border),
            Self::WorldBorder => ("WorldBorder", Kind::Border),
            Self::WorldBorderMod => ("World Border mod", Kind::Border),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Source {
    type Err = ParseSourceError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        match letters(name).as_str() {
            // The fork that everyone runs keeps the folder of the original.
            "essentialsx" => Ok(Self::Essentials),
            name => Self::found().find(|it| letters(it.name()) == name).ok_or(ParseSourceError),
        }
    }
}

/// Text that names no plugin or mod that a search knows. The message lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", Vec::from_iter(Source::found().map(Source::name)).join(", "))]
#[non_exhaustive]
pub struct ParseSourceError;
