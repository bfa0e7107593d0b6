//! The `config.yml` of the `WorldBorder` plugin.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::border::{Border, Extent};
use crate::error::Fault;
use crate::format::{Format, Place};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::yaml;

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
    /// Of another plugin with the same name and file. It only sets the game's own border.
    #[serde(rename = "border_size")]
    border_size: Option<f64>,
}

#[derive(Debug)]
pub(super) struct WorldBorder;

impl Format for WorldBorder {
    fn source(&self) -> Source {
        Source::WorldBorder
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/WorldBorder")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "config.yml"
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let config: Config = yaml::read_settings(path)?;
        for (world, entry) in config.worlds.iter().flatten() {
            // A dot would start a section, so the plugin writes `<` for it.
            let world = world.replace('<', ".");
            if entry.border_size.is_some() || !claims.admits(scope.worlds.by_name(&world), &world) {
                continue;
            }
            let radius = |along: Option<f64>| along.unwrap_or(entry.radius).trunc();
            let radii = (radius(entry.radius_x), radius(entry.radius_z));
            let extent = Extent { center: (entry.x, entry.z), radii };
            let is_round = entry.shape_round.or(config.round_border).unwrap_or(true);
            let inside = if is_round { extent.ellipse() } else { extent.rectangle() };
            claims.push_border(Border::new(self.source(), path, inside)?);
        }
        Ok(())
    }
}
