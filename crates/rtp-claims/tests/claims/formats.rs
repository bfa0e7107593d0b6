//! Each format gives the right land under the right name, in its own dimension only.

use fastnbt::{IntArray, nbt};
use rtp_claims::{Figure, Search};

use crate::server::{REGIONS, Server, UID, at, count, cuboid, gzipped, saved_otherwise, warning};

const WORLD_GUARD: &str = "#\r\n# Generated.\r\nregions:
    '7':
        min: {x: -1.0, y: 0.0, z: 63.0}
        max: {x: -32.0, y: 255.0,
            z: 48.0}
        members: &id001 {}
        owners: *id001
        flags: {greeting: '§cKeep out: mine', deny-spawn: ['minecraft:cow',
            'minecraft:pig'], spawn: {yaw: .NaN}}
        type: cuboid
    007:
        type: poly2d
        min-y: 0
        points:
        - {x: 100, z: 0}
        - {x: 110, z: 0}
        - {x: 100, z: 10}
    null: {type: cuboid, min: {x: 1.0E7, z: 0}, max: {x: 1.0E7, z: 0}, flags: {passthrough: deny}}
    district:
        min: {x: -500, y: 0, z: -500}
        max: {x: 500, y: 255, z: 500}
        flags:
            passthrough: ALLOW
        type: cuboid
    __global__: {type: global, priority: 0}
";

#[test]
fn world_guard_in_any_ordinary_encoding() {
    for bytes in saved_otherwise(WORLD_GUARD) {
        let server = Server::with(REGIONS, bytes);
        let found = server.find();
        assert_eq!(count(&found), 3);
        assert_eq!(at(&found, -32, 63), "WorldGuard:7 [-32, 48, -1, 63]");
        assert_eq!(at(&found, 105, 5), "WorldGuard:007 [100, 0, 110, 10]");
        assert_eq!(at(&found, 106, 5), "");
        assert!(at(&found, 10_000_000, 0).starts_with("WorldGuard:null"));
        assert_eq!(count(&server.find_in("world_nether")), 0);
    }
    for empty in ["", "# only a comment\n", "regions:\n", "regions: {}\n", "{}\n"] {
        assert_eq!(count(&Server::with(REGIONS, empty).find()), 0);
    }
}

#[test]
fn a_long_slanting_polygon_is_exact_along_its_whole_length() {
    let points = "[{x: 0, z: 0}, {x: 20, z: 0}, {x: 90020, z: -45000}, {x: 90000, z: -45000}]";
    let server =
        Server::with(REGIONS, format!("regions: {{road: {{type: poly2d, points: {points}}}}}"));
    let found = server.run(&Search::new().margin(5), "").unwrap();
    for step in (10..44_990).step_by(37) {
        // The corner of the margin's square meets an edge 15 blocks to the side.
        let held = [-16, -15, 35, 36].map(|dx| found.claims().contains(2 * step + dx, -step));
        assert_eq!(held, [false, true, true, false], "{step}");
    }
}

#[test]
fn grief_prevention() {
    let claim = |world: &str, x: i32, parent: i32| {
        format!(
            "Lesser Boundary Corner: {world};{x};58;48\nGreater Boundary Corner: {world};{};64;63\n\
             Owner: ''\nParent Claim ID: {parent}\n",
            x + 9
        )
    };
    let server = Server::new();
    for (file, text) in [
        ("0.yml", claim("World", -40, -1)),
        ("1.yml", claim("world_nether", 0, -1)),
        ("2.yml", claim("world", 100, 0)),
        ("3", "world;200;5;48\nworld;209;60;63\nAnn\n".into()),
        ("_nextClaimID", "4".into()),
    ] {
        server.write(&format!("plugins/GriefPreventionData/ClaimData/{file}"), text);
    }
    let found = server.find();
    assert_eq!(count(&found), 2);
    assert_eq!(at(&found, -40, 48), "GriefPrevention:0 [-40, 48, -31, 63]");
    assert_eq!(at(&found, 209, 63), "GriefPrevention:3 [200, 48, 209, 63]");
    assert_eq!(at(&server.find_in("world_nether"), 0, 48), "GriefPrevention:1 [0, 48, 9, 63]");
}

