//! `rtp map`.

use anyhow::Result;
use tess_rtp::anvil::RegionFile;
use tess_rtp::curve::{self, ChunkPos, Overlap, Rect, Shape};
use tess_rtp::engine::{Outcome, RegionReport};

use super::scan::{NO_LAND, scan};
use crate::args::Map;
use crate::job::Job;
use crate::map::{Kind, Land, Outline, Role};
use crate::output::file::Destination;
use crate::output::terminal::{self, counted};

pub(super) fn run(args: Map) -> Result<()> {
    let job = Job::new(&args.world, args.common)?;
    let options = args.options.over(job.config.commands.map.clone());
    let output = options.output()?;
    job.refuse_inside_world(&output)?;
    let destination = Destination::new(&output)?;

    let mut land = Land::default();
    let mut has_land = false;
    let summary = scan(&job, |region| {
        let kinds = || region.chunks().map(|(chunk, outcome)| kind(&job, region, chunk, outcome));
        has_land = has_land || kinds().flatten().any(|kind| !matches!(kind, Kind::Outside));
        land.insert(region.region(), kinds());
    })?;
    if !has_land {
        terminal::warning(format_args!("{}: {NO_LAND}", job.dimension.id()));
    }
    let outlines = outlines(&job);
    let view = land.view_of_judged(&outlines, options.size());
    add_unscanned(&job, &mut land, view.map(|view| view.chunks()))?;
    let view = view.unwrap_or_else(|| land.view_of_all(&outlines, options.size()));

    let name = job.world.path().file_name().unwrap_or_default().to_string_lossy();
    let title = format!("Where players can land: {name}, {}", job.dimension.id());
    destination.stage(&land.to_png(&view, &title, &outlines)?)?.publish()?;
    let safe = counted(summary.tally().safe, "safe chunk");
    terminal::note(format_args!("wrote {} with {safe}", output.display()));
    Ok(())
}

fn kind(job: &Job, region: &RegionReport, chunk: ChunkPos, outcome: &Outcome) -> Option<Kind> {
    Some(match outcome {
        Outcome::Absent => return None,
        _ if region.is_given(chunk) => Kind::Given,
        Outcome::Safe(_) => Kind::Safe,
        Outcome::Refused(refusal) => Kind::of(refusal.cause),
        Outcome::Unfinished => Kind::Unfinished,
        Outcome::Outside if job.reaches(chunk) => Kind::Excluded,
        Outcome::Outside => Kind::Outside,
        _ => Kind::Unreadable,
    })
}

/// The scan skips region files that lie wholly outside the area. Their headers say which chunks
/// exist, which would otherwise be shown as not generated.
fn add_unscanned(job: &Job, land: &mut Land, shown: Option<Rect>) -> Result<()> {
    for region in job.dimension.regions()? {
        let hidden =
            shown.is_some_and(|shown| shown.overlap(Rect::chunks_of(region)) == Overlap::Outside);
        if !hidden
            && !land.has(region)
            && let Ok(Some(file)) = RegionFile::open(&job.dimension, region)
        {
            land.insert(
                region,
                region.chunks().map(|chunk| file.entry(chunk).map(|_| Kind::Outside)),
            );
        }
    }
    Ok(())
}

fn outlines(job: &Job) -> Vec<Outline> {
    let border = job.border.map(|blocks| Outline { role: Role::Border, round: false, blocks });
    let area = job.shape.into_iter().flat_map(|shape| {
        let round = shape.outline() == curve::Outline::Circle;
        let hole = Shape::square(shape.center(), shape.inner_radius()).ok();
        [shape].into_iter().chain(hole).map(move |edge| Outline {
            role: Role::Area,
            round,
            blocks: edge.bounds(),
        })
    });
    area.chain(border).collect()
}
