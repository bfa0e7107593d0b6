//! Which spots are given, passed over and kept.

use rtp_game::Message;

use crate::model::{Game, OVERWORLD};
use crate::setup::{RELEASES, area, area_in, left, pack, pack_for, spots, teleport, told};

#[test]
fn each_spot_is_given_once_in_order_and_then_the_pack_says_it_is_empty() {
    for release in RELEASES {
        let mut game = Game::new(&pack_for(release, [area(137)]), &["alex"]);
        for used in 0..137 {
            assert_eq!(left(&mut game), 137 - used);
            game.trigger("alex", "rtp");
            game.tick(5);
        }
        teleport(&mut game, "alex");
        assert_eq!(game.arrivals(), spots(137));
        assert_eq!(told(&mut game), ["There are no teleport spots left. Please tell an admin."]);
        assert!(game.forced.is_empty() && left(&mut game) == 0);
    }
    assert_eq!(Game::new(&pack(area(4)), &[]).call("function rtp:left"), Some(4));
}

#[test]
fn a_crowd_is_served_in_the_order_in_which_it_asked() {
    let names: Vec<_> = (0..40).rev().map(|number| format!("player{number}")).collect();
    let mut game = Game::new(&pack(area(50)), &Vec::from_iter(names.iter().map(String::as_str)));
    for name in &names {
        game.trigger(name, "rtp");
        game.tick(1);
    }
    game.tick(160);
    assert!(game.teleports.iter().map(|teleport| &teleport.player).eq(&names));
    assert!(game.arrivals() == spots(40) && game.forced.is_empty() && game.chat.is_empty());
}

#[test]
fn no_reload_hands_out_a_spot_again_or_wastes_one() {
    let first = pack(area(4));
    let other = pack(area_in("rtp", "the_nether", &[[900, 64, 900], [0, 64, 900]]));
    let mut game = Game::new(&first, &["alex"]);
    for pack in [&first, &other, &first, &first] {
        // In mid-request, so that the loading chunk outlives the pack that asked for it.
        game.trigger("alex", "rtp");
        game.tick(1);
        game.reload(&[pack]);
        game.tick(20);
    }
    assert_eq!(game.arrivals(), [spots(3)[0], [900, 64, 900], spots(3)[1], spots(3)[2]]);
    assert!(game.forced.is_empty());
}

#[test]
fn the_same_spots_start_afresh_only_with_another_salt() {
    let mut game = Game::new(&pack(area(1).salt(1)), &["alex"]);
    teleport(&mut game, "alex");
    let lefts = [1, 2].map(|salt| {
        game.reload(&[&pack(area(1).salt(salt))]);
        left(&mut game)
    });
    assert_eq!(lefts, [0, 1]);
}

#[test]
fn a_chunk_that_the_admin_forced_stays_forced() {
    let mut game = Game::new(&pack(area(4)), &["alex"]);
    game.forced.insert((OVERWORLD.into(), spots(1)[0][0] >> 4, spots(1)[0][2] >> 4), 0);
    let before = game.forced.clone();
    teleport(&mut game, "alex");
    teleport(&mut game, "alex");
    assert_eq!((game.teleports.len(), game.forced), (2, before));
}

#[test]
fn a_spot_that_became_unsafe_is_passed_over() {
    let (pack, spots) = (pack(area(2)), spots(2));
    let hole = |depth: i32, bottom| {
        let air = (1..=depth).map(|down| ([1, -down, -1], "minecraft:air"));
        air.chain([([1, -depth - 1, -1], bottom)]).collect::<Vec<_>>()
    };
    for (changes, still_safe) in [
        (vec![([0, -1, 0], "minecraft:air")], false),
        (vec![([0, -1, 0], "minecraft:oak_planks")], false),
        (vec![([0, 0, 0], "minecraft:water")], false),
        (vec![([0, 0, 0], "minecraft:rail[waterlogged=true]")], false),
        (vec![([0, 0, 0], "minecraft:snow[layers=6]")], false),
        (vec![([0, 1, 0], "minecraft:stone")], false),
        (vec![([-1, -1, 1], "minecraft:lava")], false),
        (vec![([1, 2, 1], "minecraft:fire")], false),
        (hole(4, "minecraft:stone"), false),
        (hole(2, "minecraft:lava"), false),
        (hole(3, "minecraft:stone"), true),
        (hole(1, "minecraft:water"), true),
        (vec![([0, 0, 0], "minecraft:snow[layers=1]")], true),
        (vec![([0, 0, 0], "minecraft:poppy")], true),
        (vec![([2, 0, 0], "minecraft:cactus")], true),
    ] {
        let mut game = Game::new(&pack, &["alex"]);
        for &(offset, block) in &changes {
            game.blocks.insert([0, 1, 2].map(|axis| spots[0][axis] + offset[axis]), block);
        }
        teleport(&mut game, "alex");
        assert_eq!(game.arrivals(), [spots[usize::from(!still_safe)]], "{changes:?}");
        assert!(game.forced.is_empty());
    }
}

#[test]
fn a_hole_into_the_void_is_a_drop() {
    for holed in [false, true] {
        let mut game = Game::new(&pack(area_in("rtp", OVERWORLD, &[[8, -63, 8]])), &["alex"]);
        game.blocks.extend([[8, -63, 8], [8, -62, 8], [9, -63, 8]].map(|at| (at, "minecraft:air")));
        game.blocks.extend(holed.then_some(([9, -64, 8], "minecraft:air")));
        teleport(&mut game, "alex");
        assert_eq!(game.teleports.is_empty(), holed);
    }
}

#[test]
fn a_spot_within_64_blocks_of_another_player_is_passed_over() {
    let (pack, spots) = (pack(area(2)), spots(2));
    for (who, blocks, spectator, given) in [
        ("steve", 63, false, 1),
        ("steve", 65, false, 0),
        ("steve", 9, true, 0),
        ("alex", 9, false, 0),
    ] {
        let mut game = Game::new(&pack, &["alex", "steve"]);
        game.put(who, [spots[0][0] - blocks, 64, spots[0][2]]);
        game.player(who).spectator = spectator;
        teleport(&mut game, "alex");
        assert_eq!(game.arrivals(), [spots[given]], "{who} {blocks}");
    }
}

#[test]
fn a_request_ends_when_no_chunk_loads_or_no_spot_is_safe() {
    let mut game = Game::new(&pack(area(16).cooldown_seconds(600)), &["alex"]);
    game.load_ticks = 10_000;
    game.trigger("alex", "rtp");
    game.tick(500);
    assert_eq!((game.chat.len(), left(&mut game)), (1, 15));

    game.load_ticks = 0;
    game.blocks.extend(spots(16).into_iter().map(|at| (at, "minecraft:stone")));
    // Asking again at once uses up no more.
    (0..2).for_each(|_| teleport(&mut game, "alex"));
    assert_eq!(told(&mut game), [Message::NoSafeSpot.default_text(); 3]);
    assert!(left(&mut game) == 5 && game.teleports.is_empty() && game.forced.is_empty());

    game.blocks.clear();
    game.tick(200);
    teleport(&mut game, "alex");
    assert_eq!(game.teleports.len(), 1, "a failure started the cooldown");
}
