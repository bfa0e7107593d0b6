//! `plugins/Lands/Data/database_v2.db`, and the older `database.db`: chunks, in a list for each land.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, Place};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::sqlite::Database;
use crate::syntax::{Entries, Scalar, cut, json5, sqlite, yaml};
use crate::worlds::Where;

const NEWER: &str = "database_v2.db";
const OLDER: &str = "database.db";

#[derive(Debug)]
pub(super) struct Lands;

impl Format for Lands {
    fn source(&self) -> Source {
        Source::Lands
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/Lands/Data")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == NEWER || name == OLDER
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let path = folder.with_file_name("config.yml");
        let config: Config = finder.settings(&path, yaml::read_settings).unwrap_or_default();
        let storage = config.database.unwrap_or_default();
        let mut servers = [config.mysql, storage.mysql, storage.mysql_v2].into_iter().flatten();
        // Keys carry a number, as in `enabled_19`.
        let is_on = |(key, value): &(String, Scalar)| {
            key.starts_with("enabled") && value.switch() == Some(true)
        };
        if servers.any(|server| server.0.iter().any(is_on)) {
            finder.stored_in_sql(&path, self.source());
        }
        let mut files = finder.entries(folder, |name| self.has_name(name));
        // Moving to the newer file leaves the older one behind.
        if files.len() == 2 && storage.sqlite_v2.and_then(|it| it.switch()) != Some(false) {
            files.retain(|file| file.ends_with(NEWER));
        }
        let oldest = folder.join("Lands");
        if files.is_empty() && !finder.entries(&oldest, |name| name.ends_with(".json")).is_empty() {
            finder.unsupported(&oldest, "the JSON files of old versions of Lands have no reader");
        }
        files
    }

    fn companions(&self, path: &Path) -> Vec<PathBuf> {
        sqlite::companions(path)
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        sqlite::read(path, |database| {
            // The settings give the tables a prefix.
            let tables = || database.tables().iter();
            if let Some(prefix) = tables().find_map(|table| table.strip_suffix("lands_claims")) {
                return read_newer(database, prefix, scope, claims);
            }
            let mut older = tables().filter_map(|table| table.split_once("containers_")).peekable();
            older.peek().ok_or_else(|| Fault::unknown_tables("no table holds claims"))?;
            older.try_for_each(|table| read_older(database, table, scope, claims))
        })
    }
}

fn read_newer(
    database: &Database,
    prefix: &str,
    scope: &Scope,
    claims: &mut ClaimList,
) -> Result<(), Fault> {
    let table = |name: &str| sqlite::quoted(&format!("{prefix}{name}"));
    let mut worlds = HashMap::new();
    database.each_row(&format!("SELECT ulid, uid, name FROM {}", table("worlds")), |row| {
        let world = (scope.worlds.by_uid(&row.text(1)), row.text(2).into_owned());
        worlds.insert(row.text(0).into_owned(), world);
        Ok(())
    })?;
    // A world that was made anew keeps its name, and gets a row of its own.
    let has_own_row = worlds.values().any(|(place, _)| *place == Some(Where::Here));
    let place = |(by_uid, name): &(Option<Where>, String)| match scope.worlds.by_name(name) {
        Where::Here if has_own_row => by_uid.unwrap_or(Where::Elsewhere),
        by_name => by_uid.unwrap_or(by_name),
    };
    let worlds: HashMap<_, _> =
        worlds.iter().map(|(id, it)| (&**id, (place(it), &*it.1))).collect();
    let names = names(database, &format!("SELECT ulid, name FROM {}", table("lands")));
    database.each_row(
        &format!("SELECT land, world, chunks FROM {}", table("lands_claims")),
        |row| {
            let (land, world) = (row.text(0), row.text(1));
            let (place, world) = worlds.get(&*world).copied().unwrap_or((Where::Nowhere, &world));
            match claims.admits(place, world) {
                true => add(names.get(&*land).map_or(&land, |name| name), &row.text(2), claims),
                false => Ok(()),
            }
        },
    )
}

fn read_older(
    database: &Database,
    (prefix, world): (&str, &str),
    scope: &Scope,
    claims: &mut ClaimList,
) -> Result<(), Fault> {
    let lands = sqlite::quoted(&format!("{prefix}lands"));
    let containers = sqlite::quoted(&format!("{prefix}containers_{world}"));
    let names = names(database, &format!("SELECT id, name FROM {lands}"));
    let query = format!(
        "SELECT c.id, l.world, c.chunks FROM {containers} c LEFT JOIN {lands} l ON l.id = c.id"
    );
    // The table's last word may be a world's name, or always be `world`. Either sign counts.
    let by_table = scope.worlds.by_name(world);
    let tables = database.tables().iter().filter(|table| table.contains("containers_"));
    let is_ours = by_table == Where::Here && (world != "world" || tables.count() > 1);
    database.each_row(&query, |row| {
        let by_uid = scope.worlds.by_uid(&row.text(1));
        let place = by_uid.filter(|_| !is_ours).unwrap_or(by_table);
        let land = row.text(0);
        match claims.admits(place, world) {
            true => add(names.get(&*land).map_or(&land, |name| name), &row.text(2), claims),
            false => Ok(()),
        }
    })
}

/// Names are only shown and matched, so a land goes by its id where they cannot be read.
fn names(database: &Database, query: &str) -> HashMap<String, String> {
    let mut names = HashMap::new();
    _ = database.each_row(query, |row| {
        names.insert(row.text(0).into_owned(), row.text(1).into_owned());
        Ok(())
    });
    names
}

fn add(land: &str, chunks: &str, claims: &mut ClaimList) -> Result<(), Fault> {
    let chunks: Vec<Chunk> = json5::parse_flat_list(chunks)?;
    chunks.into_iter().map(|Chunk(x, z)| Land::chunk(x, z)).for_each(claims.named(land));
    Ok(())
}

/// From `"X:Z:TIME:N"`.
struct Chunk(i32, i32);

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
        text.deserialize_str(ChunkVisitor)
    }
}

struct ChunkVisitor;

impl Visitor<'_> for ChunkVisitor {
    type Value = Chunk;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a chunk as X:Z")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Chunk, E> {
        let chunk = || {
            let (x, rest) = cut(text, b':')?;
            let z = cut(rest, b':').map_or(rest, |(z, _)| z);
            Some(Chunk(x.parse().ok()?, z.parse().ok()?))
        };
        chunk().ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

type Section = Entries<String, Scalar>;

#[derive(Default, Deserialize)]
struct Config {
    database: Option<Storage>,
    mysql: Option<Section>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Storage {
    mysql: Option<Section>,
    mysql_v2: Option<Section>,
    sqlite_v2: Option<Scalar>,
}
