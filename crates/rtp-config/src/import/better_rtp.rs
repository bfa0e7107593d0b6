//! `plugins/BetterRTP/config.yml`.

use std::path::Path;

use anyhow::Result;

use super::area::{self, Area, blocks, height};
use super::draft::Draft;
use super::lists;
use super::yaml::Yaml;

pub(super) const KEYS: &[&str] = &["Default", "CustomWorlds", "BlacklistedBlocks"];

pub(super) fn read(_: &Path, mut file: Yaml, draft: &mut Draft) -> Result<()> {
    let stock = Area {
        shape: Some("square"),
        center: Some([0, 0]),
        radius: Some(1000),
        min_radius: Some(0),
        ..Area::default()
    };
    let mut settings = file.take("Default")?;
    let mut default = world(draft, &mut settings, &stock)?
        .ok_or_else(|| settings.error("it allows only biomes that rtp denies"))?;
    if default.landing.min_y.take_if(|&mut feet| feet > 1).is_some() {
        draft.note(&settings, "BetterRTP ignores a MinY above 0 here; set min_y if you want it");
    }
    if default.landing.max_y.take_if(|&mut feet| feet < 65).is_some() {
        draft.note(&settings, "BetterRTP ignores a MaxY below 64 here; set max_y if you want it");
    }
    default.check(&settings)?;
    draft.top =
        Area { min_radius: default.min_radius.filter(|&blocks| blocks > 0), ..default.clone() };
    draft.leave(settings);

    let mut disabled = file.take("DisabledWorlds")?;
    let disabled_worlds = disabled.texts()?;
    if !disabled_worlds.is_empty() {
        draft.note(&disabled, "they get no area; rtp serves only the worlds that you ask it for");
    }
    let add = |draft: &mut Draft, worlds: Yaml, group: Option<&str>| -> Result<()> {
        for (name, mut settings) in worlds.entries()? {
            if disabled_worlds.contains(&name) {
                continue;
            }
            let Some(mut area) = world(draft, &mut settings, &default)? else {
                draft.note(&settings, "it gets no area, as it allows only biomes that rtp denies");
                continue;
            };
            area.dimension = draft.dimension(&settings, &name);
            let added = match group {
                Some(group) => draft.add_restricted(&settings, &format!("{group}_{name}"), area)?,
                None => draft.add(&settings, &name, area)?,
            };
            if group.is_none() && name == draft.main_world() {
                draft.area = added;
            }
            draft.leave(settings);
        }
        Ok(())
    };
    add(draft, file.take("CustomWorlds")?, None)?;
    let groups = file.take("PermissionGroup.Groups")?;
    if file.take("PermissionGroup.Enabled")?.flag()? == Some(true) {
        for (group, worlds) in groups.entries()? {
            add(draft, worlds, Some(&group))?;
        }
    }
    draft.add_main_world(&file, &disabled_worlds)?;

    lists::unsafe_blocks(draft, file.take("BlacklistedBlocks")?, false)?;
    let cooldown = area::time(&file.take("Settings.Cooldown.Time")?)?;
    draft.top.datapack.cooldown = match file.take("Settings.Cooldown.Enabled")?.flag()? {
        Some(false) => Some("0s".into()),
        _ => cooldown,
    };
    draft.top.datapack.first_join =
        file.take("Settings.RtpOnFirstJoin.Enabled")?.flag()?.filter(|&on| on);
    for (plugin, respect) in file.take("Settings.Respect")?.entries()? {
        let is_read = ["WorldGuard", "GriefPrevention", "Towny"].contains(&plugin.as_str());
        if respect.flag()? == Some(true) && !is_read {
            draft.note(&respect, "rtp does not read these claims; list them in an exclusion file");
        }
    }
    draft.leave(file);
    Ok(())
}

/// The settings of a world on top of `below`. `None` if it has no biome to land in.
fn world(draft: &mut Draft, settings: &mut Yaml, below: &Area) -> Result<Option<Area>> {
    let (max, min) = (settings.take("MaxRadius")?, settings.take("MinRadius")?);
    let mut radius = blocks(&max)?.or(below.radius);
    if radius <= Some(0) {
        draft.note(&max, "it is not above 0, so the default holds, as in BetterRTP");
        radius = below.radius;
    }
    let mut min_radius = blocks(&min)?.or(below.min_radius);
    if min_radius < Some(0) || min_radius >= radius {
        draft.note(
            &min,
            "it is not from 0 to below MaxRadius, so the default holds, as in BetterRTP",
        );
        min_radius = below.min_radius;
        radius = radius.filter(|_| min_radius < radius).or(below.radius);
    }
    let [x, z] = below.center.unwrap_or_default();
    let x = blocks(&settings.take("CenterX")?)?.unwrap_or(x);
    let mut center = [x, blocks(&settings.take("CenterZ")?)?.unwrap_or(z)];
    let border = settings.take("UseWorldBorder")?;
    if border.flag()? == Some(true) {
        draft.note(
            &border,
            "rtp stays inside the border anyway; set `center` if the border's is not 0,0",
        );
        center = [0, 0];
    }

    let named = settings.take("Shape")?;
    let shape = match ["circle", "square"].into_iter().find(|shape| named.is_text(shape)) {
        None if named.is_set() => return Err(named.expected("circle or square")),
        shape => shape.or(below.shape),
    };
    if shape == Some("circle") && min_radius > Some(0) && max.is_set() {
        draft.note(
            &max,
            "rtp goes this far, where BetterRTP's circle ends at MaxRadius less MinRadius",
        );
    }

    let mut area = Area { shape, center: Some(center), radius, min_radius, ..Area::default() };
    // The plugin's heights are those of the ground.
    area.landing.min_y = settings.take("MinY")?.number()?.map(|y| height(y + 1.0));
    area.landing.max_y = settings.take("MaxY")?.number()?.map(|y| height(y + 1.0));
    area.datapack.cooldown = area::time(&settings.take("Cooldown")?)?;

    let mut biomes = settings.take("Biomes")?;
    let is_set = biomes.is_set();
    // The plugin allows each biome whose name holds one of these.
    let parts = biomes.texts()?.into_iter().map(|part| match part.split_once(':') {
        Some((namespace, part)) => format!("{namespace}:*{part}*"),
        None => format!("*{part}*"),
    });
    let parts: Vec<_> = parts.collect();
    if !parts.is_empty() {
        let Some(only) = lists::only_biomes(draft, &biomes, &parts) else { return Ok(None) };
        area.biomes = only;
    } else if is_set && !below.biomes.only.is_empty() {
        area.biomes.only = vec!["*".into()];
    }
    Ok(Some(area))
}
