//! From the config's areas to the service's.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::time::Duration;

use anyhow::Result;
use tess_rtp::engine::Engine;
use tess_rtp::game::{Syntax, Trigger};
use tess_rtp::service::{ServedArea, ServiceBuilder};
use tess_rtp::setup::{Access, InstalledPacks, ReadyArea};

use crate::args::Session;

/// A process that holds the state for longer makes requests fail, and not hang.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Adds each area of the config file and the one that `rtp pick` would use, or with `--area` that one alone.
pub(super) fn add_all(
    mut service: ServiceBuilder,
    session: &mut Session,
    has_game: bool,
) -> Result<ServiceBuilder> {
    let layers = session.layers.clone();
    let default = session.options.area.name.clone();
    let default = default.as_deref();
    let is_all = session.area.is_none();
    let names = layers.config().area_names();
    let top = if names.clone().any(|name| name == "default") { "" } else { "default" };
    let others = names.map(Some).filter(|name| is_all && *name != default);
    let installed = has_game.then(|| InstalledPacks::read(session.setup.world()).ok()).flatten();

    let (mut dimensions, mut triggers) = (BTreeMap::new(), BTreeSet::new());
    // The default comes last, so that an area keeps a trigger of its own.
    for name in others.chain([default]) {
        let area = session.one_of_many(name)?;
        // Its trigger in a pack of all areas, and in one of the default area alone.
        let in_all =
            name.map(|name| match installed.as_ref().and_then(|it| it.packs().trigger_of(name)) {
                Some(trigger) => Ok(trigger.clone()),
                None => layers.trigger_among_all(name),
            });
        let alone = (name == default).then(|| area.settings().pack.trigger.clone());
        let free =
            in_all.transpose()?.into_iter().chain(alone).filter(|it| triggers.insert(it.clone()));
        let dimension = area.dimension().clone();
        let (_, areas) =
            dimensions.entry(dimension.id().clone()).or_insert((dimension, Vec::new()));
        areas.push(served(area, name.unwrap_or(top), areas.is_empty(), has_game.then_some(free))?);
    }

    // Only now, so that a wrong area leaves no state behind.
    for (id, (dimension, areas)) in dimensions {
        let state = dimension.open_state(Access::Serve { lock_timeout: LOCK_TIMEOUT })?;
        service = service.dimension(id.as_str(), state.record, areas);
    }
    Ok(service.default_area(default.unwrap_or(top)))
}

/// The first area of a dimension `refreshes` it for all. `triggers` is `None` without a game.
fn served(
    area: ReadyArea,
    name: &str,
    refreshes: bool,
    triggers: Option<impl Iterator<Item = Trigger>>,
) -> Result<ServedArea> {
    let spread = &area.settings().spread;
    // A service's run has no end, and its spots are in the record, so one distance does for both.
    let drawn =
        area.engine_area()?.min_distance(0).clearance(spread.clearance.max(spread.min_distance));
    let mut served = ServedArea::new(name, area.site(), drawn, spread.generator()?);
    if let Some(triggers) = triggers {
        let syntax = area.dimension().syntax();
        served = served.in_game(area.game_dimension()?.id().clone(), syntax);
        served = triggers.filter(|_| syntax == Syntax::Modern).fold(served, ServedArea::stock);
    } else if let Some(id) = &area.settings().game_dimension {
        served = served.in_game(id.clone(), Syntax::Modern);
    }
    let mut version = area.dimension().version();
    Ok(served.follow(move |engine| follow(&area, refreshes, &mut version, engine)))
}

fn follow(
    area: &ReadyArea,
    refreshes: bool,
    version: &mut u64,
    engine: &mut Engine,
) -> Result<bool, Box<dyn Error>> {
    let dimension = area.dimension();
    let refreshed = if refreshes { dimension.refresh() } else { Ok(()) };
    let changed = std::mem::replace(version, dimension.version()) != *version;
    if changed {
        let found = area.claims();
        engine.set_kept_out([found.claims().clone()]);
        engine.set_kept_within(found.borders().iter().cloned());
        engine.set_border(dimension.border());
    }
    refreshed.map_err(|error| format!("cannot read the world border: {error}"))?;
    Ok(changed)
}
