//! The wait before a teleport.

use rtp_game::Message;

use crate::model::Game;
use crate::setup::{RELEASES, area, left, pack, pack_for, spots, told};

#[test]
fn the_land_loads_during_the_warm_up_and_the_player_leaves_as_it_ends() {
    for release in RELEASES {
        let mut game = Game::new(&pack_for(release, [area(2).warmup_seconds(3)]), &["alex"]);
        game.load_ticks = 30;
        game.trigger("alex", "rtp");
        game.tick(30);
        game.trigger("alex", "rtp");
        // A jump, and a look around.
        game.player("alex").place.at[1] += 1.25;
        game.player("alex").place.at[0] -= 0.3;
        game.tick(30);
        assert!(game.teleports.is_empty() && game.forced.len() == 1);
        game.tick(1);
        assert!(game.arrivals() == spots(1) && game.forced.is_empty() && game.loads.len() == 1);
        assert_eq!(told(&mut game), ["Stand still for 3 s.", Message::Loading.default_text()]);
    }
}

#[test]
fn moving_damage_and_leaving_cancel_it_at_no_cost() {
    let disturbances: [(fn(&mut Game), _); 5] = [
        (|game| game.player("alex").place.at[0] -= 0.7, 2),
        (|game| game.player("alex").place.at[1] -= 2.0, 2),
        (|game| game.player("alex").place.at[2] += 0.7, 2),
        (|game| game.damage("alex"), 2),
        (|game| game.leave("alex"), 1),
    ];
    let pack = pack(area(1).warmup_seconds(2).cooldown_seconds(600));
    for (disturb, messages) in disturbances {
        for ticks in [1, 39] {
            let mut game = Game::new(&pack, &["alex"]);
            game.damage("alex");
            game.trigger("alex", "rtp");
            game.tick(ticks);
            disturb(&mut game);
            game.tick(10);
            game.join("alex");
            game.tick(50);
            assert!(game.teleports.is_empty() && game.forced.is_empty() && left(&mut game) == 1);
            assert_eq!(told(&mut game).len(), messages);
            game.trigger("alex", "rtp");
            game.tick(41);
            assert_eq!(game.arrivals(), spots(1));
        }
    }
}

#[test]
fn send_does_not_wait_behind_a_warm_up() {
    let mut game = Game::new(&pack(area(2).warmup_seconds(5)), &["alex", "steve"]);
    game.trigger("alex", "rtp");
    game.tick(10);
    game.player("steve").tags.insert("portal".into());
    game.call("execute as @a[tag=portal] run function rtp:send");
    game.tick(6);
    assert_eq!(game.teleports.len(), 1);
    game.tick(85);
    assert!(game.teleports.iter().map(|it| &it.player).eq(["steve", "alex"]));
}
