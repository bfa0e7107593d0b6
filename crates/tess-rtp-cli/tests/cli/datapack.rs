//! The generated datapack: its files, and what it does when a model of the game runs it.

use std::collections::BTreeSet;

use tess_rtp::demo::Level;

use crate::game::{Block, Game, Pack};
use crate::harness::{Sandbox, TOO_FEW, distinct_chunks};

const OVERWORLD: &str = "minecraft:overworld";

fn server(half: i32) -> Sandbox {
    let sandbox = Sandbox::with_meadow(half);
    Level::new(1).write(sandbox.path("world")).unwrap();
    sandbox
}

fn pack(sandbox: &Sandbox, options: &str) -> Pack {
    sandbox.rtp(&format!("datapack world -o rtp.zip --seed 1 {options}")).exits(0);
    Pack::read(&sandbox.path("rtp.zip"))
}

/// A pack of four spots with no cooldown, and those spots in order.
fn small_pack() -> (Pack, Vec<Block>) {
    let sandbox = server(1);
    (pack(&sandbox, "-n 4 --cooldown 0"), sandbox.pick("-n 4 --seed 1").spots())
}

fn centre([x, y, z]: Block) -> String {
    format!("{} {y} {}", f64::from(x) + 0.5, f64::from(z) + 0.5)
}

fn arrivals(game: &Game) -> Vec<String> {
    game.teleports.iter().map(|(_, _, at)| at.clone()).collect()
}

fn teleport(game: &mut Game, player: &str) {
    game.trigger(player, "rtp");
    game.tick(20);
}

#[test]
fn the_files_are_as_reviewed() {
    let files = pack(&server(1), "-n 3").files;
    // The two long tags follow the table of blocks.
    let shown = files.iter().map(|(path, text)| match path.rsplit('/').next() {
        Some("free.json" | "harmful.json") => format!("== {path}\n\n"),
        _ => format!("== {path}\n{text}\n"),
    });
    insta::assert_snapshot!(shown.collect::<String>());
}

#[test]
fn every_function_tag_and_objective_that_is_named_exists() {
    let sandbox = server(6);
    for version in ["1.20.4", "1.21.4", "26.3"] {
        let pack = pack(&sandbox, &format!("-n 101 --game-version {version} --trigger wild"));
        let objectives: BTreeSet<_> = pack
            .function("wild:load")
            .filter_map(|line| line.strip_prefix("scoreboard objectives add ")?.split(' ').next())
            .collect();
        let hooks = ["minecraft:load", "minecraft:tick"].map(|tag| pack.tag("function", tag));
        let mut pending = [hooks.concat(), vec!["wild:left".into()]].concat();
        let mut reached = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if !reached.insert(id.clone()) {
                continue;
            }
            for line in pack.function(&id) {
                let words: Vec<_> = line
                    .split([' ', '$', '[', '{', '=', '"'])
                    .filter(|word| !word.is_empty())
                    .collect();
                for pair in words.windows(2) {
                    match *pair {
                        ["function", "wild:spots/"] => {
                            pending.extend((0..2).map(|page| format!("wild:spots/{page}")));
                        }
                        ["function", called] => pending.push(called.into()),
                        [_, tag] if tag.starts_with("#wild:") => {
                            assert!(!pack.tag("block", &tag[1..]).is_empty());
                        }
                        [_, word] if word == "wild" || word.starts_with("wild.") => {
                            assert!(objectives.contains(word), "{line}");
                        }
                        _ => {}
                    }
                }
                assert!(!line.contains("rtp") && !line.contains("%name%"), "{line}");
            }
        }
        assert_eq!(
            reached.len(),
            pack.files.keys().filter(|path| path.ends_with(".mcfunction")).count()
        );
    }
}

#[test]
fn each_spot_is_given_once_in_order_and_then_the_pack_says_it_is_empty() {
    let sandbox = server(8);
    let mut game = Game::new(&pack(&sandbox, "-n 205 --cooldown 0"), &["alex"]);
    assert_eq!(game.call("rtp:left"), Some(205));
    for _ in 0..206 {
        game.trigger("alex", "rtp");
        game.tick(5);
    }
    let spots = sandbox.pick("-n 205 --seed 1").spots();
    assert_eq!(arrivals(&game), spots.into_iter().map(centre).collect::<Vec<_>>());
    assert!(matches!(&game.chat[..], [(_, text)] if text.contains("no teleport spots left")));
    assert_eq!(game.call("rtp:left"), Some(0));
    assert!(game.forced.is_empty());
}

