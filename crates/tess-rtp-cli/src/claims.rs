//! Finds the land to keep out of, and says what was found.

use anyhow::Result;
use tess_rtp::anvil::{Dimension, World};
use tess_rtp::claims::{Found, Source};
use tess_rtp::curve::{ChunkPos, Figure, Overlap, Rect};
use tess_rtp::survey::Site;

use crate::output::terminal::{self, counted};
use crate::settings::ClaimOptions;

/// Beyond this many, warnings are only counted.
pub(crate) const WARNINGS_SHOWN: usize = 10;

pub(crate) fn find(options: &ClaimOptions, world: &World, dimension: &Dimension) -> Result<Found> {
    let found = options.search().run(world, dimension)?;
    found.warnings().iter().take(WARNINGS_SHOWN).for_each(terminal::warning);
    if let more @ 1.. = found.warnings().len().saturating_sub(WARNINGS_SHOWN) {
        let more = counted(more as u64, "more file");
        terminal::warning(format_args!("{more} of claims or homes may not be obeyed"));
    }
    summary(&found).into_iter().for_each(terminal::note);
    Ok(found)
}

/// What was found, in a line. The admin knows of the exclusions.
pub(crate) fn summary(found: &Found) -> Option<String> {
    let claims = found.claims().counts().filter_map(|(source, count)| match source {
        Source::Exclusion => None,
        Source::Home => Some(counted(count as u64, "home")),
        _ => Some(counted(count as u64, &format!("{source} claim"))),
    });
    let borders = found.borders().iter().map(|border| format!("the border of {}", border.plugin()));
    let mut line = claims.chain(borders).collect::<Vec<_>>().join(", ");
    if let skipped @ 1.. = found.claims().skipped() {
        let kept = if line.is_empty() { "no other claim" } else { &line };
        line = format!("{kept}; skipping {}", counted(skipped as u64, "claim"));
    }
    (!line.is_empty()).then(|| format!("obeying {line}"))
}

/// The site, kept out of the claims and within the borders.
pub(crate) fn obey(site: Site, found: &Found) -> Site {
    let site = found.borders().iter().cloned().fold(site, Site::keep_within);
    if found.claims().is_empty() { site } else { site.keep_out(found.claims().clone()) }
}

/// What took a chunk of the area that has no column left. `None` is a plugin's border.
pub(crate) fn lost_to(found: &Found, chunk: ChunkPos) -> Option<Source> {
    let columns = Rect::columns_of(chunk);
    let is_inside =
        found.borders().iter().all(|border| border.overlap(columns) != Overlap::Outside);
    found.claims().touching(columns).filter(|_| is_inside).map(|claim| claim.source())
}
