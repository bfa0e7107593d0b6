//! `plugins/BetterRTP/config.yml`.

mod players;

use std::path::Path;

use anyhow::Result;

use self::players::{Added, economy, first_join, respawn, warmup};
use super::area::{Area, blocks, height};
use super::draft::Draft;
use super::yaml::Yaml;
use super::{lists, terms};

pub(super) const KEYS: &[&str] = &["Default", "CustomWorlds", "BlacklistedBlocks"];
/// The worlds of the stock file.
const EXAMPLES: &[&str] =
    &["custom_world_1", "other_custom_world", "Build_World", "Survival_World"];

/// Which settings hold, as other keys decide.
struct Switches {
    disabled_worlds: Vec<String>,
    has_cooldown: bool,
    charges: bool,
    /// By world, from `economy.yml`.
    prices: Vec<(String, Yaml)>,
}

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
    let on_death = settings.take("RTPOnDeath")?;
    draft.leave(settings);

    let mut disabled = file.take("DisabledWorlds")?;
    let disabled_worlds = disabled.texts()?;
    if !disabled_worlds.is_empty() {
        draft.note(&disabled, "they get no area; rtp serves only the worlds that you ask it for");
    }
    let has_cooldown = file.take("Settings.Cooldown.Enabled")?.flag()? != Some(false);
    let (charges, prices) = economy(draft)?;
    let switches = Switches { disabled_worlds, has_cooldown, charges, prices };
    let mut added = Added::default();
    let mut add = |draft: &mut Draft, name: &str, settings: Yaml, goal: Goal<'_>| {
        add_world(draft, name, settings, goal, &default, &switches, &mut added)
    };
    let mut worlds = file.take("CustomWorlds")?.entries()?;
    // A world that has only a price of its own needs an area too.
    for (name, price) in &switches.prices {
        if worlds.iter().all(|(world, _)| world != name) && draft.main_dimension(name).is_some() {
            worlds.push((name.clone(), Yaml::default().named(price.keys())));
        }
    }
    for (name, settings) in worlds {
        add(draft, &name, settings, Goal::World)?;
    }
    let groups = file.take("PermissionGroup.Groups")?;
    if file.take("PermissionGroup.Enabled")?.flag()? == Some(true) {
        for (group, worlds) in groups.entries()? {
            for (name, settings) in worlds.entries()? {
                add(draft, &name, settings, Goal::Group(&group))?;
            }
        }
    }
    let mut locations = draft.folder.read("locations.yml")?;
    let is_on = [locations.take("Settings.Enabled")?, locations.take("Enabled")?];
    if is_on[0].flag()?.or(is_on[1].flag()?) == Some(true) {
        for (location, mut settings) in locations.take("Locations")?.entries()? {
            let name = settings.take("World")?.text()?.unwrap_or_else(|| draft.main_world());
            add(draft, &name, settings, Goal::Location(&location))?;
        }
        draft.leave(locations);
    }
    draft.add_main_world(&file, &switches.disabled_worlds)?;

    lists::unsafe_blocks(draft, file.take("BlacklistedBlocks")?, false)?;
    let cooldown = terms::time(&file.take("Settings.Cooldown.Time")?)?;
    draft.top.datapack.cooldown = if has_cooldown { cooldown } else { Some("0s".into()) };
    if file.take("Settings.Cooldown.PerWorld")?.flag()? != Some(true) {
        draft.share_cooldown();
    }
    warmup(draft, &mut file)?;
    first_join(draft, file.take("Settings.RtpOnFirstJoin")?, &added)?;
    respawn(draft, &on_death, added)?;
    for (plugin, respect) in file.take("Settings.Respect")?.entries()? {
        let is_read = ["WorldGuard", "GriefPrevention", "Towny"].contains(&plugin.as_str());
        if respect.flag()? == Some(true) && !is_read {
            draft.note(&respect, "rtp does not read these claims; list them in an exclusion file");
        }
    }
    draft.leave(file);
    draft.leave_files();
    Ok(())
}

/// Whom the settings of a world are for.
#[derive(Clone, Copy)]
enum Goal<'a> {
    World,
    /// The players with this group's permission.
    Group(&'a str),
    /// Those who ask for this location.
    Location(&'a str),
}

fn add_world(
    draft: &mut Draft,
    name: &str,
    mut settings: Yaml,
    goal: Goal<'_>,
    default: &Area,
    switches: &Switches,
    added: &mut Added,
) -> Result<()> {
    if switches.disabled_worlds.iter().any(|world| world == name)
        || draft.is_example(&settings, name, EXAMPLES)
    {
        return Ok(());
    }
    let Some(mut area) = world(draft, &mut settings, default)? else {
        draft.note(&settings, "it gets no area, as it allows only biomes that rtp denies");
        return Ok(());
    };
    area.dimension = draft.dimension(&settings, name);
    area.datapack.cooldown.take_if(|_| !switches.has_cooldown);
    let own_price = settings.take("Price")?;
    let listed = switches.prices.iter().find(|(world, _)| world == name).map(|(_, price)| price);
    if let Some(price) = Some(&own_price).filter(|it| it.is_set() && switches.charges).or(listed) {
        area.datapack.price = terms::price(draft, price)?;
    }
    match goal {
        Goal::Group(group) => {
            _ = draft.add_restricted(&settings, &format!("{group}_{name}"), area)?;
        }
        Goal::Location(location) => _ = draft.add(&settings, location, area)?,
        Goal::World => {
            let Some(area) = draft.add(&settings, name, area)? else { return Ok(()) };
            if name == draft.main_world() {
                draft.area = Some(area.clone());
            }
            added.on_death.push((area.clone(), settings.take("RTPOnDeath")?));
            added.areas.push((name.to_owned(), area));
        }
    }
    draft.leave(settings);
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
    area.datapack.cooldown = terms::time(&settings.take("Cooldown")?)?;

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
