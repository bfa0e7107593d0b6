//! Teleports, against each kind of game behind a strict RCON server.

use std::time::Duration;

use rtp_game::{GameId, Rcon, Syntax, Trigger};
use serde_json::Value;
use tess_rtp_rig::Flavour::{Folia, Paper, Pumpkin, Vanilla};
use tess_rtp_rig::{Game, GameState, Player, RconServer, Teleports, eventually, lake, square};
use tess_rtp_service::{PlayerCommand, ServedArea, Service, ServiceBuilder};

use crate::fixture::{Fixture, ask, assert_refused, connect, start};

const ALEX: &str = "POST /v1/teleport?player=Alex";

pub(crate) fn area(world: &Fixture) -> ServedArea {
    world.area("all").in_game(GameId::overworld(), Syntax::Modern).stock(Trigger::default())
}

/// With a state, and with the world's folder for the server's.
pub(crate) fn builder(world: &Fixture, game: &Game, area: ServedArea) -> ServiceBuilder {
    let rcon = Rcon::new(game.rcon.address().to_string(), RconServer::PASSWORD);
    let builder = world.builder([area]).game(rcon.timeout(Duration::from_secs(30)));
    builder.state(world.path().join("state")).server(world.path())
}

pub(crate) fn history(service: &Service, query: &str) -> Vec<Value> {
    let reply = ask(service, &format!("GET /v1/history?{query}"));
    reply.json()["history"].as_array().unwrap_or_else(|| panic!("{reply:?}")).clone()
}

/// The commands of a kind that the game has obeyed.
fn obeyed(game: &Game, kind: &str) -> Vec<String> {
    game.state().happened.iter().filter(|it| it.contains(kind)).cloned().collect()
}

#[test]
fn a_teleport_spends_a_spot_only_on_a_player_who_can_go() {
    for flavour in [Vanilla, Paper, Folia, Pumpkin] {
        let (world, game) =
            (Fixture::new(2), Game::start(GameState { flavour, ..GameState::default() }));
        let service = start(builder(&world, &game, area(&world)));
        assert_refused(&ask(&service, "POST /v1/teleport?player=Steve"), 404, "no_player");
        if flavour != Pumpkin {
            game.state().players[0].is_dead = true;
            assert_refused(&ask(&service, ALEX), 409, "player_dead");
            game.state().players[0] = Player { is_spectator: true, ..Player::new("Alex") };
            assert_refused(&ask(&service, ALEX), 409, "player_spectator");
        }
        game.state().is_down = true;
        assert_refused(&ask(&service, ALEX), 503, "game_unavailable");
        game.state().is_down = false;
        assert!(world.store().chunks.is_empty());

        game.state().players[0] = Player { is_riding: true, ..Player::new("Alex") };
        let body = r#"{"player": "Alex", "area": "all"}"#;
        let spot = &connect(&service).request("POST /v1/teleport", body).unwrap().json()["spot"];
        let [x, z] = ["x", "z"].map(|axis| spot[axis].as_f64().unwrap() + 0.5);
        let [command] = &obeyed(&game, "tp ")[..] else { panic!("{flavour:?}") };
        assert!(command.ends_with(&format!("tp Alex {x} 64 {z}")), "{command}");
        assert_eq!(world.store().chunks.len(), 1);
        let [entry] = &history(&service, "player=alex")[..] else { panic!("{flavour:?}") };
        assert_eq!((&entry["x"], &entry["biome"]), (&spot["x"], &spot["biome"]));
    }
}

#[test]
fn refused_teleports_share_one_spot_for_as_long_as_it_is_safe() {
    for (flavour, teleports, status) in
        [(Vanilla, Teleports::Unknown, 503), (Pumpkin, Teleports::TooLate, 404)]
    {
        let world = Fixture::new(2);
        let game = Game::start(GameState { flavour, teleports, ..GameState::default() });
        let service = start(builder(&world, &game, area(&world)));
        (0..4).for_each(|_| assert_eq!(ask(&service, ALEX).status, status));
        assert_eq!((world.store().chunks.len(), history(&service, "").len()), (1, 0));

        game.state().teleports = Teleports::Work;
        world.regions().write(square(2).map(lake)).unwrap();
        assert_refused(&ask(&service, ALEX), 409, "no_spot");
    }
}

