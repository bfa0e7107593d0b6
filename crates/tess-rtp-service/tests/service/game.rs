//! Teleports and the stock, against a game behind a strict RCON server.

use std::collections::VecDeque;

use rtp_game::{GameId, Rcon, Syntax, Trigger};
use tess_rtp_rig::{Game, GameState, RconServer, eventually, lake};
use tess_rtp_service::{Notice, Service};

use crate::fixture::{Fixture, ask, assert_refused, chunk_of, connect, start};

const STOCK: usize = 4;

fn serve(world: &Fixture, game: &Game, password: &str) -> Service {
    let area =
        world.area("all").in_game(GameId::overworld(), Syntax::Modern).stock(Trigger::default());
    let rcon = Rcon::new(game.rcon.address().to_string(), password);
    start(world.builder([area]).game(rcon).stock_size(STOCK))
}

fn with_stock(spots: impl Into<VecDeque<[i32; 3]>>) -> Game {
    Game::start(GameState { stock: Some(spots.into()), ..GameState::default() })
}

/// Waits until the stock is full and has none of `gone`.
#[track_caller]
fn stock_without(game: &Game, gone: &[[i32; 3]]) -> Vec<[i32; 3]> {
    let stock = || Vec::from(game.state().stock.clone().unwrap());
    eventually(|| stock().len() == STOCK && gone.iter().all(|spot| !stock().contains(spot)));
    stock()
}

#[test]
fn a_teleport_spends_a_spot_only_on_a_player_who_is_there() {
    let (world, game) = (Fixture::new(2), Game::start(GameState::default()));
    let service = serve(&world, &game, RconServer::PASSWORD);
    assert_refused(&ask(&service, "POST /v1/teleport?player=Steve"), 404, "no_player");
    game.state().is_down = true;
    assert_refused(&ask(&service, "POST /v1/teleport?player=Alex"), 503, "game_unavailable");
    game.state().is_down = false;
    assert!(world.store().chunks.is_empty());

    let body = r#"{"player": "Alex", "area": "all"}"#;
    let answer = connect(&service).request("POST /v1/teleport", body).unwrap().json();
    let [x, z] = ["x", "z"].map(|axis| answer["spot"][axis].as_f64().unwrap() + 0.5);
    let command = format!("execute in minecraft:overworld run tp Alex {x} 64 {z}");
    assert_eq!(game.state().happened.last(), Some(&command));
    assert_eq!(world.store().chunks.len(), 1);
    // With no pack, no spot goes into a stock.
    eventually(|| format!("{:?}", world.notices()).contains("no such datapack"));
}

#[test]
fn the_stock_is_refilled_with_recorded_spots_and_a_crash_brings_none_back() {
    let (world, game) = (Fixture::new(4), with_stock([]));
    let service = serve(&world, &game, RconServer::PASSWORD);
    let saved = stock_without(&game, &[]);
    game.state().stock.as_mut().unwrap().drain(..2);
    let refilled = stock_without(&game, &saved[..2]);
    assert_eq!(refilled[..2], saved[2..]);
    assert!(refilled.iter().all(|spot| world.store().chunks.contains(chunk_of(*spot))));

    game.state().stock = Some(saved.clone().into());
    game.rcon.drop_clients();
    let after_crash = stock_without(&game, &saved[..2]);

    // The next run takes the stock over as it is.
    drop(service);
    let recorded = world.store().chunks.len();
    let service = serve(&world, &game, RconServer::PASSWORD);
    eventually(|| ask(&service, "GET /v1/status").json()["areas"][0]["stock"] == STOCK);
    assert_eq!((stock_without(&game, &[]), world.store().chunks.len()), (after_crash, recorded));
}

#[test]
fn a_spot_that_is_bad_or_goes_bad_leaves_the_stock() {
    let left_in_the_air = [8, 90, 8];
    let (world, game) = (Fixture::new(4), with_stock([left_in_the_air]));
    let service = serve(&world, &game, RconServer::PASSWORD);
    let stock = stock_without(&game, &[left_in_the_air]);
    world.regions().write([lake(chunk_of(stock[1]))]).unwrap();
    assert_eq!(stock_without(&game, &stock[1..2])[..3], [stock[0], stock[2], stock[3]]);
    assert!(
        ask(&service, "GET /metrics").body.contains("rtp_stock_withdrawn_total{area=\"all\"} 2")
    );
}

#[test]
fn a_wrong_password_is_logged_once_and_costs_no_spot() {
    let (world, game) = (Fixture::new(1), with_stock([]));
    let service = serve(&world, &game, "hunter2");
    for _ in 0..2 {
        assert_refused(&ask(&service, "POST /v1/teleport?player=Alex"), 503, "game_unavailable");
    }
    assert_eq!(ask(&service, "GET /v1/status").json()["game_up"], false);
    let expected = format!("{}: the RCON password is wrong", game.rcon.address());
    assert_eq!(world.notices(), [Notice::Warning(expected)]);
    assert!(world.store().chunks.is_empty());
}
