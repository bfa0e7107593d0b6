//! Who is sent, and in what state they arrive.

use rtp_game::Message;

use crate::model::{Game, Player};
use crate::setup::{RELEASES, area, left, pack, pack_for, spots, teleport, told};

#[test]
fn a_falling_rider_lands_unhurt_on_a_server_with_essentials() {
    for (seconds, resistance) in [(7, Some(&(4, 139))), (0, None)] {
        let mut game = Game::new(&pack(area(1).protection_seconds(seconds)), &["alex"]);
        (game.essentials, game.player("alex").riding, game.player("alex").fallen) =
            (true, true, 90);
        game.trigger("alex", "rtp");
        game.tick(5);
        assert!(game.teleports.len() == 1 && game.hurt.is_empty());
        assert_eq!(game.player("alex").effects.get("minecraft:resistance"), resistance);
    }
}

#[test]
fn the_dead_and_spectators_are_told_and_lose_neither_a_spot_nor_their_turn_later() {
    type Change = fn(&mut Player, bool);
    let changes: [(Change, _); 2] =
        [(|it, is| it.dead = is, Message::Dead), (|it, is| it.spectator = is, Message::Spectator)];
    for (change, message) in changes {
        // When they ask, and only while they wait.
        for ticks_before in [0, 2] {
            let mut game = Game::new(&pack(area(1).cooldown_seconds(60)), &["alex"]);
            game.trigger("alex", "rtp");
            game.tick(ticks_before);
            change(game.player("alex"), true);
            game.tick(20);
            assert!(told(&mut game) == [message.default_text()] && game.forced.is_empty());
            change(game.player("alex"), false);
            teleport(&mut game, "alex");
            assert_eq!(game.arrivals(), spots(1));
        }
    }
}

#[test]
fn a_player_who_leaves_wastes_no_spot_and_is_not_moved_on_return() {
    let mut game = Game::new(&pack(area(4)), &["alex", "steve"]);
    game.trigger("alex", "rtp");
    game.tick(1);
    game.leave("alex");
    game.tick(10);
    assert!(game.forced.is_empty());
    game.join("alex");
    teleport(&mut game, "steve");
    assert_eq!((game.teleports[0].player.as_str(), game.arrivals()), ("steve", spots(1)));
}

#[test]
fn asking_again_while_waiting_uses_no_spot() {
    let mut game = Game::new(&pack(area(4)), &["alex"]);
    assert!(game.try_trigger("alex", "rtp", -5));
    game.tick(1);
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game), ["Your spot is still loading."]);
    assert_eq!((game.teleports.len(), left(&mut game)), (1, 3));
}

#[test]
fn the_cooldown_is_per_player_and_says_how_long_is_left() {
    let mut game = Game::new(&pack(area(4).cooldown_seconds(5)), &["alex", "steve"]);
    for player in ["alex", "steve", "alex"] {
        teleport(&mut game, player);
    }
    assert_eq!(game.chat, [("alex".into(), "You can teleport again in 4 s.".into())]);
    game.tick(45);
    teleport(&mut game, "alex");
    assert_eq!(game.teleports.len(), 3);
}

#[test]
fn an_older_objective_of_the_same_name_moves_nobody_and_keeps_its_scores() {
    let mut game = Game::with_players(&["alex", "steve"]);
    game.call("scoreboard objectives add rtp dummy");
    game.call("scoreboard players set steve rtp 7");
    game.reload(&[&pack(area(4))]);
    game.tick(50);
    assert!(game.teleports.is_empty());
    assert_eq!(game.call("scoreboard players get steve rtp"), Some(7));
    assert!(matches!(&told(&mut game)[..], [text] if text.contains("rtp is not a trigger")));
}

