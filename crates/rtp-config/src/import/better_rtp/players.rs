//! What the plugin does for its players: prices, the warm-up, and who is sent unasked.

use anyhow::Result;

use crate::import::draft::Draft;
use crate::import::terms;
use crate::import::yaml::Yaml;

/// What the worlds have become.
#[derive(Default)]
pub(super) struct Added {
    /// Each world's name, and its area's.
    pub(super) areas: Vec<(String, String)>,
    /// Each area's name, and its `RTPOnDeath`.
    pub(super) on_death: Vec<(String, Yaml)>,
}

/// Carries over the price in `economy.yml`. Says whether there are any, and gives those of worlds.
pub(super) fn economy(draft: &mut Draft) -> Result<(bool, Vec<(String, Yaml)>)> {
    let mut file = draft.folder.read("economy.yml")?;
    let hunger = file.take("Hunger.Enabled")?;
    if hunger.flag()? == Some(true) {
        draft.note(&hunger, "not carried over");
    }
    if file.take("Economy.Enabled")?.flag()? != Some(true) {
        return Ok((false, Vec::new()));
    }
    draft.top.datapack.price = terms::price(draft, &file.take("Economy.Price")?)?;
    let has_prices = file.take("CustomWorlds.Enabled")?.flag()? == Some(true);
    Ok((true, if has_prices { file.take("CustomWorlds.Prices")?.entries()? } else { Vec::new() }))
}

pub(super) fn warmup(draft: &mut Draft, file: &mut Yaml) -> Result<()> {
    let mut delay = file.take("Settings.Delay")?;
    if delay.take("Enabled")?.flag()? == Some(false) {
        return Ok(());
    }
    terms::warmup(draft, &delay.take("Time")?)?;
    let on_move = delay.take("CancelOnMove")?;
    if on_move.flag()? == Some(false) && draft.top.datapack.warmup.is_some() {
        draft.note(&on_move, "moving always cancels a datapack's warm-up");
    }
    draft.leave(delay);
    Ok(())
}

pub(super) fn first_join(draft: &mut Draft, mut settings: Yaml, added: &Added) -> Result<()> {
    if settings.take("Enabled")?.flag()? != Some(true) {
        return Ok(());
    }
    let world = settings.take("World")?;
    let name = world.text()?.filter(|name| *name != draft.main_world());
    let area = added.areas.iter().find(|(world, _)| Some(world) == name.as_ref());
    if name.is_some() && area.is_none() {
        draft.note(&world, "it has no area, so new players go to the main world");
    }
    let set_spawn = settings.take("SetAsRespawn")?;
    let sets_spawn = set_spawn.flag()?.filter(|&on| on);
    if sets_spawn.is_some() {
        draft.note(
            &set_spawn,
            "for a player with no bed, each teleport sets it, not only the first",
        );
    }
    let datapack = match area.and_then(|(_, area)| draft.datapack_of(area)) {
        Some(datapack) => datapack,
        None => &mut draft.top.datapack,
    };
    datapack.first_join = Some(true);
    datapack.set_spawn = sets_spawn;
    Ok(())
}

/// A pack has one area for those who respawn: the main one, or else the first that asks.
pub(super) fn respawn(draft: &mut Draft, by_default: &Yaml, added: Added) -> Result<()> {
    let mut is_taken = by_default.flag()? == Some(true);
    draft.top.datapack.on_respawn = is_taken.then_some(true);
    for (area, source) in added.on_death {
        if source.flag()? != Some(true) {
            continue;
        }
        if std::mem::replace(&mut is_taken, true) {
            draft.note(&source, "only one area takes the players who respawn");
        } else if let Some(datapack) = draft.datapack_of(&area) {
            datapack.on_respawn = Some(true);
        }
    }
    Ok(())
}
