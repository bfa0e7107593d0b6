//! The RCON client against a strict server of ours, and against that of the Python package `rconx`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rtp_game::{Rcon, RconError};
use tess_rtp_rig::{Quirks, RconServer};

use crate::connect::client;

/// Answers `N TEXT` with the text N times.
fn repeater(quirks: Quirks) -> RconServer {
    RconServer::start(quirks, |command| {
        let (count, text) = command.split_once(' ').unwrap_or(("2", "There are\n"));
        Some(text.repeat(count.parse().ok()?))
    })
}

fn assert_answers_are_whole(game: &mut Rcon) {
    for count in [1, 3999, 4086, 4095, 4096, 4097, 0, 8172, 8192, 20_000, 2] {
        for text in ["a", "é€"] {
            let answer = game.run(&format!("{count} {text}")).unwrap();
            assert!(answer == text.repeat(count), "{count} × {text}: {} bytes", answer.len());
        }
    }
}

#[test]
fn the_games_answers_come_whole_over_one_connection() {
    let server = repeater(Quirks::Vanilla);
    assert_answers_are_whole(&mut client(&server));
    assert_eq!(server.drop_clients(), 1);
}

#[test]
fn pumpkins_answers_come_whole() {
    assert_answers_are_whole(&mut client(&repeater(Quirks::Pumpkin)));
    let server = RconServer::start(Quirks::Pumpkin, |command| Some(command.replace('s', "\n")));
    let mut game = client(&server);
    assert_eq!([game.run("asbsc").unwrap(), game.run("dse").unwrap()], ["a\nb\nc", "d\ne"]);
    // One to find out that it is Pumpkin.
    assert_eq!(server.drop_clients(), 2);
}

#[test]
#[ignore = "needs the Python package rconx"]
fn rconx_answers_come_whole() {
    let mut python = Command::new("python3");
    python.args(["-u", "-c", include_str!("rconx_server.py")]);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let address = BufReader::new(python.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_answers_are_whole(&mut Rcon::new(&address, "right"));
    assert!(matches!(Rcon::new(&address, "wrong").run("1 a"), Err(RconError::Password { .. })));
    drop(python.stdin.take());
    assert!(python.wait().unwrap().success());
}

#[test]
fn a_command_fills_one_packet_at_most() {
    let server = repeater(Quirks::Vanilla);
    let mut game = client(&server);
    assert_eq!(game.run(&format!("1 {}", "a".repeat(1444))).unwrap().len(), 1444);
    for command in [&format!("1 {}", "a".repeat(1445)), "1 a\0", "1 a\nstop"] {
        assert!(matches!(game.run(command), Err(RconError::BadText)));
    }
}

#[test]
fn a_wrong_password_is_named_and_not_shown() {
    let server = repeater(Quirks::Vanilla);
    let mut game = Rcon::new(server.address().to_string(), "hunter2");
    let error = game.run("1 a").unwrap_err();
    assert!(matches!(error, RconError::Password { .. }));
    assert!(!format!("{error} {error:?} {game:?}").contains("hunter2"));
}

#[test]
fn a_lagging_game_is_waited_for() {
    let server = RconServer::start(Quirks::Vanilla, |command| {
        thread::sleep(Duration::from_millis(if command == "slow" { 800 } else { 0 }));
        Some(command.to_owned())
    });
    let mut game = client(&server);
    assert_eq!([game.run("slow").unwrap(), game.run("quick").unwrap()], ["slow", "quick"]);
}

#[test]
fn a_restart_costs_no_command_and_a_lost_answer_repeats_none() {
    let (heard, commands) = mpsc::channel();
    let server = RconServer::start(Quirks::Vanilla, move |command| {
        heard.send(command.to_owned()).unwrap();
        (command != "crash").then(|| "done".to_owned())
    });
    let mut game = client(&server);
    game.run("first").unwrap();
    server.drop_clients();
    game.run("second").unwrap();
    assert!(matches!(game.run("crash"), Err(RconError::Unanswered { .. })));
    game.run("third").unwrap();
    assert_eq!(commands.try_iter().collect::<Vec<_>>(), ["first", "second", "crash", "third"]);
}

#[test]
fn an_endless_answer_is_cut_off() {
    let error = client(&repeater(Quirks::Vanilla)).run("1100 ".repeat(250).as_str()).unwrap_err();
    assert!(error.to_string().ends_with("longer than 1 MiB"), "{error}");
}

#[test]
fn what_is_no_rcon_server_is_unreachable() {
    for (greeting, cause) in [("HTTP/1.1 400 Bad Request\r\n", "is not RCON"), ("", "timed out")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let game = Rcon::new(listener.local_addr().unwrap().to_string(), "word");
        let mut game =
            game.timeout(Duration::from_millis(if greeting.is_empty() { 50 } else { 30_000 }));
        let client = thread::spawn(move || game.run("list").unwrap_err());
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(greeting.as_bytes()).unwrap();
        let error = client.join().unwrap();
        assert!(matches!(error, RconError::Unreachable { .. }));
        assert!(error.to_string().ends_with(cause), "{error}");
    }
}
