//! A search follows a running server.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use fastnbt::nbt;
use rtp_claims::{Figure, Found, Search, Watch, World};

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
    found.refresh().unwrap();
    assert!(found.claims().contains(2000, 0));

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
fn a_named_file_that_breaks_keeps_its_land_and_holds_up_no_other() {
    let server = Server::with("bases.csv", "0,0,9,9");
    let mut found = server.run(&Search::new().exclusions(server.path("bases.csv")), "").unwrap();
    server.write("bases.csv", "0,0,9").write(REGIONS, regions(500));
    assert!(found.refresh().unwrap() && found.claims().contains(500, 0));
    assert!(warning(&found).contains("bases.csv: line 1"));
    assert!(found.refresh().is_err() && found.claims().contains(9, 9));
    server.write("bases.csv", "0,0,20,20");
    assert!(found.refresh().unwrap() && found.claims().contains(20, 20));
    assert_eq!(found.warnings(), []);
}

#[test]
fn searches_of_one_watch_share_its_files_and_keep_their_own_settings() {
    let server = Server::with(REGIONS, regions(0));
    server.write("world/playerdata/a.dat", gzipped(&nbt!({"SpawnX": 1000, "SpawnZ": 0})));
    server.write("bases.csv", "2000,0,2000,0");
    let world = World::open(server.path("")).unwrap();
    let mut watch = Watch::new(&world, &world.dimension(None).unwrap());
    let first = watch.search(&Search::new()).unwrap();
    // No later search reads them again.
    fs::remove_dir_all(server.path("plugins")).unwrap();
    fs::remove_dir_all(server.path("world/playerdata")).unwrap();

    let held = |found: &Found| [0, 20, 21, 1100, 1101, 2000].map(|x| found.claims().contains(x, 0));
    let mut others = [
        (Search::new().margin(20).avoid_homes(100), [true, true, false, true, false, false]),
        (Search::new().skip("mill").avoid_homes(0), [false; 6]),
        (
            Search::new().find_claims(false).exclusions(server.path("bases.csv")),
            [false, false, false, true, true, true],
        ),
    ]
    .map(|(search, expected)| {
        let found = watch.search(&search).unwrap();
        assert_eq!(held(&found), expected, "{search:?}");
        found
    });
    assert_eq!(held(&first), [true, true, true, true, true, false]);

    server.write("bases.csv", "2000,0,2001,0");
    assert!(watch.refresh());
    assert_eq!(others.each_mut().map(|found| watch.update(found)), [false, false, true]);
}
