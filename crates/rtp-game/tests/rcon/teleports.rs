//! Teleports on each kind of server.

use rtp_game::{BlockPos, GameId, PlayerName, Rcon, RconError, Syntax};
use tess_rtp_rig::Flavour::{self, Folia, Legacy, Paper, Pumpkin, Spigot, Vanilla};
use tess_rtp_rig::{Game, GameState, Quirks, RconServer, Teleports};

use crate::connect::client;

const ALEX: [&str; 3] = ["Alex", "aLEX", "00000001-ffff-fffe-0000-000300000004"];

fn teleport(
    game: &mut Rcon,
    player: &str,
    dimension: &str,
    flavour: Flavour,
) -> Result<(), RconError> {
    let syntax = if flavour == Legacy { Syntax::Legacy } else { Syntax::Modern };
    let dimension = GameId::parse(dimension).unwrap();
    let plan = game.plan_teleport(&player.parse().unwrap(), &dimension, syntax)?;
    game.teleport(&plan, BlockPos::new(-11, 70, 4), || true)
}

fn start(flavour: Flavour) -> (Game, Rcon) {
    let game = Game::start(GameState { flavour, ..GameState::default() });
    let console = client(&game.rcon);
    (game, console)
}

#[test]
fn a_rider_is_shielded_and_moved_once_past_any_plugin() {
    for flavour in [Vanilla, Spigot, Paper, Folia] {
        let (game, mut console) = start(flavour);
        game.state().players[0].is_riding = true;
        teleport(&mut console, "Alex", "the_end", flavour).unwrap();
        let expected = [
            "effect give Alex minecraft:slow_falling 1 0 true",
            "effect give Alex minecraft:resistance 5 4 true",
            "execute in minecraft:the_end run tp Alex -10.5 70 4.5",
        ];
        assert_eq!(game.state().happened, expected, "{flavour:?}");
    }
}

#[test]
fn which_commands_a_server_takes_is_found_out_once() {
    for flavour in [Vanilla, Spigot, Paper, Folia, Pumpkin, Legacy] {
        let (game, mut console) = start(flavour);
        let unparsed = [(); 2].map(|()| {
            teleport(&mut console, "Alex", "overworld", flavour).unwrap();
            game.state().unparsed
        });
        assert_eq!(unparsed[0], unparsed[1], "{flavour:?}");
    }
}

#[test]
fn nobody_is_teleported_who_is_offline_or_leaves() {
    for flavour in [Vanilla, Spigot, Paper, Folia, Pumpkin, Legacy] {
        let (game, mut console) = start(flavour);
        let offline = teleport(&mut console, "Steve", "overworld", flavour);
        assert!(matches!(offline, Err(RconError::NoPlayer { .. })), "{flavour:?}: {offline:?}");
        assert_eq!(game.state().happened, [""; 0]);
        game.state().teleports = Teleports::TooLate;
        let left = teleport(&mut console, "Alex", "overworld", flavour);
        assert!(matches!(left, Err(RconError::NoPlayer { .. })), "{flavour:?}: {left:?}");
    }
}

#[test]
fn the_dead_and_spectators_stay_however_they_are_named() {
    for (flavour, name) in
        [Vanilla, Paper, Folia].into_iter().flat_map(|it| ALEX.map(|name| (it, name)))
    {
        let (game, mut console) = start(flavour);
        let mut go = || teleport(&mut console, name, "overworld", flavour);
        game.state().players[0].is_dead = true;
        assert!(matches!(go(), Err(RconError::Dead { .. })), "{flavour:?} {name}");
        game.state().players[0].is_dead = false;
        game.state().players[0].is_spectator = true;
        assert!(matches!(go(), Err(RconError::Spectator { .. })), "{flavour:?} {name}");
        assert_eq!(game.state().happened, [""; 0]);
        game.state().players[0].is_spectator = false;
        go().unwrap();
    }
}

#[test]
fn without_execute_in_a_player_moves_only_within_the_overworld() {
    for flavour in [Legacy, Pumpkin] {
        let (game, mut console) = start(flavour);
        let mut go = |dimension| teleport(&mut console, "Alex", dimension, flavour);
        assert!(matches!(go("the_nether"), Err(RconError::OtherDimension { .. })));
        go("overworld").unwrap();
        game.state().players[0].in_nether = true;
        assert!(matches!(go("overworld"), Err(RconError::OtherDimension { .. })));
        game.state().happened.retain(|command| !command.starts_with("effect"));
        assert_eq!(game.state().happened, ["tp Alex -10.5 70 4.5"]);
    }
}

#[test]
fn a_refusal_is_told_from_an_unknown_outcome() {
    let server = RconServer::start(Quirks::Vanilla, |_| Some("Unknown dimension 'a:b'".to_owned()));
    let error = teleport(&mut client(&server), "Alex", "a:b", Vanilla).unwrap_err();
    assert!(
        matches!(&error, RconError::Answer(it) if it.to_string().contains("Unknown dimension"))
    );

    let (game, mut console) = start(Paper);
    let mut go = |teleports| {
        game.state().teleports = teleports;
        teleport(&mut console, "Alex", "overworld", Paper)
    };
    assert!(matches!(go(Teleports::Mute), Err(RconError::Unconfirmed { .. })));
    assert!(matches!(go(Teleports::Unknown), Err(RconError::Answer(_))));
    go(Teleports::Work).unwrap();
}

#[test]
fn a_teleport_that_is_called_off_is_not_sent() {
    let (game, mut console) = start(Vanilla);
    let plan =
        console.plan_teleport(&"Alex".parse().unwrap(), &GameId::overworld(), Syntax::Modern);
    let outcome = console.teleport(&plan.unwrap(), BlockPos::new(0, 64, 0), || false);
    assert!(matches!(outcome, Err(RconError::CalledOff { .. })));
    assert!(game.state().happened.iter().all(|command| command.starts_with("effect")));
}

#[test]
fn a_name_is_one_word_and_no_selector() {
    assert!(PlayerName::parse("069a79f4-44e9-4726-a5be-fca90e38aaf5").is_ok());
    let long = "a".repeat(17);
    for text in ["", ".", "@p", "a b", "a\nstop", "a\"", "~", "*", "1.5", "é", "1-1-1-1-1", &long]
    {
        assert!(PlayerName::parse(text).is_err(), "{text}");
    }
}
