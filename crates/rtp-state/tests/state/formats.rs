//! Files as they were released. Every later release must read them whole: never write them anew.

use std::fs;
use std::path::Path;

use rtp_curve::RegionPos;
use rtp_landing::Cause;
use rtp_state::keys;
use rtp_state::verdicts::{BadChunks, Basis, Content, PackedVerdict, RegionVerdicts};
use rtp_state::{ChunkPos, ChunkSet, Commit, Record, Snapshot, Stamp, StateError, WorldId};
use tempfile::{TempDir, tempdir};

use crate::{builder, file, scattered};

const RULE: u64 = 0x0102_0304_0506_0708;
const REGION: RegionPos = RegionPos::new(-1, 0);
const GIVEN: [ChunkPos; 3] =
    [ChunkPos::new(-1, 0), ChunkPos::new(-2, 0), ChunkPos::new(1_874_998, -1_874_999)];
const REFUSED: ChunkPos = ChunkPos::new(-5, 9);

fn pinned(format: u16, name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}/{name}")))
        .unwrap()
}

/// Where each format keeps the record, the bad chunks and the region's verdicts.
fn paths(format: u16) -> [&'static str; 3] {
    match format {
        1 => ["given.rtps", "known.rtps", "surveys/r.-1.0.rtps"],
        _ => [
            "given.rtps",
            "verdicts/0102030405060708/known.rtps",
            "verdicts/0102030405060708/r.-1.0.rtps",
        ],
    }
}

fn lay_out(format: u16) -> TempDir {
    let state = tempdir().unwrap();
    for path in paths(format).map(|name| file(state.path(), name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, pinned(format, path.file_name().unwrap().to_str().unwrap())).unwrap();
    }
    state
}

fn verdicts(format: u16) -> Vec<Option<(Basis, PackedVerdict)>> {
    let refused = PackedVerdict::Refused { cause: Cause::UnknownBlock, biome: 0, unknown_block: 3 };
    let mut chunks = vec![None; RegionPos::CHUNKS];
    for (chunk, content, verdict) in [
        (
            GIVEN[0],
            Content::Checked(7),
            PackedVerdict::Safe { column: 0x75, y: -20, biome: 1, ground: 2 },
        ),
        (REFUSED, Content::ByStamp, refused),
        (ChunkPos::new(-32, 31), Content::Unchecked(8), PackedVerdict::Ungenerated),
    ] {
        let content = if format == 1 { Content::ByStamp } else { content };
        let stamp = Stamp::new(1000 + chunk.slot() as u64);
        chunks[chunk.slot()] = Some((Basis { stamp, content }, verdict));
    }
    chunks
}

fn contents(state: &Path) -> (ChunkSet, BadChunks, RegionVerdicts) {
    let record = builder(state).open().unwrap();
    let (store, given) = (record.verdicts(), record.given().clone());
    (given, store.read_bad_chunks(RULE).unwrap(), store.read_region(RULE, REGION).unwrap().unwrap())
}

#[test]
fn every_format_opens_whole() {
    for format in [1, 2] {
        let state = lay_out(format);
        let (given, bad, region) = contents(state.path());
        let scattered = scattered(0..if format == 1 { 0 } else { 40 });
        assert_eq!(given, GIVEN.into_iter().chain(scattered).collect());
        assert!(bad.table.runs().flatten().eq(keys::key(REFUSED)));
        assert_eq!((bad.versions[&REGION], region.version.revision), (region.version, 77));
        let names = ["minecraft:plains", "minecraft:grass_block", "somemod:quicksand"];
        assert_eq!((region.names, region.chunks), (names.map(Into::into).into(), verdicts(format)));

        let of_seed = |seed| builder(state.path()).world(WorldId::new(Some(seed), "world")).open();
        assert!(matches!(of_seed(43), Err(StateError::OtherWorld { .. })) && of_seed(42).is_ok());
    }
}

#[test]
fn a_commit_turns_format_1_into_a_file_that_its_release_refuses_as_newer() {
    let state = lay_out(1);
    let (mut first, mut second) =
        (builder(state.path()).open().unwrap(), builder(state.path()).open().unwrap());
    assert_eq!(first.commit(&GIVEN[..1]).unwrap(), Commit::Taken(GIVEN[..1].into()));
    assert_eq!(first.commit(&[REFUSED]).unwrap(), Commit::Recorded);
    assert_eq!(second.commit(&[ChunkPos::new(9, 9)]).unwrap(), Commit::Recorded);
    assert_eq!(contents(state.path()).0.len(), 5);

    let bytes = fs::read(file(state.path(), "given.rtps")).unwrap();
    let (body, checksum) = bytes.split_last_chunk().unwrap();
    assert!(body.starts_with(b"RTPD\0\x02") && crc32fast::hash(body).to_be_bytes() == *checksum);
}

#[test]
fn this_release_writes_the_pinned_bytes() {
    let (given, bad, region) = contents(lay_out(2).path());
    let state = tempdir().unwrap();
    let store = builder(state.path()).open().unwrap().verdicts();
    store.write_bad_chunks(&bad).and_then(|()| store.write_region(&region)).unwrap();
    for (path, name) in paths(2)[1..].iter().zip(["known.rtps", "r.-1.0.rtps"]) {
        assert!(
            fs::read(file(state.path(), path)).unwrap() == pinned(2, name),
            "{name} has changed"
        );
    }
    let snapshot = Snapshot::from_parts(given, bad);
    assert_eq!(snapshot.to_bytes(), pinned(2, "snapshot.bin"));
    assert_eq!(Snapshot::from_bytes(&pinned(2, "snapshot.bin")).unwrap(), snapshot);
}

#[test]
fn a_snapshot_that_is_cut_changed_or_foreign_is_refused() {
    let sound = pinned(2, "snapshot.bin");
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 4;
        assert!(
            Snapshot::from_bytes(&flipped).is_err() && Snapshot::from_bytes(&sound[..at]).is_err()
        );
    }
    let error = Snapshot::from_bytes(&pinned(2, "known.rtps")).unwrap_err();
    assert!(error.to_string().contains("another kind"), "{error}");
}
