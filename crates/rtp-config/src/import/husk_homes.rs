//! The section `rtp` of `plugins/HuskHomes/config.yml`, and `spawn.yml` beside it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::area::{Area, blocks, height, whole_blocks};
use super::draft::Draft;
use super::terms;
use super::yaml::Yaml;

pub(super) const KEYS: &[&str] = &["rtp"];

pub(super) fn read(_: &Path, mut file: Yaml, draft: &mut Draft) -> Result<()> {
    let mut rtp = file.take("rtp")?;
    let mut either = |new, old| -> Result<Yaml> {
        let (new, old) = (rtp.take(new)?, rtp.take(old)?);
        Ok(if new.is_set() { new } else { old })
    };
    let radius = blocks(&either("region.max", "radius")?)?.unwrap_or(5000);
    let min_radius = blocks(&either("region.min", "spawn_radius")?)?.unwrap_or(500);
    // The plugin's code swaps the two, so that by default most spots are near the rim.
    let mean = either("distribution_standard_deviation", "distribution_deviation")?;
    let deviation = rtp.take("distribution_mean")?;
    let scaled = |source: &Yaml, default: f64| {
        let blocks = source.number()?.unwrap_or(default).abs() * f64::from(radius);
        whole_blocks(source, blocks.clamp(1.0, 30e6))
    };
    draft.top = Area {
        shape: Some("circle"),
        radius: Some(radius),
        min_radius: Some(min_radius),
        distribution: Some("normal"),
        mean: Some(scaled(&mean, 2.0)?),
        deviation: Some(scaled(&deviation, 0.75)?),
        ..Area::default()
    };
    draft.top.check(&rtp)?;
    draft.note(
        &deviation,
        "HuskHomes uses it as the deviation, and the deviation as the mean; so does the import",
    );
    let cooldown = terms::time(&file.take("cooldowns.cooldown_times.RANDOM_TELEPORT")?)?;
    // Before there was a section `cooldowns`, this key had it in minutes.
    let old_cooldown = terms::time_in(&rtp.take("cooldown_length")?, 60.0)?;
    draft.top.datapack.cooldown = match file.take("cooldowns.enabled")?.flag()? {
        Some(false) => Some("0s".into()),
        _ => cooldown.or(old_cooldown),
    };
    terms::protection(draft, &file.take("general.teleport_invulnerability_time")?)?;
    terms::warmup(draft, &file.take("general.teleport_warmup_time")?)?;

    let mut worlds = BTreeMap::<String, Area>::new();
    for (world, y) in heights(rtp.take("min_height")?)? {
        worlds.entry(world).or_default().landing.min_y = Some(y);
    }
    for (world, y) in heights(rtp.take("max_height")?)? {
        worlds.entry(world).or_default().landing.max_y = Some(y);
    }
    let mut spawn = draft.folder.read("spawn.yml")?;
    let position = (blocks(&spawn.take("x")?)?, blocks(&spawn.take("z")?)?);
    match (spawn.take("world_name")?.text()?, position) {
        (Some(world), (Some(x), Some(z))) => worlds.entry(world).or_default().center = Some([x, z]),
        _ => draft.note(&rtp, "no spawn.yml beside the file gives a spawn, so the centre is 0,0"),
    }

    let mut restricted = rtp.take("restricted_worlds")?;
    let restricted_worlds = restricted.texts()?;
    if !restricted_worlds.is_empty() {
        draft.note(&restricted, "they get no area; rtp serves only the worlds that you ask it for");
    }
    worlds.retain(|world, _| !restricted_worlds.contains(world));
    for (world, mut area) in worlds {
        area.dimension = draft.dimension(&rtp, &world);
        let name = draft.add(&rtp, &world, area)?;
        if world == draft.main_world() {
            draft.area = name;
        }
    }
    draft.add_main_world(&rtp, &restricted_worlds)?;
    draft.share_cooldown();
    if file.take("economy.enabled")?.flag()? == Some(true) {
        let new = file.take("economy.economy_costs.RANDOM_TELEPORT")?;
        let old = file.take("economy.costs.random_teleport")?;
        draft.top.datapack.price = terms::price(draft, if new.is_set() { &new } else { &old })?;
    }
    // The rest of the file is about homes and warps.
    draft.leave(rtp);
    draft.leave_files();
    Ok(())
}

/// A list of `world:height`.
fn heights(mut list: Yaml) -> Result<Vec<(String, i32)>> {
    let pair = |item: Yaml| {
        let text = item.text()?.unwrap_or_default();
        let pair = text.rsplit_once(':').and_then(|(world, y)| {
            Some((world.trim().to_owned(), height(y.trim().parse::<i32>().ok()?.into())))
        });
        pair.ok_or_else(|| item.expected("WORLD:HEIGHT"))
    };
    list.items().into_iter().map(pair).collect()
}
