//! With no flag, the command finds its world and its config, and repeats no chunk.

use std::fs;

use tess_rtp::demo::Level;

use crate::harness::{Sandbox, TOO_FEW, distinct_chunks, meadow};

/// The sandbox is the folder of a server, whose world has 64 chunks.
fn server() -> Sandbox {
    let sandbox = Sandbox::with_meadow(4);
    Level::new(1).write(sandbox.path("world")).unwrap();
    sandbox.write("server.properties", "level-name=world\n");
    sandbox
}

fn install_pack(sandbox: &Sandbox, options: &str) -> String {
    let run = sandbox.rtp(&format!("datapack -n 20 -o rtp.zip {options}")).exits(0);
    sandbox.write("world/datapacks/rtp.zip", fs::read(sandbox.path("rtp.zip")).unwrap());
    run.err
}

#[test]
fn the_current_folder_and_the_servers_config_are_found() {
    let sandbox = server();
    sandbox.write("rtp.toml", "shape = 'square'\nmin_radius = 33");
    let here = sandbox.rtp("pick --all --format csv").exits(0);
    assert!(here.chunks().len() == 48 && here.err.contains("rtp.toml"), "{here}");
    assert_eq!(sandbox.pick("--all --no-config").chunks().len(), 64);
    assert!(sandbox.rtp("check -5 5").exits(0).out.contains("outside the area"));

    let elsewhere = Sandbox::new();
    elsewhere.write("rtp.toml", "radius = 5");
    let world = sandbox.path("world");
    let run = elsewhere.rtp(&format!("pick {} --all --format csv", world.display()));
    assert_eq!(run.chunks().len(), 48, "the server's own file comes first");

    sandbox.write("rtp.toml", "radios = 5");
    assert!(sandbox.pick("").exits(1).err.contains("rtp.toml: line 1"));
    assert_eq!(sandbox.rtp("pick --demo --format csv").exits(0).chunks().len(), 10);
}

#[test]
fn only_what_is_given_out_is_recorded() {
    let sandbox = server();
    for looks in ["scan", "check 0 0", "map -o map.png", "status", "pick --all", "pick --dry-run"] {
        sandbox.rtp(looks).exits(0);
        assert!(!sandbox.path("rtp-state").exists(), "{looks}");
    }
    let first = sandbox.pick("-n 30").exits(0).spots();
    let state = sandbox.files("rtp-state");
    let trial = sandbox.pick("-n 30 --dry-run").exits(0).spots();
    assert_eq!(sandbox.pick("--all").chunks().len(), 34);
    assert!(sandbox.files("rtp-state") == state);
    distinct_chunks([&first[..], &trial].concat());
    assert_eq!(distinct_chunks([first, sandbox.pick("-n 34").exits(0).spots()].concat()).len(), 64);
}

#[test]
fn a_world_with_no_server_keeps_its_record_with_the_user() {
    let sandbox = Sandbox::with_meadow(2);
    sandbox.write_meadow("other/world/region", 2);
    let pick = |world: &str| {
        let arguments = format!("pick {world} -n 12 --format csv");
        let mut command = sandbox.command(&arguments);
        command.env(tess_rtp_rig::USER_STATE, sandbox.path("home"));
        sandbox.run(command, &arguments).chunks().len()
    };
    assert_eq!([pick("world"), pick("other/world"), pick("./world/region")], [12, 12, 4]);
}

#[test]
fn the_default_state_of_another_seed_is_set_aside_and_comes_back() {
    let sandbox = server();
    sandbox.pick("-n 60").exits(0);
    Level::new(2).write(sandbox.path("world")).unwrap();
    assert_eq!(sandbox.pick("--all").chunks().len(), 64);
    assert!(sandbox.pick("-n 50").exits(0).err.contains("another seed"));
    Level::new(1).write(sandbox.path("world")).unwrap();
    assert_eq!(sandbox.pick("-n 50").exits(TOO_FEW).chunks().len(), 4);
    Level::new(2).write(sandbox.path("world")).unwrap();
    assert_eq!(sandbox.pick("-n 50").exits(TOO_FEW).chunks().len(), 14);
}

#[test]
fn a_copy_beside_the_live_world_leaves_its_record_alone() {
    let sandbox = server();
    sandbox.write_meadow("old/region", 4);
    Level::new(2).write(sandbox.path("old")).unwrap();
    sandbox.pick("-n 60").exits(0);
    let live = sandbox.files("rtp-state/minecraft.overworld");
    sandbox.rtp("pick old -n 60").exits(0);
    assert!(sandbox.files("rtp-state/minecraft.overworld") == live);
}

#[test]
fn a_default_state_that_cannot_be_written_gives_no_spot() {
    let sandbox = server();
    sandbox.write("rtp-state", "a file");
    let run = sandbox.pick("-n 1").exits(1);
    assert!(run.out.is_empty() && run.err.contains("--state"), "{run}");
}