#[test]
fn an_unknown_outcome_has_its_own_answer_and_makes_the_next_try_wait() {
    let world = Fixture::new(3);
    let game = Game::start(GameState { teleports: Teleports::Mute, ..GameState::default() });
    let service = start(builder(&world, &game, area(&world)));
    let statuses: Vec<_> = (0..20).map(|_| ask(&service, ALEX).status).collect();
    let unknown = statuses.iter().filter(|status| **status == 504).count();
    assert!(statuses[0] == 504 && unknown < 6, "{statuses:?}");
    assert_eq!([obeyed(&game, "tp ").len(), world.store().chunks.len() as usize], [unknown; 2]);
}

#[test]
fn a_lagging_game_teleports_nobody_who_was_told_to_try_again() {
    let world = Fixture::new(2);
    let lag = Teleports::Lag(Duration::from_secs(9));
    let game = Game::start(GameState { teleports: lag, ..GameState::default() });
    game.state().players.push(Player::new("Steve"));
    let service = start(builder(&world, &game, area(&world)));
    let replies = std::thread::scope(|scope| {
        let service = &service;
        let go = |name| {
            scope.spawn(move || (name, ask(service, &format!("POST /v1/teleport?player={name}"))))
        };
        [go("Alex"), go("Steve")].map(|thread| thread.join().unwrap())
    });
    // It has dealt with both once it has ended.
    drop(service);
    assert!(replies.iter().any(|(_, reply)| reply.status == 503));
    for (name, reply) in replies {
        assert_eq!(
            obeyed(&game, &format!("tp {name}")).is_empty(),
            reply.status == 503,
            "{reply:?}"
        );
    }
}

#[test]
fn a_wrong_password_is_shown_in_the_status_and_costs_no_spot() {
    let (world, game) = (Fixture::new(1), Game::start(GameState::default()));
    game.rcon.set_password("another");
    let service = start(builder(&world, &game, area(&world)));
    assert_refused(&ask(&service, ALEX), 503, "game_unavailable");
    let status = ask(&service, "GET /v1/status").json();
    assert_eq!(status["game_up"], false);
    assert_eq!(
        status["game"]["fault"],
        format!("{}: the RCON password is wrong", game.rcon.address())
    );
    assert!(world.store().chunks.is_empty());
}

#[test]
fn a_typed_command_teleports_only_where_no_pack_runs_and_once_in_a_cooldown() {
    let mut terms = PlayerCommand::default();
    terms.cooldown = Duration::from_secs(3600);
    let [(paper_world, paper, _paper_service), (world, game, service)] =
        [Paper, Folia].map(|flavour| {
            let players = ["Alex", "Steve"].map(Player::new).into();
            let (world, game) = (
                Fixture::new(2),
                Game::start(GameState { flavour, players, ..GameState::default() }),
            );
            Game::log(world.path(), "Steve issued server command: /rtp");
            let service = start(builder(&world, &game, area(&world).command(terms.clone())));
            Game::log(world.path(), "<Alex> Steve issued server command: /rtp");
            Game::log(world.path(), "Alex issued server command: /rtp");
            (world, game, service)
        });
    eventually(|| {
        Game::log(world.path(), "Alex issued server command: /rtp");
        !obeyed(&game, "You can teleport again in 3").is_empty()
    });
    assert_eq!((obeyed(&game, "tp Alex").len(), obeyed(&game, "Steve").len()), (1, 0));
    assert_eq!(history(&service, "")[0]["player"], "Alex");
    assert!(paper.state().happened.is_empty() && paper_world.store().chunks.is_empty());
}
