//! `rtp import`: what each plugin's settings become, and what is refused.

use tess_rtp::landing::Rule;

use crate::harness::Sandbox;

const BETTER_RTP: &str = "\
Settings:
  Respect: {WorldGuard: true, Lands: true, Residence: false}
  Cooldown: {Enabled: true, Time: 600}
  RtpOnFirstJoin: {Enabled: true, World: smp, SetAsRespawn: true}
  Delay: {Enabled: true, Time: 5, CancelOnMove: false}
  MaxAttempts: 32
Default:
  Biomes: [FOREST, ocean]
  MaxRadius: 1000
  MinRadius: 10
  CenterX: -16
  Shape: 'square'
  MinY: 0
  MaxY: 320
  RTPOnDeath: true
BlacklistedBlocks: [stationary_water, cactus, leaves_2, air, ICE, gravel, snow, no_such_thing]
DisabledWorlds: [prison]
CustomWorlds:
  - prison: {MaxRadius: 50}
  - custom_world_1: {MaxRadius: 50}
  - smp_nether: {MaxRadius: 500, MinRadius: 900, Shape: circle, Biomes: [], Price: 75}
  - smp_the_end: {MinRadius: 20}
  - Resources: {UseWorldBorder: true, CenterX: 7, MinY: 70, Cooldown: 5}
PermissionGroup:
  Enabled: true
  Groups:
    - vip:
        - smp: {MaxRadius: 10000}
";

const RTP_CONFIG: &str = "\
teleportCooldown: 5m
teleportDelay: 40t
defaults:
  shape: {name: CIRCLE_NORMAL, radius: 256, centerRadius: 64, mean: 0.25, uniquePlacements: 3}
  vert: {name: LINEAR, minY: 32, maxY: 255}
  requirePermission: false
version: 3.1
";

fn imported(files: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("server.properties", "level-name=smp");
    files.iter().for_each(|(path, text)| sandbox.write(&format!("plugins/{path}"), text));
    sandbox.rtp(&format!("import plugins/{}", files[0].0)).exits(0).to_string()
}

