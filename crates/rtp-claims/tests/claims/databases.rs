//! The plugins that keep their data in SQLite.

use std::fs::{self, File};

use rtp_claims::{ErrorKind, Figure, Search, Source};

use crate::server::{NETHER_UID, Server, UID, at, count};

pub(crate) const CMI: &str = "plugins/CMI/cmi.sqlite.db";

impl Server {
    pub(crate) fn database(&self, file: &str, script: &str) -> &Self {
        self.write(file, "");
        let script = script.replace("$UID", UID).replace("$NETHER", NETHER_UID);
        let script = format!("PRAGMA synchronous = OFF; {script}");
        rusqlite::Connection::open(self.path(file)).unwrap().execute_batch(&script).unwrap();
        self
    }

    fn counts(&self) -> [usize; 2] {
        [count(&self.find()), count(&self.find_in("world_nether"))]
    }
}

#[test]
fn lands_prefers_the_uuid_and_the_newer_file() {
    let server = Server::new();
    server.database(
        "plugins/Lands/Data/database.db",
        r#"CREATE TABLE lands_lands (id INT, world, name);
        INSERT INTO lands_lands VALUES (2, '$UID', 'Old'), (3, '$NETHER', 'Pit');
        CREATE TABLE lands_containers_world (id INT, chunks, areas);
        INSERT INTO lands_containers_world VALUES (2, '["5:5:1:0"]', ''), (3, '["6:6:1:0"]', '');"#,
    );
    assert_eq!(server.counts(), [1, 1]);
    assert_eq!(at(&server.find(), 80, 80), "Lands:Old [80, 80, 95, 95]");

    server.database(
        "plugins/Lands/Data/database_v2.db",
        r#"CREATE TABLE lands_worlds (ulid, server, name, uid);
        INSERT INTO lands_worlds VALUES ('A', 's', 'world', '99999999-2222-4333-8444-555555555555'),
            ('B', 's', 'renamed', '$UID'), ('C', 's', 'world_nether', NULL);
        CREATE TABLE lands_lands_claims (land, world, chunks);
        INSERT INTO lands_lands_claims VALUES ('L', 'A', '["9:9:1:0"]'), ('L', 'C', '["7:7:1:0"]'),
            ('M', 'B', '["-2:3:1700000000000:0","-1:3:1700000000000:1"]'), ('N', 'B', NULL);"#,
    );
    assert_eq!(server.counts(), [2, 1]);
    assert_eq!(at(&server.find(), -32, 48), "Lands:M [-32, 48, -17, 63]");

    let database = rusqlite::Connection::open(server.path("plugins/Lands/Data/database_v2.db"));
    let nested = "[".repeat(100_000);
    database.unwrap().execute("UPDATE lands_lands_claims SET chunks = ?", [nested]).unwrap();
    assert_eq!(server.error().kind(), ErrorKind::Malformed);
}

#[test]
fn husk_claims_and_towns_as_jsonb_or_text() {
    let claims = r#"'{"claims": [{"owner": "Ann", "children": [], "region":
        {"near_corner": {"x": -32, "z": 48}, "far_corner": {"x": -1, "z": 63}}}]}'"#;
    let towns = r#"'{"claims": {"7": [{"chunk": {"x": 5, "z": 5}, "type": "CLAIM"}]},
        "admin_claims": [{"chunk": {"x": 6, "z": 5}}]}'"#;
    for form in ["jsonb(@)", "@", "CAST(@ AS BLOB)"] {
        let script = |table: &str, column: &str, json: &str| {
            format!(
                "CREATE TABLE {table} (world_uuid, world_name, {column});
                INSERT INTO {table} VALUES ('$UID', 'renamed', {});",
                form.replace('@', json)
            )
        };
        let config = "database:\n  type: SQLITE\n  table_names: {CLAIM_DATA: our `towns`}";
        let server = Server::with("plugins/HuskTowns/config.yml", config);
        server
            .database(
                "plugins/HuskClaims/HuskClaimsData.db",
                &script("huskclaims_claim_worlds", "data", claims),
            )
            .database(
                "plugins/HuskTowns/HuskTownsData.db",
                &script("[our `towns`]", "claims", towns),
            );
        let found = server.find();
        assert_eq!(server.counts(), [3, 0]);
        assert_eq!(at(&found, -1, 63), "HuskClaims:Ann [-32, 48, -1, 63]");
        assert_eq!(at(&found, 80, 80), "HuskTowns:7 [80, 80, 95, 95]");
        assert_eq!(at(&found, 96, 80), "HuskTowns:admin [96, 80, 111, 95]");
    }
}

