//! `rtp pick`.

use anyhow::Result;

use super::demo;
use super::draw::Drawing;
use super::game_dimension::GameDimension;
use crate::args::{Pick, SpotFormat};
use crate::exit::{Ending, stdout_failed};
use crate::job::Job;
use crate::output::spots::{Format, SpotWriter};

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
            Format::Commands { dimension: target.id.clone(), player: options.player() }
        }
    };

    let mut drawing = Drawing::start(&job, &draw, options.count())?;
    let mut writer = SpotWriter::new(anstream::stdout().lock(), format);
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
