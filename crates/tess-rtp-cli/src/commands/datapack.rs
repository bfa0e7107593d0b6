//! `rtp datapack`.

use std::path::Path;

use anyhow::{Context, Result};
use tess_rtp::game::Trigger;
use tess_rtp::setup::WrittenArea;
use tess_rtp::setup::words::{counted, grouped};

use crate::args::Session;
use crate::exit::{Ending, usage};
use crate::output::file::{Destination, Staged};
use crate::output::terminal;

pub(super) fn run(mut session: Session) -> Result<Ending> {
    let (options, settings) = session.layers.pack(session.area.as_deref())?;
    let missing = || usage("name the zip to write with -o FILE, or as output under [datapack]");
    let output = options.output.ok_or_else(missing)?;
    let mut areas = Vec::new();
    for area in settings {
        let name = area.name.clone().filter(|_| options.plan.alias.is_some());
        let area = session.setup.area(area);
        areas.push(match name {
            Some(name) => area.with_context(|| format!("area `{name}`"))?,
            None => area?,
        });
    }
    session.setup.check_output(&output)?;
    Destination::new(&output)?;

    let written = options.plan.write(&areas, |zip| stage(&output, zip))?;
    let ending = report_shortages(&written.areas);
    if let Some(staged) = written.staged {
        staged.publish()?;
        let main = options.plan.alias.as_ref().unwrap_or(&written.areas[0].trigger);
        report(&written.areas, main, &output, written.release.name());
    }
    Ok(ending)
}

/// The zip must last once its spots are recorded.
pub(super) fn stage(output: &Path, zip: &[u8]) -> Result<Staged> {
    let staged = Destination::new(output)?.stage(zip)?;
    staged.sync().map(|()| staged)
}

pub(super) fn report_shortages(areas: &[WrittenArea]) -> Ending {
    let mut ending = Ending::Done;
    for area in areas {
        let Some(shortage) = &area.shortage else { continue };
        ending = Ending::TooFew;
        terminal::shortage(shortage);
        if areas.len() > 1 {
            terminal::detail(format_args!("That was the area of /trigger {}.", area.trigger));
        }
    }
    ending
}

fn report(areas: &[WrittenArea], main: &Trigger, output: &Path, release: &str) {
    let spots = counted(areas.iter().map(|area| area.kept + area.new).sum(), "spot");
    terminal::note(format_args!("wrote {} with {spots} for Minecraft {release}", output.display()));
    if let places @ 1.. = areas.iter().map(|area| area.places).sum() {
        terminal::detail(format_args!(
            "{} of them are places in new land, which the game generates and tests when they are due",
            grouped(places)
        ));
    }
    for area in areas {
        let trigger = &area.trigger;
        let [kept, struck_out, new] = [area.kept, area.struck_out, area.new].map(grouped);
        if area.replaces.is_some() {
            terminal::detail(format_args!(
                "/trigger {trigger}: {kept} kept, {struck_out} struck out, {new} new"
            ));
        } else if areas.len() > 1 {
            terminal::detail(format_args!("/trigger {trigger}: {new} new"));
        }
    }
    match areas.iter().find_map(|area| area.replaces.as_ref()) {
        Some(installed) => terminal::detail(format_args!(
            "Move it over {} and run /minecraft:reload on Paper, or else /reload.",
            installed.display()
        )),
        None => terminal::detail(format_args!(
            "Copy it into the world's datapacks folder and run /reload (/minecraft:reload on \
             Paper). Players use /trigger {main}."
        )),
    }
}
