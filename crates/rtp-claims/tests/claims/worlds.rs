//! Each kind of server has its own names for the same folders.

use std::fs;

use fastnbt::{IntArray, nbt};
use rtp_claims::{Found, Search, World};

use crate::server::{Server, UID, count, cuboid, gzipped, warning};

/// One claim of each plugin that names worlds in another way, and a home.
fn claim_in(server: &Server, name: &str) {
    let corners =
        format!("Lesser Boundary Corner: {name};0;0;0\nGreater Boundary Corner: {name};9;0;9");
    let defender =
        "GriefDefender {\nlesser-boundary-corner=\"0;0;0\"\ngreater-boundary-corner=\"9;0;9\"\n}";
    let lower = name.to_lowercase();
    server
        .write(
            &format!("plugins/WorldGuard/worlds/{name}/regions.yml"),
            format!("regions:\n{}", cuboid("a", (0, 0), (9, 9))),
        )
        .write(&format!("plugins/Towny/data/townblocks/{name}/0_0_16.data"), "town=a")
        .write(
            &format!("plugins/Residence/Save/Worlds/res_{name}.yml"),
            "Residences: {a: {Areas: {a: '0:0:0:9:9:9'}}}",
        )
        .write(
            &format!("plugins/GriefDefender/worlds/normal/{lower}/ClaimData/basic/{UID}"),
            defender,
        )
        .write("plugins/GriefPreventionData/ClaimData/1.yml", corners)
        .write(
            "plugins/Essentials/userdata/a.yml",
            format!("homes: {{a: {{world: '{name}', x: 0, z: 0}}}}"),
        );
}

fn find(server: &Server, folder: &str) -> Found {
    let found = server.find_in(folder);
    assert_eq!(found.warnings(), [], "{folder}");
    found
}

#[test]
fn claims_hold_in_their_own_folder_and_no_other() {
    let folders = [
        ("world", &["world", "WORLD"][..]),
        ("world/DIM1", &["world/DIM1", "world_the_end", "DIM1"]),
        ("world_nether", &["world_nether", "world/DIM-1"]),
        ("world/DIM-2", &["DIM-2", "world/DIM-2"]),
        ("world/dimensions/moss/glade", &["world/moss/glade", "world_moss_glade", "moss_glade"]),
        ("world/dimensions/minecraft/mine", &["mine", "world_minecraft_mine"]),
        ("glade", &["glade"]),
        ("maps/wild", &["maps/wild"]),
        ("maps/world", &["maps/world"]),
    ];
    for (own, name) in folders.iter().flat_map(|(own, names)| names.iter().map(move |it| (own, it)))
    {
        let server = Server::new();
        for (folder, _) in folders.iter().filter(|(folder, _)| *folder != "world_nether") {
            server.write(&format!("{folder}/region/r.0.0.mca"), "");
        }
        for (number, extra) in [1u128, 2, 3].into_iter().zip(["glade", "maps/wild", "maps/world"]) {
            server.write(&format!("{extra}/uid.dat"), number.to_be_bytes());
        }
        claim_in(&server, name);
        for (folder, _) in &folders {
            let expected = if folder == own { 6 } else { 0 };
            assert_eq!(count(&find(&server, folder)), expected, "{name} in {folder}");
        }
    }
}

#[test]
fn paper_26_keeps_the_uuid_with_the_dimension() {
    let server = Server::with("world/dimensions/a/b/region/r.0.0.mca", "");
    let metadata = nbt!({"data": {"uuid": IntArray::new(vec![0, 0, 0, -1])}});
    server.write("world/dimensions/a/b/data/paper/metadata.dat", gzipped(&metadata));
    let home =
        "homes: {a: {world: 00000000-0000-0000-0000-0000ffffffff, world-name: old, x: 0, z: 0}}";
    server.write("plugins/Essentials/userdata/a.yml", home);
    assert_eq!(["", "world/dimensions/a/b"].map(|it| count(&find(&server, it))), [0, 1]);
}

#[test]
fn claims_in_a_world_that_is_nowhere_get_a_warning_for_each_plugin() {
    let server = Server::with("plugins/WorldGuard/worlds/deleted/regions.yml", "regions: {}");
    claim_in(&server, "old");
    server.write("world/ftbchunks/a.snbt", r#"{chunks: {"gone:moon": [{x: 0, z: 0}], "a:b": []}}"#);
    let found = server.find_in("");
    assert_eq!((count(&found), found.warnings().len()), (0, 7), "{:#?}", found.warnings());
    for said in found.warnings().iter().map(ToString::to_string) {
        let names_it = |world| said.contains(&format!("no dimension matches `{world}`, so"));
        assert!(names_it("old") || names_it("gone:moon"), "{said}");
    }
}

#[test]
fn a_legacy_encoding_that_may_hide_the_name_of_this_world_is_refused() {
    let server = Server::with("Wält/region/r.0.0.mca", "");
    server.write("Wält/uid.dat", [7; 16]);
    server.write("plugins/Factions/board.json", b"{\"W\xe4lt\": {\"0,0\": \"1\"}}");
    let error = server.run(&Search::new(), "Wält").unwrap_err();
    assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
}

#[test]
fn a_world_of_bukkit_without_its_server_gets_a_warning() {
    let server = Server::new();
    fs::remove_file(server.path("server.properties")).unwrap();
    assert!(warning(&server.find_in("world")).contains("no server folder"));
    let world = World::open(server.path("world")).unwrap();
    let found = Search::new().find_claims(false).run(&world, &world.dimension(None).unwrap());
    assert_eq!(found.unwrap().warnings(), []);

    server.write("world/level.dat", gzipped(&nbt!({"Data": {"DataVersion": 3955}})));
    assert_eq!(server.find_in("world").warnings(), []);
}
