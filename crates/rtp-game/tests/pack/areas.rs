//! Several areas, in one pack and in several.

use rtp_game::{PackArea, Release};
use rtp_landing::Rule;

use crate::model::{Game, OVERWORLD, Pack};
use crate::setup::{area, area_in, pack, pack_for, spots, teleport, told};

#[test]
fn packs_for_two_dimensions_run_side_by_side() {
    let mut game = Game::with_players(&["alex"]);
    game.reload(&[&pack(area_in("void", "the_end", &spots(2))), &pack(area(2))]);
    game.trigger("alex", "void");
    game.tick(5);
    assert!(told(&mut game)[0].contains("no dimension minecraft:the_end"));
    assert_eq!(game.call("function void:left"), Some(2));

    game.dimensions.insert("minecraft:the_end");
    game.trigger("alex", "void");
    game.tick(5);
    teleport(&mut game, "alex");
    assert!(game.teleports.iter().map(|it| &it.dimension).eq(["minecraft:the_end", OVERWORLD]));
    assert!(game.forced.is_empty());
}

#[test]
fn all_areas_of_all_packs_load_one_chunk_a_tick() {
    let spots = spots(12);
    let [a, b, c] = [0, 1, 2].map(|n| area_in(["a", "b", "c"][n], OVERWORLD, &spots[n * 4..][..4]));
    let players = ["alex", "kai", "noor", "steve"];
    let mut game = Game::with_players(&players);
    game.reload(&[&pack_for("1.21.4", [a, b]), &pack(c)]);
    for player in players {
        ["a", "b", "c"].iter().for_each(|trigger| game.trigger(player, trigger));
    }
    game.tick(30);
    assert_eq!((game.teleports.len(), game.loads.values().max()), (12, Some(&1)));
}

#[test]
fn areas_of_a_group_share_a_cooldown_even_when_asked_at_once() {
    let spots = spots(3);
    let area =
        |n: usize| area_in(["rtp", "far", "own"][n], OVERWORLD, &spots[n..=n]).cooldown_seconds(60);
    let areas = [area(0), area(1).cooldown_group("rtp".parse().unwrap()), area(2)];
    let mut game = Game::new(&pack_for("1.20.1", areas), &["alex"]);
    ["rtp", "far", "own"].iter().for_each(|trigger| game.trigger("alex", trigger));
    game.tick(20);
    assert_eq!(game.arrivals(), [spots[0], spots[2]]);
    assert_eq!(told(&mut game), ["You can teleport again in 60 s."]);
}

#[test]
fn the_alias_sends_to_the_first_area() {
    let spots = spots(2);
    let areas = [area_in("near", OVERWORLD, &spots[..1]), area_in("far", OVERWORLD, &spots[1..])];
    let pack = rtp_game::Pack::new(Release::named("1.21").unwrap(), areas).unwrap();
    let zip = pack.alias("rtp".parse().unwrap()).to_zip().unwrap();
    let mut game = Game::new(&Pack::read(&zip), &["alex"]);
    for name in ["rtp", "far"] {
        game.call(&format!("execute as @a run function {name}:send"));
        game.tick(10);
    }
    assert_eq!(game.arrivals(), spots);
}

fn three_areas() -> [PackArea; 3] {
    let spots = spots(12);
    [
        area_in("rtp", OVERWORLD, &spots[..4]),
        area_in("vip", "the_nether", &spots[4..8]).require_tag("vip".parse().unwrap()),
        area_in("hell", "the_nether", &spots[8..]),
    ]
}

#[test]
fn the_main_trigger_leads_to_an_area_of_the_players_dimension() {
    let nether = "minecraft:the_nether";
    for (main, own_dimension, from, value, spot) in [
        ("rtp", true, OVERWORLD, 1, 0),
        ("rtp", true, nether, 1, 8),
        ("rtp", true, "minecraft:the_end", 1, 0),
        ("rtp", true, nether, 2, 0),
        ("rtp", false, nether, 1, 0),
        ("wild", true, OVERWORLD, 1, 0),
        ("wild", true, nether, 1, 8),
    ] {
        let pack = rtp_game::Pack::new(Release::named("1.21").unwrap(), three_areas()).unwrap();
        let zip = pack.alias(main.parse().unwrap()).own_dimension(own_dimension).to_zip().unwrap();
        let mut game = Game::new(&Pack::read(&zip), &["alex"]);
        game.player("alex").place.dimension = from.into();
        assert!(game.try_trigger("alex", main, value));
        game.tick(20);
        assert_eq!(game.arrivals(), [spots(12)[spot]], "{main} from {from}");
    }
}

#[test]
fn each_button_of_the_menu_leads_to_its_own_area() {
    let [main, vip, hell] = three_areas();
    let forests = Rule::builder().allowed_biomes(["warped_forest"]).build().unwrap();
    let areas =
        [main.name("The \"wilds\"").menu(true).back(true), vip, hell.rule(forests).menu(true)];
    assert!(pack_for("1.21.5", areas.clone()).dialogs.is_empty());
    let pack = pack_for("1.21.6", areas);
    assert_eq!(pack.dialog_tags["minecraft:pause_screen_additions"], ["rtp:menu"]);
    let buttons = pack.dialogs["rtp:menu"]["actions"].as_array().unwrap();
    assert_eq!(buttons[0]["label"]["text"], "The \"wilds\"");
    assert_eq!(buttons[1]["label"][0]["translate"], "biome.minecraft.warped_forest");

    let mut game = Game::new(&pack, &["alex"]);
    game.player("alex").place.dimension = "minecraft:the_nether".into();
    for button in buttons {
        let words: Vec<_> = button["action"]["command"].as_str().unwrap().split(' ').collect();
        assert!(game.try_trigger(
            "alex",
            words[1],
            words.get(3).map_or(1, |it| it.parse().unwrap())
        ));
        game.tick(20);
    }
    assert_eq!(game.arrivals(), [spots(12)[0], spots(12)[8], [0, 64, 9000]]);
}

#[test]
fn an_alias_leaves_its_trigger_to_a_pack_that_has_an_area_with_it() {
    let far = area_in("far", OVERWORLD, &[[9000, 64, 0]]);
    let aliased = rtp_game::Pack::new(Release::named("1.21.4").unwrap(), [far]).unwrap();
    let aliased = Pack::read(&aliased.alias("rtp".parse().unwrap()).to_zip().unwrap());
    let own = pack(area(1));
    for packs in [[&aliased, &own], [&own, &aliased]] {
        let mut game = Game::with_players(&["alex"]);
        game.reload(&packs);
        teleport(&mut game, "alex");
        game.reload(&[&aliased]);
        teleport(&mut game, "alex");
        assert_eq!(game.arrivals(), [spots(1)[0], [9000, 64, 0]]);
    }
}
