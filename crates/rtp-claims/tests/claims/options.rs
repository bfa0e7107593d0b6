//! Margins, patterns and named paths.

use rtp_claims::{ColumnPos, Figure, Search, Source};
use rtp_curve::Rect;

use crate::server::{REGIONS, Server, at, count, cuboid, warning};

fn village() -> Server {
    let regions = [("mill", 0), ("Mall-1", 20), ("mall-2", 1000)];
    let regions = regions.map(|(name, x)| cuboid(name, (x, 0), (x + 9, 9))).concat();
    let server = Server::with(REGIONS, format!("regions:\n{regions}"));
    server.write("plugins/Towny/data/townblocks/world/0_100_16.data", "town=mill");
    server
}

#[test]
fn a_margin_grows_claims_and_leaves_exclusions_alone() {
    let server = village();
    server.write("bases.csv", "-500,0,-490,9\n-5,0,-4,0");
    let found = server.run(&Search::new().exclusions(server.path("bases.csv")), "").unwrap();
    let claims = found.claims();
    assert!(claims.contains(-32, -32) && !claims.contains(-33, 0) && !claims.contains(0, 42));
    assert!(claims.contains(-490, 9) && !claims.contains(-489, 9));
    assert_eq!(claims.bounds(), Rect::new((-500, -32), (1041, 1647)));

    // A column is named after the claim that holds it, and not one whose margin does.
    assert!(at(&found, 21, 1).starts_with("WorldGuard:Mall-1"));
    assert!(at(&found, 9, 1).starts_with("WorldGuard:mill"));
    assert_eq!(claims.at(ColumnPos::new(-5, 0)).unwrap().source(), Source::Exclusion);
}

#[test]
fn a_box_of_any_size_lists_each_claim_in_it_once() {
    let found = village().run(&Search::new().margin(5).skip("Mall-1"), "").unwrap();
    for (reach, names) in [
        (994, &["mill"][..]),
        (995, &["mill", "mall-2"]),
        (2000, &["mill", "mall-2", "mill"]),
        (i32::MAX, &["mill", "mall-2", "mill"]),
    ] {
        let within = found.claims().within(Rect::new((-reach, -reach), (reach, reach)));
        assert_eq!(Vec::from_iter(within.map(|claim| claim.name())), names, "{reach}");
    }
}

#[test]
fn a_pattern_matches_a_name_with_or_without_its_source() {
    let server = village();
    server.write("bases.csv", "0,0,1,1");
    for (pattern, skipped) in [("mill", 2), ("MALL-?", 2), ("towny:*", 1), ("mal", 0), ("*", 4)] {
        let search = Search::new().exclusions(server.path("bases.csv")).skip(pattern);
        let found = server.run(&search, "").unwrap();
        assert_eq!((found.claims().skipped(), count(&found)), (skipped, 5 - skipped), "{pattern}");
    }
}

#[test]
fn a_named_path_may_be_any_folder_on_the_way_to_a_file() {
    let (server, backup) = (Server::new(), village());
    backup.write(
        "plugins/WorldGuard/worlds/other/regions.yml",
        format!("regions:\n{}", cuboid("a", (0, 0), (1, 1))),
    );
    std::fs::copy(backup.path(REGIONS), backup.path("old regions.yaml")).unwrap();
    for (path, claims) in [
        ("", 4),
        ("plugins", 4),
        ("plugins/WorldGuard", 3),
        ("plugins/WorldGuard/worlds", 3),
        ("plugins/WorldGuard/worlds/world", 3),
        (REGIONS, 3),
        ("old regions.yaml", 3),
        ("plugins/Towny/data", 1),
        ("plugins/Towny/data/townblocks/world", 1),
    ] {
        let found = server.run(&Search::new().claims(backup.path(path)), "").unwrap();
        assert_eq!((count(&found), found.warnings()), (claims, &[][..]), "{path}");
    }
}

#[test]
fn a_file_that_is_named_and_found_counts_once() {
    let server = village();
    let named = Search::new().claims(server.path(REGIONS));
    assert_eq!(count(&server.run(&named, "").unwrap()), 4);
    assert_eq!(count(&server.run(&named.find_claims(false), "").unwrap()), 3);
}

#[test]
fn a_named_path_without_claims_here_gets_a_warning() {
    let server = village();
    for path in [REGIONS, "plugins", "world/region"] {
        let found = server.run(&Search::new().claims(server.path(path)), "world_nether").unwrap();
        assert!(warning(&found).contains("no claim in minecraft:the_nether"), "{path}");
        assert_eq!(count(&found), 0);
    }
}