#[test]
fn a_crowd_is_served_at_once_with_a_spot_each() {
    let players: Vec<&str> = (0..40).map(|number| &*format!("player{number}").leak()).collect();
    let mut game = Game::new(&pack(&server(4), "-n 50"), &players);
    players.iter().for_each(|player| game.trigger(player, "rtp"));
    game.tick(10);
    let moved: BTreeSet<_> = game.teleports.iter().map(|(player, ..)| player.as_str()).collect();
    assert_eq!(moved, game.online);
    assert_eq!((game.teleports.len(), BTreeSet::from_iter(arrivals(&game)).len()), (40, 40));
    assert!(game.forced.is_empty() && game.chat.is_empty());
}

#[test]
fn a_player_who_leaves_holds_no_chunk_and_is_not_moved_on_return() {
    let (pack, spots) = small_pack();
    let mut game = Game::new(&pack, &["alex", "steve"]);
    game.trigger("alex", "rtp");
    game.trigger("steve", "rtp");
    game.tick(1);
    assert_eq!(game.forced.len(), 2);
    game.online.remove("alex");
    game.tick(1);
    game.online.insert("alex");
    game.tick(20);
    assert_eq!(game.teleports, [("steve".into(), OVERWORLD.into(), centre(spots[1]))]);
    assert!(game.forced.is_empty());
    teleport(&mut game, "alex");
    assert_eq!(arrivals(&game)[1], centre(spots[2]));
}

#[test]
fn asking_again_while_waiting_uses_no_spot() {
    let mut game = Game::new(&small_pack().0, &["alex"]);
    game.trigger("alex", "rtp");
    game.tick(1);
    teleport(&mut game, "alex");
    assert_eq!((game.teleports.len(), game.call("rtp:left")), (1, Some(3)));
}

#[test]
fn the_cooldown_is_per_player_and_says_how_long_is_left() {
    let mut game = Game::new(&pack(&server(1), "-n 4 --cooldown 5s"), &["alex", "steve"]);
    for player in ["alex", "steve", "alex"] {
        teleport(&mut game, player);
    }
    assert_eq!(game.chat, [("alex".into(), "You can teleport again in 3 s.".into())]);
    game.tick(40);
    teleport(&mut game, "alex");
    assert_eq!(game.teleports.len(), 3);
}

#[test]
fn no_reload_hands_out_a_spot_again() {
    let (first, spots) = small_pack();
    let other = pack(&server(6), "-n 2 --cooldown 0 --min-radius 64");
    let mut game = Game::new(&first, &["alex"]);
    for pack in [&first, &other, &first, &first] {
        // In mid-request, so that the waiting job outlives the pack that made it.
        game.trigger("alex", "rtp");
        game.tick(1);
        game.reload(&[pack]);
        game.tick(20);
    }
    let arrivals = arrivals(&game);
    assert_eq!([0, 1, 3].map(|n| arrivals[n].clone()), [0, 1, 2].map(|n| centre(spots[n])));
    assert!(!spots.into_iter().any(|spot| centre(spot) == arrivals[2]));
    assert!(game.forced.is_empty());
}

#[test]
fn a_chunk_that_the_admin_forced_stays_forced() {
    let (pack, spots) = small_pack();
    let mut game = Game::new(&pack, &["alex"]);
    game.forced.insert((OVERWORLD.into(), spots[0][0] >> 4, spots[0][2] >> 4), 0);
    let before = game.forced.clone();
    teleport(&mut game, "alex");
    teleport(&mut game, "alex");
    assert_eq!((game.teleports.len(), game.forced), (2, before));
}

