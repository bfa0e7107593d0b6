//! `rtp serve` as a process. The routes' own tests are in `tess-rtp-service`.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;

use tess_rtp::demo::Level;
use tess_rtp_rig::{
    Client, Game, GameState, RconServer, Redis, Serve, TOKEN, eventually, soak, take,
};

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
        client.request("GET /other", "").map(|_| client).unwrap()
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
fn silent_strangers_make_room_and_a_half_closed_client_is_answered() {
    let sandbox = Sandbox::with_meadow(1);
    let service = serve(&sandbox, "world");
    let connect = |_| TcpStream::connect(service.address()).unwrap();
    let _silent: Vec<_> = (0..700).map(connect).collect();
    let mut client = connect(0);
    write!(client, "POST /v1/spots HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n\r\n").unwrap();
    client.shutdown(Shutdown::Write).unwrap();
    let mut answer = String::new();
    client.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("grass_block"), "{answer}");
}

fn log(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.path("log")).unwrap()
}

#[test]
fn a_changed_config_counts_and_a_faulty_or_emptied_one_does_not() {
    let sandbox = Sandbox::with_meadow(4);
    sandbox.write_meadow("world/DIM1/region", 1);
    sandbox.write("rtp.toml", "[areas.old]");
    let service = serve(&sandbox, "world --state state");
    let before = take(service.address(), "", 2);
    sandbox.write("rtp.toml", "radius = 30\n[areas.end]\ndimension = 'end'\nmin_radius = 0");
    eventually(|| service.ask("GET /v1/status").body.contains("the_end"));
    assert_eq!(service.ask("POST /v1/spots?area=old").status, 404);
    assert!(!service.ask("GET /metrics").body.contains("old"));
    assert_eq!(take(service.address(), "area=end", 9).len(), 4);

    let faults = || service.ask("GET /v1/status").json()["faults"].to_string();
    for (text, fault) in [("radius = ", "rtp.toml: line 1"), ("", "empty or gone")] {
        sandbox.write("rtp.toml", text);
        eventually(|| faults().contains(fault));
    }
    let near = take(service.address(), "", 99);
    assert!(near.len() >= 4 && near.iter().all(|[x, _, z]| x * x + z * z <= 31 * 31));
    service.hang_up();
    eventually(|| faults() == "[]");
    let rest = take(service.address(), "", 99);
    assert_eq!(distinct_chunks([before, near, rest].concat()).len(), 64);
    assert_eq!(log(&sandbox).matches("empty or gone").count(), 1);
}

#[test]
fn another_world_gets_a_new_default_record_and_no_spot_on_a_named_one() {
    let [named, default] = [(); 2].map(|()| Sandbox::with_meadow(1));
    let services =
        [(&named, "world --state state"), (&default, "world")].map(|(sandbox, flags)| {
            Level::new(1).write(sandbox.path("world")).unwrap();
            let service = serve(sandbox, flags);
            assert_eq!(take(service.address(), "", 9).len(), 4);
            Level::new(2).write(sandbox.path("world")).unwrap();
            service
        });
    eventually(|| services[0].ask("POST /v1/spots").status == 503);
    assert!(log(&named).contains("has been replaced"), "{}", log(&named));
    eventually(|| services[1].ask("GET /v1/status").json()["given"] == 0);
    assert_eq!(take(services[1].address(), "", 9).len(), 4);
}

#[test]
fn it_says_with_time_and_level_that_no_land_is_left_and_reuses_it_if_told_to() {
    let sandbox = Sandbox::with_meadow(1);
    let first = sandbox.pick("-n 4 --state state --reuse-after 90d").exits(0).spots();
    let _service = serve(&sandbox, "world --state state");
    eventually(|| log(&sandbox).contains("Z WARN  the area `default` has no spot left"));
    assert!(log(&sandbox).lines().all(|line| line.starts_with("20")), "{}", log(&sandbox));

    sandbox.pick("-n 1 --state state --reuse-after 90d").exits(3);
    sandbox.pick("-n 1 --state state --reuse-after 90").exits(2);
    let service = serve(&sandbox, "world --state state --reuse-after 0s");
    let again = take(service.address(), "", 1);
    let rest = sandbox.pick("-n 3 --state state --reuse-after 0s").exits(0).spots();
    assert_eq!(distinct_chunks([again, rest].concat()), distinct_chunks(first));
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
