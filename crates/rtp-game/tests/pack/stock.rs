//! The stock, driven as over RCON.

use rtp_game::{GameId, Request, Stock, Trigger};

use crate::model::Game;
use crate::setup::{
    RELEASES, area, area_in, install, installed, left, pack, pack_for, pos, spots, teleport,
};

fn stock() -> Stock {
    Stock::new(Trigger::default(), GameId::overworld())
}

fn ask<T>(game: &mut Game, request: Request<T>) -> T {
    assert!(request.command().len() <= 1446, "it does not fit in a packet");
    request.read(&game.ask(request.command())).unwrap()
}

#[test]
fn the_stock_is_used_first_and_in_order_with_no_reload() {
    let (stock, spots) = (stock(), spots(4));
    for release in RELEASES {
        let mut game = Game::new(&pack_for(release, [area(1)]), &["alex"]);
        assert!(ask(&mut game, stock.is_served()));
        assert_eq!((ask(&mut game, stock.count()), ask(&mut game, stock.list())), (0, vec![]));
        spots[1..3].iter().for_each(|&spot| ask(&mut game, stock.add(pos(spot))));
        assert_eq!((ask(&mut game, stock.count()), left(&mut game)), (2, 3));
        // A kind of ground that none of the pack's own spots has.
        game.blocks.insert([spots[1][0], 63, spots[1][2]], "minecraft:podzol");
        (0..4).for_each(|_| teleport(&mut game, "alex"));
        assert_eq!((game.chat.len(), ask(&mut game, stock.list())), (1, vec![]));
        ask(&mut game, stock.add(pos(spots[3])));
        teleport(&mut game, "alex");
        assert_eq!(game.arrivals(), [1, 2, 0, 3].map(|n| spots[n]));
    }
}

#[test]
fn a_spot_is_either_withdrawn_or_given_whenever_the_withdrawal_comes() {
    let (stock, spots, pack) = (stock(), spots(2), pack(area(0)));
    let withdrawn = [0, 1, 3, 4, 5, 6].map(|ticks| {
        let mut game = Game::new(&pack, &["alex"]);
        spots.iter().for_each(|&spot| ask(&mut game, stock.add(pos(spot))));
        game.trigger("alex", "rtp");
        game.tick(ticks);
        assert_eq!(ask(&mut game, stock.list()).last(), Some(&pos(spots[1])));
        let withdrawn = ask(&mut game, stock.withdraw(pos(spots[0])));
        game.tick(20);
        assert_eq!(game.arrivals(), [spots[usize::from(withdrawn)]]);
        assert!(game.forced.is_empty());
        withdrawn
    });
    assert_eq!(withdrawn, [true, true, true, true, false, false]);
}

#[test]
fn a_full_stock_is_listed_saved_and_kept_across_packs_but_not_dimensions() {
    let (stock, first, world) = (stock(), pack(area(1)), tempfile::tempdir().unwrap());
    let spots: Vec<_> = spots(Stock::CAPACITY as i32).into_iter().map(pos).collect();
    let mut game = Game::new(&first, &[]);
    spots.iter().for_each(|&spot| ask(&mut game, stock.add(spot)));

    game.reload(&[&pack(area_in("rtp", "the_nether", &[]))]);
    assert_eq!((ask(&mut game, stock.is_served()), left(&mut game)), (false, 0));
    game.reload(&[&first]);
    assert_eq!(ask(&mut game, stock.list()), spots);
    install(world.path(), &first);
    game.save(world.path());
    assert_eq!(installed(world.path()).stocked(), Stock::CAPACITY);
}
