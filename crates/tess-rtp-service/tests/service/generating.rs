//! Having each kind of game generate land, from an empty world.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use rtp_game::{GameId, Syntax};
use serde_json::{Value, json};
use tess_rtp_engine::{Area, ChunkPos, DimensionId, Rect, Rule, Seed, Site, World};
use tess_rtp_rig::Flavour::{self, Folia, Paper, Pumpkin, Vanilla};
use tess_rtp_rig::{Game, GameState, Land, Player, eventually};
use tess_rtp_service::{ServedArea, Service};

use crate::fixture::{Fixture, ask, chunk_of, start};
use crate::game::builder;

const WIDE: Rect = Rect::new((-9000, -9000), (9000, 9000));
/// Of land, and all of it the middle of the chunk 50, 2.
const ONE_CHUNK: Rect = Rect::new((800, 32), (815, 47));

fn empty(flavour: Flavour) -> (Fixture, Game) {
    let world = Fixture::new(0);
    let land = Some(Land::overworld(world.path()));
    let game =
        Game::start(GameState { flavour, land, players: Vec::new(), ..GameState::default() });
    (world, game)
}

fn area(world: &Fixture, id: &DimensionId, within: Rect) -> ServedArea {
    let files = World::open(world.path()).unwrap().dimension(Some(id)).unwrap();
    let site = Site::anvil(&files, Rule::default()).unwrap();
    let area = ServedArea::new("all", site, Area::within(within), Seed::new(1));
    area.in_game(GameId::parse(id.as_str()).unwrap(), Syntax::Modern).files(files)
}

fn generate(world: &Fixture, game: &Game, within: Rect, limit: u64) -> Service {
    start(builder(world, game, area(world, &DimensionId::OVERWORLD, within)).generate(limit))
}

fn status(service: &Service) -> Value {
    ask(service, "GET /v1/status").json()["game"]["generating"].take()
}

#[track_caller]
fn stops_because(service: &Service, words: &str) {
    eventually(|| status(service)["reason"].as_str().is_some_and(|reason| reason.contains(words)));
}

#[track_caller]
fn take(service: &Service, count: usize) -> Vec<[i32; 3]> {
    let mut spots = Vec::new();
    eventually(|| {
        spots.extend(tess_rtp_rig::take(service.address(), "", count - spots.len()));
        spots.len() == count
    });
    spots
}

fn gives_land_and_leaves_only_the_admins_chunk_forced(flavour: Flavour) {
    let (world, game) = empty(flavour);
    let admins = ChunkPos::new(900, 900);
    game.state().land().forced.insert(admins);
    game.state().land().save_delay = Duration::from_millis(500);
    game.state().land().pause();
    let service = generate(&world, &game, WIDE, u64::MAX);
    // More than the first island has.
    let chunks: HashSet<_> = take(&service, 30).into_iter().map(chunk_of).collect();
    drop(service);
    let mut game = game.state();
    assert!(chunks.len() == 30 && chunks.is_subset(&game.land().saved));
    assert_eq!(game.land().forced, [admins].into());
    let is_good =
        |it: &ChunkPos| !Land::is_ocean(*it) && WIDE.contains(it.x * 16 + 8, it.z * 16 + 8);
    assert!(game.land().ever_forced.iter().all(is_good));
}

#[test]
fn a_paused_vanilla_gives_land() {
    gives_land_and_leaves_only_the_admins_chunk_forced(Vanilla);
}

#[test]
fn paper_gives_land() {
    gives_land_and_leaves_only_the_admins_chunk_forced(Paper);
}

#[test]
fn folia_gives_land() {
    gives_land_and_leaves_only_the_admins_chunk_forced(Folia);
}

#[test]
fn pumpkin_is_told_to_have_no_forceload() {
    let (world, game) = empty(Pumpkin);
    stops_because(&generate(&world, &game, WIDE, u64::MAX), "forceload");
}

#[test]
fn the_nether_gets_spots_under_its_roof() {
    let (world, game) = empty(Paper);
    game.state().land = Some(Land::nether(world.path()));
    let service =
        start(builder(&world, &game, area(&world, &DimensionId::NETHER, WIDE)).generate(u64::MAX));
    assert!(take(&service, 3).iter().all(|spot| spot[1] == 64));
}

