//! What the client reads of each kind of server: its settings, a pack's storage, and forced chunks.

use std::time::Duration;

use rtp_anvil::{ChunkPos, World};
use rtp_game::{BlockPos, Forced, GameId, Rcon, RconError, Stock, Trigger};
use tess_rtp_rig::Flavour::{Folia, Paper, Pumpkin, Vanilla};
use tess_rtp_rig::{Game, GameState, Land};

use crate::connect::client;

#[test]
fn the_password_is_read_again_for_each_connection() {
    let (server, game) = (tempfile::tempdir().unwrap(), Game::start(GameState::default()));
    assert!(Rcon::of_server(&server).unwrap().is_none());
    game.write_properties(server.path(), "first");
    let mut console = Rcon::of_server(&server).unwrap().unwrap();
    assert_eq!(console.player_count().unwrap(), Some(1));
    game.write_properties(server.path(), "second");
    game.rcon.drop_clients();
    assert_eq!((console.player_count().unwrap(), console.session()), (Some(1), 2));

    std::fs::write(server.path().join("server.properties"), "enable-rcon=false").unwrap();
    game.rcon.drop_clients();
    assert!(matches!(console.run("list"), Err(RconError::Settings { .. })));
}

#[test]
fn a_stock_and_the_packs_teleports_are_read_whole_though_answers_are_cut() {
    let stock = Stock::new(Trigger::default(), GameId::overworld());
    for flavour in [Vanilla, Paper] {
        let spots = (0..5).map(|n| [-n, 64, 16 * n]).collect();
        let game = Game::start(GameState { flavour, stock: Some(spots), ..GameState::default() });
        let mut console = client(&game.rcon);
        assert_eq!(console.ask(&stock.list()).is_err(), flavour == Paper);
        game.state().trigger();
        game.state().sent[0].tick -= 40;
        let expected = (1..5).map(|n| BlockPos::new(-n, 64, 16 * n)).collect();
        assert_eq!(console.stock(&stock).unwrap(), Some(expected));

        let arrival = console.next_arrival(&Trigger::default()).unwrap().unwrap();
        assert_eq!((arrival.pos, arrival.ticks_ago), (BlockPos::new(0, 64, 0), 40));
        assert_eq!(console.name_of(&arrival.player.unwrap()).unwrap().unwrap().as_str(), "Alex");
        assert_eq!(console.next_arrival(&Trigger::default()).unwrap(), None);
    }
    for (flavour, runs_packs) in [(Paper, true), (Folia, false), (Pumpkin, false)] {
        let game = Game::start(GameState { flavour, ..GameState::default() });
        assert_eq!(client(&game.rcon).runs_packs(&stock).unwrap(), runs_packs);
    }
}

#[test]
fn a_forced_chunk_shows_in_the_answers_or_at_least_in_the_save() {
    let (overworld, chunk) = (GameId::overworld(), ChunkPos::new(-3, 70));
    for flavour in [Vanilla, Paper, Folia] {
        let world = tempfile::tempdir().unwrap();
        let (land, tick_time) = (Some(Land::overworld(world.path())), Duration::from_millis(80));
        let game = Game::start(GameState { flavour, land, tick_time, ..GameState::default() });
        let mut console = client(&game.rcon);
        let told = |forced| if flavour == Folia { Forced::Untold } else { forced };
        assert_eq!(console.is_forced(&overworld, chunk).unwrap(), told(Forced::No));
        assert_eq!(console.force(&overworld, chunk).unwrap(), told(Forced::No));
        assert_eq!(console.force(&overworld, chunk).unwrap(), told(Forced::Yes));
        assert_eq!(console.is_forced(&overworld, chunk).unwrap(), told(Forced::Yes));
        game.state().land().save_tickets(flavour);
        assert_eq!(console.release(&overworld, chunk).unwrap(), told(Forced::Yes));
        let dimension = World::open(world.path()).unwrap().dimension(None).unwrap();
        assert_eq!(dimension.forced_chunks().unwrap(), [chunk]);

        let tag = GameId::parse("is_overworld").unwrap();
        let biome = console.biome(&overworld, BlockPos::new(8, 256, 8), &tag).unwrap();
        assert_eq!(biome.unwrap().as_str(), "minecraft:ocean");
        assert_eq!(console.tick_time().unwrap(), Some(tick_time));
    }
}
