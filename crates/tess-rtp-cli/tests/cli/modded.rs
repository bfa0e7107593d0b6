//! Wildcards and tags in lists, guesses for unknown blocks, and names that match nothing.

use std::io::Read;

use tess_rtp::demo::Level;

use crate::harness::{Sandbox, meadow};

/// A plain chunk, then a mod's forest, bog and bramble patch, from x = 0 eastwards.
fn modded() -> Sandbox {
    let sandbox = Sandbox::new();
    let chunks = [
        meadow(0, 0).set(3, 50, 3, "mod:deep_gem"),
        meadow(1, 0).fill(.., 64..65, .., "mod:fir_litter").fill(.., 70..71, .., "mod:fir_leaves"),
        meadow(2, 0).fill(.., 63..64, .., "mod:peat").set(1, 50, 1, "mod:odd\n").biome("mod:bog"),
        meadow(3, 0).fill(.., 64..65, .., "mod:thorny_vine").biome("mod:heath"),
    ];
    sandbox.regions("world/region").write(chunks).unwrap();
    sandbox
}

fn picked(sandbox: &Sandbox, options: &str) -> Vec<i32> {
    sandbox.pick(&format!("--all {options}")).chunks().into_iter().map(|(x, _)| x).collect()
}

#[test]
fn lists_take_wildcards_and_tags() {
    let sandbox = modded();
    sandbox.write("rtp.toml", "[blocks]\ncanopy='mod:*_leaves'\nfree='*_litter'\nground='mod:p*'");
    for (options, chunks) in [
        ("", &[0, 1, 2][..]),
        ("--deny-biome mod:*", &[0, 1]),
        ("--deny-biome * --allow-biome mod:bog", &[2]),
        ("--only-biome *o*", &[2]),
    ] {
        assert_eq!(picked(&sandbox, &format!("--config rtp.toml {options}")), chunks, "{options}");
    }
    let sandbox = Sandbox::with_variety();
    assert_eq!(picked(&sandbox, "--deny-biome #is_forest --allow-biome #is_river"), [0, 2, 4]);
    sandbox.write("rtp.toml", "blocks.solid = '#minecraft:dirt'");
    assert_eq!(picked(&sandbox, "--config rtp.toml"), [2]);
}

#[test]
fn a_wrong_tag_or_wildcard_and_another_plugins_word_get_a_hint() {
    let sandbox = Sandbox::with_meadow(1);
    for (config, hint) in [
        ("blocks.solid = '#minecraft:log'", "did you mean `#logs`?"),
        ("biomes.deny = '#logs'", "no biome tag"),
        ("biomes.deny = 'minecraft:*dessert*'", "no biome that matches"),
        ("max_radius = 5", "in rtp it is `radius`"),
        ("CenterX = 5", "`center = [X, Z]`"),
        ("[biomes]\nexcluded-biomes = []", "`deny` under [biomes]"),
        ("Default:\n  MaxRadius: 5", "`rtp import` converts it"),
    ] {
        sandbox.write("rtp.toml", config);
        let run = sandbox.pick("--config rtp.toml").exits(1);
        assert!(run.err.contains(hint), "{run}");
    }
    let run = sandbox.pick("--max-radius 5").exits(2);
    assert!(run.err.contains("'--radius'") && !run.err.contains("min-radius"), "{run}");
}

#[test]
fn one_suggestion_opens_the_land_and_keeps_the_users_lists() {
    let sandbox = modded();
    sandbox.write("rtp.toml", "[blocks]\nsolid = ['ice']\ncanopy = ['*_leaves']");
    let run = sandbox.rtp("scan world --suggest --config rtp.toml").exits(0);
    insta::assert_snapshot!(run.out);
    sandbox.write("rtp.toml", run.out);
    assert_eq!(picked(&sandbox, "--config rtp.toml"), [0, 1, 2]);
}

#[test]
fn a_scan_warns_of_a_modded_name_that_it_never_met() {
    let sandbox = modded();
    sandbox
        .write("rtp.toml", "[blocks]\nfloor = ['mod:deep_gem', 'mod:peet', 'other:*', '*_leaves']");
    let run = sandbox.rtp("scan world --config rtp.toml --deny-biome mod:bog,mod:heth").exits(0);
    assert_eq!(
        run.err,
        "warning: the biome `mod:heth` matches nothing that the scan met; did you mean `mod:heath`?\n\
         warning: the block `mod:peet` matches nothing that the scan met; did you mean `mod:peat`?\n\
         warning: the block `other:*` matches nothing that the scan met\n"
    );
}

#[test]
fn a_modded_biomes_name_gets_a_warning_in_a_world_that_stores_numbers() {
    let sandbox = Sandbox::with_meadow(1);
    Level::new(1).version(2586, "1.16.5").write(sandbox.path("world")).unwrap();
    for command in ["scan world", "pick world -n 1"] {
        let run = sandbox.rtp(&format!("{command} --deny-biome mod:bog,desert")).exits(0);
        assert_eq!(run.err.matches("legacy:NUMBER").count(), 1, "{run}");
    }
}

#[test]
fn a_datapack_names_the_blocks_that_a_wildcard_stands_for() {
    let sandbox = modded();
    sandbox.write("rtp.toml", "[blocks]\ncanopy = 'mod:*_leaves'\nfree = 'mod:*_litter'");
    sandbox.rtp("datapack world -n 2 -o p.zip --game-version 1.21.4 --config rtp.toml").exits(0);
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(sandbox.path("p.zip")).unwrap()).unwrap();
    let mut free = String::new();
    zip.by_name("data/rtp/tags/block/free.json").unwrap().read_to_string(&mut free).unwrap();
    assert!(free.contains("mod:fir_litter") && !free.contains('*'));
}
