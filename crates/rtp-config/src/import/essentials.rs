//! `plugins/Essentials/tpr.yml`, and what `config.yml` beside it says of teleports.

use std::path::Path;

use anyhow::Result;

use super::area::{Area, Datapack, blocks};
use super::draft::Draft;
use super::yaml::Yaml;
use super::{lists, terms};

pub(super) const KEYS: &[&str] =
    &["excluded-biomes", "min-range", "max-range", "center", "locations", "default-location"];

pub(super) fn read(_: &Path, mut file: Yaml, draft: &mut Draft) -> Result<()> {
    let locations = file.take("locations")?.entries()?;
    // With locations, the ranges at the top are left over from an older version, and unused.
    if locations.is_empty() {
        let mut top = location(draft, &mut file)?;
        draft.keep_from_dragon(&file.clone().named("min-range"), &mut top);
        top.check(&file)?;
        draft.top = top;
    }
    let default = file.take("default-location")?.text()?.unwrap_or_else(|| "{world}".into());
    let default = default.replace("{world}", &draft.main_world());
    let mut areas = Vec::new();
    for (name, mut settings) in locations {
        let mut area = location(draft, &mut settings)?;
        area.dimension = area.dimension.or_else(|| draft.main_dimension(&name));
        let added = draft.add(&settings, &name, area)?;
        areas.extend(added.clone().map(|area| (name.clone(), area)));
        if name == default {
            draft.area = added;
        }
        draft.leave(settings);
    }
    let mut biomes = file.take("excluded-biomes")?;
    let names = biomes.texts()?;
    draft.top.biomes = lists::denied_biomes(draft, &biomes, &names);
    draft.leave(file);
    players(draft, &areas)
}

/// `areas` has the area that each location has become. The rest of the file is about other commands.
fn players(draft: &mut Draft, areas: &[(String, String)]) -> Result<()> {
    let mut config = draft.folder.read("config.yml")?;
    terms::warmup(draft, &config.take("teleport-delay")?)?;
    terms::protection(draft, &config.take("teleport-invulnerability")?)?;
    let cooldowns = [config.take("teleport-cooldown")?, config.take("command-cooldowns.tpr")?];
    let longest = terms::seconds(&cooldowns[0], 1.0)?.max(terms::seconds(&cooldowns[1], 1.0)?);
    draft.top.datapack.cooldown = longest.map(|seconds| format!("{seconds}s"));
    draft.share_cooldown();
    draft.top.datapack.price = terms::price(draft, &config.take("command-costs.tpr")?)?;

    type Switch = fn(&mut Datapack) -> &mut Option<bool>;
    let switches: [(_, Switch); 2] = [
        ("random-spawn-location", |it| &mut it.first_join),
        ("random-respawn-location", |it| &mut it.on_respawn),
    ];
    for (key, switch) in switches {
        let Some(location) = config.take(key)?.text()?.filter(|it| it != "none") else { continue };
        let area = areas.iter().find(|(name, _)| *name == location);
        match area.and_then(|(_, area)| draft.datapack_of(area)) {
            Some(datapack) => *switch(datapack) = Some(true),
            None => *switch(&mut draft.top.datapack) = Some(true),
        }
    }
    Ok(())
}

fn location(draft: &mut Draft, settings: &mut Yaml) -> Result<Area> {
    let mut area = Area {
        radius: blocks(&settings.take("max-range")?)?,
        min_radius: blocks(&settings.take("min-range")?)?.filter(|&blocks| blocks != 0),
        ..Area::default()
    };
    let mut center = settings.take("center")?;
    let position = [blocks(&center.take("x")?)?, blocks(&center.take("z")?)?];
    if area.radius.is_some() || area.min_radius.is_some() {
        area.shape = Some("square");
        area.center = Some(position.map(Option::unwrap_or_default));
        if !center.is_set() {
            draft.note(&center, "EssentialsX takes the border's; set `center` if that is not 0,0");
        }
    }
    let is_uuid = |world: &String| world.len() == 36 && world.matches('-').count() == 4;
    match center.take("world-name")?.text()?.or(center.take("world")?.text()?) {
        Some(world) if is_uuid(&world) => {
            draft.note(
                &center,
                "its world has only a UUID; set `dimension` unless it is the Overworld",
            );
        }
        Some(world) => area.dimension = draft.dimension(&center, &world),
        None => {}
    }
    Ok(area)
}
