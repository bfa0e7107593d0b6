//! `rtp datapack`.

mod fill;
mod part;
mod release;
mod top_up;

use std::path::Path;

use anyhow::{Result, ensure};
use tess_rtp::game::{Pack, Release};

use self::part::Part;
use crate::args::Datapack;
use crate::config::Config;
use crate::exit::{Ending, usage};
use crate::output::file::Destination;
use crate::output::terminal::{self, counted, grouped};

pub(super) fn run(args: Datapack) -> Result<Ending> {
    let config = args.common.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let all_areas =
        args.common.area.is_none() && (args.options.all_areas || config.top().datapack.all_areas);
    let mut parts = if all_areas {
        Part::of_all_areas(&args, &config)?
    } else {
        vec![Part::of_one(&args, &config)?]
    };
    let options = if all_areas {
        args.options.clone().over(config.top().datapack.clone())
    } else {
        parts[0].options.clone()
    };

    let output = options.output()?;
    parts.iter().try_for_each(|part| part.job.refuse_inside_world(&output))?;
    let release = options.game_version.map_or_else(|| release::release_of(&parts[0].job), Ok)?;
    let asked: u64 = parts.iter().map(|part| part.options.count().get()).sum();
    ensure!(
        asked <= Pack::MAX_SPOTS as u64,
        usage(format_args!(
            "a pack holds at most {} spots, and its areas ask for {}",
            grouped(Pack::MAX_SPOTS as u64),
            grouped(asked)
        ))
    );
    Destination::new(&output)?;
    if options.top_up {
        top_up::continue_installed(&mut parts, all_areas)?;
    } else {
        top_up::warn_of_replaced(&parts);
    }

    // In this order a full disk costs no spot, and no pack exists whose spots are not recorded.
    let staged = fill::fill(&mut parts, |parts| {
        // A top-up with no spot is still written, since it withdraws those that were struck out.
        if !options.top_up && parts.iter().all(|part| part.len() == 0) {
            return Ok(None);
        }
        let mut pack =
            Pack::new(release, parts.iter().map(Part::area).collect::<Result<Vec<_>>>()?)?;
        if all_areas {
            pack = pack.alias(options.trigger.clone().unwrap_or_default());
        }
        let staged = Destination::new(&output)?.stage(&pack.to_zip()?)?;
        staged.sync()?;
        Ok(Some(staged))
    })?;
    if let Some(staged) = staged {
        staged.publish()?;
        report(&parts, &output, release);
    }
    Ok(if parts.iter().any(|part| part.ran_short) { Ending::TooFew } else { Ending::Done })
}

fn report(parts: &[Part], output: &Path, release: Release) {
    let spots = counted(parts.iter().map(Part::len).sum(), "spot");
    terminal::note(format_args!(
        "wrote {} with {spots} for Minecraft {}",
        output.display(),
        release.name()
    ));
    for part in parts {
        let (trigger, new) = (&part.trigger, grouped(part.drawn.len() as u64));
        match &part.earlier {
            Some(earlier) => terminal::detail(format_args!(
                "/trigger {trigger}: {} kept, {} struck out, {new} new",
                grouped(earlier.kept()),
                grouped(earlier.struck_out())
            )),
            None if parts.len() > 1 => {
                terminal::detail(format_args!("/trigger {trigger}: {new} new"));
            }
            None => {}
        }
    }
    match parts.iter().find_map(|part| part.earlier.as_ref()) {
        Some(earlier) => terminal::detail(format_args!(
            "Move it over {} and run /minecraft:reload on Paper, or else /reload.",
            earlier.installed.path().display()
        )),
        None => terminal::detail(format_args!(
            "Copy it into the world's datapacks folder and run /reload (/minecraft:reload on \
             Paper). Players use /trigger {}.",
            parts[0].trigger
        )),
    }
}
