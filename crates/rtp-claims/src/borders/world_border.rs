//! The `config.yml` of the `WorldBorder` plugin.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::border::{Border, Extent};
use crate::error::Fault;
use crate::scope::Scope;
use crate::yaml;

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Config {
    round_border: Option<bool>,
    worlds: Option<BTreeMap<String, Entry>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    x: f64,
    z: f64,
    /// Older versions have one radius.
    radius: f64,
    radius_x: Option<f64>,
    radius_z: Option<f64>,
    #[serde(rename = "shape-round")]
    shape_round: Option<bool>,
}

pub(super) fn read(path: &Path, scope: &Scope) -> Result<Vec<Border>, Fault> {
    let config: Config = yaml::read_settings(path)?;
    // A dot would start a section, so the plugin writes `<` for it.
    let entries = config
        .worlds
        .iter()
        .flatten()
        .filter(|(world, _)| scope.has_name(&world.replace('<', ".")));
    let border = |entry: &Entry| {
        let radius = |along: Option<f64>| along.unwrap_or(entry.radius).trunc();
        let radii = (radius(entry.radius_x), radius(entry.radius_z));
        let extent = Extent { center: (entry.x, entry.z), radii };
        let is_round = entry.shape_round.or(config.round_border).unwrap_or(true);
        Border::new(
            "WorldBorder",
            path,
            if is_round { extent.ellipse() } else { extent.rectangle() },
        )
    };
    entries.map(|(_, entry)| border(entry)).collect()
}
