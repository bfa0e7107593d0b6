//! From the config's areas to the service's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tess_rtp::game::{Syntax, Trigger};
use tess_rtp::service::{ServedArea, ServiceBuilder};
use tess_rtp::state::ChunkSet;

use super::follow::Limits;
use crate::args::{Common, Serve};
use crate::commands::draw::generator;
use crate::commands::game_dimension::{GameDimension, syntax_of};
use crate::config::Config;
use crate::job::Job;
use crate::output::terminal;
use crate::state::{IfAbsent, State};
use crate::{modded, packs};

/// A process that holds the state for longer makes requests fail, and not hang.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Adds each area of the config file and the one that `rtp pick` would use, or with `--area` that one alone.
pub(super) fn add_all(
    mut service: ServiceBuilder,
    world: &Path,
    args: &Serve,
    config: &Config,
    has_game: bool,
) -> Result<ServiceBuilder> {
    let default = args.common.area.as_deref().or(config.default_area());
    let others = config.areas().keys().filter(|_| args.common.area.is_none());
    let others = others.map(|name| Some(name.as_str())).filter(|name| *name != default);
    let top = if config.areas().contains_key("default") { "" } else { "default" };

    let (mut dimensions, mut triggers) = (BTreeMap::new(), BTreeSet::new());
    // The default comes last, so that an area keeps a trigger of its own.
    for name in others.chain([default]) {
        let job = Job::new(
            world,
            Common { area: name.map(str::to_owned), ..args.common.clone().with_draw(&args.draw) },
        );
        let job = match name {
            Some(name) => job.with_context(|| format!("area `{name}`"))?,
            None => job?,
        };
        // Its trigger in a pack of all areas, and in one of the default area alone.
        let in_all = name.filter(|_| has_game).map(|name| {
            let installed =
                packs::installed(&job).ok().and_then(|it| it.1.trigger_of(name).cloned());
            installed.unwrap_or_else(|| packs::trigger_of(config, name, None))
        });
        let alone =
            (name == default).then(|| job.settings.datapack.trigger.clone().unwrap_or_default());
        let free = in_all.into_iter().chain(alone).filter(|it| triggers.insert(it.clone()));
        let area = served(&job, name.unwrap_or(top), args, has_game.then_some(free))?;
        let (_, areas) = dimensions.entry(job.dimension.id().clone()).or_insert((job, Vec::new()));
        areas.push(area);
    }

    // Only now, so that a wrong area leaves no state behind.
    let mut forgets = false;
    for (id, (job, areas)) in dimensions {
        let (server, timeout) = (job.record.as_ref(), Some(LOCK_TIMEOUT));
        let state = State::open(&job.state, server, &job.dimension, IfAbsent::Create, timeout)?;
        forgets |= state.record.is_none();
        let record = state.record.unwrap_or_else(|| Box::new(ChunkSet::new()));
        service = service.dimension(id.as_str(), record, areas);
    }
    if forgets && !args.input.demo {
        terminal::warning("without --state or --record, spots can repeat after a restart");
    }
    Ok(service.default_area(default.unwrap_or(top)))
}

/// `triggers` is `None` without a game.
fn served(
    job: &Job,
    name: &str,
    args: &Serve,
    triggers: Option<impl Iterator<Item = Trigger>>,
) -> Result<ServedArea> {
    modded::warn_of_numbered_biomes(job);
    let draw = args.draw.clone().over(&job.settings);
    // A service's run has no end, and its spots are in the record, so one distance does for both.
    let distance = draw.spread.clearance.max(draw.spread.min_distance).unwrap_or(0);
    let area = job.area(&draw.spread)?.clearance(distance);
    let mut limits = Limits::of(job);
    let area = ServedArea::new(name, job.site.clone(), area, generator(draw.spread.seed)?)
        .follow(move |engine| limits.update(engine));
    let Some(triggers) = triggers else {
        return Ok(draw
            .game_dimension
            .into_iter()
            .fold(area, |area, id| area.in_game(id, Syntax::Modern)));
    };
    let syntax = syntax_of(job);
    let area = area.in_game(GameDimension::new(job, &draw)?.id, syntax);
    Ok(triggers.filter(|_| syntax == Syntax::Modern).fold(area, ServedArea::stock))
}
