//! `rtp serve` beside a game that it finds by itself.

use std::process::Stdio;

use tess_rtp_rig::{Flavour, Game, GameState, Land, Serve, eventually, take};

use crate::harness::{RTP, Sandbox};

fn serve(sandbox: &Sandbox, arguments: &str) -> Serve {
    Serve::start(Serve::command(RTP, &sandbox.path(""), arguments).stderr(Stdio::null())).unwrap()
}

#[test]
fn it_finds_the_console_of_the_server_that_runs_its_world() {
    let (sandbox, game) = (Sandbox::with_meadow(2), Game::start(GameState::default()));
    sandbox.write_meadow("old_world/region", 1);
    tess_rtp::demo::Level::new(1).write(sandbox.path("old_world")).unwrap();
    game.write_properties(&sandbox.path(""), "hunter2");
    for arguments in ["--no-rcon", "--dry-run", "old_world"] {
        let reply = serve(&sandbox, arguments).ask("POST /v1/teleport?player=Alex");
        assert!(
            reply.status == 503 && reply.body.contains("without RCON"),
            "{arguments}: {reply:?}"
        );
    }
    assert_eq!(game.rcon.drop_clients(), 0);

    let service = serve(&sandbox, "");
    let spot = service.ask("POST /v1/teleport?player=Alex").json()["spot"].take();
    assert_eq!(service.terminate(), Some(0));
    let spots = sandbox.rtp("history --player Alex --format csv").spots();
    assert_eq!((spots.len(), spot["x"].as_i64()), (1, Some(spots[0][0].into())));
}

#[test]
fn generating_needs_a_game_a_state_and_a_size() {
    let sandbox = Sandbox::with_meadow(1);
    for (flags, message) in [
        ("--generate", "enable-rcon"),
        ("--generate --dry-run", "--dry-run"),
        ("--generate --no-rcon", "cannot be used with"),
        ("--generate --generate-limit lots", "expected a size"),
    ] {
        let run = sandbox.rtp(&format!("serve world --listen 0 {flags}")).exits(2);
        assert!(run.err.contains(message), "{run}");
    }
}

#[test]
fn folias_players_get_new_land_by_typing_rtp() {
    let sandbox = Sandbox::new();
    let land = Some(Land::overworld(sandbox.path("world")));
    let game = Game::start(GameState { flavour: Flavour::Folia, land, ..GameState::default() });
    game.write_properties(&sandbox.path(""), "hunter2");
    sandbox.write("commands.yml", "aliases:\n  rtp: [\"minecraft:msg $sender Searching\"]");
    sandbox
        .write("rtp.toml", "radius = 3000\n[datapack]\ncooldown = '1h'\n[serve]\ngenerate = true");
    let service = serve(&sandbox, "");
    eventually(|| !take(service.address(), "", 1).is_empty());
    eventually(|| {
        Game::log(&sandbox.path(""), "Alex issued server command: /rtp");
        game.state().happened.iter().any(|command| command.contains("teleport again in 3"))
    });
    assert_eq!(game.state().happened.iter().filter(|it| it.contains("tp Alex")).count(), 1);
}

#[test]
fn a_reset_frees_no_spot_of_a_stock_that_the_game_has_not_saved() {
    let sandbox = Sandbox::with_meadow(2);
    let game = Game::start(GameState { stock: Some([].into()), ..GameState::default() });
    game.write_properties(&sandbox.path(""), "hunter2");
    let service = serve(&sandbox, "--stock 5");
    eventually(|| game.state().stock.as_ref().unwrap().len() == 5);
    assert_eq!(service.terminate(), Some(0));
    sandbox.pick("-n 11").exits(0);
    sandbox.rtp("reset").exits(0);
    let (again, stock) = (sandbox.pick("-n 16").spots(), game.state().stock.take().unwrap());
    assert!(again.len() == 11 && again.iter().all(|spot| !stock.contains(spot)));
}
