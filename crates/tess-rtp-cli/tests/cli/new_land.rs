//! `rtp datapack --generate`, and what the commands say where land is short.

use std::collections::BTreeSet;
use std::fs::{self, File};

use serde_json::Value;
use tess_rtp::demo::Level;

use crate::harness::{Sandbox, TOO_FEW, lake, meadow};

const INSTALLED: &str = "world/datapacks/rtp.zip";

/// A world of nothing but a `level.dat`, with a border around the chunks `-half..half`.
fn new_world(half: u8) -> Sandbox {
    let sandbox = Sandbox::new();
    let level = Level::new(1).border(0.0, 0.0, f64::from(half) * 32.0);
    level.version(4189, "1.21.4").write(sandbox.path("world")).unwrap();
    sandbox
}

fn text_in(sandbox: &Sandbox, zip: &str, file: &str) -> String {
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path(zip)).unwrap()).unwrap();
    std::io::read_to_string(zip.by_name(file).unwrap()).unwrap()
}

/// The chunks of the spots, and of the places, of the pack's first area.
fn packed(sandbox: &Sandbox, zip: &str) -> [BTreeSet<(i64, i64)>; 2] {
    let manifest: Value = serde_json::from_str(&text_in(sandbox, zip, "rtp.json")).unwrap();
    [("spots", 3, 4), ("places", 2, 0)].map(|(kind, z, shift)| {
        let chunk =
            |it: &Value| (it[1].as_i64().unwrap() >> shift, it[z].as_i64().unwrap() >> shift);
        manifest["areas"][0][kind].as_array().unwrap().iter().map(chunk).collect()
    })
}

fn install(sandbox: &Sandbox) {
    sandbox.write(INSTALLED, fs::read(sandbox.path("rtp.zip")).unwrap());
}

fn square(half: i64) -> BTreeSet<(i64, i64)> {
    (-half..half).flat_map(|x| (-half..half).map(move |z| (x, z))).collect()
}

#[test]
fn places_keep_from_the_border_and_from_exclusions_and_are_recorded() {
    let sandbox = new_world(6);
    let refused = sandbox.rtp("datapack world -o rtp.zip").exits(1);
    assert!(refused.err.contains("--generate"), "{refused}");

    // It takes one column of each of two chunks.
    sandbox.write("keep-out.csv", "15,0,16,0");
    let flags = "datapack world -o rtp.zip --generate --state state";
    sandbox.rtp(&format!("{flags} --exclude keep-out.csv")).exits(TOO_FEW);
    let [spots, places] = packed(&sandbox, "rtp.zip");
    let excluded = BTreeSet::from([(0, 0), (1, 0)]);
    assert_eq!((spots.len(), places), (0, &square(4) - &excluded));
    sandbox.rtp(flags).exits(TOO_FEW);
    assert_eq!(packed(&sandbox, "rtp.zip")[1], excluded);

    // A reset frees all but those that wait in the installed pack.
    install(&sandbox);
    sandbox.rtp("reset world --state state").exits(0);
    sandbox.rtp(&format!("{flags} --trigger other")).exits(TOO_FEW);
    assert_eq!(packed(&sandbox, "rtp.zip")[1], &square(4) - &excluded);
}

#[test]
fn land_that_exists_is_judged_when_the_pack_is_written_and_when_it_is_renewed() {
    let sandbox = new_world(4);
    let regions = sandbox.regions("world/region");
    regions.write([meadow(0, 0), lake(1, 0), meadow(0, 1).status("carvers")]).unwrap();
    let flags = "datapack world -o rtp.zip --state state";
    sandbox.rtp(&format!("{flags} --generate")).exits(TOO_FEW);
    let [spots, places] = packed(&sandbox, "rtp.zip");
    assert_eq!(
        (Vec::from_iter(spots), places),
        (vec![(0, 0)], &square(2) - &[(0, 0), (1, 0)].into())
    );

    // Players have explored one place, and built in another; a third is claimed.
    install(&sandbox);
    regions.write([meadow(-1, -1), meadow(-2, -1).set(3, 64, 3, "red_bed")]).unwrap();
    sandbox.write("keep-out.csv", "16,16,31,31");
    let renewed = sandbox.rtp(&format!("{flags} --generate --exclude keep-out.csv")).exits(TOO_FEW);
    assert!(renewed.err.contains("13 kept, 2 struck out, 0 new"), "{renewed}");
    let [spots, places] = packed(&sandbox, "rtp.zip");
    assert_eq!((Vec::from_iter(spots), places.len()), (vec![(-1, -1), (0, 0)], 11));

    install(&sandbox);
    let status = sandbox.rtp("status world --state state --format json").exits(0);
    let area = &serde_json::from_str::<Value>(&status.out).unwrap()["areas"][0];
    assert_eq!([&area["pack"]["left"], &area["pack"]["places"], &area["given"]], [13, 11, 15]);
    let without = sandbox.rtp(flags).exits(TOO_FEW);
    assert!(without.err.contains("struck out 11 places"), "{without}");
}