#[test]
fn towny() {
    let server = Server::new();
    for (file, text) in [
        ("world/-3_7_8.data", "name=\ntown=Millbrook\n"),
        ("world/1_1_8.data", "town=11111111-2222-4333-8444-555555555555\ntownName=Ashby\n"),
        ("world/2_2_8.data", ""),
        ("world/9_9_16.data", "town=Stale\n"),
        ("world/deleted/4_4_8.data", "town=Gone\n"),
        ("world_nether/5_5_8.data", "town=Hot\n"),
    ] {
        server.write(&format!("plugins/Towny/data/townblocks/{file}"), text);
    }
    assert_eq!(count(&server.find()), 4);
    for config in ["claiming:\n  town_block_size: '8'\n", "town:\n  town_block_size: 8\n"] {
        let found = server.write("plugins/Towny/settings/config.yml", config).find();
        assert_eq!(count(&found), 3);
        assert_eq!(at(&found, -24, 56), "Towny:Millbrook [-24, 56, -17, 63]");
        assert_eq!(at(&found, 8, 8), "Towny:Ashby [8, 8, 15, 15]");
        assert_eq!(at(&found, 16, 16), "Towny:2_2_8 [16, 16, 23, 23]");
    }
}

#[test]
fn ftb_chunks() {
    let snbt = "{\n\tlast_login_time: 1700000000000L\n\tchunks: {\n\t\t\"minecraft:overworld\": [\n\
        \t\t\t{ x: -2, z: 3, time: 1700000000000L }\n\t\t\t{\n\t\t\t\tx: 1\n\t\t\t\tz: 1\n\t\t\t}\n\t\t]\n\
        \t\t\"minecraft:the_nether\": [{ x: 5, z: 5, time: 1L }]\n\t}\n\tmember_data: {\n\
        \t\t1e2f-4b: { off: 0b, original_claims: { \"minecraft:overworld\": [{ x: 6, z: 6 }] } }\n\t}\n}\n";
    let server = Server::with("world/ftbchunks/team.snbt", snbt);
    server.write("world/ftbchunks/idle.snbt", "{\n\tchunks: { }\n}\n");
    let found = server.find();
    assert_eq!(count(&found), 2);
    assert_eq!(at(&found, -32, 48), "FTB Chunks:team [-32, 48, -17, 63]");
    assert_eq!(at(&server.find_in("world_nether"), 80, 80), "FTB Chunks:team [80, 80, 95, 95]");

    let json5 = "{ // now\n chunks: {'minecraft:overworld': [{x: 0, \"z\": -1, time: 1700000000000,},],},\n}";
    let found = server.write("world/ftbchunks/team.json5", json5).find();
    assert_eq!((count(&found), at(&found, 0, -1)), (1, "FTB Chunks:team [0, -16, 15, -1]".into()));
}

#[test]
fn open_parties_and_claims() {
    let claims = nbt!({"username": "Ann", "dimensions": {
        "minecraft:overworld": {"claims": [
            {"state": {"forceloaded": 0_i8}, "positions": [{"x": -2, "z": 7}, {"x": 0, "z": 0}]},
            {"state": {}, "positions": []},
            {"state": {"forceloaded": 1_i8}, "positions": [{"x": 4, "z": 4}]},
        ]},
        "minecraft:the_end": {"claims": [{"positions": [{"x": 9, "z": 9}]}]},
    }});
    let folder = "world/data/openpartiesandclaims/player-claims";
    let server = Server::with(&format!("{folder}/a.nbt"), fastnbt::to_bytes(&claims).unwrap());
    server.write(&format!("{folder}/b.nbt"), fastnbt::to_bytes(&nbt!({"dimensions": {}})).unwrap());
    let found = server.write(&format!("{folder}/a.nbt.temp"), "half").find();
    assert_eq!(count(&found), 3);
    assert_eq!(at(&found, -17, 127), "Open Parties and Claims:Ann [-32, 112, -17, 127]");
    assert!(found.claims().contains(64, 64));
}

#[test]
fn open_parties_positions_in_any_form_and_those_before_a_fault() {
    let int = |name: u8, value: i32| [&[3, 0, 1, name][..], &value.to_be_bytes()].concat();
    let positions = [
        [int(b'x', 1), int(b'z', -1)].concat(),
        [int(b'z', -2), int(b'x', 2)].concat(),
        [int(b'x', 9), int(b'z', -3), int(b'x', 3)].concat(),
        [vec![1, 0, 1, b'x', 4], int(b'y', 0), int(b'z', -4)].concat(),
        [int(b'x', 5), int(b'z', -5)].concat(),
        [int(b'x', 6), int(b'y', -6)].concat(),
    ];
    let head = b"\n\0\0\n\0\x0adimensions\n\0\x13minecraft:overworld\
                 \t\0\x06claims\n\0\0\0\x01\t\0\x09positions\n\0\0\0\x06";
    let bytes = [&head[..], &positions.join(&0), &[0; 5]].concat();
    let file = "world/data/openpartiesandclaims/player-claims/a.nbt";
    let server = Server::new();
    let mut found = server.find();
    server.write(file, bytes);
    assert!(found.refresh().unwrap() && count(&found) == 5);
    assert!((1..=5).all(|n| found.claims().contains(16 * n, -16 * n)));
    assert!(warning(&found).contains("`z`"), "{}", warning(&found));
}

