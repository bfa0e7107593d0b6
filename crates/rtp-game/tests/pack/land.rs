//! Places in land that the game generates.

use std::collections::{BTreeMap, BTreeSet};

use rtp_game::{ChunkPos, Message, PackArea, PackError, PlaceFate, Release};
use rtp_landing::{Rule, RuleBuilder};

use crate::model::{Block, Game, Land, Landscape};
use crate::oracle::Oracle;
use crate::setup::{
    RELEASES, area, grass, install, installed, left, new_land, new_server, on_grass, pack,
    pack_for, places, pos, teleport, told,
};

const PLAINS: Land = Land { seed: 1, only: Some(Landscape::Plains) };

fn chunk([x, _, z]: Block) -> ChunkPos {
    ChunkPos::new(x >> 4, z >> 4)
}

fn chunks(game: &Game) -> Vec<ChunkPos> {
    game.arrivals().into_iter().map(chunk).collect()
}

#[test]
fn players_a_minute_apart_seldom_wait_and_no_ocean_is_forced() {
    let land = Land::seeded(7);
    let mut game = new_server(&pack(new_land(400)), land, &["alex"]);
    let mut waits = Vec::new();
    for before in 0..100 {
        game.trigger("alex", "rtp");
        let asked = game.time;
        while game.teleports.len() == before {
            game.tick(1);
            assert!(game.time < asked + 1200, "{:?}", game.chat);
        }
        waits.push(game.time - asked);
        game.tick((asked + 1200 - game.time) as u32);
    }
    let landscapes = game.generated.keys().map(|[x, z]| land.landscape(x * 16, z * 16));
    assert_eq!(BTreeSet::from_iter(landscapes).first(), Some(&Landscape::Plains));
    let times = BTreeSet::from_iter(game.generated.values().copied());
    assert!(times.iter().zip(times.iter().skip(1)).all(|(first, next)| next - first >= 100));
    assert!(game.forced.is_empty());

    let quick = waits.iter().filter(|&&ticks| ticks < 20).count();
    assert!(quick >= 95 && game.busiest <= 3000);
    // docs/admin/datapack.md gives these.
    assert_eq!((quick, game.generated.len(), game.busiest), (99, 146, 1515));
}

#[test]
fn no_landscape_hurts_or_traps_and_only_villages_and_oceans_give_nothing() {
    use Landscape::{Craters, Desert, Forest, Lakes, Mountains, Ocean, Village};
    let (pack, rule) = (pack(new_land(24)), Rule::default());
    let mut found = BTreeMap::new();
    for landscape in [Ocean, Forest, Desert, Mountains, Craters, Lakes, Village] {
        let mut game = new_server(&pack, Land { seed: 3, only: Some(landscape) }, &["alex"]);
        while left(&mut game) > 0 {
            game.trigger("alex", "rtp");
            game.tick(100);
        }
        let oracle = Oracle { game: &game, rule: &rule };
        for spot in game.arrivals() {
            assert_eq!(oracle.fault(spot), None, "{landscape:?} {spot:?}");
        }
        assert!(game.busiest <= 3000 && game.forced.is_empty(), "{}", game.busiest);
        found.insert(landscape, game.teleports.len());
    }
    assert_eq!([found[&Ocean], found[&Village]], [0, 0]);
    assert!(found[&Forest] >= 20 && found[&Desert] >= 20 && found[&Craters] > 0, "{found:?}");
}

#[test]
fn a_wall_just_within_the_way_out_traps_and_one_gap_frees() {
    let place = ChunkPos::new(0, 0);
    for (reach, gap, is_sent) in [(20, None, false), (20, Some(11), true), (45, None, true)] {
        let mut game = Game::new(&pack(area(0).places([place])), &["alex"]);
        for along in (8 - reach..=8 + reach).filter(|&along| Some(along) != gap) {
            for (side, y) in [8 - reach, 8 + reach].into_iter().flat_map(|it| [(it, 64), (it, 65)])
            {
                game.blocks
                    .extend([[along, y, side], [side, y, along]].map(|at| (at, "minecraft:stone")));
            }
        }
        game.trigger("alex", "rtp");
        game.tick(400);
        assert_eq!(chunks(&game) == [place], is_sent, "{reach} {gap:?}");
    }
}

