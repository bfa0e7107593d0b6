//! Every flag has a key in the config file, which does the same.

use crate::harness::Sandbox;

#[test]
fn every_flag_has_a_key_in_the_file_that_init_writes() {
    // These choose the input, and so cannot stand in it.
    const NO_KEY: [&str; 4] = ["config", "no-config", "demo", "help"];
    let sandbox = Sandbox::new();
    sandbox.rtp("init").exits(0);
    let template = std::fs::read_to_string(sandbox.path("rtp.toml")).unwrap();
    for command in ["pick", "scan", "check", "map", "datapack", "status", "reset", "serve"] {
        let help = sandbox.rtp(&format!("{command} --help")).out;
        let flags = help.lines().filter(|line| line.trim_start().starts_with('-'));
        for flag in flags.filter_map(|line| line.split_once("--")?.1.split(' ').next()) {
            let key = flag.replace('-', "_");
            // `--deny-biome` is `deny` under `[biomes]`.
            let in_section = key.split_once('_').is_some_and(|(key, topic)| {
                let section = template.split_once(&format!("\n[{topic}s]"));
                section.is_some_and(|(_, rest)| rest.contains(&format!("\n#{key} = ")))
            });
            // `--biome-weight` is the section `[biome_weights]`, and `--price` is `[datapack.price]`.
            let is_section = [format!("\n[{key}s]"), format!("\n[{command}.{key}]")]
                .iter()
                .any(|header| template.contains(header));
            let has_key = in_section || is_section || template.contains(&format!("\n#{key} = "));
            assert!(has_key || NO_KEY.contains(&flag), "rtp {command} --{flag}");
        }
    }
}

#[test]
fn a_key_does_what_its_flag_does() {
    let sandbox = Sandbox::with_variety();
    for (command, flags, keys) in [
        ("pick world", "--seed -3 -n 2 --format csv", "seed=-3\n[pick]\ncount='2'\nformat='CSV'"),
        (
            "pick world --seed 1",
            "--all --format commands --player Al --game-dimension a:b",
            "Game-Dimension='a:b'\npick={all=true,format='commands',player='Al'}",
        ),
        ("pick world --seed 1 -n 1", "", "pick.all=true"),
        ("scan world", "--format json", "scan.format='json'"),
        ("check world 5 5", "--format json", "check.format='json'"),
        ("map world", "-o m.png --size 256", "[map]\noutput='m.png'\nsize=256.0"),
        (
            "datapack world --seed 1 --dry-run",
            "-o p.zip -n 2 --game-version 1.21.4 --trigger go --cooldown 5 --first-join",
            "[datapack]\noutput='p.zip'\ncount=2\ngame_version='1.21.4'\nfirst_join=true\n\
             trigger='go'\ncooldown=5",
        ),
    ] {
        sandbox.write("keys.toml", keys);
        let run = |options| {
            let run = sandbox.rtp(&format!("{command} {options}")).exits(0);
            (run.out, run.err, sandbox.files(""))
        };
        assert!(run(flags) == run("--config keys.toml"), "{keys}");
    }
}

#[test]
fn a_game_dimension_does_not_follow_into_another_dimension() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write_meadow("world/DIM1/region", 1);
    sandbox.write("rtp.toml", "game_dimension = 'a:b'\n[areas.end]\ndimension = 'end'");
    let run = sandbox
        .rtp("pick world -n 1 --format commands --config rtp.toml --area end --min-radius 0");
    assert!(run.exits(0).out.starts_with("execute in minecraft:the_end "));
}
