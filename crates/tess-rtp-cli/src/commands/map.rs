//! `rtp map`.

use anyhow::{Context, Result};
use tess_rtp::anvil::RegionFile;
use tess_rtp::claims::Source;
use tess_rtp::map::Map;

use super::scan::{NO_LAND, scan};
use crate::args;
use crate::claims::lost_to;
use crate::job::Job;
use crate::output::file::Destination;
use crate::output::terminal::{self, counted, printable};

const SMALLER: &str = "cannot draw the map at this --size and --radius";

pub(super) fn run(args: args::Map) -> Result<()> {
    let job = Job::new(&args.world, args.common)?;
    let options = args.options.over(job.config.commands.map.clone());
    let output = options.output()?;
    job.refuse_inside_world(&output)?;
    let destination = Destination::new(&output)?;

    let mut map = blank_map(&job).size(options.size());
    let mut added = Ok(());
    let summary = scan(&job, |region| {
        if added.is_ok() {
            added = map.add(region);
        }
    })?;
    added.context(SMALLER)?;
    if !map.has_land() {
        terminal::warning(format_args!("{}: {NO_LAND}", job.dimension.id()));
    }
    for region in map.missing(job.dimension.regions()?) {
        if let Ok(Some(file)) = RegionFile::open(&job.dimension, region) {
            let chunks = region.chunks().filter(|&chunk| file.entry(chunk).is_some());
            map.add_outside(chunks).context(SMALLER)?;
        }
    }

    destination.stage(&map.to_png().context(SMALLER)?)?.publish()?;
    let safe = counted(summary.tally().safe, "safe chunk");
    terminal::note(format_args!("wrote {} with {safe}", output.display()));
    if summary.tally().safe > 0 && job.rule.way_out() > 0 {
        terminal::note("each chunk was judged alone: pick passes over those with no way out");
    }
    Ok(())
}

fn blank_map(job: &Job) -> Map<'_> {
    let name = job.world.path().file_name().unwrap_or_default().to_string_lossy();
    let title = format!("Where players can land: {name}, {}", job.dimension.id());
    let map = job.shape.iter().fold(Map::new(printable(&title)), Map::area);
    let map = job.border.into_iter().fold(map, Map::border);
    let is_claimed = |chunk| lost_to(&job.claims, chunk).is_some_and(|it| it != Source::Exclusion);
    job.claims.borders().iter().fold(map, Map::border).claimed(is_claimed)
}