#[test]
fn better_rtp() {
    let economy = "Economy: {Enabled: true, Price: 3}\n\
        CustomWorlds: {Enabled: true, Prices: [smp_the_end: 9.5, world_end: 0]}";
    let locations = "Enabled: true\nLocations: [mine: {World: smp, CenterX: 900, MaxRadius: 99}]";
    let shown = imported(&[
        ("BetterRTP/config.yml", BETTER_RTP),
        ("BetterRTP/economy.yml", economy),
        ("BetterRTP/locations.yml", locations),
        ("BetterRTP/effects.yml", ""),
        ("BetterRTP/lang/en.yml", ""),
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn an_example_world_gets_an_area_only_if_the_server_has_it() {
    let config = "Default: {}\nCustomWorlds: [custom_world_1: {Price: 5}, other_custom_world: {}]";
    let shown = imported(&[("BetterRTP/config.yml", config), ("../custom_world_1/level.dat", "")]);
    assert!(shown.contains("[areas.custom_world_1]") && !shown.contains("[areas.other"), "{shown}");
    assert!(!shown.contains("levels"), "the economy is off: {shown}");
}

#[test]
fn a_pack_of_all_imported_areas_has_the_main_world_unless_the_plugin_shut_it() {
    let sandbox = Sandbox::with_meadow(2);
    sandbox.write_meadow("world/DIM-1/region", 2);
    let better_rtp = "Default: {MinRadius: 0}\nCustomWorlds: [world_nether: {MaxRadius: 50}]\n";
    let husk_homes = "rtp:\n  region: {min: 0}\n  max_height: ['world_nether:100']\n";
    for (settings, shut) in
        [(better_rtp, "DisabledWorlds: [world]"), (husk_homes, "  restricted_worlds: [world]")]
    {
        for (more, has_main_world) in [("", true), (shut, false)] {
            sandbox.write("config.yml", format!("{settings}{more}"));
            sandbox.write("rtp.toml", sandbox.rtp("import config.yml").exits(0).out);
            let flags = "--config rtp.toml --all-areas -n 1 -o rtp.zip --game-version 1.21.4";
            let run = sandbox.rtp(&format!("datapack world {flags}")).exits(0);
            let nether =
                if has_main_world { "/trigger rtp_world_nether: 1 new" } else { "with 1 spot " };
            assert!(run.err.contains(nether), "{run}");
            assert_eq!(run.err.contains("/trigger rtp: 1 new"), has_main_world, "{run}");
        }
    }
}

#[test]
fn worlds_of_forge_hybrids_become_their_dimensions() {
    let sandbox = Sandbox::with_meadow(1);
    sandbox.write("server.properties", "");
    sandbox.write_meadow("world/dimensions/moss/glade/region", 1);
    for (world, dimension) in [
        ("DIM-1", "nether"),
        ("world/DIM1", "end"),
        ("DIM-2", "forge:dim-2"),
        ("world/moss/glade", "moss:glade"),
        ("moss_glade", "moss:glade"),
    ] {
        let config =
            format!("Default: {{MinRadius: 0}}\nCustomWorlds: [{world}: {{MaxRadius: 900}}]");
        sandbox.write("plugins/BetterRTP/config.yml", config);
        let run = sandbox.rtp("import plugins/BetterRTP/config.yml").exits(0);
        assert!(run.out.contains(&format!("dimension = \"{dimension}\"")), "{run}");
    }
}

#[test]
fn essentials() {
    let old = "min-range: 100.0\nmax-range: 2500.5\n\
        center: {world: 0b8d7d0e-51c1-4c8e-9a3c-7d1f2e3a4b5c, world-name: smp, x: -10.5, y: 64.0, z: 3.2}\n\
        excluded-biomes: [deep_warm_ocean, RIVER, 'minecraft:desert', 'terralith:caldera']\n\
        find-attempts: 10";
    let new = "min-range: 5.0\ndefault-location: '{world}'\nlocations:\n\
        \x20 smp: {max-range: 4000.0}\n\
        \x20 Far Out: {min-range: 50.0, max-range: 300.0, center: {world: smp_nether, x: 9000, z: 0}}";
    let config = "teleport-cooldown: 10\nteleport-delay: 3\ncommand-cooldowns: {tpr: 120}\n\
        command-costs: {tpr: 2}\nrandom-spawn-location: none\nrandom-respawn-location: Far Out";
    let both = [
        imported(&[("Essentials/tpr.yml", old)]),
        imported(&[("Essentials/tpr.yml", new), ("Essentials/config.yml", config)]),
    ];
    insta::assert_snapshot!(both.join("\n"));
}

#[test]
fn husk_homes() {
    let new = "database: {credentials: {password: secret}}\n\
        general: {max_homes: 10, teleport_warmup_time: 5, teleport_invulnerability_time: 20}\n\
        rtp:\n  region: {min: 500, max: 5000}\n  distribution_mean: 0.75\n  \
        distribution_standard_deviation: 2.0\n  min_height: ['smp_nether:32']\n  \
        restricted_worlds: [smp_the_end]\n  cross_server: true\n\
        cooldowns: {enabled: true, cooldown_times: {RANDOM_TELEPORT: 600}}";
    let spawn = ("HuskHomes/spawn.yml", "x: 100.5\ny: 70.0\nz: -0.5\nworld_name: smp");
    let old = "rtp: {cooldown_length: 10, radius: 2000, spawn_radius: 250, distribution_deviation: 0.5}\n\
        economy: {enabled: true, costs: {random_teleport: 25.0}}";
    let both = [
        imported(&[("HuskHomes/config.yml", new), spawn]),
        imported(&[("HuskHomes/config.yml", old)]),
    ];
    insta::assert_snapshot!(both.join("\n"));
}

#[test]
fn daily_struggle() {
    let version_3 = imported(&[
        ("RTP/config.yml", RTP_CONFIG),
        ("RTP/economy.yml", "price: 50.0\npriceOther: 200.0"),
        ("RTP/advanced/performance.yml", ""),
        ("RTP/safety.yml", "safetyRadius: 0\ninvulnerabilityTime: 10"),
        (
            "RTP/advanced/blocks.yml",
            "airBlocks: [AIR, '#minecraft:flowers', '#minecraft:leaves']\n\
            unsafeBlocks: [WATER, '*[waterlogged=true]', '#minecraft:logs', '#minecraft:nylium', 'FARMLAND[moisture=7]']",
        ),
        (
            "RTP/advanced/biomes.yml",
            "biomes: [OCEAN, BEACH]\nbiomeWeighted: true\nbiomeWeights: {plains: 2.5, taiga: 1.0, desert: 0}",
        ),
        (
            "RTP/definitions/regions/default.yml",
            "{world: '[0]', shape: '@config', vert: '@config', requirePermission: '@config'}",
        ),
        (
            "RTP/definitions/regions/oval.yml",
            "requirePermission: true\nbiomeWhitelist: true\nbiomes: [PLAINS, RIVER]\n\
            shape: {name: ELLIPSE, radius: 2km, radius2: 1r, centerRadius: 100b, centerRadius2: 2, rotation: 30, centerX: -2}",
        ),
        (
            "RTP/definitions/regions/strip.yml",
            "{world: '[1]', shape: {name: RECTANGLE, width: 100, height: 10}}",
        ),
        (
            "RTP/definitions/regions/wedge.yml",
            "shape: {name: POLYGON, vertices: [[0, 0], [10, 0], [0, 100b]]}",
        ),
    ]);
    let version_2 = imported(&[
        (
            "RTP/regions/default.yml",
            "world: smp\nprice: 50.0\nshape: {name: SQUARE, radius: 100, centerRadius: 8, weight: 2.0}",
        ),
        ("RTP/safety.yml", "safetyRadius: 2\nunsafeBlocks: [LAVA, BEDROCK]"),
    ]);
    insta::assert_snapshot!(version_3 + "\n" + &version_2);
}

#[test]
fn an_imported_file_gives_the_spots_that_the_flags_give() {
    let sandbox = Sandbox::with_meadow(5);
    sandbox.write("a.yml", "Default: {MaxRadius: 60, MinRadius: 20, CenterX: -16, Shape: circle}");
    sandbox.write("b.yml", "{max-range: 60.0, min-range: 20.0, center: {x: -15.5, z: 0.5}}");
    sandbox.write("c.yml", "shape: {name: SQUARE, radius: 60b, centerRadius: 20b, centerX: -1}");
    for (file, shape) in [("a.yml", "circle"), ("b.yml", "square"), ("c.yml", "square")] {
        sandbox.write("rtp.toml", sandbox.rtp(&format!("import {file}")).exits(0).out);
        let flags = format!("--all --radius 60 --min-radius 20 --center -16,0 --shape {shape}");
        assert_eq!(
            sandbox.pick("--all --config rtp.toml").exits(0).chunks(),
            sandbox.pick(&flags).chunks()
        );
    }
}

#[test]
fn no_list_makes_the_rule_less_safe() {
    let sandbox = Sandbox::with_variety();
    let rule = Rule::default();
    let all: Vec<_> = rule.blocks().map(|(name, _)| name).collect();
    let lists = format!(
        "safetyRadius: 0\nairBlocks: {all:?}\nunsafeBlocks: {all:?}\nbiomeWhitelist: true\n\
         biomes: [RIVER, OCEAN, PLAINS]\ndefaults: {{shape: {{radius: 20, centerRadius: 0}}}}"
    );
    sandbox.write("config.yml", lists);
    let toml: toml::Table = sandbox.rtp("import config.yml").exits(0).out.parse().unwrap();
    assert_eq!(
        Vec::from_iter(toml["blocks"].as_table().unwrap().keys()),
        ["harmful", "obstacle", "solid"]
    );
    for class in ["obstacle", "solid"] {
        for name in toml["blocks"][class].as_array().unwrap() {
            assert!(
                !rule
                    .classify(tess_rtp::landing::Block::new(name.as_str().unwrap()))
                    .is_dangerous(),
                "{name}"
            );
        }
    }
    assert!(!toml.contains_key("landing"));
    assert_eq!(toml["areas"]["default"]["biomes"]["only"], vec!["plains"].into());
}

#[test]
fn a_file_saved_on_windows_gives_the_same_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("config.yml", BETTER_RTP);
    let clean = sandbox.rtp("import config.yml").exits(0).out;
    let text =
        format!("\u{feff}# café\n{BETTER_RTP}").replace('\n', "\r\n").replace("-16", "'-16'");
    sandbox.write("config.yml", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(sandbox.rtp("import .").exits(0).out, clean);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let laughs: String =
        (1..12).map(|n| format!("k{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    for (text, cause) in [
        (String::new(), "not the settings of a plugin"),
        ("motd: hello".into(), "not the settings of a plugin"),
        ("password: secret\nDefault: [".into(), "line 2"),
        ("Default: 5".into(), "Default: expected"),
        ("Default: {MaxRadius: far}".into(), "Default.MaxRadius: expected a number"),
        ("Default: {MaxRadius: 1e12}".into(), "at most 30000000 blocks"),
        ("Default: {Biomes: [ocean]}".into(), "only biomes that rtp denies"),
        ("{min-range: 9, max-range: 5}".into(), "the inner radius, 9 blocks"),
        ("Default: {Cooldown: soon}".into(), "Default.Cooldown: expected a time"),
        ("shape: '@config'".into(), "no config.yml"),
        ("shape: {radius: 3smoots}".into(), "shape.radius: expected a number of chunks"),
        ("shape: {name: POLYGON, vertices: [[0,0],[9,9],[9,0],[0,9]]}".into(), "cross"),
        ("#".repeat((1 << 20) + 1), "larger than 1 MiB"),
        (format!("a: {}{}", "[".repeat(40), "]".repeat(40)), "more than 32 deep"),
        (format!("a: &a 1\nb: [{}]", "*a,".repeat(1001)), "more than 1000 aliases"),
        (format!("k0: &a0 x\n{laughs}"), "more than 100000 keys and values"),
        (format!("a: &a {}\nb: [{}]", "x".repeat(900_000), "*a,".repeat(999)), "4 MiB of text"),
    ] {
        sandbox.write("config.yml", &text);
        let run = sandbox.rtp("import config.yml").exits(1);
        let is_told = run.err.contains("config.yml") && run.err.contains(cause);
        assert!(is_told && run.out.is_empty() && !run.err.contains("secret"), "{text:.80}\n{run}");
    }
}
