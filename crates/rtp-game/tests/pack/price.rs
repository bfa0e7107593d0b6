//! What a teleport costs, in goods and in time.

use rtp_game::{Message, PackError, Price, Release};

use crate::model::{Game, Player};
use crate::setup::{area, pack, pack_for, spots, teleport, told};

#[test]
fn the_price_is_checked_twice_and_taken_once_on_arrival() {
    type Purse = fn(&mut Player) -> &mut i32;
    let prices: [(_, Purse, _); 2] = [
        (Price::levels(3), |player| &mut player.levels, "3 levels"),
        (
            Price::item("gold_ingot".parse().unwrap(), 3),
            |player| player.items.entry("minecraft:gold_ingot".into()).or_default(),
            "3 × gold ingot",
        ),
    ];
    for (price, purse, shown) in prices {
        let mut game = Game::new(&pack(area(2).price(price.unwrap())), &["alex"]);
        teleport(&mut game, "alex");
        // They spend some while the land loads.
        *purse(game.player("alex")) = 3;
        game.trigger("alex", "rtp");
        game.tick(1);
        *purse(game.player("alex")) = 2;
        game.tick(20);
        assert_eq!(told(&mut game), vec![format!("This teleport costs {shown}."); 2]);
        assert!(game.teleports.is_empty());

        *purse(game.player("alex")) = 7;
        teleport(&mut game, "alex");
        game.call("execute as @a run function rtp:send");
        game.tick(20);
        teleport(&mut game, "alex");
        assert_eq!(told(&mut game), [Message::Empty.default_text()]);
        assert_eq!((game.arrivals(), *purse(game.player("alex"))), (spots(2), 4));
    }
}

#[test]
fn a_teleport_that_a_plugin_forbids_costs_nothing() {
    let area = area(2).price(Price::levels(1).unwrap()).cooldown_seconds(600);
    let mut game = Game::new(&pack(area.after("say hi".parse().unwrap())), &["alex"]);
    (game.player("alex").levels, game.player("alex").jailed) = (1, true);
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game), [Message::NoSafeSpot.default_text()]);
    game.player("alex").jailed = false;
    game.tick(200);
    teleport(&mut game, "alex");
    assert_eq!((game.teleports.len(), game.player("alex").levels), (1, 0));
}

#[test]
fn an_item_that_the_release_lacks_is_refused() {
    let area = area(1).price(Price::item("mace".parse().unwrap(), 1).unwrap());
    let new = |release| rtp_game::Pack::new(Release::named(release).unwrap(), [area.clone()]);
    assert!(matches!(new("1.20.4"), Err(PackError::UnknownItem { .. })) && new("1.21").is_ok());
}

#[test]
fn a_cooldown_runs_through_a_pause_where_the_game_has_real_time() {
    for (release, seconds_left) in [("1.21.10", 600), ("1.21.11", 100)] {
        let mut game = Game::new(&pack_for(release, [area(2).cooldown_seconds(600)]), &["alex"]);
        teleport(&mut game, "alex");
        game.paused += 500 * 20;
        teleport(&mut game, "alex");
        assert_eq!(told(&mut game), [format!("You can teleport again in {seconds_left} s.")]);
        game.paused += 100 * 20;
        teleport(&mut game, "alex");
        assert_eq!(game.teleports.len() == 2, seconds_left == 100);
    }
}
