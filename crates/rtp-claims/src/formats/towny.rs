//! `plugins/Towny/data/townblocks/WORLD/X_Z_SIZE.data`: one square a file, placed by its name.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;
use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place, is_filed_elsewhere, property, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{text, yaml};

#[derive(Debug)]
pub(super) struct Towny;

impl Format for Towny {
    fn source(&self) -> Source {
        Source::Towny
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/Towny/data/townblocks")]
    }

    fn has_name(&self, name: &str) -> bool {
        name.ends_with(".data")
    }

    fn list(&self, folder: &Path, scope: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let settings = folder.parent().unwrap_or(folder).with_file_name("settings");
        let [config, database] = ["config.yml", "database.yml"].map(|name| {
            let path = settings.join(name);
            finder.settings(&path, yaml::read_settings::<Config>).map(|config| (path, config))
        });
        // Older versions have these keys in `config.yml`.
        if let Some((path, config)) = database.as_ref().or(config.as_ref())
            && config.in_sql()
        {
            finder.stored_in_sql(path, self.source());
        }
        // Files of another size are left from before the setting was changed.
        let size = config.and_then(|(_, config)| config.block_size());
        let is_stale = |name: &str| {
            let square = || name.strip_suffix(".data").and_then(square);
            size.is_some_and(|size| square().is_some_and(|square| square.width() != size))
        };
        // The folders below hold released claims.
        let holds_land = |folder: &Path| {
            !Finder::default().entries(folder, |name| self.has_name(name)).is_empty()
        };
        let folders = finder.of_world(folder, ["", ""], scope, holds_land);
        folders
            .iter()
            .flat_map(|it| finder.entries(it, |name| self.has_name(name) && !is_stale(name)))
            .collect()
    }

    fn changes_in_place(&self) -> bool {
        false
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let name = stem(path);
        let square =
            square(&name).ok_or_else(|| Fault::malformed("expected the name X_Z_SIZE.data"))?;
        if !is_filed_elsewhere(path, scope) {
            // The content only names the town, so the claim holds without it.
            let town = text::parse(path, MAX_SMALL_FILE_BYTES, |text| {
                Ok(property(text, &["townName", "town"]).map(str::to_owned))
            });
            claims.push(town.ok().flatten().as_deref().unwrap_or(&name), Land::Rect(square));
        }
        Ok(())
    }
}

fn square(stem: &str) -> Option<Rect> {
    let mut numbers = stem.split('_').map(|number| number.parse::<i32>().ok());
    let (x, z, size) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let first = (x.checked_mul(size)?, z.checked_mul(size)?);
    let last = |first: i32| first.saturating_add(size - 1);
    (size > 0 && numbers.next().is_none()).then(|| Rect::new(first, (last(first.0), last(first.1))))
}

#[derive(Default, Deserialize)]
struct Config {
    claiming: Option<Section>,
    town: Option<Section>,
    database: Option<Database>,
    plugin: Option<Plugin>,
}

#[derive(Deserialize)]
struct Section {
    town_block_size: Option<String>,
}

#[derive(Deserialize)]
struct Plugin {
    database: Option<Database>,
}

#[derive(Deserialize)]
struct Database {
    database_load: Option<String>,
    database_save: Option<String>,
}

impl Config {
    fn block_size(self) -> Option<u64> {
        [self.claiming, self.town]
            .into_iter()
            .find_map(|section| section?.town_block_size?.parse().ok())
    }

    fn in_sql(&self) -> bool {
        let in_plugin = self.plugin.iter().flat_map(|plugin| &plugin.database);
        let databases = self.database.iter().chain(in_plugin);
        let mut kinds = databases.flat_map(|it| [&it.database_load, &it.database_save]).flatten();
        kinds.any(|kind| !kind.to_lowercase().starts_with("flatfile"))
    }
}
