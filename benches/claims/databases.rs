//! The plugins that keep their data in SQLite: generated servers, and rusqlite alone on them.

// The fields are only there to be parsed.
#![expect(dead_code)]

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, Row};
use serde::Deserialize;

use crate::servers::{Chunk, Server, UUID, chunks};

impl Server {
    /// The script fills its tables from `c(n, x, z)`, which holds the chunks.
    fn with_database(path: &str, count: usize, script: &str) -> Result<Self> {
        let server = Self::new(path)?;
        let database = Connection::open(&server.claims)?;
        database.execute_batch("BEGIN; CREATE TEMP TABLE c (n INTEGER PRIMARY KEY, x, z)")?;
        let mut insert = database.prepare("INSERT INTO c VALUES (?, ?, ?)")?;
        for (n, Chunk { x, z }) in chunks(count) {
            insert.execute((n as i64, x, z))?;
        }
        database.execute_batch(&format!("{}; COMMIT", script.replace("$UUID", UUID)))?;
        Ok(server)
    }

    /// Each land has 20 chunks.
    pub(crate) fn lands(count: usize) -> Result<Self> {
        let script = "CREATE TABLE lands_worlds AS SELECT 'W' ulid, 'world' name, '$UUID' uid;
            CREATE TABLE lands_lands_claims AS SELECT format('%026d', n) land, 'W' world,
                json_group_array(x || ':' || z || ':1700000000000:0') chunks FROM c GROUP BY n / 20";
        Self::with_database("plugins/Lands/Data/database_v2.db", count, script)
    }

    pub(crate) fn husk_claims(count: usize) -> Result<Self> {
        let script = "CREATE TABLE huskclaims_claim_worlds AS
            SELECT '$UUID' world_uuid, 'world' world_name, jsonb_object('claims', jsonb_group_array(
                jsonb_object('owner', '$UUID', 'children', jsonb_array(), 'region', jsonb_object(
                    'near_corner', jsonb_object('x', 16 * x, 'z', 16 * z),
                    'far_corner', jsonb_object('x', 16 * x + 40, 'z', 16 * z + 40))))) data FROM c";
        Self::with_database("plugins/HuskClaims/HuskClaimsData.db", count, script)
    }

    pub(crate) fn husk_towns(count: usize) -> Result<Self> {
        let script = "CREATE TABLE husktowns_claim_worlds AS SELECT '$UUID' world_uuid,
            'world' world_name, jsonb_object('claims', jsonb_group_object(town, jsonb(chunks))) claims
            FROM (SELECT format('%d', n / 20) town, json_group_array(json_object(
                'chunk', json_object('x', x, 'z', z), 'type', 'CLAIM')) chunks FROM c GROUP BY n / 20)";
        Self::with_database("plugins/HuskTowns/HuskTownsData.db", count, script)
    }

    pub(crate) fn plot_squared(count: usize) -> Result<Self> {
        let script =
            "CREATE TABLE plot (id INTEGER PRIMARY KEY, plot_id_x, plot_id_z, owner, world);
            INSERT INTO plot SELECT n, x, z, '$UUID', 'world' FROM c;
            CREATE TABLE plot_settings (plot_plot_id INT PRIMARY KEY, merged);
            INSERT INTO plot_settings SELECT n, 0 FROM c";
        let server = Self::with_database("plugins/PlotSquared/storage.db", count, script)?;
        let config = server.claims.with_file_name("config");
        fs::create_dir(&config)?;
        fs::write(config.join("worlds.yml"), "worlds: {world: {plot: {size: 42}}}")?;
        Ok(server)
    }

