//! A host gets the command's safety without asking for it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rtp_setup::{AreaSettings, DimensionId, Error, Live, Settings, Setup, StatePlace, World};
use tempfile::TempDir;
use tess_rtp_demo::{Chunk, ChunkPos, Level, RegionFolder};

/// A server whose Overworld and End are a strip of land, from chunk 0 to 31 along x.
fn server() -> TempDir {
    let server = TempDir::new().unwrap();
    fs::write(server.path().join("server.properties"), "").unwrap();
    Level::new(1).write(server.path().join("world")).unwrap();
    let land = |x| {
        Chunk::with_sections(ChunkPos::new(x, 0), 3..5)
            .fill(.., 60..64, .., "stone")
            .biome("plains")
    };
    for folder in ["world/region", "world/DIM1/region"] {
        RegionFolder::new(server.path().join(folder)).write((0..32).map(land)).unwrap();
    }
    server
}

fn claim(server: &Path, dimension: &str, chunk_x: i32) {
    let teams = server.join("world/ftbchunks");
    fs::create_dir_all(&teams).unwrap();
    let team = format!("{{chunks: {{\"{dimension}\": [{{x: {chunk_x}, z: 0}}]}}}}");
    fs::write(teams.join(format!("{chunk_x}.snbt")), team).unwrap();
}

#[test]
fn a_new_claim_counts_and_the_dragons_guard_outlasts_it() {
    let server = server();
    let mut end = AreaSettings::default();
    end.dimension = Some(DimensionId::END);
    let end = Setup::open(&server).unwrap().area(end).unwrap();
    let mut live = Live::start([&end]).unwrap();

    claim(server.path(), "minecraft:the_end", 20);
    end.dimension().refresh().unwrap();
    let spots = std::iter::from_fn(|| live.take(&end).unwrap());
    let chunks: BTreeSet<_> = spots.map(|spot| spot.chunk().x).collect();
    assert_eq!(chunks, (12..18).chain(23..32).collect());
}

#[test]
fn the_record_of_another_world_is_refused() {
    let server = server();
    let start = || {
        let mut settings = Settings::default();
        settings.state = StatePlace::Folder(server.path().join("state"));
        let mut setup = Setup::new(World::open(&server).unwrap(), settings);
        Live::start([&setup.area(AreaSettings::default())?])
    };
    start().unwrap();
    Level::new(2).write(server.path().join("world")).unwrap();
    assert!(matches!(start(), Err(Error::OtherWorld(_))));
}

#[test]
fn an_area_gets_no_spot_of_another_dimension() {
    let server = server();
    let mut setup = Setup::open(&server).unwrap();
    let overworld = setup.area(AreaSettings::default()).unwrap();
    let mut end = AreaSettings::default();
    end.dimension = Some(DimensionId::END);
    let end = setup.area(end).unwrap();
    assert!(matches!(Live::start([&overworld, &end]), Err(Error::Settings(_))));
    assert!(matches!(Live::start([&overworld]).unwrap().take(&end), Err(Error::Settings(_))));
}
