//! A search follows a running server.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use fastnbt::nbt;
use rtp_claims::{Figure, Search};

use crate::server::{REGIONS, Server, count, cuboid, gzipped, warning};

fn regions(x: i32) -> String {
    format!("regions:\n{}", cuboid("mill", (x, 0), (x, 0)))
}

/// Makes everything look old, as files that have just been written are always read again.
fn age(path: &Path) {
    fs::read_dir(path).into_iter().flatten().for_each(|entry| age(&entry.unwrap().path()));
    // Not every system opens a folder.
    _ = File::open(path).and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH));
}

#[test]
fn every_kind_of_change_shows_once() {
    let home = |x: i32| gzipped(&nbt!({"SpawnX": x, "SpawnZ": 0}));
    let grief = |x| {
        format!("Lesser Boundary Corner: world;{x};0;0\nGreater Boundary Corner: world;{x};0;0")
    };
    let server = Server::with("bases.csv", "0,0,0,0");
    let mut found = server.run(&Search::new().exclusions(server.path("bases.csv")), "").unwrap();
    for (file, content, x) in [
        (REGIONS, regions(1000).into_bytes(), 1000),
        (REGIONS, regions(2000).into_bytes(), 2000),
        ("plugins/GriefPreventionData/ClaimData/1.yml", grief(3000).into(), 3000),
        ("plugins/GriefPreventionData/ClaimData/1.yml", grief(4000).into(), 4000),
        ("plugins/Towny/data/townblocks/world/500_0_10.data", vec![], 5000),
        ("plugins/Towny/data/townblocks/world/600_0_10.data", vec![], 6000),
        ("world/playerdata/a.dat", home(7000), 7000),
        ("world/playerdata/a.dat", home(8000), 8000),
        ("bases.csv", "9,0,9,0".into(), 9),
    ] {
        age(&server.path(""));
        assert!(!found.refresh().unwrap() && !found.claims().contains(x, 0), "{file}");
        server.write(file, content);
        assert!(found.refresh().unwrap() && found.claims().contains(x, 0), "{file}");
    }
    server.write("plugins/WorldBorder/config.yml", "worlds: {world: {radius: 500}}");
    assert!(found.refresh().unwrap() && found.borders().len() == 1);
    fs::remove_file(server.path(REGIONS)).unwrap();
    assert!(found.refresh().unwrap() && !found.claims().contains(2000, 0));

    // The game saves a player every few minutes.
    server.write("world/playerdata/a.dat", gzipped(&nbt!({"SpawnX": 8000, "SpawnZ": 0, "Air": 9})));
    assert!(!found.refresh().unwrap());
}

#[test]
fn damage_releases_no_land() {
    let border = "plugins/WorldBorder/config.yml";
    let server = Server::with(REGIONS, regions(5));
    let mut found = server.write(border, "worlds: {world: {radius: 500}}").find();
    server.write(REGIONS, "regions: {");
    assert!(!found.refresh().unwrap() && count(&found) == 1);
    assert!(warning(&found).contains(REGIONS));

    server.write(REGIONS, regions(5)).write(border, "worlds: {");
    assert!(!found.refresh().unwrap() && found.borders().len() == 1);
    assert!(warning(&found).contains(border));
}

#[test]
fn a_named_file_that_breaks_is_an_error_until_it_is_mended() {
    let server = Server::with("bases.csv", "0,0,9,9");
    let mut found = server.run(&Search::new().exclusions(server.path("bases.csv")), "").unwrap();
    server.write("bases.csv", "0,0,9");
    assert!(found.refresh().is_err() && found.refresh().is_err() && found.claims().contains(9, 9));
    server.write("bases.csv", "0,0,5,5");
    assert!(found.refresh().unwrap() && !found.claims().contains(9, 9));
}