#[test]
fn spots_and_places_are_used_in_their_order_across_reloads() {
    let [first, second, third] = places(3)[..] else { panic!() };
    let spot = [4000, 64, 4000];
    for release in RELEASES {
        let area = area(0).places([first]).spots(on_grass(&[spot])).places([second, third]);
        let pack = pack_for(release, [area]);
        let mut game = Game::new(&pack, &["alex"]);
        // The first of them come while a place is being made.
        for ticks in [110, 130, 30, 400, 400, 400, 400, 400] {
            game.tick(ticks);
            game.reload(&[&pack]);
            game.trigger("alex", "rtp");
        }
        game.tick(20);
        assert_eq!(chunks(&game), [first, chunk(spot), second, third]);
        assert_eq!(told(&mut game).last().unwrap(), Message::Empty.default_text());
        assert!(game.forced.is_empty() && left(&mut game) == 0);
    }
}

#[test]
fn a_pack_without_places_releases_the_chunk_that_was_being_made() {
    let mut game = new_server(&pack(new_land(3)), PLAINS, &[]);
    game.tick(120);
    assert_eq!(game.forced.len(), 1);
    game.reload(&[&pack(area(1))]);
    assert!(game.forced.is_empty());
}

#[test]
fn where_every_place_fails_little_land_is_made_and_nobody_pays() {
    let area = new_land(100).cooldown_seconds(600).price(rtp_game::Price::levels(1).unwrap());
    let mut game =
        new_server(&pack(area), Land { seed: 1, only: Some(Landscape::Village) }, &["alex"]);
    game.tick(3000);
    assert_eq!(game.generated.len(), 8);
    game.player("alex").levels = 1;
    game.trigger("alex", "rtp");
    game.tick(3000);
    let expected = [Message::Searching, Message::NoSafeSpot].map(Message::default_text);
    assert_eq!((game.generated.len(), told(&mut game)), (12, expected.map(String::from).into()));

    game.land = Some(PLAINS);
    game.trigger("alex", "rtp");
    game.tick(200);
    assert_eq!((game.teleports.len(), game.player("alex").levels), (1, 0));
}

#[test]
fn the_rules_biomes_and_heights_hold() {
    let land = Land::seeded(5);
    let builder = Rule::builder;
    type Fits = fn(&str, i32) -> bool;
    let rules: [(RuleBuilder, Fits); 3] = [
        (builder().allowed_biomes(["forest"]), |biome, _| biome == "minecraft:forest"),
        (builder().deny_biome("plains"), |biome, _| biome != "minecraft:plains"),
        (builder().min_y(65).max_y(70), |_, y| y == 65),
    ];
    for (rule, fits) in rules {
        let mut game =
            new_server(&pack(new_land(100).rule(rule.build().unwrap())), land, &["alex"]);
        while game.teleports.len() < 6 {
            assert!(left(&mut game) > 0);
            teleport(&mut game, "alex");
        }
        assert!(game.arrivals().into_iter().all(|[x, y, z]| fits(land.biome(x, z), y)));
        assert!(game.generated.keys().all(|[x, z]| fits(land.biome(x * 16, z * 16), 65)));
    }
}

#[test]
fn a_top_up_strikes_out_a_place_that_the_game_has_ready() {
    let (world, first, places) = (tempfile::tempdir().unwrap(), pack(new_land(5)), places(6));
    install(world.path(), &first);
    let mut game = Game::new(&first, &["alex"]);
    game.tick(600);
    teleport(&mut game, "alex");
    game.save(world.path());
    let before = installed(world.path());
    assert!(before.waiting().eq(places[1..5].iter().copied()));

    let spot = [places[2].x * 16 + 2, 64, places[2].z * 16 + 3];
    let topped = PackArea::top_up(&before, |_| None).keep_places(&before, |place| match place {
        _ if place == places[1] => PlaceFate::StrikeOut,
        _ if place == places[2] => PlaceFate::Spot(pos(spot), grass()),
        _ => PlaceFate::Keep,
    });
    game.reload(&[&pack(topped.places([places[5]]).cooldown_seconds(0))]);
    game.tick(600);
    (0..5).for_each(|_| teleport(&mut game, "alex"));
    assert_eq!(chunks(&game), [&places[..1], &places[2..]].concat());
    assert_eq!(game.arrivals()[1], spot);
    assert!(PackArea::top_up(&before, |_| None).is_empty());
}

#[test]
fn what_the_pack_cannot_test_is_refused() {
    let refusal = |rule: RuleBuilder| {
        let area = new_land(1).rule(rule.build().unwrap());
        rtp_game::Pack::new(Release::named("1.21").unwrap(), [area]).unwrap_err()
    };
    assert!(matches!(refusal(Rule::builder().roof(123)), PackError::Roof));
    assert!(matches!(refusal(Rule::builder().way_out(33)), PackError::LongWayOut { limit: 32 }));
}