#[test]
fn an_island_that_was_released_too_early_is_held_for_longer() {
    let (world, game) = empty(Vanilla);
    game.state().land().ring_time = Duration::from_millis(1700);
    let _service = generate(&world, &game, WIDE, u64::MAX);
    eventually(|| game.state().land().saved.len() >= 25);
}

#[test]
fn a_chunk_of_the_admins_is_neither_forced_nor_released() {
    for flavour in [Vanilla, Folia] {
        let (world, game) = empty(flavour);
        game.state().land().forced.insert(ChunkPos::new(50, 2));
        if flavour == Folia {
            game.state().land().save_tickets(flavour);
        }
        stops_because(&generate(&world, &game, ONE_CHUNK, u64::MAX), "no spot");
        assert_eq!(game.state().land().forced.len(), 1);
        assert_eq!(game.state().land().ever_forced, []);
    }
}

#[test]
fn a_chunk_that_a_crash_brings_back_is_released_even_by_a_run_that_does_not_generate() {
    for flavour in [Vanilla, Folia] {
        let (world, game) = empty(flavour);
        let service = generate(&world, &game, ONE_CHUNK, u64::MAX);
        eventually(|| {
            let mut game = game.state();
            game.land().save_tickets(flavour);
            !game.land().forced.is_empty()
        });
        drop(service);
        assert!(game.state().land().forced.is_empty());
        let _service = start(builder(&world, &game, area(&world, &DimensionId::OVERWORLD, WIDE)));
        for _ in 0..2 {
            game.crash();
            game.state().is_down = false;
            eventually(|| game.state().land().forced.is_empty());
        }
    }
}

#[test]
fn what_a_killed_run_had_forced_is_released_and_nothing_else() {
    let (world, game) = empty(Paper);
    let chunks = [ChunkPos::new(1, -2), ChunkPos::new(3, 4)];
    game.state().land().forced.extend(chunks);
    let ticket = |chunk, released| json!({"dimension": "minecraft:overworld", "chunk": chunk, "released": released});
    // The second was released long ago, and is the admin's now.
    let forced = [ticket([1, -2], false), ticket([3, 4], true)];
    let journal = json!({"format": 1, "bytes": 7, "forced": forced, "growing": []});
    fs::create_dir(world.path().join("state")).unwrap();
    fs::write(world.path().join("state/generating.json"), journal.to_string()).unwrap();
    stops_because(&generate(&world, &game, WIDE, 7), "limit");
    assert_eq!(game.state().land().forced, [chunks[1]].into());
}

#[test]
fn the_limit_counts_over_all_runs() {
    let (world, game) = empty(Paper);
    for _ in 0..2 {
        let service = generate(&world, &game, WIDE, 50_000);
        stops_because(&service, "--generate-limit");
        let files = fs::read_dir(world.path().join("region")).unwrap();
        let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
        assert_eq!(
            (status(&service)["bytes"].as_u64(), game.state().land().ever_forced.len()),
            (Some(bytes), 1)
        );
    }
}

#[test]
fn no_more_land_is_made_while_nothing_is_saved() {
    let (world, game) = empty(Vanilla);
    game.state().land().saves_nothing = true;
    let service = generate(&world, &game, WIDE, u64::MAX);
    stops_because(&service, "saves none");
    assert_eq!(game.state().land().ever_forced.iter().collect::<HashSet<_>>().len(), 1);
    game.state().land().saves_nothing = false;
    take(&service, 30);
}

#[test]
fn with_players_online_only_a_low_reserve_is_filled() {
    let world = Fixture::new(4);
    let land = Some(Land::overworld(world.path()));
    let game =
        Game::start(GameState { land, players: vec![Player::new("Alex")], ..GameState::default() });
    let service = generate(&world, &game, WIDE, u64::MAX);
    eventually(|| status(&service)["state"] == "waiting");
    assert_eq!(
        (status(&service)["islands"].take(), game.state().land().ever_forced.len()),
        (json!([]), 0)
    );
    take(&service, 70);
}
