//! The generated datapack: its files, and what it does when a model of the game runs it.

mod model;

use std::collections::BTreeSet;

use rtp_game::{BlockPos, GameId, PackArea, Release};

use crate::model::{Block, Game, Pack};

const OVERWORLD: &str = "minecraft:overworld";

fn spots(count: i32) -> Vec<Block> {
    (0..count).map(|n| [n * 160 - 203, 64, 5 - n * 16]).collect()
}

fn area(trigger: &str, dimension: &str, spots: &[Block]) -> PackArea {
    let grass = GameId::parse("grass_block").unwrap();
    let spots = spots.iter().map(|&[x, y, z]| (BlockPos::new(x, y, z), grass.clone()));
    PackArea::new(trigger.parse().unwrap(), dimension.parse().unwrap())
        .cooldown_seconds(0)
        .spots(spots)
}

fn pack_for(release: &str, area: PackArea) -> Pack {
    let pack = rtp_game::Pack::new(Release::named(release).unwrap(), [area]).unwrap();
    Pack::read(&pack.to_zip().unwrap())
}

fn pack(spots: &[Block]) -> Pack {
    pack_for("1.21.4", area("rtp", OVERWORLD, spots))
}

/// A pack of four spots with no cooldown, and those spots in order.
fn small_pack() -> (Pack, Vec<Block>) {
    (pack(&spots(4)), spots(4))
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
    let files = pack_for("1.21.4", area("rtp", OVERWORLD, &spots(3)).cooldown_seconds(60)).files;
    // The two long tags follow the table of blocks.
    let shown = files.iter().map(|(path, text)| match path.rsplit('/').next() {
        Some("free.json" | "harmful.json") => format!("== {path}\n\n"),
        _ => format!("== {path}\n{text}\n"),
    });
    insta::assert_snapshot!(shown.collect::<String>());
}

#[test]
fn every_function_tag_and_objective_that_is_named_exists() {
    for version in ["1.20.4", "1.21.4", "26.3"] {
        let pack = pack_for(version, area("wild", OVERWORLD, &spots(101)));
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
    let mut game = Game::new(&pack(&spots(205)), &["alex"]);
    assert_eq!(game.call("rtp:left"), Some(205));
    for _ in 0..206 {
        game.trigger("alex", "rtp");
        game.tick(5);
    }
    let spots = spots(205);
    assert_eq!(arrivals(&game), spots.into_iter().map(centre).collect::<Vec<_>>());
    assert!(matches!(&game.chat[..], [(_, text)] if text.contains("no teleport spots left")));
    assert_eq!(game.call("rtp:left"), Some(0));
    assert!(game.forced.is_empty());
}

#[test]
fn a_crowd_is_served_at_once_with_a_spot_each() {
    let players: Vec<&str> = (0..40).map(|number| &*format!("player{number}").leak()).collect();
    let mut game = Game::new(&pack(&spots(50)), &players);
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
    let mut game = Game::new(
        &pack_for("1.21.4", area("rtp", OVERWORLD, &spots(4)).cooldown_seconds(5)),
        &["alex", "steve"],
    );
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
    let other = pack(&[[900, 64, 900], [-900, 64, 900]]);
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
    let mut game = Game::new(&pack(&spots(16)), &["alex"]);
    game.load_ticks = 10_000;
    game.trigger("alex", "rtp");
    game.tick(610);
    assert_eq!((game.chat.len(), game.call("rtp:left")), (1, Some(15)));

    game.load_ticks = 0;
    game.blocks.extend(spots(16).into_iter().map(|at| (at, "minecraft:stone")));
    teleport(&mut game, "alex");
    assert_eq!((game.chat.len(), game.call("rtp:left")), (2, Some(5)));
    assert!(game.teleports.is_empty() && game.forced.is_empty());
}

#[test]
fn packs_for_two_dimensions_run_side_by_side() {
    let packs = [pack(&spots(2)), pack_for("1.21.4", area("void", "the_end", &spots(2)))];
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
