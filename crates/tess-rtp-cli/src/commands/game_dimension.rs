//! The dimension that commands and datapacks send players to.

use std::fs;

use anyhow::Result;
use tess_rtp::anvil::{DimensionId, World};
use tess_rtp::engine::Spot;
use tess_rtp::game::{GameId, Syntax};

use super::chunk_syntax::syntax_of_chunks;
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
        if let Some(id) = &options.game_dimension {
            return Ok(Self { id: id.clone(), assumed: false });
        }
        let Some(own) = job.dimension.game_id() else {
            let what = match job.dimension.id().forge_number() {
                Some(number) => format!("DIM{number}"),
                None => format!("{}: this dimension", job.dimension.region_dir().display()),
            };
            return Err(usage(format_args!(
                "{what} has no id that a command could use; give one with --game-dimension"
            )));
        };
        if own == job.dimension.layout_id() {
            warn_unless_live(&job.world, own);
        }
        Ok(Self { id: GameId::parse(own.as_str())?, assumed: *own == DimensionId::OVERWORLD })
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

/// The commands that the world's version of the game understands.
pub(super) fn syntax_of(job: &Job) -> Syntax {
    // Before 1.9 a level.dat has a seed and no version.
    match (job.dimension.data_version(), job.dimension.seed()) {
        (Ok(version @ Some(_)), _) | (Ok(version), Ok(Some(_))) => Syntax::of(version),
        (Ok(None), _) => syntax_of_chunks(&job.dimension),
        (Err(error), _) => {
            terminal::warning(format_args!(
                "{error}; the commands are for Minecraft 1.13 and later"
            ));
            Syntax::Modern
        }
    }
}

/// A copy or a leftover in a server's folder has the ids of the world that the server runs.
fn warn_unless_live(world: &World, id: &DimensionId) {
    let Ok(Some(server)) = world.server() else { return };
    let live = server.main_world();
    if fs::canonicalize(&live)
        .is_ok_and(|live| fs::canonicalize(world.path()).is_ok_and(|it| it != live))
    {
        terminal::warning(format_args!(
            "players will be sent to {id}, but the server runs {}, not {}; \
             unless this is a copy of it, name the dimension with --game-dimension",
            live.display(),
            world.path().display()
        ));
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
