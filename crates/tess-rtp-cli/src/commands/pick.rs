//! `rtp pick`.

use anyhow::{Context, Result};
use tess_rtp::curve::BlockPos;
use tess_rtp::game::{GameId, Syntax};

use super::demo;
use super::draw::Drawing;
use super::game_dimension::{GameDimension, syntax_of};
use crate::args::{Pick, SpotFormat};
use crate::exit::{Ending, stdout_failed};
use crate::job::Job;
use crate::output::spots::{Format, SpotWriter};
use crate::output::terminal;

/// A batch costs one sync of the state, and is the most that a kill or a closed pipe can waste.
/// So batches start small and double.
const BATCHES: std::ops::RangeInclusive<u64> = 1024..=65_536;

pub(super) fn run(args: Pick) -> Result<Ending> {
    let demo;
    let world = match &args.world {
        Some(world) => world,
        None => {
            demo = demo::temporary(args.common.run.threads)?;
            demo.path()
        }
    };
    let job = Job::new(world, args.common)?;
    let options = args.options.over(job.config.commands.pick.clone());
    let draw = args.draw.over(&job.settings);
    let mut target = None;
    let format = match options.format() {
        SpotFormat::Table => Format::Table,
        SpotFormat::Csv => Format::Csv,
        SpotFormat::Json => Format::Json,
        SpotFormat::Jsonl => Format::JsonLines,
        SpotFormat::Commands => {
            let target = target.insert(GameDimension::new(&job, &draw)?);
            let syntax = syntax(&job, &target.id)?;
            Format::Commands { syntax, dimension: target.id.clone(), player: options.player() }
        }
    };

    let mut drawing = Drawing::start(&job, &draw, options.count())?;
    let own = job.dimension.game_id().unwrap_or(job.dimension.id()).as_str();
    let dimension = draw.game_dimension.as_ref().map_or(own, GameId::as_str).to_owned();
    let mut writer = SpotWriter::new(anstream::stdout().lock(), format, dimension);
    let mut batch = *BATCHES.start();
    loop {
        let spots = drawing.take(batch)?;
        if let Some(target) = &mut target {
            target.warn_of_foreign(&spots);
        }
        writer.write(&spots).map_err(stdout_failed)?;
        if (spots.len() as u64) < batch {
            break;
        }
        batch = (2 * batch).min(*BATCHES.end());
    }
    writer.finish().map_err(stdout_failed)?;
    Ok(drawing.finish())
}

/// The syntax of the world's version, if that can send a player to the dimension.
fn syntax(job: &Job, dimension: &GameId) -> Result<Syntax> {
    let syntax = syntax_of(job);
    let trial = syntax.teleport("@s", dimension, BlockPos::new(0, 0, 0));
    trial.with_context(|| {
        format!("{}: --format commands does not fit this world", job.world.path().display())
    })?;
    if syntax == Syntax::Legacy {
        terminal::warning(
            "before Minecraft 1.13 tp stays in the player's dimension; use these only on players in the Overworld",
        );
    }
    Ok(syntax)
}
