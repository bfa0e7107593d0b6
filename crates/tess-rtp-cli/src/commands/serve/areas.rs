//! From the config's areas to the service's.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use log::warn;
use tess_rtp::game::{Syntax, Trigger};
use tess_rtp::service::{PlayerCommand, ServedArea};
use tess_rtp::setup::{InstalledPacks, ReadyArea, ReadyDimension};

use crate::args::Session;

/// What a service serves.
pub(super) struct Served {
    pub(super) areas: Vec<ServedArea>,
    /// The name of the area for requests that name none, and its dimension.
    pub(super) default: String,
    pub(super) dimension: ReadyDimension,
}

/// Each area of the config file and the one that `rtp pick` would use, or with `--area` that one alone.
pub(super) fn all(session: &mut Session, has_game: bool) -> Result<Served> {
    session.setup.expect_new_land(session.options.serve.generate);
    let layers = session.layers.clone();
    let default = session.options.area.name.clone();
    let default = default.as_deref();
    let names = layers.config().area_names();
    let top = if names.clone().any(|name| name == "default") { "" } else { "default" };
    let is_all = session.area.is_none();
    let others = names.map(Some).filter(|name| is_all && *name != default);
    let installed = has_game.then(|| InstalledPacks::read(session.setup.world()).ok()).flatten();

    let (mut areas, mut triggers, mut syntaxes) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
    let mut add = |name: Option<&str>| -> Result<ReadyDimension> {
        let area = session.one_of_many(name)?;
        let dimension = area.dimension().clone();
        // Its trigger in a pack of all areas, and in one of the default area alone.
        let in_all =
            name.map(|name| match installed.as_ref().and_then(|it| it.packs().trigger_of(name)) {
                Some(trigger) => Ok(trigger.clone()),
                None => layers.trigger_among_all(name),
            });
        let alone = (name == default).then(|| area.settings().pack.trigger.clone());
        let free =
            in_all.transpose()?.into_iter().chain(alone).filter(|it| triggers.insert(it.clone()));
        let syntax = has_game
            .then(|| *syntaxes.entry(dimension.id().clone()).or_insert_with(|| dimension.syntax()));
        areas.push(served(&area, name.unwrap_or(top), syntax, free)?);
        Ok(dimension)
    };
    for name in others {
        add(name)?;
    }
    // The default comes last, so that an area keeps a trigger of its own.
    let dimension = add(default)?;
    Ok(Served { areas, default: default.unwrap_or(top).to_owned(), dimension })
}

/// `syntax` is `None` without a game.
fn served(
    area: &ReadyArea,
    name: &str,
    syntax: Option<Syntax>,
    triggers: impl Iterator<Item = Trigger>,
) -> Result<ServedArea> {
    let served = ServedArea::ready(name, area.clone())?;
    let Some(syntax) = syntax else {
        return Ok(match &area.settings().game_dimension {
            Some(id) => served.in_game(id.clone(), Syntax::Modern),
            None => served,
        });
    };
    let mut served = match area.game_dimension() {
        Ok(dimension) => served.in_game(dimension.id().clone(), syntax),
        Err(error) => {
            warn!("{name}: nobody is teleported there: {error}");
            return Ok(served);
        }
    };
    if let Some(terms) = PlayerCommand::like(&area.settings().pack) {
        served = served.command(terms);
    }
    Ok(triggers.filter(|_| syntax == Syntax::Modern).fold(served, ServedArea::stock))
}
