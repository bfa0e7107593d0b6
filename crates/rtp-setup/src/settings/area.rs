//! The settings of one area.

use rtp_anvil::{Dimension, DimensionId, World};
use rtp_claims::Search;
use rtp_curve::ColumnPos;
use rtp_game::GameId;
use rtp_landing::RuleBuilder;

use super::{BiomeLists, Outline, PackSettings, Spread};
use crate::error::{Error, Result};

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

impl AreaSettings {
    /// Puts the spawn in place of the centre, if that is asked for.
    pub(crate) fn find_center(&mut self, world: &World, dimension: &Dimension) -> Result<()> {
        if !std::mem::take(&mut self.outline.center_on_spawn) {
            return Ok(());
        }
        let layout = dimension.layout_id();
        self.outline.center = match dimension.spawn()? {
            Some(own) => own,
            None if *layout == DimensionId::OVERWORLD => {
                return Err(Error::settings(format_args!(
                    "{}: level.dat has no spawn in the Overworld; give the centre as X,Z",
                    world.path().display()
                )));
            }
            None if *layout == DimensionId::NETHER => {
                let overworld = world.dimension(Some(&DimensionId::OVERWORLD));
                let above =
                    overworld.ok().map(|it| it.spawn()).transpose()?.flatten().unwrap_or_default();
                ColumnPos::new(above.x.div_euclid(8), above.z.div_euclid(8))
            }
            None => ColumnPos::default(),
        };
        // A hole around another place was not meant to let the dragon in.
        self.allow_dragon &= self.outline.center == ColumnPos::default();
        Ok(())
    }
}
