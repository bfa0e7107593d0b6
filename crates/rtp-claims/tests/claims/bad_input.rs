//! What cannot be obeyed stops a search, and is named.

use std::fs::{self, File};

use rtp_claims::{ErrorKind, Search, Source};

use crate::server::{REGIONS, Server, UID, count, cuboid, warning};

#[test]
fn a_damaged_file_stops_the_search_unless_its_plugin_is_ignored() {
    let deep = format!("regions: {{r: {{owners: {}{}}}}}", "[".repeat(100), "]".repeat(100));
    let opac = "world/data/openpartiesandclaims/player-claims/a.nbt";
    let defender = &*format!("plugins/GriefDefender/worlds/normal/world/ClaimData/basic/{UID}");
    let cases = [
        (REGIONS, "regions:\n  mill: {type: cuboid, min: {x: 1", "line 2"),
        (REGIONS, "regions:\nmill:\n  type: cuboid", "mill"),
        (REGIONS, &deep, "limit of 64"),
        ("plugins/GriefPreventionData/ClaimData/1.yml", "Owner: ''", "Lesser Boundary Corner"),
        (
            "plugins/Residence/Save/Worlds/res_world.yml",
            "Residences: {a: {Areas: {a: '1:2:3:4'}}}",
            "`a` lacks",
        ),
        ("plugins/RedProtect/data/data_world.yml", "a: {minX: 1, maxX: 2, minZ: 3}", "maxZ"),
        ("plugins/Factions/board.json", r#"{"world": {"1;2": "3"}}"#, "`1;2`"),
        ("mstore/factions_board/world.json", r#"{"1,2": "#, "EOF"),
        ("world/data/claims/!AdminClaims.json", r#"[{"PosxXzZY": [1, 2]}]"#, "fewer than four"),
        (defender, "GriefDefender {\nclaim-type=basic\n}", "lesser-boundary-corner"),
        (defender, "a=1\ninclude \"other\"", "line 2: includes"),
        (defender, "a=1\nb=${a}${a}", "line 2: includes"),
        (defender, &"a{".repeat(100_000), "128"),
        (defender, &("a.".repeat(100_000) + "a=1"), "128"),
        ("plugins/Towny/data/townblocks/world/1_2.data", "", "X_Z_SIZE"),
        ("world/ftbchunks/a.snbt", "{\n\tchunks: {\n\t\t\"a\": [{ x: 1 }]", "line 3"),
        ("world/ftbchunks/a.json5", &"[".repeat(100_000), "limit of 64"),
        (opac, "\n\0\0\n\0", "cut short"),
    ];
    let check = |(file, content, cause): (&str, &str, &str)| {
        let server = Server::with(file, content);
        let error = server.error();
        let (said, plugin) = (error.to_string(), error.plugin().unwrap());
        assert!(said.starts_with(&format!("the claims of {plugin} cannot be obeyed")), "{said}");
        assert!(said.contains(file) && said.contains(cause), "{said}");
        let ignoring = Search::new().ignore(plugin.to_string().parse().unwrap());
        assert_eq!(server.run(&ignoring, "").unwrap().warnings(), []);
        let error = server.run(&ignoring.claims(server.path(file)), "").unwrap_err();
        assert_eq!((error.path(), error.plugin()), (&*server.path(file), None));
    };
    // Side by side, since each waits to try again.
    std::thread::scope(|scope| {
        cases.into_iter().for_each(|case| _ = scope.spawn(move || check(case)));
    });
}

#[test]
fn a_region_that_breaks_while_it_is_followed_costs_no_other() {
    let regions =
        [cuboid("a", (0, 0), (1, 1)), "  b: {type: cuboid}\n".into(), cuboid("c", (5, 5), (6, 6))];
    let server = Server::new();
    let mut found = server.find();
    server.write(REGIONS, format!("regions:\n{}", regions.concat()));
    assert!(found.refresh().unwrap() && count(&found) == 2);
    assert!(warning(&found).contains("the region `b` lacks"));
}

#[test]
fn a_region_that_has_lost_its_indent_is_named() {
    let text = format!("regions:\n{}b: {{type: cuboid}}", cuboid("a", (0, 0), (1, 1)));
    let found = Server::with(REGIONS, text).find_in("");
    assert!(count(&found) == 1 && warning(&found).contains("`b` is not indented"));
}

#[test]
fn a_file_over_its_limit_is_refused_by_that_limit() {
    let server = Server::with("world/ftbchunks/a.snbt", "");
    File::create(server.path("world/ftbchunks/a.snbt")).unwrap().set_len(1 << 32).unwrap();
    assert!(server.error().to_string().contains("larger than 64 MiB"));
}

#[test]
fn a_plugin_that_stores_in_sql_is_named() {
    for (file, sql, flat) in [
        (
            "WorldGuard/config.yml",
            "regions:\n  sql:\n    use: true",
            "regions:\n  sql:\n    use: false",
        ),
        ("GriefPreventionData/database.properties", "jdbcUrl=jdbc\\:mysql", "jdbcUrl=\n#jdbcUrl=x"),
        (
            "GriefPreventionData/config.yml",
            "GriefPrevention:\n  Database:\n    URL: jdbc",
            "GriefPrevention:\n  Database:\n    URL: ''",
        ),
        (
            "Towny/settings/database.yml",
            "database:\n  database_load: mysql",
            "database:\n  database_load: flatfile",
        ),
        (
            "Towny/settings/config.yml",
            "plugin:\n  database:\n    database_save: MySQL",
            "plugin: {}",
        ),
        ("RedProtect/config.yml", "file-type: mysql", "file-type: file"),
        (
            "GriefDefender/storage.conf",
            "a {\n storage-method=mariadb\n}",
            "storage-method=\"hocon\"",
        ),
        (
            "Lands/config.yml",
            "database:\n  mysql-v2: {enabled_19: true, pool: {a: 1}}",
            "database:\n  mysql: {enabled: false}\n  redis: {enabled_6: true}",
        ),
        ("PlotSquared/config/storage.yml", "mysql: {use: true}", "mysql: {use: false}"),
        ("HuskClaims/config.yml", "database: {type: MARIADB}", "database: {type: SQLITE}"),
        ("HuskHomes/config.yml", "database: {type: H2}", "language: en-gb"),
        ("CMI/Settings/DataBaseInfo.yml", "storage: {method: MySQL}", "storage: {method: sqlite}"),
    ] {
        let file = format!("plugins/{file}");
        let server = Server::with(&file, sql);
        let error = server.error();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Sql, &*server.path(&file)));
        assert_eq!(count(&server.write(&file, flat).find()), 0);
    }
    let server = Server::with("plugins/WorldGuard/config.yml", "regions: {sql: {use: true}}");
    let named = Search::new().claims(server.write(REGIONS, "").path("plugins"));
    assert_eq!(server.run(&named, "").unwrap_err().kind(), ErrorKind::Sql);
}

#[test]
fn a_save_that_never_finished_is_not_taken_for_no_claims() {
    let server = Server::with(&format!("{REGIONS}.tmp"), "regions:");
    assert!(server.error().to_string().contains(REGIONS));
}

#[test]
fn a_named_path_must_exist_and_hold_claims() {
    let server = Server::with("bases.csv", "100,100,200,200");
    let error = |path| server.run(&Search::new().claims(server.path(path)), "").unwrap_err();
    assert_eq!(error("typo").kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert!(error("bases.csv").to_string().contains("--exclude"));
}

#[test]
fn a_plugin_or_a_version_with_no_reader_stops_the_search() {
    for (file, name) in [
        ("UltimateClaims/ultimateclaims.mv.db", "ultimateclaims"),
        ("SetHome/config.yml", "SetHome"),
        ("HuskHomes/HuskHomesData.h2.mv.db", "HuskHomes"),
        ("Lands/Data/Lands/1.json", "Lands"),
    ] {
        let (server, plugin) =
            (Server::with(&format!("plugins/{file}"), "?"), name.parse().unwrap());
        assert_eq!(server.error().plugin(), Some(plugin));
        assert!(server.run(&Search::new().ignore(plugin), "").is_ok());
        assert!(server.run(&Search::new().find_claims(false).avoid_homes(0), "").is_ok());
    }
    assert!("WorldEdit".parse::<Source>().unwrap_err().to_string().contains("WorldGuard, "));
}

#[test]
fn a_claim_that_the_plugin_has_lost_is_named() {
    let found = Server::with("plugins/GriefPreventionData/ClaimData/1.yml", "").find_in("");
    assert!(warning(&found).contains("1.yml: it is empty"));
}

#[test]
fn a_folder_in_place_of_a_file_is_named() {
    let server = Server::new();
    fs::create_dir_all(server.path(REGIONS)).unwrap();
    assert_eq!(server.error().path(), server.path(REGIONS));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_dead_link_in_place_of_a_file_holds_nothing_up() {
    let server = Server::with("world/ftbchunks/notes.txt", "");
    let file = server.path("world/ftbchunks/a.snbt");
    assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
    assert!(server.error().to_string().contains("not a regular file"));
    fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink("nowhere", &file).unwrap();
    assert!(server.error().to_string().contains("a.snbt"));
}
