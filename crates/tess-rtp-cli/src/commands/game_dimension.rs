//! The dimension that commands and datapacks send players to.

use anyhow::Result;
use tess_rtp::anvil::DimensionId;
use tess_rtp::engine::Spot;
use tess_rtp::game::GameId;

use crate::args::Draw;
use crate::exit::usage;
use crate::job::Job;
use crate::output::terminal;

pub(super) struct GameDimension {
    /// What `execute in` calls it.
    pub(super) id: GameId,
    /// The Overworld is also what any world is taken for whose folders say nothing else.
    assumed: bool,
}

impl GameDimension {
    pub(super) fn new(job: &Job, options: &Draw) -> Result<Self> {
        let own = job.dimension.id();
        let id = match (&options.game_dimension, own.forge_number()) {
            (Some(id), _) => id.clone(),
            (None, None) => GameId::parse(own.as_str())?,
            (None, Some(number)) => {
                return Err(usage(format_args!(
                    "DIM{number} has no id that a command could use; give one with --game-dimension"
                )));
            }
        };
        Ok(Self { id, assumed: options.game_dimension.is_none() && *own == DimensionId::OVERWORLD })
    }

    /// Warns, once in all, if the spots look like another dimension's.
    pub(super) fn warn_of_foreign(&mut self, spots: &[Spot]) {
        let foreign = |spot| Some((Spot::biome(spot), home(Spot::biome(spot))?));
        if self.assumed
            && let Some((biome, (place, flag))) = spots.iter().find_map(foreign)
        {
            self.assumed = false;
            terminal::warning(format_args!(
                "players will be sent to {}, but a spot is in {biome}, a biome of the {place}; \
                 for a copied region folder, give that folder itself and --dimension {flag}, \
                 and otherwise name the dimension with --game-dimension",
                self.id
            ));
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