#[test]
fn plot_squared_lays_plots_in_its_grid_with_the_roads_of_merged_ones() {
    let worlds = "plugins/PlotSquared/config/worlds.yml";
    let server =
        Server::with(worlds, "worlds:\n  world:\n    plot: {size: 42}\n    road: {width: 7}");
    server.database(
        "plugins/PlotSquared/storage.db",
        "CREATE TABLE plot (id INTEGER PRIMARY KEY, plot_id_x, plot_id_z, owner, world);
        INSERT INTO plot VALUES (1, 1, 1, 'a', 'world'), (2, -1, 0, 'b', 'world'), (3, 5, 5, 'c', 'world');
        CREATE TABLE plot_settings (plot_plot_id, merged);
        INSERT INTO plot_settings VALUES (1, NULL), (2, 4), (3, 11);",
    );
    let mut found = server.find();
    assert_eq!(at(&found, 4, 45), "PlotSquared:1;1 [4, 4, 45, 45]");
    assert_eq!(at(&found, -50, -4), "PlotSquared:-1;0 [-94, -45, -46, -4]");
    assert_eq!(at(&found, 200, 200), "PlotSquared:5;5 [200, 200, 241, 248]");

    server.write(worlds, "worlds: {world: {road: {offset: {x: 1000}}}}");
    assert!(found.refresh().unwrap() && found.claims().contains(1004, 4));
    assert!(server.write(worlds, "").error().to_string().contains("no size for the plots"));
}

#[test]
fn homes_of_husk_homes_and_cmi() {
    let server = Server::new();
    server.database(
        "plugins/HuskHomes/HuskHomesData.db",
        "CREATE TABLE huskhomes_position_data (id INTEGER PRIMARY KEY, x, z, world_name, world_uuid);
        INSERT INTO huskhomes_position_data VALUES (7, -0.5, 0.5, 'world', '$UID'), (8, 900, 0, 'world', '$UID');
        CREATE TABLE huskhomes_saved_positions (id INTEGER PRIMARY KEY, position_id);
        INSERT INTO huskhomes_saved_positions VALUES (3, 7), (4, 8);
        CREATE TABLE huskhomes_homes (saved_position_id, owner_uuid);
        INSERT INTO huskhomes_homes VALUES (3, 'Ann');",
    );
    server.database(
        CMI,
        "CREATE TABLE users (Homes TEXT);
        INSERT INTO users VALUES (NULL), (''),
            ('pit$-1$-TORCH%%world_nether:8.0:40.0:3.0:0.0:0.0;mill$-OAK_DOOR%%world:2000.5:64.0:-0.5:0.0:0.0;');",
    );
    assert_eq!(server.counts(), [2, 1]);
    assert_eq!(at(&server.find(), 0, 0), "HuskHomes:Ann [-129, -128, 127, 128]");
    assert_eq!(at(&server.find(), 2000, 0), "CMI:mill [1872, -129, 2128, 127]");
}

#[test]
fn a_database_that_cannot_be_read_stops_the_search_and_is_not_quoted() {
    const USERS: &str =
        "CREATE TABLE users (Homes, Ips); INSERT INTO users VALUES ('', zeroblob(20000));";
    const ENDLESS: &str = "CREATE VIEW users AS
        WITH RECURSIVE n(Homes) AS (SELECT '' UNION ALL SELECT '' FROM n) SELECT * FROM n WHERE Homes";
    let cases = [
        ("CREATE TABLE players (Homes)", None, ErrorKind::Unsupported),
        ("CREATE TABLE users (Houses)", None, ErrorKind::Unsupported),
        (ENDLESS, None, ErrorKind::Unsupported),
        ("CREATE TABLE users AS SELECT '203.0.113.7' AS Homes", None, ErrorKind::Malformed),
        (USERS, Some(10), ErrorKind::Malformed),
        (USERS, Some(8192), ErrorKind::Malformed),
        (USERS, Some(6 * 4096 - 512), ErrorKind::Malformed),
        (USERS, Some(3 << 30), ErrorKind::OverLimit),
    ];
    std::thread::scope(|scope| {
        for (script, len, kind) in cases {
            scope.spawn(move || {
                let server = Server::new();
                let file = File::options().write(true).open(server.database(CMI, script).path(CMI));
                len.into_iter().for_each(|len| file.as_ref().unwrap().set_len(len).unwrap());
                let error = server.error();
                assert_eq!((error.plugin(), error.kind()), (Some(Source::Cmi), kind), "{error}");
                assert!(!error.to_string().contains("203.0"), "{error}");
                assert!(server.run(&Search::new().ignore(Source::Cmi), "").is_ok());
            });
        }
    });
}

#[test]
fn a_database_at_rest_gets_no_file_beside_it_and_an_empty_one_holds_nothing() {
    let server = Server::with(CMI, "");
    assert_eq!(count(&server.find()), 0);
    server.database(
        CMI,
        "PRAGMA journal_mode = WAL; CREATE TABLE users AS SELECT 'a%%world:0:0:0:0:0' AS Homes",
    );
    let before = fs::read(server.path(CMI)).unwrap();
    assert_eq!(count(&server.find()), 1);
    let file = File::options().write(true).open(server.path(CMI)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(count(&server.find()), 1);
    assert_eq!(fs::read_dir(server.path("plugins/CMI")).unwrap().count(), 1);
    assert_eq!(fs::read(server.path(CMI)).unwrap(), before);
}
