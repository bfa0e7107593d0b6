//! The dimension that commands and datapacks send players to.

use log::warn;
use rtp_anvil::DimensionId;
use rtp_game::GameId;
use rtp_survey::Spot;

use crate::area::ReadyArea;
use crate::error::{Error, Result};
use crate::state::live_world_beside;

/// The dimension that commands and datapacks send an area's players to.
#[derive(Clone, Debug)]
pub struct GameDimension {
    id: GameId,
    /// The Overworld is also what any world is taken for whose folders say nothing else.
    assumed: bool,
}

impl ReadyArea {
    /// The id by which commands know its dimension, or else the one that its record has.
    pub fn dimension_name(&self) -> &str {
        let files = self.dimension().files();
        match &self.settings().game_dimension {
            Some(id) => id.as_str(),
            None => files.game_id().unwrap_or(files.id()).as_str(),
        }
    }

    /// The dimension that its players are sent to.
    ///
    /// # Errors
    /// If neither its settings nor its folders give an id that a command could use.
    pub fn game_dimension(&self) -> Result<GameDimension> {
        if let Some(id) = &self.settings().game_dimension {
            return Ok(GameDimension { id: id.clone(), assumed: false });
        }
        let (world, files) = (self.dimension().world(), self.dimension().files());
        let Some(own) = files.game_id() else {
            let what = match files.id().forge_number() {
                Some(number) => format!("DIM{number}"),
                None => format!("{}: this dimension", files.region_dir().display()),
            };
            return Err(Error::settings(format_args!(
                "{what} has no id that a command could use; give one with --game-dimension"
            )));
        };
        if let Some(live) = live_world_beside(world, files) {
            warn!(
                "players will be sent to {own}, but the server runs {}, not {}; \
                 unless this is a copy of it, name the dimension with --game-dimension",
                live.display(),
                world.path().display()
            );
        }
        let id = GameId::parse(own.as_str())?;
        Ok(GameDimension { id, assumed: *own == DimensionId::OVERWORLD })
    }
}

impl GameDimension {
    /// What `execute in` calls it.
    pub fn id(&self) -> &GameId {
        &self.id
    }

    /// Warns, once in all, if the spots look like another dimension's.
    pub fn warn_of_foreign(&mut self, spots: &[Spot]) {
        let foreign = |spot| Some((Spot::biome(spot), home(Spot::biome(spot))?));
        if self.assumed
            && let Some((biome, (place, flag))) = spots.iter().find_map(foreign)
        {
            self.assumed = false;
            warn!(
                "players will be sent to {}, but a spot is in {biome}, a biome of the {place}; \
                 for a copied region folder, give that folder itself and --dimension {flag}, \
                 and otherwise name the dimension with --game-dimension",
                self.id
            );
        }
    }
}

/// Where a vanilla biome from outside the Overworld belongs, in words and as `--dimension` has it.
fn home(biome: &str) -> Option<(&'static str, &'static str)> {
    match biome.strip_prefix("minecraft:")? {
        "nether_wastes" | "soul_sand_valley" | "crimson_forest" | "warped_forest"
        | "basalt_deltas" => Some(("Nether", "nether")),
        "the_end" | "end_highlands" | "end_midlands" | "end_barrens" | "small_end_islands" => {
            Some(("End", "end"))
        }
        _ => None,
    }
}
