//! The folder `plugins/RTP` of the RTP plugin by `DailyStruggle`, in versions 2 and 3.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rtp_landing::Rule;

use super::area::{Area, height};
use super::draft::Draft;
use super::folder::Folder;
use super::yaml::Yaml;
use super::{lists, shapes, terms};
use crate::file::MAX_AREAS;

pub(super) const KEYS: &[&str] = &[
    "shape",
    "vert",
    "defaults",
    "teleportCooldown",
    "teleportDelay",
    "safetyRadius",
    "unsafeBlocks",
];
const REGION_FOLDERS: [&str; 2] = ["definitions/regions", "regions"];
/// Where two of these have a key, the first holds.
const SHARED_FILES: [&str; 4] =
    ["config.yml", "advanced/blocks.yml", "advanced/biomes.yml", "safety.yml"];

/// The settings that all regions share.
struct Shared(Vec<Yaml>);

impl Shared {
    fn take(&mut self, keys: &str) -> Result<Yaml> {
        let found = self.0.iter_mut().map(|file| file.take(keys)).collect::<Result<Vec<_>>>()?;
        Ok(found.into_iter().find(Yaml::is_set).unwrap_or_default())
    }
}

/// A region's file gives that region, and any other of the plugin's files gives them all.
pub(super) fn read(path: &Path, file: Yaml, draft: &mut Draft) -> Result<()> {
    let absolute = path::absolute(path)?;
    let is_region = file.has("shape") || file.has("vert");
    let folder = absolute.parent().unwrap_or(&absolute);
    let inner = REGION_FOLDERS.into_iter().chain(["advanced"]).find(|name| folder.ends_with(name));
    let root = match inner {
        Some(name) => folder.ancestors().nth(name.split('/').count()),
        None => (!is_region).then_some(folder),
    };

    let mut shared = Shared(Vec::new());
    for sibling in root.iter().flat_map(|root| SHARED_FILES.map(|name| root.join(name))) {
        if sibling != absolute {
            shared.0.push(Yaml::read_optional(&sibling)?);
        }
    }
    if let Some(root) = root {
        draft.folder = Folder::of(&root.join("config.yml"))?;
        for name in SHARED_FILES.into_iter().chain(REGION_FOLDERS) {
            draft.folder.pass_over(name);
        }
        // Its other prices are for what a datapack does not do.
        let price = draft.folder.read("economy.yml")?.take("price")?;
        draft.top.datapack.price = terms::price(draft, &price)?;
    }
    let mut regions = Vec::new();
    if is_region {
        regions.push(path.to_owned());
    } else {
        shared.0.insert(0, file);
        regions = region_files(root.unwrap_or(folder))?;
    }
    let defaults = shared.take("defaults")?;
    let biomes = (shared.take("biomeWhitelist")?, shared.take("biomes")?);
    safety(draft, &mut shared)?;

    let mut add =
        |name: &str, file: Yaml| region(draft, name, file, defaults.clone(), biomes.clone());
    for path in &regions {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        add(&name, Yaml::read(path)?.named(&name))?;
    }
    if regions.is_empty() {
        ensure!(
            defaults.has("shape"),
            "{}: no folder `regions` beside it has a region; give the file where the plugin keeps it",
            path.display()
        );
        add("default", defaults.clone())?;
    }
    ensure!(draft.area.is_some(), "{}: no region is left to import", path.display());
    shared.0.into_iter().for_each(|rest| draft.leave(rest));
    draft.share_cooldown();
    if root.is_some() {
        draft.leave_files();
    }
    Ok(())
}

fn region_files(root: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = REGION_FOLDERS.into_iter().map(|name| root.join(name));
    let Some(folder) = folders.find(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
    let failure = || format!("cannot read {}", folder.display());
    let mut files = Vec::new();
    for entry in fs::read_dir(&folder).with_context(failure)? {
        let name = entry.with_context(failure)?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".yml") && !name.ends_with(".lang.yml") && !name.starts_with('.') {
            files.push(folder.join(name));
        }
        ensure!(
            files.len() <= MAX_AREAS,
            "{}: it has more than {MAX_AREAS} regions",
            folder.display()
        );
    }
    files.sort();
    Ok(files)
}

