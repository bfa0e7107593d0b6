//! `plugins/RedProtect/data/data_WORLD.yml`, or `data/WORLD/REGION.yml`: rectangles in blocks.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place, holds_land, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Block, Entries, text, yaml};

#[derive(Debug)]
pub(super) struct RedProtect;

impl Format for RedProtect {
    fn source(&self) -> Source {
        Source::RedProtect
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/RedProtect/data")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.starts_with("data_") && name.ends_with(".yml")
    }

    fn list(&self, folder: &Path, scope: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let path = folder.with_file_name("config.yml");
        let config: Config = finder.settings(&path, yaml::read_settings).unwrap_or_default();
        if config.file_type.is_some_and(|kind| kind.to_lowercase().contains("sql")) {
            finder.stored_in_sql(&path, self.source());
        }
        let per_file = config.flat_file.and_then(|settings| settings.region_per_file);
        let mut files = Vec::new();
        if per_file != Some(true) {
            let holds_land = |file: &Path| holds_land(self, file, scope);
            files = finder.of_world(folder, ["data_", ".yml"], scope, holds_land);
        }
        if per_file != Some(false) {
            let is_region = |name: &str| name.ends_with(".yml");
            let holds_land =
                |folder: &Path| !Finder::default().entries(folder, is_region).is_empty();
            for folder in finder.of_world(folder, ["", ""], scope, holds_land) {
                files.extend(finder.entries(&folder, is_region));
            }
        }
        files
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let is_of_world = path.parent().is_some_and(|folder| folder.ends_with("data"));
        let is_other = |world: &str| is_of_world && scope.is_other_name(world);
        if stem(path).strip_prefix("data_").is_some_and(is_other) {
            return Ok(());
        }
        let regions: Entries<Option<String>, Region> =
            text::parse(path, yaml::MAX_REGIONS_BYTES, yaml::parse)?;
        for (name, region) in regions.0 {
            let rect =
                Rect::new((region.min_x.0, region.min_z.0), (region.max_x.0, region.max_z.0));
            claims.push(name.as_deref().unwrap_or("null"), Land::Rect(rect));
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    min_x: Block,
    max_x: Block,
    min_z: Block,
    max_z: Block,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Config {
    file_type: Option<String>,
    flat_file: Option<FlatFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct FlatFile {
    region_per_file: Option<bool>,
}
