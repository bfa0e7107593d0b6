//! The way back, and where a player respawns.

use rtp_game::{Message, PackError, Release};

use crate::model::{Game, OVERWORLD};
use crate::setup::{RELEASES, area, area_in, pack, pack_for, spots, teleport, told};

const HOME: [i32; 3] = [-5000, 64, -16];

fn go_back(game: &mut Game, ticks: u32) {
    game.trigger("alex", "rtp_back");
    game.tick(ticks);
}

#[test]
fn back_leads_once_to_where_the_player_asked_in_its_dimension() {
    for release in RELEASES {
        let mut game = Game::new(&pack_for(release, [area(1).back(true)]), &["alex"]);
        go_back(&mut game, 1);
        game.put("alex", HOME);
        game.player("alex").place.dimension = "minecraft:the_nether".into();
        teleport(&mut game, "alex");
        game.player("alex").fallen = 40;
        go_back(&mut game, 2);
        go_back(&mut game, 1);
        assert_eq!(game.arrivals(), [spots(1)[0], HOME]);
        assert_eq!(game.teleports[1].dimension, "minecraft:the_nether");
        assert_eq!(told(&mut game), [Message::NoWayBack.default_text(); 2]);
        assert!(game.forced.is_empty() && game.hurt.is_empty());
    }
}

#[test]
fn back_is_refused_while_the_place_is_not_safe() {
    let pack = pack(area(1).back(true));
    for (offset, block, is_safe) in [
        ([0, -1, 0], "minecraft:oak_planks", true),
        ([0, -1, 0], "minecraft:oak_slab", true),
        ([0, -1, 0], "minecraft:air", false),
        ([0, -1, 0], "minecraft:magma_block", false),
        ([0, 0, 0], "minecraft:fire", false),
        ([0, 1, 0], "minecraft:stone", false),
        ([0, 1, 0], "minecraft:water", false),
        ([1, 0, 0], "minecraft:lava", false),
    ] {
        let mut game = Game::new(&pack, &["alex"]);
        game.put("alex", HOME);
        game.player("alex").place.at[1] -= 0.5;
        teleport(&mut game, "alex");
        game.blocks.insert([0, 1, 2].map(|axis| HOME[axis] + offset[axis]), block);
        go_back(&mut game, 1);
        assert_eq!(
            (game.teleports.len() == 2, game.chat.is_empty()),
            (is_safe, is_safe),
            "{block}"
        );
        game.blocks.clear();
        go_back(&mut game, 1);
        assert!(game.arrivals() == [spots(1)[0], HOME] && game.forced.is_empty());
    }
}

#[test]
fn back_has_the_warm_up_too() {
    let mut game = Game::new(&pack(area(1).back(true).warmup_seconds(1)), &["alex"]);
    game.trigger("alex", "rtp");
    game.tick(30);
    go_back(&mut game, 10);
    game.damage("alex");
    game.tick(30);
    go_back(&mut game, 20);
    assert_eq!(game.teleports.len(), 1);
    game.tick(1);
    assert_eq!(game.teleports.len(), 2);
}

#[test]
fn an_area_cannot_have_the_trigger_that_leads_back() {
    let areas = [area(1).back(true), area_in("rtp_back", OVERWORLD, &[])];
    let pack = rtp_game::Pack::new(Release::named("1.21").unwrap(), areas).unwrap();
    assert!(matches!(pack.to_zip(), Err(PackError::BackTrigger(_))));
}

#[test]
fn only_a_player_with_no_bed_is_sent_on_respawning_and_at_no_cost() {
    for (release, first_join) in RELEASES.into_iter().zip([false, true, true]) {
        let area =
            area(4).on_respawn(true).first_join(first_join).warmup_seconds(9).cooldown_seconds(600);
        let mut game = Game::new(&pack_for(release, [area]), &["alex", "steve"]);
        game.player("steve").spawn = Some((HOME, false));
        for deaths in 0..2 {
            ["alex", "steve"].iter().for_each(|name| game.die(name));
            game.tick(200);
            assert_eq!(game.teleports.len(), deaths);
            game.players.values_mut().for_each(|player| player.dead = false);
            game.tick(20);
        }
        assert!(game.teleports.iter().map(|it| &it.player).eq(["alex"; 2]) && game.chat.is_empty());
    }
}

#[test]
fn set_spawn_follows_each_arrival_and_spares_a_bed() {
    for release in RELEASES {
        let mut game = Game::new(&pack_for(release, [area(3).set_spawn(true)]), &["alex", "steve"]);
        game.player("steve").spawn = Some((HOME, false));
        ["alex", "alex", "steve"].iter().for_each(|name| teleport(&mut game, name));
        assert_eq!(game.player("alex").spawn, Some((spots(2)[1], true)));
        assert_eq!(game.player("steve").spawn, Some((HOME, false)));
    }
}