    pub(crate) fn husk_homes(count: usize) -> Result<Self> {
        let script = "CREATE TABLE huskhomes_position_data
                (id INTEGER PRIMARY KEY, x, y, z, world_name, world_uuid, server_name);
            INSERT INTO huskhomes_position_data
                SELECT n, 16.1 * x, 64.0, 16.1 * z, 'world', '$UUID', 'server' FROM c;
            CREATE TABLE huskhomes_saved_positions (id INTEGER PRIMARY KEY, position_id, name);
            INSERT INTO huskhomes_saved_positions SELECT n, n, 'home' FROM c;
            CREATE TABLE huskhomes_homes AS
                SELECT '$UUID' uuid, n saved_position_id, format('%036d', n) owner_uuid FROM c";
        Self::with_database("plugins/HuskHomes/HuskHomesData.db", count, script)
    }

    /// Each player has four homes, and 300 bytes of other things.
    pub(crate) fn cmi(count: usize) -> Result<Self> {
        let script = "CREATE TABLE users AS SELECT zeroblob(300) rest, group_concat(
            format('home%d$-OAK_DOOR%%%%world:%.2f:64.0:%.2f:90.0:0.0', n % 4, 16.1 * x, 16.1 * z),
            ';') Homes FROM c GROUP BY n / 4";
        Self::with_database("plugins/CMI/cmi.sqlite.db", count, script)
    }
}

/// Reads the file in place, with SQLite's own locks. `count` tells the claims of a row.
fn query(path: &Path, sql: &str, count: impl Fn(&Row<'_>) -> Result<usize>) -> Result<usize> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let database = Connection::open_with_flags(path, flags)?;
    database.prepare(sql)?.query_and_then([], count)?.sum()
}

pub(crate) fn lands(path: &Path) -> Result<usize> {
    query(path, "SELECT chunks FROM lands_lands_claims", |row| {
        Ok(json5::from_str::<Vec<String>>(row.get_ref(0)?.as_str()?)?.len())
    })
}

pub(crate) fn husk_claims(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct World {
        claims: Vec<Claim>,
    }
    #[derive(Deserialize)]
    struct Claim {
        region: Region,
    }
    #[derive(Deserialize)]
    struct Region {
        near_corner: Chunk,
        far_corner: Chunk,
    }
    query(path, "SELECT json(data) FROM huskclaims_claim_worlds", |row| {
        Ok(json5::from_str::<World>(row.get_ref(0)?.as_str()?)?.claims.len())
    })
}

pub(crate) fn husk_towns(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct World {
        claims: HashMap<String, Vec<Claim>>,
    }
    #[derive(Deserialize)]
    struct Claim {
        chunk: Chunk,
    }
    query(path, "SELECT json(claims) FROM husktowns_claim_worlds", |row| {
        let world: World = json5::from_str(row.get_ref(0)?.as_str()?)?;
        Ok(world.claims.values().map(Vec::len).sum())
    })
}

pub(crate) fn plot_squared(path: &Path) -> Result<usize> {
    let sql = "SELECT world, plot_id_x, plot_id_z, merged FROM plot
        LEFT JOIN plot_settings ON plot_plot_id = id";
    query(path, sql, |row| Ok(<(String, i32, i32, i32)>::try_from(row).map(|_| 1)?))
}

pub(crate) fn husk_homes(path: &Path) -> Result<usize> {
    let sql = "SELECT world_uuid, world_name, x, z FROM huskhomes_homes h
        JOIN huskhomes_saved_positions s ON s.id = h.saved_position_id
        JOIN huskhomes_position_data p ON p.id = s.position_id";
    query(path, sql, |row| Ok(<(String, String, f64, f64)>::try_from(row).map(|_| 1)?))
}

/// No library knows the text of the homes, so this takes their coordinates out by hand.
pub(crate) fn cmi(path: &Path) -> Result<usize> {
    query(path, "SELECT Homes FROM users", |row| {
        let has_place = |home: &&str| {
            let numbers = home.split(':').skip(1).step_by(2).take(2);
            numbers.flat_map(str::parse::<f64>).count() == 2
        };
        Ok(row.get_ref(0)?.as_str()?.split(';').filter(has_place).count())
    })
}
