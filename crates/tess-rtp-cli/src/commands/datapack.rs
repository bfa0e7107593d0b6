//! `rtp datapack`.

use std::collections::BTreeSet;
use std::io::Cursor;

use anyhow::{Result, anyhow, bail};
use tess_rtp::engine::Spot;
use tess_rtp::landing::{BlockClass, Rule};

use super::draw::Drawing;
use super::game_dimension::GameDimension;
use crate::args::Datapack;
use crate::datapack::{Blocks, Pack, Release};
use crate::exit::Ending;
use crate::job::Job;
use crate::output::file::Destination;
use crate::output::game::GameId;
use crate::output::terminal::{self, counted};

const DEFAULT_COOLDOWN: u32 = 60;

pub(super) fn run(args: Datapack) -> Result<Ending> {
    let job = Job::new(&args.world, args.common)?;
    job.refuse_inside_world(&args.output)?;
    let release = args.game_version.map_or_else(|| release_of(&job), Ok)?;
    let mut target = GameDimension::new(&job, &args.draw)?;
    let destination = Destination::new(&args.output)?;

    let mut drawing = Drawing::start(&job, &args.draw, Some(args.count))?;
    let spots = drawing.take(u64::MAX);
    if spots.is_empty() {
        drawing.commit()?;
        return Ok(drawing.finish());
    }
    target.warn_of_foreign(&spots);
    let pack = Pack {
        trigger: args.trigger.or(job.config.trigger).unwrap_or_default(),
        release,
        dimension: target.id,
        cooldown_seconds: args.cooldown.or(job.config.cooldown).unwrap_or(DEFAULT_COOLDOWN),
        blocks: blocks(&job.rule, &spots),
        spots: spots.iter().map(Spot::pos).collect(),
    };
    let mut zip = Cursor::new(Vec::new());
    pack.write_zip(&mut zip)?;

    // In this order a full disk costs no spot, and no pack exists whose spots are not recorded.
    let staged = destination.stage(zip.get_ref())?;
    staged.sync()?;
    drawing.commit()?;
    staged.publish()?;

    let ending = drawing.finish();
    terminal::note(format_args!(
        "wrote {} with {} for Minecraft {}",
        args.output.display(),
        counted(spots.len() as u64, "spot"),
        release.name
    ));
    terminal::detail(format_args!(
        "Copy it into the world's datapacks folder and run /reload. Players use /trigger {}.",
        pack.trigger.as_str()
    ));
    Ok(ending)
}

fn release_of(job: &Job) -> Result<Release> {
    const WAY_OUT: &str = "name the server's release with --game-version";
    let world = job.world.path().display();
    let version = job.dimension.data_version().map_err(|error| anyhow!("{error}; {WAY_OUT}"))?;
    let Some(version) = version else {
        bail!(
            "{world}: no level.dat gives the game's version, and a datapack needs Minecraft \
             1.20.3 or later; {WAY_OUT}"
        );
    };
    let Some(release) = Release::at_or_before(version) else {
        bail!(
            "{world}: a datapack needs Minecraft 1.20.3 or later, and this world is older \
             (DataVersion {version}); `rtp pick` works on it"
        );
    };
    if release.data_version() != version {
        terminal::warning(format_args!(
            "DataVersion {version} is of no known release; the pack is for {}, the last one before \
             it, and the game may call it incompatible",
            release.name
        ));
    }
    Ok(release)
}

/// Only the spots' own kinds of ground count, so a floor that was built since is noticed.
/// A name that the game could not have is left out, as it would void its whole tag.
fn blocks(rule: &Rule, spots: &[Spot]) -> Blocks {
    let class = |wanted: fn(BlockClass) -> bool| {
        let listed = rule.blocks().filter(|&(_, class)| wanted(class));
        listed.flat_map(|(name, _)| GameId::parse(name)).collect()
    };
    let ground: BTreeSet<_> = spots.iter().map(Spot::ground).collect();
    Blocks {
        ground: ground.into_iter().flat_map(|name| GameId::parse(name)).collect(),
        free: class(|class| class == BlockClass::Free),
        harmful: class(BlockClass::is_dangerous),
        safety_radius: rule.safety_radius(),
    }
}
