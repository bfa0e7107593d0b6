//! What cannot be obeyed is named.

use std::fs::{self, File};

use rtp_claims::{ErrorKind, Search};

use crate::server::{REGIONS, Server, count, cuboid, warning};

#[test]
fn a_damaged_file_is_a_warning_if_found_and_an_error_if_named() {
    let deep = format!("regions: {{r: {{owners: {}{}}}}}", "[".repeat(100), "]".repeat(100));
    let opac = "world/data/openpartiesandclaims/player-claims/a.nbt";
    let cases = [
        (REGIONS, "regions:\n  mill: {type: cuboid, min: {x: 1", "line 2"),
        (REGIONS, "regions:\nmill:\n  type: cuboid", "mill"),
        (REGIONS, &deep, "limit of 64"),
        ("plugins/GriefPreventionData/ClaimData/1.yml", "", "Lesser Boundary Corner"),
        ("plugins/Towny/data/townblocks/world/1_2.data", "", "X_Z_SIZE"),
        ("world/ftbchunks/a.snbt", "{\n\tchunks: {\n\t\t\"a\": [{ x: 1 }]", "line 3"),
        ("world/ftbchunks/a.json5", &"[".repeat(100_000), "limit of 64"),
        (opac, "\n\0\0\n\0", "cut short"),
    ];
    let check = |(file, content, cause): (&str, &str, &str)| {
        let server = Server::with(file, content);
        let said = warning(&server.find_in(""));
        assert!(
            said.contains(file) && said.contains(cause) && said.ends_with("is obeyed"),
            "{said}"
        );
        let error = server.run(&Search::new().claims(server.path(file)), "").unwrap_err();
        assert_eq!(error.path(), server.path(file));
    };
    // Side by side, since each waits to try again.
    std::thread::scope(|scope| {
        cases.into_iter().for_each(|case| _ = scope.spawn(move || check(case)));
    });
}

#[test]
fn a_faulty_region_costs_no_other() {
    let regions =
        [cuboid("a", (0, 0), (1, 1)), "  b: {type: cuboid}\n".into(), cuboid("c", (5, 5), (6, 6))];
    let found = Server::with(REGIONS, format!("regions:\n{}", regions.concat())).find_in("");
    assert_eq!(count(&found), 2);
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
    assert!(warning(&server.find_in("")).contains("larger than 64 MiB"));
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
    ] {
        let file = format!("plugins/{file}");
        let server = Server::with(&file, sql);
        let said = warning(&server.find_in(""));
        assert!(
            said.contains(&file) && said.contains("SQL") && said.ends_with("is obeyed"),
            "{said}"
        );
        assert_eq!(count(&server.write(&file, flat).find()), 0);
    }
    let server = Server::with("plugins/WorldGuard/config.yml", "regions: {sql: {use: true}}");
    let named = Search::new().claims(server.write(REGIONS, "").path("plugins"));
    assert_eq!(server.run(&named, "").unwrap_err().kind(), ErrorKind::Sql);
}

#[test]
fn a_save_that_never_finished_is_not_taken_for_no_claims() {
    let server = Server::with(&format!("{REGIONS}.tmp"), "regions:");
    assert!(warning(&server.find_in("")).contains(REGIONS));
}

#[test]
fn a_named_path_must_exist_and_hold_claims() {
    let server = Server::with("bases.csv", "100,100,200,200");
    let error = |path| server.run(&Search::new().claims(server.path(path)), "").unwrap_err();
    assert_eq!(error("typo").kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert!(error("bases.csv").to_string().contains("--exclude"));
}

#[test]
fn a_damaged_player_is_named_and_a_stray_folder_too() {
    let server = Server::with("world/playerdata/a.dat", "\x1f junk");
    assert!(warning(&server.find_in("")).ends_with("is obeyed"));
    fs::remove_file(server.path("world/playerdata/a.dat")).unwrap();
    fs::create_dir_all(server.path(REGIONS)).unwrap();
    assert!(warning(&server.find_in("")).contains(REGIONS));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_dead_link_in_place_of_a_file_holds_nothing_up() {
    let server = Server::with("world/ftbchunks/notes.txt", "");
    let file = server.path("world/ftbchunks/a.snbt");
    assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
    assert!(warning(&server.find_in("")).contains("not a regular file"));
    fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink("nowhere", &file).unwrap();
    assert!(warning(&server.find_in("")).contains("a.snbt"));
}
