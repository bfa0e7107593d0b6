//! `plugins/CMI/cmi.sqlite.db`: each player's homes in one text, in blocks.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::land::{Land, block};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{cut, cut_last, sqlite, yaml};

#[derive(Debug)]
pub(super) struct Cmi;

impl Format for Cmi {
    fn source(&self) -> Source {
        Source::Cmi
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/CMI")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "cmi.sqlite.db"
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        // Older versions have no folder for their settings.
        let config = ["Settings/DataBaseInfo.yml", "DataBaseInfo.yml", "dataBaseInfo.yml"]
            .into_iter()
            .find_map(|name| {
                let path = folder.join(name);
                finder.settings(&path, yaml::read_settings::<Config>).map(|config| (path, config))
            });
        if let Some((path, config)) = config
            && let Some(method) = config.storage.and_then(|storage| storage.method)
            && !method.eq_ignore_ascii_case("sqlite")
        {
            finder.stored_in_sql(&path, self.source());
        }
        finder.entries(folder, |name| self.has_name(name))
    }

    fn companions(&self, path: &Path) -> Vec<PathBuf> {
        sqlite::companions(path)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        sqlite::read(path, |database| {
            if database.has_table("homes") {
                let moved =
                    |_: &sqlite::Row<'_>| Err(Fault::unknown_tables("homes have their own"));
                database.each_row("SELECT 1 FROM homes", moved)?;
            }
            database.each_row("SELECT Homes FROM users", |row| {
                for entry in row.text(0).split(';').filter(|entry| !entry.trim().is_empty()) {
                    let (name, world, column) = home(entry).ok_or_else(|| {
                        Fault::malformed("expected each home as NAME%%WORLD:X:Y:Z:YAW:PITCH")
                    })?;
                    if claims.admits(scope.worlds.find(world, world), world) {
                        claims.push(name, Land::column(column));
                    }
                }
                Ok(())
            })
        })
    }
}

/// Its name, its world and its column. A slot and an icon may follow the name, each after `$-`.
fn home(entry: &str) -> Option<(&str, &str, (i32, i32))> {
    let (rest, _pitch) = cut_last(entry, b':')?;
    let (rest, _yaw) = cut_last(rest, b':')?;
    let (rest, z) = cut_last(rest, b':')?;
    let (rest, _y) = cut_last(rest, b':')?;
    let (rest, x) = cut_last(rest, b':')?;
    let (label, world) = cut_last(rest, b'%')?;
    let label = label.strip_suffix('%')?;
    let name = cut(label, b'$').map_or(label, |(name, _)| name);
    Some((name, world, (block(x.parse().ok()?)?, block(z.parse().ok()?)?)))
}

#[derive(Default, Deserialize)]
struct Config {
    storage: Option<Storage>,
}

#[derive(Deserialize)]
struct Storage {
    method: Option<String>,
}
