//! The settings of one area.

use rtp_anvil::DimensionId;
use rtp_claims::Search;
use rtp_game::GameId;
use rtp_landing::RuleBuilder;

use super::{BiomeLists, Outline, PackSettings, Spread};

/// Where an area's spots may be, and how they are drawn. The default is all safe land of the
/// Overworld.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AreaSettings {
    /// What a pack, a request or a message calls the area.
    pub name: Option<String>,
    /// `None` is the one that the world's path names, or else the Overworld.
    pub dimension: Option<DimensionId>,
    /// The dimension's id in commands, where the server has its own.
    pub game_dimension: Option<GameId>,
    /// The area's edge.
    pub outline: Outline,
    /// Lets spots into the middle of the End, where the dragon is.
    pub allow_dragon: bool,
    /// The claims, homes and exclusions to keep out of.
    pub claims: Search,
    /// The landing rule. The world's roofs and blocks, and [`biomes`](Self::biomes), are added to it.
    pub rule: RuleBuilder,
    /// The biomes that spots may be in.
    pub biomes: BiomeLists,
    /// How spots are drawn and spread.
    pub spread: Spread,
    /// What a datapack does for the area's players.
    pub pack: PackSettings,
}
