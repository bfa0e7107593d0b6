//! The datapack's stock and its teleports, on the servers that run packs.

use std::collections::VecDeque;

use rtp_state::Stocked;
use tess_rtp_rig::Flavour::{self, Paper, Vanilla};
use tess_rtp_rig::{Game, GameState, eventually, lake};
use tess_rtp_service::Service;

use crate::fixture::{Fixture, ask, chunk_of, start};
use crate::game::{area, builder, history};

const STOCK: usize = 4;

fn serve(world: &Fixture, game: &Game) -> Service {
    start(builder(world, game, area(world)).stock_size(STOCK))
}

fn with_stock(flavour: Flavour, spots: impl Into<VecDeque<[i32; 3]>>) -> Game {
    Game::start(GameState { flavour, stock: Some(spots.into()), ..GameState::default() })
}

/// Waits until the stock is full and has none of `gone`.
#[track_caller]
fn stock_without(game: &Game, gone: &[[i32; 3]]) -> Vec<[i32; 3]> {
    let stock = || Vec::from(game.state().stock.clone().unwrap());
    eventually(|| stock().len() == STOCK && gone.iter().all(|spot| !stock().contains(spot)));
    stock()
}

fn is_refilled_and_no_crash_brings_a_spot_back(flavour: Flavour) {
    let (world, game) = (Fixture::new(4), with_stock(flavour, []));
    let service = serve(&world, &game);
    let saved = stock_without(&game, &[]);
    game.state().stock.as_mut().unwrap().drain(..2);
    let refilled = stock_without(&game, &saved[..2]);
    assert_eq!(refilled[..2], saved[2..]);
    assert!(refilled.iter().all(|spot| world.store().chunks.contains(chunk_of(*spot))));

    game.state().stock = Some(saved.clone().into());
    game.rcon.drop_clients();
    let after_crash = stock_without(&game, &saved[..2]);

    // The next run knows from the state which spots belong there, and so does a reset.
    drop(service);
    let noted = Stocked::new(world.path().join("state")).all("minecraft:overworld").unwrap();
    assert!(noted.iter().map(|it| [it.x, it.y, it.z]).eq(after_crash.clone()));
    let recorded = world.store().chunks.len();
    game.state().stock.as_mut().unwrap().push_front(saved[0]);
    let _service = serve(&world, &game);
    assert_eq!(
        (stock_without(&game, &saved[..2]), world.store().chunks.len()),
        (after_crash, recorded)
    );
}

#[test]
fn vanillas_stock_is_refilled_and_no_crash_brings_a_spot_back() {
    is_refilled_and_no_crash_brings_a_spot_back(Vanilla);
}

#[test]
fn papers_stock_is_refilled_and_no_crash_brings_a_spot_back() {
    is_refilled_and_no_crash_brings_a_spot_back(Paper);
}

#[test]
fn a_spot_that_is_bad_or_goes_bad_leaves_the_stock() {
    let left_in_the_air = [8, 90, 8];
    let (world, game) = (Fixture::new(4), with_stock(Paper, [left_in_the_air]));
    let service = serve(&world, &game);
    let stock = stock_without(&game, &[left_in_the_air]);
    world.regions().write([lake(chunk_of(stock[1]))]).unwrap();
    assert_eq!(stock_without(&game, &stock[1..2])[..3], [stock[0], stock[2], stock[3]]);
    assert!(
        ask(&service, "GET /metrics").body.contains("rtp_stock_withdrawn_total{area=\"all\"} 2")
    );
}

#[test]
fn the_packs_teleports_reach_the_history_once_with_their_players() {
    let (world, game) = (Fixture::new(4), with_stock(Paper, []));
    let users = r#"[{"name": "Steve", "uuid": "00000000-0000-0000-0000-000000000007"}]"#;
    std::fs::write(world.path().join("usercache.json"), users).unwrap();
    let service = serve(&world, &game);
    let stock = stock_without(&game, &[]);
    let sent = {
        let mut game = game.state();
        (0..3).for_each(|_| _ = game.trigger());
        (game.sent[1].uuid, game.sent[2].uuid) = ([0, 0, 0, 7], [0, 0, 0, 8]);
        game.sent.clone()
    };
    stock_without(&game, &stock[..3]);
    game.state().sent = sent;
    eventually(|| game.state().sent.is_empty());

    let entries = history(&service, "");
    let players: Vec<_> = entries.iter().map(|entry| entry["player"].as_str().unwrap()).collect();
    assert_eq!(players, ["00000000-0000-0000-0000-000000000008", "Steve", "Alex"]);
    assert_eq!(
        (&entries[2]["z"], &entries[2]["biome"]),
        (&stock[0][2].into(), &"minecraft:plains".into())
    );
}

#[test]
fn a_stock_that_reads_empty_uses_next_to_no_land() {
    let (world, game) = (Fixture::new(4), with_stock(Vanilla, []));
    game.state().forgets_stock = true;
    let _service = serve(&world, &game);
    eventually(|| format!("{:?}", world.notices()).contains("reads empty"));
    assert_eq!(world.store().chunks.len(), 1);
}

#[test]
fn a_stock_whose_spots_vanish_is_given_up() {
    let (world, game) = (Fixture::new(6), with_stock(Vanilla, []));
    game.state().players.clear();
    let _service = start(builder(&world, &game, area(&world)).stock_size(16));
    eventually(|| {
        game.state().stock.as_mut().filter(|stock| stock.len() == 16).map(VecDeque::clear);
        format!("{:?}", world.notices()).contains("vanish")
    });
    assert!(world.store().chunks.len() <= 48);
}
