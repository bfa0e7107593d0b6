//! `plugins/Essentials/tpr.yml`.

use std::path::Path;

use anyhow::Result;

use super::area::{Area, blocks};
use super::draft::Draft;
use super::lists;
use super::yaml::Yaml;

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
    for (name, mut settings) in locations {
        let mut area = location(draft, &mut settings)?;
        area.dimension = area.dimension.or_else(|| draft.main_dimension(&name));
        let added = draft.add(&settings, &name, area)?;
        if name == default {
            draft.area = added;
        }
        draft.leave(settings);
    }
    let mut biomes = file.take("excluded-biomes")?;
    let names = biomes.texts()?;
    draft.top.biomes = lists::denied_biomes(draft, &biomes, &names);
    draft.leave(file);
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
