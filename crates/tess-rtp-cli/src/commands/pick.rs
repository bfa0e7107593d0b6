//! `rtp pick`.

use anyhow::{Context, Result};
use tess_rtp::curve::BlockPos;
use tess_rtp::engine::Spot;
use tess_rtp::game::{GameId, Syntax};

use super::demo::WorldFolder;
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
/// Of the distances to the nearest rival, beyond which `--evenly` warns.
const FAIR_RATIO: f64 = 1.15;

pub(super) fn run(args: Pick) -> Result<Ending> {
    let world = WorldFolder::new(&args.input, args.common.run.threads)?;
    let job = Job::new(world.path(), args.common.with_draw(&args.draw))?;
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

    let grouping = options.grouping();
    let mut drawing = Drawing::start(&job, &draw, options.count(), grouping)?;
    let own = job.dimension.game_id().unwrap_or(job.dimension.id()).as_str();
    let dimension = draw.game_dimension.as_ref().map_or(own, GameId::as_str).to_owned();
    let mut writer =
        SpotWriter::new(anstream::stdout().lock(), format, dimension).groups_of(grouping.size);
    let members = grouping.members().get() as u64;
    let mut batch =
        if grouping.is_at_once() { u64::MAX } else { BATCHES.start().div_ceil(members) };
    loop {
        let spots = drawing.take(batch)?;
        if let Some(target) = &mut target {
            target.warn_of_foreign(&spots);
        }
        writer.write(&spots).map_err(stdout_failed)?;
        if grouping.evenly {
            warn_of_unequal_rivals(&spots, grouping.members().get());
        }
        if (spots.len() as u64) / members < batch {
            break;
        }
        batch = (2 * batch).min(BATCHES.end() / members);
    }
    writer.finish().map_err(stdout_failed)?;
    Ok(drawing.finish())
}

/// The groups are in their order round the ring, so each one's nearest rival is beside it.
fn warn_of_unequal_rivals(spots: &[Spot], members: usize) {
    let firsts: Vec<_> = spots.iter().step_by(members).map(Spot::pos).collect();
    let gap = |n: usize| {
        let [a, b] = [n, n + 1].map(|n| firsts[n % firsts.len()]);
        f64::from(a.x - b.x).hypot(f64::from(a.z - b.z))
    };
    let rivals = (0..firsts.len()).map(|n| gap(n).min(gap(n + 1)));
    let (least, most) = (rivals.clone().fold(f64::MAX, f64::min), rivals.fold(0.0, f64::max));
    if most / FAIR_RATIO > least {
        terminal::warning(format_args!(
            "the land allows no equal angles: nearest rivals are {least:.0} to {most:.0} blocks away; try a wider ring"
        ));
    }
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
