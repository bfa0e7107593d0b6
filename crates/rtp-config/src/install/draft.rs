//! The first `rtp.toml` of a server: another plugin's settings, or a ring around the spawn.

use anyhow::Result;
use rtp_curve::{ColumnPos, Rect};
use rtp_setup::{ReadyArea, Setup};
use toml::{Table, Value};

use super::Host;
use crate::config::Config;
use crate::import::import;
use crate::layers::Layers;

/// Plugins that do nothing else come first.
const PLUGINS: [&str; 4] =
    ["BetterRTP/config.yml", "RTP/config.yml", "HuskHomes/config.yml", "Essentials/tpr.yml"];
const WIDEST_RADIUS: u32 = 10_000;
const WIDEST_HOLE: u32 = 500;
const SPOTS: u64 = 5_000;
/// Seas, bases and unfinished land leave about one chunk in so many, on a poor map.
const CHUNKS_PER_SPOT: u64 = 4;

pub(super) struct Draft {
    pub(super) text: String,
    pub(super) config: Config,
    /// It has read the claims already.
    pub(super) setup: Setup,
    /// The plugin whose settings these are.
    pub(super) plugin: Option<&'static str>,
    /// What was not carried over.
    pub(super) notes: Vec<String>,
}

impl Draft {
    pub(super) fn propose(host: &Host) -> Result<Self> {
        let (mut file, mut plugin, mut notes) = (Table::new(), None, Vec::new());
        let paths = PLUGINS.iter().map(|name| host.path("plugins").join(name));
        for path in paths.filter(|path| path.is_file()) {
            match import(&path) {
                Ok(imported) => {
                    notes.push(format!("the settings of {}", imported.plugin));
                    notes.extend(imported.notes);
                    (file, plugin) = (imported.toml.parse()?, Some(imported.plugin));
                    break;
                }
                Err(error) => notes.push(format!("left out: {error}")),
            }
        }
        let layers = |file: &Table| -> Result<_> {
            Ok(Layers::new(Config::parse(&file.to_string(), host.server.folder())?))
        };
        let top = layers(&file)?.one_of_many(None)?;
        let mut setup = top.setup(host.world.clone())?;
        setup.expect_new_land(true);
        let outline = &top.area.outline;
        if outline.radius.is_none() && outline.polygon.is_none() && !file.contains_key("areas") {
            add_ring(&mut file, &setup.area(top.area.clone())?)?;
        }

        let known = layers(&file)?;
        let names: Vec<_> = known.config().area_names().map(Some).collect();
        for name in if names.is_empty() { vec![None] } else { names } {
            let area = setup.area(known.one_of_many(name)?.area).map_err(Into::into);
            match (name, area.and_then(|area| fit_to_land(host, &mut file, &area))) {
                (Some(name), Err(cause)) => {
                    notes.push(format!("the area `{name}` is left out: {cause}"));
                    remove_area(&mut file, name);
                }
                (_, fitted) => fitted?,
            }
        }
        if file.contains_key("areas") && host.runs_packs() {
            section(&mut file, &["datapack"]).insert("all_areas".into(), true.into());
        }

        let text = format!(
            "# Distances are in blocks. `rtp init all.toml` writes out every setting.\n{file}"
        );
        let config = Config::parse(&text, host.server.folder())?;
        Ok(Self { text, config, setup, plugin, notes })
    }
}

fn add_ring(file: &mut Table, area: &ReadyArea) -> Result<()> {
    let bounds = area.bounds();
    let is_inside = |at: &ColumnPos| bounds.is_none_or(|bounds| bounds.contains(at.x, at.z));
    let mut center = area.settings().outline.center;
    if !file.contains_key("center") {
        if let Some(spawn) = area.dimension().files().spawn()?.filter(is_inside) {
            center = spawn;
            file.insert("center".into(), "spawn".into());
        } else if let Some(bounds) = bounds.filter(|_| !is_inside(&center)) {
            center = ColumnPos::new(
                bounds.min_x().midpoint(bounds.max_x()),
                bounds.min_z().midpoint(bounds.max_z()),
            );
            file.insert("center".into(), vec![center.x, center.z].into());
        }
    }
    let radius =
        bounds.map_or(WIDEST_RADIUS, |bounds| room_around(center, bounds).min(WIDEST_RADIUS));
    let hole = area.settings().outline.min_radius.unwrap_or(WIDEST_HOLE.min(radius / 5));
    file.insert("min_radius".into(), hole.into());
    file.insert("radius".into(), radius.max(hole.saturating_mul(2)).max(1).into());
    Ok(())
}

/// The way to the nearest edge. Close to one, the border is left to cut a wider ring off.
fn room_around(center: ColumnPos, bounds: Rect) -> u32 {
    let along_x = center.x.abs_diff(bounds.min_x()).min(center.x.abs_diff(bounds.max_x()));
    let along_z = center.z.abs_diff(bounds.min_z()).min(center.z.abs_diff(bounds.max_z()));
    let third = bounds.width().min(bounds.depth()) / 3;
    along_x.min(along_z).max(third.try_into().unwrap_or(u32::MAX))
}

/// Sets how many spots the area's pack holds, and whether land is to be generated for it.
fn fit_to_land(host: &Host, file: &mut Table, area: &ReadyArea) -> Result<()> {
    let land = area.saved_coverage();
    let is_short = land.generated < SPOTS * CHUNKS_PER_SPOT && land.is_short();
    if !host.runs_packs() {
        if is_short {
            section(file, &["serve"]).insert("generate".into(), true.into());
        }
        return Ok(());
    }
    // Under a roof only the service can have land generated.
    let generates = is_short && area.rule().roof().is_none();
    if !generates && area.dimension().files().regions()?.is_empty() {
        anyhow::bail!("the game has generated none of {}", area.dimension().id());
    }
    let chunks = land.total.filter(|_| generates).unwrap_or(land.generated);
    let count = (chunks / CHUNKS_PER_SPOT).clamp(1, SPOTS) as u32;
    let pack = match area.name() {
        Some(name) => section(file, &["areas", name, "datapack"]),
        None => section(file, &["datapack"]),
    };
    pack.insert("count".into(), count.into());
    if generates {
        pack.insert("generate".into(), true.into());
    }
    Ok(())
}

fn remove_area(file: &mut Table, name: &str) {
    let areas = section(file, &["areas"]);
    areas.remove(name);
    if areas.is_empty() {
        file.remove("areas");
    }
    if file.get("area").and_then(Value::as_str) == Some(name) {
        file.remove("area");
    }
}

/// The section at the end of these keys, which is made if need be.
fn section<'a>(file: &'a mut Table, keys: &[&str]) -> &'a mut Table {
    keys.iter().fold(file, |table, &key| {
        let value = table.entry(key).or_insert_with(|| Table::new().into());
        value.as_table_mut().expect("the file was read as a config, where these are sections")
    })
}