fn safety(draft: &mut Draft, shared: &mut Shared) -> Result<()> {
    let source = shared.take("safetyRadius")?;
    let radius = source.number()?.unwrap_or(0.0);
    let (least, most) = (Rule::default().safety_radius(), Rule::MAX_SAFETY_RADIUS);
    let carried = (radius as u8).clamp(least, most);
    if source.is_set() && radius != f64::from(carried) {
        draft.note(
            &source,
            format_args!("it is {carried}, as an import keeps it from {least} to {most}"),
        );
    }
    draft.top.landing.safety_radius = Some(carried).filter(|&radius| radius > least);
    lists::unsafe_blocks(draft, shared.take("unsafeBlocks")?, radius >= 1.0)?;
    lists::air_blocks(draft, shared.take("airBlocks")?)?;

    let (weighted, weights) = (shared.take("biomeWeighted")?, shared.take("biomeWeights")?);
    if weighted.flag()? == Some(true) {
        draft.note(
            &weighted,
            "rtp weighs each chunk by its biome, so a large biome still comes more often",
        );
    }
    if weighted.flag()? != Some(false) {
        lists::biome_weights(draft, weights)?;
    }
    draft.top.datapack.cooldown = terms::time(&shared.take("teleportCooldown")?)?;
    terms::warmup(draft, &shared.take("teleportDelay")?)?;
    terms::protection(draft, &shared.take("invulnerabilityTime")?)
}

/// `biomes` holds the shared `biomeWhitelist` and `biomes`.
fn region(
    draft: &mut Draft,
    name: &str,
    mut file: Yaml,
    mut defaults: Yaml,
    biomes: (Yaml, Yaml),
) -> Result<()> {
    let mut inherited = |key: &str| -> Result<Yaml> {
        let own = file.take(key)?;
        if !own.is_text("@config") {
            return Ok(own);
        }
        let default = defaults.take(key)?;
        ensure!(default.is_set(), own.error("it is `@config`, but no config.yml of the plugin above the file has it under `defaults`"));
        Ok(default)
    };
    let (shape, mut vert) = (inherited("shape")?, inherited("vert")?);
    let is_restricted = inherited("requirePermission")?.flag()? == Some(true);
    let mut area = if inherited("worldBorderOverride")?.flag()? == Some(true) {
        Area::default()
    } else {
        ensure!(shape.is_set(), shape.error("it is missing"));
        shapes::read(draft, shape)?
    };
    area.landing.min_y = vert.take("minY")?.number()?.map(height);
    area.landing.max_y = vert.take("maxY")?.number()?.map(height);
    draft.leave(vert);

    let mut own_or = |key, shared| {
        file.take(key).map(|own| if own.is_set() && !own.is_text("@config") { own } else { shared })
    };
    let (is_whitelist, mut list) =
        (own_or("biomeWhitelist", biomes.0)?.flag()?, own_or("biomes", biomes.1)?);
    let names = list.texts()?;
    if is_whitelist != Some(true) {
        area.biomes = lists::denied_biomes(draft, &list, &names);
    } else if let Some(only) = lists::only_biomes(draft, &list, &names) {
        area.biomes = only;
    } else {
        draft.note(&file, "it gets no area, as it allows only biomes that rtp denies");
        return Ok(());
    }

    let price = file.take("price")?;
    if !price.is_text("@economy") && !price.is_text("@config") {
        area.datapack.price = terms::price(draft, &price)?;
    }
    let world = file.take("world")?;
    area.dimension = match world.text()?.as_deref() {
        None | Some("[0]") => Some("overworld".into()),
        // Worlds are numbered in the order in which a server loads them.
        Some(number @ ("[1]" | "[2]")) => {
            let dimension = if number == "[1]" { "nether" } else { "end" };
            draft.note(&world, format_args!("{number} is taken for the {dimension}"));
            Some(dimension.into())
        }
        Some(name) => draft.dimension(&world, name),
    };
    let add = if is_restricted { Draft::add_restricted } else { Draft::add };
    let added = add(draft, &file, name, area)?;
    if name == "default" || draft.area.is_none() {
        draft.area = added.or(draft.area.take());
    }
    draft.leave(file);
    Ok(())
}
