//! Files of format 1, as it was released. Every later release must read them whole: never regenerate them.

use std::fs;
use std::path::Path;

use rtp_curve::{BlockPos, ChunkPos, RegionPos};
use tess_rtp_demo::{Chunk, Level, RegionFolder};

use super::*;
use crate::{Cause, Finding, Listing, Picker, Refusal, Rule, Spot, Stamp, World};

const FILES: [(&str, &[u8]); 3] = [
    ("given.rtps", include_bytes!("../../tests/format-1/given.rtps")),
    ("known.rtps", include_bytes!("../../tests/format-1/known.rtps")),
    ("surveys/r.-1.0.rtps", include_bytes!("../../tests/format-1/r.-1.0.rtps")),
];

const RULE: u64 = 0x0102_0304_0506_0708;
const REGION: RegionPos = RegionPos::new(-1, 0);
const GIVEN: [ChunkPos; 3] =
    [ChunkPos::new(-1, 0), ChunkPos::new(-2, 0), ChunkPos::new(1_874_998, -1_874_999)];

fn findings() -> [(ChunkPos, Finding); 3] {
    let (biome, ground) = ("minecraft:plains".into(), "minecraft:grass_block".into());
    let unknown_block = Some("somemod:quicksand".into());
    [
        (
            ChunkPos::new(-1, 0),
            Finding::Safe(Spot { pos: BlockPos::new(-11, -20, 7), biome, ground }),
        ),
        (
            ChunkPos::new(-5, 9),
            Finding::Refused(Refusal { cause: Cause::UnknownBlock, biome: None, unknown_block }),
        ),
        (ChunkPos::new(-32, 31), Finding::Ungenerated),
    ]
}

fn contents() -> (Identity, RunTable, Known, RegionSurvey) {
    let stamp = |chunk: ChunkPos| Stamp::new(1000 + chunk.slot() as u64);
    let listing = Listing::new(REGION, 77, |chunk| Some(stamp(chunk)));
    let (mut given, mut known) = (keys::empty_table(), Known::new(RULE));
    let mut survey = RegionSurvey::new(REGION, RULE);
    survey.catch_up(&listing);
    findings().iter().for_each(|(chunk, finding)| survey.set(*chunk, stamp(*chunk), finding));
    known.learn(REGION, listing.version, survey.bad_runs());
    GIVEN.iter().for_each(|chunk| _ = given.insert(keys::key(*chunk).unwrap()));
    let seed = twox_hash::XxHash64::oneshot(0, &42_i64.to_be_bytes());
    (Identity { seed: Some(seed), path: 99 }, given, known, survey)
}

fn lay_out(folder: &Path) {
    fs::create_dir_all(folder.join("surveys")).unwrap();
    FILES.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
}

#[test]
fn this_release_writes_the_pinned_bytes() {
    let root = tempfile::tempdir().unwrap();
    let folder = Folder::lock(root.path().to_owned(), true).unwrap();
    let (identity, given, known, survey) = contents();
    folder.write_given(identity, &given).unwrap();
    folder.write_known(&known).unwrap();
    folder.write_survey(&survey).unwrap();
    for (name, bytes) in FILES {
        let written = fs::read(root.path().join(name)).unwrap();
        assert!(written == bytes, "{name} has changed");
    }
}

#[test]
fn the_pinned_bytes_read_back_whole() {
    let root = tempfile::tempdir().unwrap();
    lay_out(root.path());
    let folder = Folder::lock(root.path().to_owned(), true).unwrap();
    let (identity, given, known, _) = contents();
    assert_eq!(folder.read_given().unwrap(), Some((identity, given)));
    assert_eq!(folder.read_known().unwrap(), Some(known));
    let survey = folder.read_survey(REGION).unwrap().unwrap();
    let found = REGION.chunks().filter_map(|chunk| Some((chunk, survey.finding(chunk)?.1)));
    assert!(found.eq(findings()));
}

#[test]
fn the_pinned_state_keeps_its_chunks_from_being_given_again() {
    let root = tempfile::tempdir().unwrap();
    let (world, state) = (root.path().join("world"), root.path().join("state"));
    lay_out(&state.join("minecraft.overworld"));
    Level::new(42).write(&world).unwrap();
    let fresh = ChunkPos::new(-3, 0);
    let meadows =
        GIVEN.into_iter().chain([fresh]).map(|pos| Chunk::new(pos).fill(.., 0..1, .., "stone"));
    RegionFolder::new(world.join("region")).write(meadows).unwrap();

    let dimension = World::open(&world).unwrap().dimension(None).unwrap();
    let state = State::open(&state, &dimension, StateOptions::default()).unwrap();
    let site = Site::anvil(&dimension, Rule::default()).unwrap();
    let picker = Picker::builder(site, crate::Area::everywhere()).state(state);
    let picker = picker.start(&mut rand_pcg::Pcg64::new(1, 1)).unwrap();
    assert!(picker.map(|spot| spot.chunk()).eq([fresh]));
}
