//! `rtp map`.

use anyhow::{Context, Result};
use tess_rtp::anvil::RegionFile;
use tess_rtp::claims::Source;
use tess_rtp::map::Map;
use tess_rtp::setup::words::{counted, printable};
use tess_rtp::setup::{KeptOut, ReadyArea};

use super::scan::{NO_LAND, scan};
use crate::args::Session;
use crate::exit::usage;
use crate::output::file::Destination;
use crate::output::terminal;

const SMALLER: &str = "cannot draw the map at this --size and --radius";

pub(super) fn run(mut session: Session) -> Result<()> {
    let options = session.options.map.clone();
    let missing = || usage("name the PNG to write with -o FILE, or as output under [map]");
    let output = options.output.ok_or_else(missing)?;
    let area = session.area()?;
    session.setup.check_output(&output)?;
    let destination = Destination::new(&output)?;

    let kept_out = KeptOut::new(&area);
    let is_claimed = |chunk| kept_out.lost_to(chunk).is_some_and(|it| it != Source::Exclusion);
    let found = area.claims();
    let map = found.borders().iter().fold(blank_map(&area), Map::border);
    let mut map = map.claimed(is_claimed).size(options.size);
    if options.terrain {
        map = map.terrain(area.dimension().files(), &area.site());
    }
    let mut added = Ok(());
    let mut claimed = KeptOut::new(&area);
    let summary = scan(&area, |region| {
        claimed.count(region);
        if added.is_ok() {
            added = map.add(region);
        }
    })?;
    added.context(SMALLER)?;
    let files = area.dimension().files();
    if !map.has_land() {
        terminal::warning(format_args!("{}: {NO_LAND}", files.id()));
    }
    for region in map.missing(files.regions()?) {
        if let Ok(Some(file)) = RegionFile::open(files, region) {
            let chunks = region.chunks().filter(|&chunk| file.entry(chunk).is_some());
            map.add_outside(chunks).context(SMALLER)?;
        }
    }

    destination.stage(&map.to_png().context(SMALLER)?)?.publish()?;
    let safe = counted(summary.tally().safe, "safe chunk");
    terminal::note(format_args!("wrote {} with {safe}", output.display()));
    terminal::coverage(area.coverage(summary.tally(), &claimed));
    if summary.tally().safe > 0 && area.rule().way_out() > 0 {
        terminal::note("each chunk was judged alone: pick passes over those with no way out");
    }
    Ok(())
}

fn blank_map(area: &ReadyArea) -> Map<'_> {
    let dimension = area.dimension();
    let name = dimension.world().path().file_name().unwrap_or_default().to_string_lossy();
    let mut map =
        Map::new(printable(&format!("Where players can land: {name}, {}", dimension.id())));
    if let Some(figure) = area.figure() {
        map = map.area(figure);
    }
    if let Some(border) = dimension.border() {
        map = map.border(border);
    }
    // An unreadable `level.dat` has been waived by now.
    map.spawn(dimension.files().spawn().ok().flatten())
}