/// Each way to save the text gives these claims in the Overworld, at these x, and none in the Nether.
#[track_caller]
fn assert_claims(file: &str, text: &str, expected: &[(i32, &str)]) {
    for bytes in saved_otherwise(text) {
        let server = Server::with(file, bytes);
        let found = server.find();
        assert_eq!((count(&found), count(&server.find_in("world_nether"))), (expected.len(), 0));
        expected.iter().for_each(|(x, claim)| assert_eq!(at(&found, *x, 50), *claim));
        let named = Search::new().find_claims(false).claims(server.path(file));
        assert_eq!(count(&server.run(&named, "").unwrap()), expected.len());
    }
    assert_eq!(count(&Server::with(file, "\n").find()), 0);
}

#[test]
fn residence() {
    let text = "Version: 1\nResidences:\n  mill:\n    Messages: {EnterMessage: §a}\n    Areas:
      main: -32:60:48:-1:70:63\n      2: 10:50:48:20:55:59\n    Subzones: {a: {Areas: {a: '0:0:0:1:1:1'}}}
  007:\n    Areas:\n      old: {X1: 109, Y1: 9, Z1: 63, X2: 100, Y2: 0, Z2: 48}\n";
    let claims = [
        (-1, "Residence:mill [-32, 48, -1, 63]"),
        (10, "Residence:mill [10, 48, 20, 59]"),
        (100, "Residence:007 [100, 48, 109, 63]"),
    ];
    assert_claims("plugins/Residence/Save/Worlds/res_world.yml", text, &claims);
    let backup = Server::with("plugins/Residence/Save/Worlds/Backup/res_world.yml", text);
    assert_eq!(count(&backup.find()), 0);
}

#[test]
fn red_protect_in_one_file_or_many() {
    let text = "mill:\n  welcome: §a\n  maxX: '-1'\n  maxZ: 63.0\n  minX: -32\n  minZ: 48\n  flags: {pvp: false}\n";
    let claim = "RedProtect:mill [-32, 48, -1, 63]";
    assert_claims("plugins/RedProtect/data/data_world.yml", text, &[(-1, claim)]);
    let server = Server::with("plugins/RedProtect/data/world/mill.yml", text);
    assert_eq!(at(&server.find(), -1, 50), claim);
    server.write("plugins/RedProtect/config.yml", "flat-file: {region-per-file: false}");
    assert_eq!(count(&server.find()), 0);
}

#[test]
fn factions_of_both_kinds() {
    let chunks = r#"{"-2,3": "7", "0,3": -2, "1,3": {"factionId": "é"}, "2,3": "0"}"#;
    let claims = [
        (-32, "Factions:7 [-32, 48, -17, 63]"),
        (0, "Factions:-2 [0, 48, 15, 63]"),
        (16, "Factions: [16, 48, 31, 63]"),
    ];
    for file in ["plugins/Factions/board.json", "plugins/Factions/data/board.json"] {
        assert_claims(file, &format!("{{\n\"world\": {chunks},\n\"old\": {{}}\n}}"), &claims);
    }
    assert_claims("mstore/factions_board/world.json", chunks, &claims);
}

#[test]
fn flan() {
    let text = r#"[{"Name": "mill", "PosxXzZY": [-32, -1, 48, 63, 0], "EnterTitle": "é",
        "SubClaims": [{"PosxXzZY": [-9, -5, 50, 55, 0]}]}]"#;
    for owner in [UID, "!AdminClaims"] {
        let file = format!("world/data/claims/{owner}.json");
        assert_claims(&file, text, &[(-1, "Flan:mill [-32, 48, -1, 63]")]);
    }
    let server = Server::with(&format!("world_nether/DIM-1/data/claims/{UID}.json"), text);
    assert_eq!([count(&server.find()), count(&server.find_in("world_nether"))], [0, 1]);
}

#[test]
fn grief_defender_but_for_its_wilderness() {
    let text = |kind: &str| {
        format!(
            "# A claim\nGriefDefender {{\n  claim-type={kind}\n  claim-name=include\n  greeting=\"§a ${{b}}\"\n  \
             accessors=[\n    \"a\"\n  ]\n  economyData {{\n    rent-balances {{}}\n  }}\n  \
             greater-boundary-corner=\"-1;319;63\"\n  lesser-boundary-corner=\"-32;-64;48\"\n  \
             world-uuid=\"{UID}\"\n}}\n"
        )
    };
    let claim = format!("GriefDefender:{UID} [-32, 48, -1, 63]");
    let file = |below: &str| format!("plugins/GriefDefender/worlds/normal/{below}/{UID}");
    for below in ["world/ClaimData/basic", "renamed/ClaimData/town/basic"] {
        assert_claims(&file(below), &text("basic"), &[(-1, &claim)]);
    }
    let server = Server::with(&file("world/ClaimData/wilderness"), text("wilderness"));
    server.write(&file("world/ClaimData/admin"), text("\"griefdefender:wilderness\""));
    assert_eq!(count(&server.find()), 0);
}

