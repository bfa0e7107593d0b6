//! `rtp serve` as a process. The routes' own tests are in `tess-rtp-service`.
#![cfg(unix)]

use std::fs::File;
use std::path::Path;

use tess_rtp::demo::Level;
use tess_rtp_rig::{Client, Game, GameState, RconServer, Redis, Serve, eventually, soak, take};

use crate::harness::{RTP, Sandbox, distinct_chunks};

fn serve(sandbox: &Sandbox, arguments: &str) -> Serve {
    let mut command = Serve::command(RTP, &sandbox.path(""), arguments);
    Serve::start(command.stderr(File::create(sandbox.path("log")).unwrap())).unwrap()
}

#[test]
fn the_commands_work_beside_it_and_sigterm_wastes_nothing() {
    let sandbox = Sandbox::with_meadow(4);
    let service = serve(&sandbox, "world --state state");
    let mut spots = take(service.address(), "", 10);
    spots.extend(sandbox.pick("-n 30 --state state").exits(0).spots());
    spots.extend(take(service.address(), "", 10));
    assert_eq!(service.ask("GET /v1/status").json()["given"], 50);
    // Neither a client that idles nor one that has sent half a request keeps it from ending.
    let mut clients = [(); 2].map(|()| Client::connect(service.address()).unwrap());
    clients[0].send("POST /v1/spots HT").unwrap();
    assert_eq!(service.terminate(), Some(0));
    spots.extend(sandbox.pick("--all --state state").exits(0).spots());
    assert_eq!(distinct_chunks(spots).len(), 64);
}

#[test]
fn a_spot_has_the_keys_of_pick() {
    let sandbox = Sandbox::with_meadow(1);
    let options = "--seed 4 --game-dimension a:b";
    let picked = sandbox.rtp(&format!("pick world -n 3 --format json {options}")).exits(0).out;
    let service = serve(&sandbox, &format!("world {options}"));
    eventually(|| service.ask("GET /v1/status").json()["areas"][0]["ready"] == 4);
    let served = service.ask("POST /v1/spots?count=3").json();
    assert_eq!(served["spots"], serde_json::from_str::<serde_json::Value>(&picked).unwrap());
}

#[test]
fn each_area_has_its_own_dimension_rule_and_claims() {
    let sandbox = Sandbox::with_meadow(2);
    sandbox.write_meadow("world/DIM1/region", 1);
    sandbox.write("west.csv", "-99,-99,-1,99");
    let config = "[areas.east]\nexclude = ['west.csv']\n[areas.end]\ndimension = 'end'\n\
                  [areas.desert.biomes]\nonly = ['desert']";
    sandbox.write("rtp.toml", config);
    let service = serve(&sandbox, "world --config rtp.toml --state state");
    let east = take(service.address(), "area=east", 99);
    assert!(east.len() == 8 && east.iter().all(|[x, ..]| *x >= 0));
    assert!(take(service.address(), "area=desert", 1).is_empty());
    assert_eq!(take(service.address(), "", 99).len(), 8);
    let status = service.ask("GET /v1/status").json();
    let end = status["areas"].as_array().unwrap().iter().find(|area| area["name"] == "end");
    assert_eq!(end.unwrap()["dimension"], "minecraft:the_end");

    let alone = serve(&sandbox, "world --config rtp.toml --area east");
    assert_eq!(alone.ask("POST /v1/spots?area=end").status, 404);
}

#[test]
fn new_claims_and_borders_reach_the_spots_and_the_stock() {
    let sandbox = Sandbox::with_meadow(4);
    let game = Game::start(GameState { stock: Some([].into()), ..GameState::default() });
    sandbox.write("word", RconServer::PASSWORD);
    sandbox.write("claims.csv", "500,500,501,501");
    let rcon = format!("--rcon {} --rcon-password-file word --stock 6", game.rcon.address());
    let service = serve(&sandbox, &format!("world --exclude claims.csv --seed 1 {rcon}"));
    let stock = || Vec::from(game.state().stock.clone().unwrap());
    eventually(|| stock().len() == 6);

    let is_allowed = |[x, _, z]: &[i32; 3]| (0..64).contains(x) && (0..64).contains(z);
    assert!(!stock().iter().all(is_allowed));
    Level::new(1).border(0.0, 100.0, 200.0).write(sandbox.path("world")).unwrap();
    sandbox.write("claims.csv", "-99,-99,-1,99");
    eventually(|| stock().len() == 6 && stock().iter().all(is_allowed));
    assert!(take(service.address(), "", 99).iter().all(is_allowed));
}

#[test]
fn connections_beyond_the_limit_are_told_so() {
    let sandbox = Sandbox::with_meadow(1);
    let service = serve(&sandbox, "world");
    let connect = |_| {
        let mut client = Client::connect(service.address()).unwrap();
        client.request("GET /", "").map(|_| client).unwrap()
    };
    let mut held = Vec::new();
    // On a slow machine the first may time out before the last is there.
    eventually(|| {
        held = Vec::new();
        held.extend((0..512).map(connect));
        service.ask("GET /metrics").body.contains("takes 512 connections")
    });
    drop(held);
    eventually(|| service.ask("GET /metrics").status == 200);
}

#[test]
fn it_makes_a_token_on_loopback_only() {
    let sandbox = Sandbox::with_meadow(1);
    let mut service =
        Serve::start(&mut sandbox.command("serve world --listen 0 --state state")).unwrap();
    let token = service.line().unwrap().strip_prefix("token: ").unwrap().to_owned();
    let mut client = Client::connect(service.address()).unwrap();
    client
        .send(&format!("GET /v1/status HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n"))
        .unwrap();
    assert_eq!([client.reply().unwrap().status, service.ask("GET /v1/status").status], [200, 401]);

    sandbox.write("two-lines", "hunter2\nhunter3");
    for (arguments, code, message) in [
        ("--listen 0.0.0.0:0", 2, "needs --token-file"),
        (&format!("--listen {}", service.address()), 1, "cannot listen on"),
        (
            "--listen 0 --token-file two-lines",
            1,
            "two-lines: the file should hold the secret alone",
        ),
        ("--listen 0 --rcon 127.0.0.1:1", 2, "need each other"),
        ("--listen 0 --stock 129", 2, "from 0 to 128"),
    ] {
        let run = sandbox.rtp(&format!("serve world {arguments}")).exits(code);
        assert!(run.err.contains(message) && !run.err.contains("hunter"), "{run}");
    }
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_that_is_emptied_stops_the_spots_until_a_reset() {
    let (sandbox, redis) = (Sandbox::with_meadow(1), Redis::start(""));
    let service = serve(&sandbox, &format!("world --record {}", redis.url()));
    take(service.address(), "", 3);
    redis.run("FLUSHALL");
    let refused = service.ask("POST /v1/spots");
    assert!(refused.status == 503 && refused.body.contains("was emptied"), "{refused:?}");
    sandbox.rtp(&format!("reset --record {}", redis.url())).exits(0);
    assert_eq!(service.ask("GET /v1/status").json()["given"], 0);
    assert_eq!(take(service.address(), "", 9).len(), 4);
}

/// `cargo xtask soak` runs it for longer.
#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_and_three_services_are_killed_at_random() {
    let report = soak(Path::new(RTP), 16, 1);
    assert!(report.is_clean(), "{report:#?}");
}
