//! Beds and plugins' homes, from files that also hold players' addresses.

use std::fs;

use fastnbt::nbt;
use rtp_claims::{Figure, Search, Source};

use crate::server::{NETHER_UID, Server, UID, at, count, gzipped, saved_otherwise};

const ESSENTIALS: &str = "plugins/Essentials/userdata/ann.yml";
const FTB: &str = "world/ftbessentials/playerdata/ann.snbt";
const ADDRESS: &str = "203.0.113.7";

fn held(server: &Server, world: &str) -> Vec<i32> {
    let found = server.find_in(world);
    Vec::from_iter((0..9).filter(|x| found.claims().contains(1000 * x, 0)))
}

#[test]
fn essentials_finds_a_world_by_its_uuid_then_by_either_name() {
    let home = |name: &str, world: &str, x: i32| {
        format!("  {name}:\n    {world}\n    x: {x}.5\n    y: 64.0\n    z: -0.5\n    yaw: .NaN\n")
    };
    let deleted = "99999999-2222-4333-8444-555555555555";
    let text = [
        format!("ip-address: {ADDRESS}\nnickname: !!binary wqdj\nhomes:\n"),
        home("1", "world: world", 1000),
        home("'1'", &format!("world: {UID}\n    world-name: world_nether"), 2000),
        home("null", &format!("world: {deleted}\n    world-name: World"), 3000),
        home("café", &format!("world: {NETHER_UID}\n    world-name: world"), 4000),
        home("gone", "world: resources", 5000),
        "logoutlocation: {world: world, x: 6000.0, z: 0.0}\n".into(),
    ];
    for bytes in saved_otherwise(&text.concat()) {
        let server = Server::with(ESSENTIALS, bytes);
        assert_eq!((held(&server, ""), held(&server, "world_nether")), (vec![1, 2, 3], vec![4]));
        assert_eq!(at(&server.find(), 1000, 0), "Essentials:ann [872, -129, 1128, 127]");
    }
    for empty in ["", "money: '5'\n", "homes: {}\n", "homes:\n", "homes: {a: {}, b: ~}"] {
        assert_eq!(count(&Server::with(ESSENTIALS, empty).find()), 0);
    }
}

#[test]
fn ftb_essentials_in_both_languages() {
    let snbt = "{\n\tlast_seen: { dim: \"minecraft:overworld\", x: 0, y: 64, z: 0 }\n\thomes: {\n\
        \t\th1: { dim: \"minecraft:overworld\", x: 1000, y: 64, z: 0, time: 1L, xRot: 0.0f }\n\
        \t\th2: { dim: \"minecraft:overworld\", pos: [I; 2000, 64, 0] }\n\
        \t\t\"my pit\": { dim: \"minecraft:the_nether\", x: 3000, y: 64, z: 0 }\n\t}\n}\n";
    for bytes in saved_otherwise(snbt) {
        let server = Server::with(FTB, bytes);
        assert_eq!((held(&server, ""), held(&server, "world_nether")), (vec![1, 2], vec![3]));
    }
    let server = Server::with(FTB, snbt);
    let json5 = "{homes: {a: {dim: 'minecraft:overworld', pos: [4000, 64, 0]}}}";
    assert_eq!(held(server.write(&FTB.replace("snbt", "json5"), json5), ""), [4]);
    assert_eq!(count(&Server::with(FTB, "{\n\thomes: { }\n}").find()), 0);
}

#[test]
fn no_error_quotes_a_players_file() {
    let cases = [
        (ESSENTIALS, format!("a: 1\nhomes: {ADDRESS}\n"), "line 2"),
        (ESSENTIALS, format!("homes:\n  a: {{world: world, x: {ADDRESS}, z: 0}}"), "line 2"),
        (ESSENTIALS, format!("ip-address: [{ADDRESS}\nhomes: {{"), "damaged"),
        (ESSENTIALS, format!("ip-address: *{ADDRESS}\n"), "damaged"),
        (ESSENTIALS, "homes:\n  a: {world: world, x: 1}".into(), "lacks"),
        (FTB, format!("{{\nhomes: \"{ADDRESS}\"\n}}"), "line 2"),
    ];
    std::thread::scope(|scope| {
        for (file, text, cause) in cases {
            scope.spawn(move || {
                let said = Server::with(file, text).error().to_string();
                assert!(said.starts_with("the homes of ") && said.contains(file), "{said}");
                assert!(said.contains(cause) && !said.contains("203"), "{said}");
            });
        }
    });
}

#[test]
fn a_damaged_player_has_the_save_before() {
    let player = |x: i32| gzipped(&nbt!({"SpawnX": x, "SpawnZ": 0}));
    let (last, older) = ("world/playerdata/a.dat", "world/playerdata/a.dat_old");
    let server = Server::with(older, player(1000));
    assert_eq!(held(&server, ""), [1]);
    for damaged in [&player(2000)[..20], b"", &[0; 512], b"junk"] {
        assert_eq!(held(server.write(last, damaged), ""), [1]);
    }
    assert_eq!(held(server.write(last, player(2000)), ""), [2]);

    fs::remove_file(server.path(older)).unwrap();
    assert_eq!(held(server.write(last, ""), ""), [0; 0]);
    let error = server.write(last, "junk").error();
    assert_eq!((error.plugin(), error.path()), (Some(Source::Home), &*server.path(last)));
    assert!(server.run(&Search::new().avoid_homes(0), "").is_ok());
}