#[test]
fn with_no_edge_places_keep_near_the_centre() {
    let sandbox = Sandbox::new();
    Level::new(1).write(sandbox.path("world")).unwrap();
    sandbox.rtp("datapack world -o rtp.zip --generate -n 200 --dimension end").exits(0);
    let [_, places] = packed(&sandbox, "rtp.zip");
    let reach = |&(x, z): &(i64, i64)| x.abs().max(z.abs()) * 16;
    assert_eq!(places.len(), 200);
    assert!(places.iter().map(reach).all(|blocks| (130..=10_000).contains(&blocks)));
}

#[test]
fn under_a_roof_the_service_is_named() {
    let sandbox = new_world(4);
    let refused = sandbox.rtp("datapack world -o rtp.zip --generate --dimension nether").exits(1);
    assert!(refused.err.contains("`rtp serve --generate`"), "{refused}");

    sandbox.write("rtp.toml", "[areas.a]\n[areas.b]\ndimension = 'nether'");
    let mixed = sandbox.rtp("datapack world -o rtp.zip --generate --all-areas -n 3").exits(TOO_FEW);
    assert!(mixed.err.contains("/trigger rtp_b keeps to the land that exists"), "{mixed}");
    assert_eq!(packed(&sandbox, "rtp.zip")[1].len(), 3);
}

#[test]
fn every_command_says_how_little_land_exists() {
    let sandbox = new_world(10);
    sandbox.write_meadow("world/region", 2);
    for command in ["pick -n 99", "scan", "map -o map.png", "status", "datapack -o rtp.zip"] {
        let run = sandbox.rtp(&format!("{command} world"));
        let said = "generated 16 of the area's 400 chunks (4.00%); `rtp datapack --generate`";
        assert!(run.err.contains(said), "{run}");
        let whole = sandbox.rtp(&format!("{command} world --shape square --radius 30"));
        assert!(!whole.err.contains("--generate"), "{whole}");
    }
}

#[test]
fn status_tells_of_a_pack_for_another_version() {
    let sandbox = new_world(1);
    sandbox.write_meadow("world/region", 1);
    for (release, is_told) in [("1.21.4", false), ("1.21.3", true)] {
        sandbox.rtp(&format!("datapack world -n 1 -o rtp.zip --game-version {release}")).exits(0);
        install(&sandbox);
        let run = sandbox.rtp("status world").exits(0);
        let said = "written for Minecraft 1.21.3, and the world is of 1.21.4";
        assert_eq!(
            (run.err.contains(said), run.err.contains("written for")),
            (is_told, is_told),
            "{run}"
        );
    }
}

#[test]
fn an_areas_price_replaces_the_packs_and_a_wrong_one_uses_nothing_up() {
    let sandbox = new_world(9);
    let top = "[datapack]\ngenerate = true\nall_areas = true\ncount = 2\noutput = 'rtp.zip'\n";
    sandbox.write(
        "rtp.toml",
        format!(
            "{top}price = {{ levels = 2 }}\non_respawn = true\n[areas.a]\n\
             [areas.b.datapack]\nprice = {{ item = 'Emerald', count = 3 }}\n\
             [areas.c.datapack]\nprice = {{ levels = 0 }}"
        ),
    );
    let run = sandbox.rtp("datapack world").exits(0);
    assert!(run.err.contains("players with no bed go where /trigger rtp_a leads"), "{run}");
    let function = |area, name| {
        text_in(&sandbox, "rtp.zip", &format!("data/rtp_{area}/function/{name}.mcfunction"))
    };
    assert_eq!(function("a", "price/take"), "experience add @s -2 levels\n");
    assert_eq!(function("b", "price/take"), "clear @s minecraft:emerald 3\n");
    assert!(!function("c", "player/pay").contains("price"));

    for (line, cause) in [
        ("price = { item = 'diamnod' }", "has no such item"),
        ("price = { item = 'a\"b $(x)' }", "NAMESPACE:NAME"),
        ("price = { levels = 1, item = 'diamond' }", "a price is either"),
        ("price = { count = 2 }", "a price is either"),
        ("price = { level = 2 }", "did you mean `levels`"),
        ("after = \"say a\\nop me\"", "expected one command"),
        ("warmup = '11m'", "at most 600 s"),
    ] {
        sandbox.write("rtp.toml", format!("{top}{line}\n[areas.a]"));
        let run = sandbox.rtp("datapack world --state state");
        assert!(run.code != 0 && run.err.contains(cause), "{run}");
        assert!(!sandbox.path("state").exists());
    }
}