#[test]
fn a_new_pack_keeps_the_installed_spots_and_a_reset_frees_none_of_them() {
    let sandbox = server();
    install_pack(&sandbox, "");
    assert!(install_pack(&sandbox, "").contains("20 kept, 0 struck out, 0 new"));
    assert!(install_pack(&sandbox, "--fresh").contains("loses its 20 unused spots"));
    assert_eq!(sandbox.pick("--all").chunks().len(), 24);
    assert!(sandbox.rtp("reset").exits(0).err.contains("20 chunks can be given out again"));
    assert_eq!(sandbox.pick("--all").chunks().len(), 44);

    fs::remove_dir_all(sandbox.path("rtp-state")).unwrap();
    assert_eq!(sandbox.pick("-n 64").exits(TOO_FEW).chunks().len(), 44, "nor does a new state");
}

#[test]
fn a_reset_of_an_area_frees_only_its_chunks() {
    let sandbox = server();
    sandbox.write("rtp.toml", "[areas.middle]\nshape = 'square'\nradius = 15");
    sandbox.pick("-n 64").exits(0);
    sandbox.rtp("reset --area middle").exits(0);
    assert_eq!(sandbox.pick("--all").chunks(), [(-1, -1), (-1, 0), (0, -1), (0, 0)].into());
}

#[test]
fn only_a_least_radius_for_the_end_itself_lets_the_dragon_in() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world/DIM1/region", 3);
    for (config, flags, is_let_in) in [
        ("", "--dimension end --min-radius 0", true),
        ("dimension = 'end'\nmin_radius = 10", "", true),
        ("dimension = 'end'\n[areas.a]\nmin_radius = 10", "--area a", true),
        ("min_radius = 10", "--dimension end", false),
        ("dimension = 'nether'\nmin_radius = 10", "--dimension end", false),
        ("min_radius = 10\n[areas.a]\ndimension = 'end'", "--area a", false),
        ("dimension = 'end'\nmin_radius = 10", "--center 350,0", false),
    ] {
        sandbox.write("rtp.toml", config);
        let run = sandbox.pick(&format!("--all {flags}"));
        assert_eq!(run.code, if is_let_in { 0 } else { TOO_FEW }, "{config}\n{run}");
    }
    sandbox.write("rtp.toml", "[areas.a]\ndimension = 'end'\n[areas.b]");
    sandbox.rtp("status world --min-radius 1 --warn-below 1").exits(TOO_FEW);
}

#[test]
fn a_stronger_layer_turns_a_switch_back_off() {
    let sandbox = server();
    let west =
        "regions:\n  west: {type: cuboid, min: {x: -99, y: 0, z: -99}, max: {x: -1, y: 9, z: 99}}";
    sandbox.write("plugins/WorldGuard/worlds/world/regions.yml", west);
    sandbox.write("rtp.toml", "no_claims = true\npick.all = true\n[areas.a]\nno_claims = false");
    for (flags, chunks) in [("", 64), ("--area a", 16), ("--find-claims", 16), ("--no-all", 10)] {
        assert_eq!(sandbox.pick(flags).exits(0).chunks().len(), chunks, "{flags}");
    }
}

#[test]
fn commands_get_past_the_plugins_of_a_bukkit_server() {
    let sandbox = server();
    assert!(sandbox.pick("-n 1 --format commands").out.contains(" run tp @s "));
    sandbox.write("bukkit.yml", "settings: {}");
    assert!(sandbox.pick("-n 1 --format commands").out.contains(" run minecraft:tp @s "));
}

#[test]
fn status_counts_no_dead_end_as_left() {
    let sandbox = Sandbox::new();
    let pit = |x, z| {
        let rock = meadow(x, z).fill(.., 64..78, .., "stone").fill(.., 78..79, .., "magma_block");
        rock.fill(3..13, 64..79, 3..13, "air")
    };
    let chunks =
        (0..20).flat_map(|x| (0..20).map(move |z| if x < 10 { pit(x, z) } else { meadow(x, z) }));
    sandbox.regions("world/region").write(chunks).unwrap();
    let left = |options: &str| {
        let out = sandbox.rtp(&format!("status world --format json {options}")).exits(0).out;
        let area = &serde_json::from_str::<serde_json::Value>(&out).unwrap()["areas"][0];
        (area["left"].as_u64().unwrap(), area["left_is_estimate"] == true)
    };
    assert_eq!(left("--way-out 0"), (400, false));
    assert!(matches!(left(""), (170..=230, true)), "{:?}", left(""));
    let near = "--shape square --center 160,0 --radius 100";
    assert_eq!(left(near), (sandbox.pick(&format!("--all {near}")).chunks().len() as u64, false));
}