#[test]
fn a_spot_that_became_unsafe_is_passed_over() {
    let (pack, spots) = small_pack();
    for (offset, block, still_safe) in [
        ([0, -1, 0], "minecraft:air", false),
        ([0, -1, 0], "minecraft:oak_planks", false),
        ([0, 0, 0], "minecraft:water", false),
        ([0, 0, 0], "minecraft:rail[waterlogged=true]", false),
        ([0, 0, 0], "minecraft:snow[layers=6]", false),
        ([0, 1, 0], "minecraft:stone", false),
        ([-1, -1, 1], "minecraft:lava", false),
        ([1, 2, 0], "minecraft:fire", false),
        ([0, 0, 0], "minecraft:snow[layers=1]", true),
        ([0, 0, 0], "minecraft:poppy", true),
        ([2, 0, 0], "minecraft:cactus", true),
    ] {
        let mut game = Game::new(&pack, &["alex"]);
        game.blocks.insert([0, 1, 2].map(|axis| spots[0][axis] + offset[axis]), block);
        teleport(&mut game, "alex");
        assert_eq!(arrivals(&game), [centre(spots[usize::from(!still_safe)])], "{block}");
        assert!(game.forced.is_empty());
    }
}

#[test]
fn a_request_ends_when_no_chunk_loads_or_no_spot_is_safe() {
    let sandbox = server(2);
    let mut game = Game::new(&pack(&sandbox, "-n 16 --cooldown 0"), &["alex"]);
    game.load_ticks = 10_000;
    game.trigger("alex", "rtp");
    game.tick(610);
    assert_eq!((game.chat.len(), game.call("rtp:left")), (1, Some(15)));

    game.load_ticks = 0;
    game.blocks.extend(sandbox.pick("--all").spots().into_iter().map(|at| (at, "minecraft:stone")));
    teleport(&mut game, "alex");
    assert_eq!((game.chat.len(), game.call("rtp:left")), (2, Some(5)));
    assert!(game.teleports.is_empty() && game.forced.is_empty());
}

#[test]
fn packs_for_two_dimensions_run_side_by_side() {
    let sandbox = server(1);
    sandbox.write_meadow("world/DIM1/region", 1);
    let packs = [pack(&sandbox, "-n 2"), pack(&sandbox, "-n 2 --dimension end --trigger void")];
    let mut game = Game::new(&packs[0], &["alex"]);
    game.reload(&[&packs[1], &packs[0]]);
    game.trigger("alex", "void");
    game.tick(5);
    assert!(game.chat[0].1.contains("no dimension") && game.call("void:left") == Some(2));

    game.dimensions.insert("minecraft:the_end");
    game.trigger("alex", "void");
    game.tick(5);
    teleport(&mut game, "alex");
    let dimensions: Vec<_> = game.teleports.iter().map(|(_, dimension, _)| dimension).collect();
    assert_eq!(dimensions, ["minecraft:the_end", OVERWORLD]);
    assert!(game.forced.is_empty());
}

#[test]
fn the_spots_of_a_pack_count_as_given_out_unless_it_was_not_written() {
    let sandbox = server(2);
    sandbox.rtp("datapack world -n 10 -o absent/rtp.zip --state state").exits(1);
    let packed = sandbox.pick("-n 10 --seed 1").spots();
    pack(&sandbox, "-n 10 --state state");
    let rest = sandbox.pick("-n 2 --state state").exits(0).spots();
    assert_eq!(distinct_chunks([packed, rest].concat()).len(), 12);

    sandbox.rtp("datapack world -n 10 -o short.zip --state state").exits(TOO_FEW);
    assert_eq!(Game::new(&Pack::read(&sandbox.path("short.zip")), &[]).call("rtp:left"), Some(4));
    sandbox.rtp("datapack world -n 10 -o none.zip --state state").exits(TOO_FEW);
    assert!(!sandbox.path("none.zip").exists());
}

#[test]
fn the_version_is_the_worlds_own_or_is_asked_for() {
    let sandbox = Sandbox::with_meadow(1);
    let mut transcript = sandbox.transcript(&["datapack world -n 1 -o rtp.zip"]);
    for (data_version, name) in [(3578, "1.20.2"), (3700, "1.20.4"), (5131, "26.4")] {
        Level::new(1).version(data_version, name).write(sandbox.path("world")).unwrap();
        transcript += &sandbox.transcript(&["datapack world -n 1 -o rtp.zip"]);
        if sandbox.path("rtp.zip").exists() {
            transcript += &Pack::read(&sandbox.path("rtp.zip")).files["pack.mcmeta"];
        }
    }
    insta::assert_snapshot!(transcript);
}