#[test]
fn mca_selector() {
    let held = |text: &str, margin| {
        let server = Server::with("picked.csv", text);
        let search = Search::new().claims(server.path("picked.csv")).margin(margin);
        let found = server.run(&search, "").unwrap();
        [(-32, 48), (-33, 48), (-24, 56), (1024, -2048), (1536, -2048)]
            .map(|(x, z)| found.claims().contains(x, z))
    };
    for text in [
        "-1;0;-2;3\n2;-4\n",
        "sep=;\n-1.0;0;-2.0;3\n2;-4\n",
        "\"-1\",\"0\",\"-2\",\"3\"\r\n,,,\r\n2,-4,,\r\n",
    ] {
        assert_eq!(held(text, 0), [true, false, true, true, false], "{text}");
    }
    assert_eq!(held("inverted\n-1;0;-2;3\n2;-4\n", 0), [false, true, false, false, true]);
    assert_eq!(held("inverted;;;\n-1;0;-2;3\n2;-4\n", 7), [true, true, false, true, true]);
    assert_eq!(held("inverted\n", 0), [true; 5]);
}

#[test]
fn homes_in_every_form() {
    let pos = |x| IntArray::new(vec![x, 64, 0]);
    let server = Server::new();
    for (file, player) in [
        ("playerdata/a", nbt!({"SpawnX": 1000, "SpawnZ": 0, "bukkit": {"lastKnownName": "Ann"}})),
        (
            "playerdata/b",
            nbt!({"SpawnX": 2000, "SpawnZ": 0, "SpawnDimension": "minecraft:the_nether"}),
        ),
        ("playerdata/c", nbt!({"SpawnX": 3000, "SpawnZ": 0, "SpawnWorld": "world_nether"})),
        ("playerdata/d", nbt!({"respawn": {"pos": pos(4000)}})),
        ("playerdata/e", nbt!({"Health": 20})),
        (
            "players/data/f",
            nbt!({"respawn": {"pos": pos(5000), "dimension": "minecraft:overworld"}}),
        ),
    ] {
        server.write(&format!("world/{file}.dat"), gzipped(&player));
    }
    server.write("world/playerdata/a.dat_old", gzipped(&nbt!({"SpawnX": 0, "SpawnZ": 0})));
    let held =
        |world| [0, 1, 2, 3, 4, 5].map(|x| server.find_in(world).claims().contains(1000 * x, 0));
    assert_eq!(held(""), [false, true, false, false, true, true]);
    assert_eq!(held("world_nether"), [false, false, true, true, false, false]);

    // The margin of claims adds nothing.
    let found = server.run(&Search::new().find_claims(false), "").unwrap();
    assert_eq!(at(&found, 1128, 0), "respawn point:Ann [872, -128, 1128, 128]");
    assert_eq!(at(&found, 1128, 1), "");
    assert_eq!(count(&server.run(&Search::new().avoid_homes(0), "").unwrap()), 0);
}

#[test]
fn worlds_are_known_by_the_names_that_plugins_use() {
    let regions = format!("regions:\n{}", cuboid("mill", (0, 0), (9, 9)));
    let home = nbt!({"SpawnX": 900, "SpawnZ": 0, "SpawnDimension": "minecraft:my_map"});
    let server = Server::with("plugins/WorldGuard/worlds/My Map/regions.yml", &regions);
    server.write("My Map/region/r.0.0.mca", "").write("My Map/uid.dat", "");
    server.write("My Map/level.dat", gzipped(&nbt!({"Data": {"Bukkit.Version": "Paper"}})));
    server.write("world/playerdata/a.dat", gzipped(&home));
    assert_eq!((count(&server.find_in("My Map")), count(&server.find())), (2, 0));

    server.write("plugins/WorldGuard/worlds/DIM-1/regions.yml", &regions);
    assert_eq!(count(&server.find_in("world_nether")), 1);

    for (file, settings, name) in [
        ("server.properties", "level-name=maps/main", "maps/main"),
        ("bukkit.yml", "settings:\n  world-container: maps", "main"),
    ] {
        let server = Server::with("server.properties", "level-name=main");
        server.write(file, settings).write("maps/main/region/r.0.0.mca", "");
        server.write(&format!("plugins/WorldGuard/worlds/{name}/regions.yml"), &regions);
        assert_eq!([count(&server.find()), count(&server.find_in("maps/main/region"))], [1, 1]);
    }
}