#[test]
fn send_needs_no_tag_and_neither_heeds_nor_starts_the_cooldown() {
    let area = area(4).cooldown_seconds(60).require_tag("vip".parse().unwrap());
    let mut game = Game::new(&pack(area), &["alex"]);
    let send = |game: &mut Game| {
        for _ in 0..3 {
            game.call("execute as @a run function rtp:send");
        }
        game.call("function rtp:send");
        game.tick(20);
    };
    send(&mut game);
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game), ["You may not teleport to this area."]);
    game.player("alex").tags.insert("vip".into());
    teleport(&mut game, "alex");
    send(&mut game);
    assert!(game.arrivals() == spots(3) && game.chat.is_empty());
}

#[test]
fn only_a_new_player_is_sent_on_joining_and_only_once() {
    for release in RELEASES.into_iter().chain(["26.2"]) {
        let mut game = Game::with_players(&["online at the install"]);
        game.join("looked in for a moment");
        game.leave("looked in for a moment");
        game.player("lost in a crash").play_time = 5000;
        game.reload(&[&pack_for(release, [area(4).first_join(true).cooldown_seconds(60)])]);
        for name in ["looked in for a moment", "lost in a crash", "new", "leaves while waiting"] {
            game.join(name);
            game.tick(if name == "new" { 20 } else { 1 });
            game.leave(name);
            game.tick(10);
            game.join(name);
            game.tick(20);
        }
        assert!(game.teleports.iter().map(|it| &it.player).eq(["new", "leaves while waiting"]));
        assert_eq!(told(&mut game), [Message::Welcome.default_text(); 2]);
        teleport(&mut game, "new");
        assert!(game.arrivals() == spots(3) && game.chat.is_empty());
    }
}

#[test]
fn messages_tags_and_names_stay_text() {
    let odd = r#"a "b" \ 'c' $(x) %name% {seconds} ],[ @a 日本語 🎲 \"#;
    let lines = format!("{odd}\nsay 1\r\n$say 2\u{2028}\u{85}\0");
    for release in RELEASES {
        let area = area(2).name(&lines).require_tag(odd.parse().unwrap()).cooldown_seconds(9);
        let area = area
            .message(Message::NotAllowed, lines.parse().unwrap())
            .message(Message::Arrived, "{area}|{dimension}".parse().unwrap())
            .message(Message::TooSoon, "{seconds}秒{seconds}".parse().unwrap())
            .message(Message::Loading, "".parse().unwrap());
        let mut game = Game::new(&pack_for(release, [area]), &["alex"]);
        teleport(&mut game, "alex");
        game.player("alex").tags.insert(odd.into());
        game.trigger("alex", "rtp");
        game.tick(1);
        teleport(&mut game, "alex");
        teleport(&mut game, "alex");
        let arrived = format!("{lines}|minecraft:overworld");
        assert_eq!(told(&mut game), [lines.as_str(), &arrived, "9秒9"]);
    }
}

#[test]
fn on_arrival_a_player_is_told_where_and_the_command_runs_as_it_was_written() {
    let command = r#"say "a" $(x) %name% {x} \n 日本語"#;
    let area = area(1).after(format!("/{command}").parse().unwrap());
    let area = area.message(Message::Arrived, "&a{x}&r {y} &l{z} && {seconds}".parse().unwrap());
    let mut game = Game::new(&pack(area), &["alex"]);
    teleport(&mut game, "alex");
    assert_eq!(told(&mut game), ["-203 64 5 & {seconds}", &command["say ".len()..]]);
}

#[test]
fn the_newest_256_arrivals_are_logged() {
    let mut game = Game::new(&pack(area(258)), &["alex"]);
    for _ in 0..258 {
        game.trigger("alex", "rtp");
        game.tick(5);
    }
    let mut get = |path: &str| game.call(&format!("data get storage rtp:state sent{path}"));
    let [x, y, z] = spots(3)[2];
    assert_eq!(
        ["", "[0].n", "[0].x", "[0].y", "[0].z", "[0].tick"].map(&mut get),
        [256, 3, x, y, z, 16].map(Some)
    );
    assert!(get("[0].id").is_some());
}
