//! Teleports on each kind of server.

use rtp_game::{BlockPos, GameId, PlayerName, Rcon, RconError, Syntax};
use tess_rtp_rig::{Flavour, Game, GameState, Quirks, RconServer};

use crate::connect::client;

fn teleport(
    game: &mut Rcon,
    player: &str,
    dimension: &str,
    syntax: Syntax,
) -> Result<(), RconError> {
    let plan =
        game.plan_teleport(&player.parse().unwrap(), &GameId::parse(dimension).unwrap(), syntax)?;
    game.teleport(&plan, BlockPos::new(-11, 70, 4))
}

#[test]
fn a_player_is_shielded_and_moved_once_past_any_plugin() {
    for flavour in [Flavour::Vanilla, Flavour::Spigot, Flavour::Paper] {
        let game = Game::start(GameState { flavour, ..GameState::default() });
        let offline = teleport(&mut client(&game.rcon), "Steve", "the_end", Syntax::Modern);
        assert!(matches!(offline, Err(RconError::NoPlayer { .. })), "{flavour:?}");
        teleport(&mut client(&game.rcon), "Alex", "the_end", Syntax::Modern).unwrap();
        let expected = [
            "effect give Alex minecraft:slow_falling 1 0 true",
            "effect give Alex minecraft:resistance 5 4 true",
            "execute in minecraft:the_end run tp Alex -10.5 70 4.5",
        ];
        assert_eq!(game.state().happened, expected, "{flavour:?}");
    }
}

#[test]
fn an_old_game_moves_a_player_only_within_the_overworld() {
    let game = Game::start(GameState { flavour: Flavour::Legacy, ..GameState::default() });
    let go =
        |player, dimension| teleport(&mut client(&game.rcon), player, dimension, Syntax::Legacy);
    assert!(matches!(go("Steve", "overworld"), Err(RconError::NoPlayer { .. })));
    assert!(matches!(go("Alex", "the_nether"), Err(RconError::OtherDimension { .. })));
    go("Alex", "overworld").unwrap();
    game.state().in_nether = true;
    assert!(matches!(go("Alex", "overworld"), Err(RconError::OtherDimension { .. })));
    assert_eq!(game.state().happened[1..], ["tp Alex -10.5 70 4.5"]);
}

#[test]
fn a_teleport_that_the_game_does_not_confirm_is_an_error() {
    let server = RconServer::start(Quirks::Vanilla, |_| Some("Unknown dimension 'a:b'".to_owned()));
    let error = teleport(&mut client(&server), "Alex", "a:b", Syntax::Modern).unwrap_err();
    assert!(error.is_answer() && error.to_string().contains("Unknown dimension"), "{error}");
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
