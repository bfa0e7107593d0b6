//! What `HuskClaims`, `HuskTowns` and `HuskHomes` share: where their settings put the data.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::Format;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::syntax::{Entries, sqlite, yaml};
use crate::worlds::Where;

const CONFIG: &str = "config.yml";

/// The SQLite file, unless the plugin uses another database. It leaves an empty one behind then.
pub(crate) fn list(format: &dyn Format, folder: &Path, finder: &mut Finder) -> Vec<PathBuf> {
    let path = folder.join(CONFIG);
    let config: Config = finder.settings(&path, yaml::read_settings).unwrap_or_default();
    match config.database.and_then(|database| database.r#type) {
        Some(kind) if kind.eq_ignore_ascii_case("sqlite") => {}
        Some(_) => finder.stored_in_sql(&path, format.source()),
        None => {
            let h2 = finder.entries(folder, |name| name.contains("Data.h2"));
            h2.iter().take(1).for_each(|file| finder.stored_in_sql(file, format.source()));
        }
    }
    finder.entries(folder, |name| format.has_name(name))
}

pub(crate) fn companions(database: &Path) -> Vec<PathBuf> {
    [sqlite::companions(database), vec![database.with_file_name(CONFIG)]].concat()
}

/// The names of tables for a query, each by its key in the settings or else its default.
pub(crate) fn tables<const N: usize>(database: &Path, tables: [(&str, &str); N]) -> [String; N] {
    // The listing has reported a fault in the settings.
    let config = Finder::default().settings(&database.with_file_name(CONFIG), yaml::read_settings);
    let names = config.and_then(|config: Config| config.database?.table_names).unwrap_or_default();
    tables.map(|(key, default)| {
        let named = names.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(key));
        sqlite::quoted(named.map_or(default, |(_, name)| name))
    })
}

/// Shows `add` the JSON that a column holds for the dimension. Each world has one row.
pub(super) fn read_worlds(
    path: &Path,
    (table, column): (&str, &str),
    scope: &Scope,
    claims: &mut ClaimList,
    add: impl Fn(&str, &mut ClaimList) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let [table] = tables(path, [("claim_data", table)]);
    let query = format!("SELECT world_uuid, world_name, json({column}) FROM {table}");
    sqlite::read(path, |database| {
        database.each_row(&query, |row| {
            let world = row.text(1);
            match scope.worlds.find(&row.text(0), &world) {
                Where::Here => add(&row.text(2), claims)?,
                Where::Elsewhere => {}
                Where::Nowhere => {
                    let mut stray = ClaimList::default();
                    if add(&row.text(2), &mut stray).is_err() || !stray.is_empty() {
                        claims.admits(Where::Nowhere, &world);
                    }
                }
            }
            Ok(())
        })
    })
}

#[derive(Default, Deserialize)]
struct Config {
    database: Option<Storage>,
}

#[derive(Deserialize)]
struct Storage {
    r#type: Option<String>,
    table_names: Option<Entries<String, String>>,
}
