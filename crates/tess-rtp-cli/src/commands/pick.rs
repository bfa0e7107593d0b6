//! `rtp pick`.

use anyhow::Result;
use tess_rtp::config::SpotFormat;
use tess_rtp::setup::Spot;

use crate::args::Session;
use crate::exit::{Ending, stdout_failed};
use crate::output::spots::{Format, SpotWriter};
use crate::output::terminal;

/// A batch costs one sync of the state, and is the most that a kill or a closed pipe can waste.
/// So batches start small and double.
const BATCHES: std::ops::RangeInclusive<u64> = 1024..=65_536;
/// Of the distances to the nearest rival, beyond which `--evenly` warns.
const FAIR_RATIO: f64 = 1.15;

pub(super) fn run(mut session: Session) -> Result<Ending> {
    let area = session.area()?;
    let options = &session.options.pick;
    let format = match options.format {
        SpotFormat::Table => Format::Table,
        SpotFormat::Csv => Format::Csv,
        SpotFormat::Json => Format::Json,
        SpotFormat::Jsonl => Format::JsonLines,
        SpotFormat::Commands => {
            Format::Commands { teleports: area.teleports()?, player: options.player.clone() }
        }
    };

    let grouping = options.grouping;
    let mut drawing = area
        .draw((!options.all).then_some(options.count), grouping)?
        .for_player(options.player.parse().ok());
    let dimension = area.dimension_name().to_owned();
    let mut writer =
        SpotWriter::new(anstream::stdout().lock(), format, dimension).groups_of(grouping.size);
    let members = grouping.members().get() as u64;
    let mut batch =
        if grouping.is_at_once() { u64::MAX } else { BATCHES.start().div_ceil(members) };
    loop {
        let spots = drawing.take(batch)?;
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
    let Some(shortage) = drawing.finish() else { return Ok(Ending::Done) };
    terminal::shortage(&shortage);
    Ok(Ending::TooFew)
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
