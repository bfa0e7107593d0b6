//! Config and exclusion files: what they change, how they may be saved, and their errors.

use crate::harness::Sandbox;

/// The x of each chunk that gets a spot.
fn picked(sandbox: &Sandbox, options: &str) -> Vec<i32> {
    sandbox.pick(&format!("--all {options}")).chunks().into_iter().map(|(x, _)| x).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_flag_of_the_rule_changes_the_spots() {
    let sandbox = Sandbox::with_variety();
    for (options, chunks) in [
        ("", &[0, 1, 2][..]),
        ("--deny-biome FOREST,minecraft:desert", &[0]),
        ("--allow-biome river", &[0, 1, 2, 4]),
        ("--only-biome river --only-biome forest", &[1, 4]),
        ("--min-y 65", &[2]),
        ("--min-y -10 --max-y 64", &[0, 1]),
        ("--max-inhabited 9m", &[0, 2]),
        ("--max-inhabited 10m", &[0, 1, 2]),
    ] {
        assert_eq!(picked(&sandbox, options), chunks, "{options}");
    }
}

#[test]
fn flags_win_over_an_area_which_wins_over_the_top_of_the_file() {
    let sandbox = Sandbox::with_variety();
    let config = "radius = 15\n\
        [blocks]\nground = ['SomeMod:Loam']\n\
        [biomes]\ndeny = ['forest']\n\
        [areas.far]\nradius = 150\nmin-radius = 16\nshape = 'square'\n\
        [areas.far.biomes]\nallow = ['RIVER']\n";
    sandbox.write("rtp.toml", config);
    assert_eq!(picked(&sandbox, "--config rtp.toml"), [0]);
    assert_eq!(picked(&sandbox, "--config rtp.toml --area far"), [2, 4, 5]);
    let flags = "--radius 79 --allow-biome forest --deny-biome desert";
    assert_eq!(picked(&sandbox, &format!("--config rtp.toml --area far {flags}")), [1, 4]);
}

#[test]
fn each_limit_of_the_file_reaches_the_rule() {
    let sandbox = Sandbox::new();
    let mesa = crate::harness::meadow(0, 0).fill(6..9, 64..68, 6..9, "stone");
    sandbox.regions("world/region").write([mesa]).unwrap();
    for (limits, spots) in [
        ("", 1),
        ("min_room = 10", 0),
        ("safety_radius = 2", 0),
        ("safety_radius = 2\nmax_drop = 4", 1),
    ] {
        sandbox.write("rtp.toml", format!("[landing]\nmin_y = 68\nway_out = 0\n{limits}"));
        assert_eq!(picked(&sandbox, "--config rtp.toml").len(), spots, "{limits}");
    }
}

#[test]
fn paths_are_relative_to_the_config_and_exclusions_add_up() {
    let sandbox = Sandbox::with_variety();
    sandbox.write("etc/rtp.toml", "exclude = 'a.csv'\nstate = 'state'");
    sandbox.write("etc/a.csv", "0,0,15,15");
    sandbox.write("b.csv", "31,15,16,0");
    assert_eq!(picked(&sandbox, "--config etc/rtp.toml --exclude b.csv"), [2]);
    assert!(sandbox.path("etc/state").is_dir());
    assert_eq!(picked(&sandbox, "--config etc/rtp.toml"), [1]);
    sandbox.rtp("reset --config etc/rtp.toml").exits(0);
    assert_eq!(picked(&sandbox, "--config etc/rtp.toml"), [1, 2]);
}

#[test]
fn a_partly_excluded_chunk_gets_a_spot_outside_the_exclusion() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write("bases.csv", "11,-100,-100,100");
    let spots = sandbox.pick("--all --exclude bases.csv").exits(0).spots();
    assert!(spots.len() == 2 && spots.iter().all(|&[x, ..]| x > 11), "{spots:?}");
}

#[test]
fn files_saved_on_windows_give_the_same_spots() {
    let sandbox = Sandbox::with_variety();
    for (config, exclusions) in [
        (
            utf16("# café\r\nexclude = 'é.csv'\r\n"),
            utf16("Bases\r\nX1\tZ1\tX2\tZ2\r\n16\t0\t31\t15\r\n"),
        ),
        ("Exclude\t=\t'é.csv'".into(), b"sep=;\r\nCaf\xe9;31;15;16;0\r\n;;;;\r\n".to_vec()),
    ] {
        sandbox.write("rtp.toml", config);
        sandbox.write("é.csv", exclusions);
        assert_eq!(picked(&sandbox, "--config rtp.toml"), [0, 2]);
    }
}

#[test]
fn init_writes_a_config_that_changes_nothing_and_overwrites_none() {
    let sandbox = Sandbox::with_variety();
    sandbox.rtp("init").exits(0);
    assert_eq!(picked(&sandbox, "--config rtp.toml"), [0, 1, 2]);
    sandbox.write("rtp.toml", "radius = 5");
    sandbox.rtp("init").exits(1);
    assert_eq!(std::fs::read(sandbox.path("rtp.toml")).unwrap(), b"radius = 5");
}

#[test]
fn a_bad_file_stops_the_run_with_its_line_and_cause() {
    let sandbox = Sandbox::with_meadow(1);
    let configs = [
        "\n\nradios = 5",
        "[landing]\nmin_y = 1\nradius = 5",
        "[biome]",
        "[biomes]\ndeny = [\n  'plains',\n  'deep_ocaen',\n]",
        "[blocks]\nground = 'xyzzy'",
        "[blocks]\nground = ['a:b']\nharmful = ['A:B']",
        "min_y = 5",
        "shape = 'round'",
        "radius = '500 m'",
        "radius = -5",
        "min_radius = 1\nmin-radius = 2",
        "radius = 100\n[areas.far]\nmin_radius = 200",
        "center = [1, 2, 3]",
        "[landing]\nsafety_radius = 8",
        "[landing]\nmin_y = 80\nmax_y = 70",
        "area = 'wild'\n[areas.wilds]",
        "shape = circle",
        "shape = “circle”",
        "state = \"C:\\Users\\rtp\"",
        "state = \"C:\\temp\"",
    ];
    let exclusions = ["1,2,3,4\n5,6,7", "x1;z1;x2;z2\n1.000;2;3;4", "PK\x03\x04\x14\0"];
    let cases = (configs.map(|text| ("config", text)).into_iter())
        .chain(exclusions.map(|text| ("exclude", text)));
    let mut transcript = String::new();
    for (flag, text) in cases {
        sandbox.write("file", text);
        let run = sandbox.pick(&format!("--{flag} file --state state")).exits(1);
        assert!(run.out.is_empty() && !sandbox.path("state").exists());
        transcript += &format!("--{flag} {text:?}\n{}\n", run.err);
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn newer_names_hold_for_the_flags_too() {
    let sandbox = Sandbox::new();
    let chunks =
        [0, 1].map(|x| crate::harness::meadow(x, 0).biome(["plains", "xyzzy"][x as usize]));
    sandbox.regions("world/region").write(chunks).unwrap();
    sandbox.write("named.toml", "newer_names = ['xyzzy']");
    for (flag, chunks) in [("deny", &[0][..]), ("only", &[1]), ("allow", &[0, 1])] {
        assert_eq!(picked(&sandbox, &format!("--config named.toml --{flag}-biome xyzzy")), chunks);
        assert!(
            sandbox.pick(&format!("--{flag}-biome xyzzy")).exits(2).err.contains("newer_names")
        );
    }
}
