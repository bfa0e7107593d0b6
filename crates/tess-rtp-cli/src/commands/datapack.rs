//! `rtp datapack`.

use anyhow::{Result, anyhow, bail};
use tess_rtp::game::{GameId, Pack, PackArea, Release};

use super::draw::Drawing;
use super::game_dimension::GameDimension;
use crate::args::Datapack;
use crate::exit::Ending;
use crate::job::Job;
use crate::modded;
use crate::output::file::Destination;
use crate::output::terminal::{self, counted};

const DEFAULT_COOLDOWN: u32 = 60;

pub(super) fn run(args: Datapack) -> Result<Ending> {
    let job = Job::new(&args.world, args.common)?;
    let options = args.options.over(job.settings.datapack.clone());
    let draw = args.draw.over(&job.settings);
    let output = options.output()?;
    job.refuse_inside_world(&output)?;
    let release = options.game_version.map_or_else(|| release_of(&job), Ok)?;
    let mut target = GameDimension::new(&job, &draw)?;
    Destination::new(&output)?;

    let mut drawing = Drawing::start(&job, &draw, Some(options.count()))?;
    let trigger = options.trigger.unwrap_or_default();
    // In this order a full disk costs no spot, and no pack exists whose spots are not recorded.
    let (spots, staged) = drawing.take_prepared(u64::MAX, |spots| {
        if spots.is_empty() {
            return Ok(None);
        }
        // A ground that the game could not name would pass no test, so its spot is left out.
        let named =
            spots.iter().flat_map(|spot| GameId::parse(spot.ground()).map(|it| (spot.pos(), it)));
        let area = PackArea::new(trigger.clone(), target.id.clone())
            .cooldown_seconds(options.cooldown.unwrap_or(DEFAULT_COOLDOWN))
            .rule(modded::pack_rule(&job, spots.iter().map(|spot| spot.pos()))?)
            .spots(named);
        let staged = Destination::new(&output)?.stage(&Pack::new(release, [area])?.to_zip()?)?;
        staged.sync()?;
        Ok(Some(staged))
    })?;
    let Some(staged) = staged else { return Ok(drawing.finish()) };
    target.warn_of_foreign(&spots);
    staged.publish()?;

    let ending = drawing.finish();
    terminal::note(format_args!(
        "wrote {} with {} for Minecraft {}",
        output.display(),
        counted(spots.len() as u64, "spot"),
        release.name()
    ));
    terminal::detail(format_args!(
        "Copy it into the world's datapacks folder and run /reload. Players use /trigger {}.",
        trigger.as_str()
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
            release.name()
        ));
    }
    Ok(release)
}
