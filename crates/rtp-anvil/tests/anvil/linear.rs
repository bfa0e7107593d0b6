//! Linear region files: every version, damage, and worlds that keep two forms.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use rtp_anvil::limits::MAX_FRAME_BYTES;
use rtp_anvil::{ChunkReader, Damage, Error, RegionFile, RegionPos};
use tempfile::TempDir;

use crate::write::{self, Format, Linear, Sample};
use crate::{block, default_dimension};

const REGION: RegionPos = RegionPos::new(-1, 2);
/// Two share a bucket in most versions, and no grid keeps them in this order.
const SLOTS: [usize; 5] = [0, 1, 5, 130, 1023];

fn sample(slot: usize) -> Sample {
    Sample { pos: REGION.chunk(slot), states: 2 + slot % 7, ..Sample::new(Format::V1_21) }
}

fn chunks() -> Vec<(usize, Vec<u8>)> {
    SLOTS.map(|slot| (slot, sample(slot).nbt().to_bytes())).into()
}

fn open(extension: &str, bytes: &[u8]) -> (TempDir, Result<RegionFile, Error>) {
    let world = tempfile::tempdir().unwrap();
    write::file(world.path().join(format!("region/r.-1.2.{extension}")), bytes);
    let file = RegionFile::open(&default_dimension(&world), REGION).map(Option::unwrap);
    (world, file)
}

/// Whether a slot has a chunk, which must then be the right one.
fn read(reader: &mut ChunkReader, file: &RegionFile, slot: usize) -> Result<bool, Damage> {
    let chunk = reader.read(file, REGION.chunk(slot)).map_err(|error| error.cause())?;
    let found = chunk.map(|chunk| block(chunk, 1, 17, 3).unwrap());
    assert!(found.as_ref().is_none_or(|found| *found == sample(slot).block(1, 17, 3)));
    Ok(found.is_some())
}

/// What each of the chunks gives.
fn outcomes(bytes: &[u8]) -> Result<[Result<bool, Damage>; 5], Damage> {
    let mut reader = ChunkReader::new();
    match open("linear", bytes) {
        (_world, Ok(file)) => Ok(SLOTS.map(|slot| read(&mut reader, &file, slot))),
        (_, Err(Error::Damaged { cause, .. })) => Err(cause),
        (_, Err(other)) => panic!("{other}"),
    }
}

#[test]
fn every_version_gives_back_its_chunks() {
    let chunks = chunks();
    for version in Linear::ALL {
        let (_world, file) = open(version.extension(), &version.file(&chunks));
        let (file, mut reader) = (file.unwrap(), ChunkReader::new());
        assert!(file.entries().map(|(pos, _)| pos.slot()).eq(SLOTS), "{version:?}");
        let (mut batch, mut count) = (reader.batch(&file, |_| true), 0);
        while let Some(chunk) = batch.next_chunk() {
            let chunk = chunk.unwrap();
            assert!(chunks.contains(&(chunk.pos().slot(), chunk.nbt().to_vec())));
            count += 1;
        }
        assert_eq!((count, file.cached_bytes()), (5, 0));
        assert_eq!(read(&mut reader, &file, 2), Ok(false));
        assert_eq!(reader.read_raw(&file, REGION.chunk(5)).unwrap().unwrap().body(), chunks[2].1);
        assert_eq!(outcomes(&version.file(&[])), Ok([Ok(false); 5]));
    }
    assert_eq!(outcomes(&[]), Ok([Ok(false); 5]));
}

#[test]
fn a_frame_that_is_inflated_again_and_again_is_kept_and_one_in_use_is_shared() {
    let chunks = chunks();
    for version in Linear::ALL {
        let [(_a, a), (_b, b)] = [(); 2].map(|()| open("linear", &version.file(&chunks)));
        let (a, b) = (a.unwrap(), b.unwrap());
        let mut readers = [(); 4].map(|()| ChunkReader::new());
        readers.iter_mut().for_each(|reader| assert_eq!(read(reader, &a, 0), Ok(true)));
        assert_eq!(a.cached_bytes(), 0);
        let [mut reader, ..] = { readers };
        for slot in SLOTS.repeat(4) {
            assert_eq!([&a, &b].map(|file| read(&mut reader, file, slot)), [Ok(true); 2]);
        }
        assert!(b.cached_bytes() > 0, "{version:?}");
    }
}

#[test]
fn a_bucket_that_the_bitmap_leaves_out_is_read_all_the_same() {
    let mut file = Linear::V2(8).file(&chunks());
    file[26..26 + 64].fill(0);
    assert_eq!(outcomes(&file), Ok([Ok(true); 5]));
}

#[test]
fn a_damaged_bucket_costs_its_own_chunks() {
    for (version, footer, cause) in
        [(Linear::V2(8), 8, Damage::LinearChecksum), (Linear::Buffered3, 0, Damage::BadZstd)]
    {
        let mut file = version.file(&chunks());
        let at = file.len() - footer - 1;
        file[at] ^= 1;
        assert_eq!(outcomes(&file), Ok([Ok(true), Ok(true), Ok(true), Ok(true), Err(cause)]));
        assert_eq!(outcomes(&file[..at]).unwrap()[3..], [Ok(true), Err(Damage::PastEndOfFile)]);
    }
}

#[test]
fn no_cut_or_flipped_file_gives_a_wrong_chunk() {
    let chunks = chunks();
    for version in [Linear::V1, Linear::V2(2), Linear::Buffered2, Linear::Buffered3] {
        let whole = version.file(&chunks);
        for at in (1..40).step_by(3).chain((40..whole.len() - 8).step_by(whole.len() / 8)) {
            let cut = outcomes(&whole[..at]);
            let has_error =
                |all: [_; 5]| all.iter().any(Result::is_err) && !all.contains(&Ok(false));
            assert!(cut.map_or(true, has_error), "{version:?} cut at {at}: {cut:?}");
            let mut flipped = whole.clone();
            flipped[at] ^= 0x40;
            _ = outcomes(&flipped);
        }
    }
}

#[test]
fn what_is_wrong_with_a_whole_file_is_named() {
    let mut file = Linear::V1.file(&chunks());
    assert_eq!(outcomes(&file[..20]), Err(Damage::ShortHeader));
    assert_eq!(outcomes(&file[1..]), Err(Damage::NotLinear));
    file[8] = 9;
    assert_eq!(outcomes(&file), Err(Damage::UnknownLinearVersion(9)));
    let spare_byte = Linear::Buffered2.wrap(&[Some(vec![0; 4097])], [0; 128]);
    assert_eq!(outcomes(&spare_byte), Err(Damage::BadFrame));
}

#[test]
fn no_frame_inflates_past_the_limit() {
    let mut table = vec![0; 8192];
    table[..4].copy_from_slice(&(MAX_FRAME_BYTES as u32).to_be_bytes());
    let stated = Linear::V1.wrap(&[Some(table)], [0; 128]);
    assert_eq!(outcomes(&stated).unwrap()[0], Err(Damage::FrameTooLarge));

    let mut unstated = Linear::Buffered2.file(&[]);
    unstated.extend(Linear::Buffered2.zstd(&vec![0; 1 << 20]).repeat(MAX_FRAME_BYTES >> 20));
    assert_eq!(outcomes(&unstated), Err(Damage::FrameTooLarge));
}

#[test]
fn a_frames_hash_changes_with_its_chunks_though_no_time_or_length_does() {
    let (before, mut after) = (chunks(), chunks());
    *after[4].1.last_mut().unwrap() = 1;
    for version in Linear::ALL {
        let [before, after] = [&before, &after].map(|chunks| {
            let file = open("linear", &version.file(chunks)).1.unwrap();
            [0, 1023].map(|slot| file.frame_hash(REGION.chunk(slot)).unwrap())
        });
        let one_frame = matches!(version, Linear::V1 | Linear::V2(1) | Linear::Buffered2);
        assert_eq!([before[0] != after[0], before[1] != after[1]], [one_frame, true]);
    }
}

#[test]
fn of_two_forms_the_later_is_read_and_within_a_second_the_linear_one() {
    let world = tempfile::tempdir().unwrap();
    let save = |name: &str, millis| {
        let path = world.path().join("region").join(name);
        write::file(&path, []);
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_millis(millis)).unwrap();
    };
    save("r.0.0.b_linear", 0);
    save("r.-1.2.mca", 5_900);
    for (millis, name) in
        [(4_999, "r.-1.2.mca"), (5_000, "r.-1.2.linear"), (9_000, "r.-1.2.linear")]
    {
        save("r.-1.2.linear", millis);
        let dimension = default_dimension(&world);
        let file = RegionFile::open(&dimension, REGION).unwrap().unwrap();
        assert!(file.path().ends_with(name) && dimension.region_path(REGION) == file.path());
        assert_eq!(dimension.fingerprint(REGION).unwrap(), Some(file.fingerprint()));
        assert_eq!(dimension.regions().unwrap(), [REGION, RegionPos::new(0, 0)]);
        assert_eq!(dimension.converted_regions().unwrap(), [REGION]);
    }
}

/// Reads some slots of a file in a pass, and tells whether the pass holds.
fn pass_holds(reader: &mut ChunkReader, bytes: &[u8], slots: &[usize]) -> bool {
    pass_with_reach_holds(reader, bytes, slots, 0)
}

fn pass_with_reach_holds(
    reader: &mut ChunkReader,
    bytes: &[u8],
    slots: &[usize],
    reach: u8,
) -> bool {
    let (_world, file) = open("linear", bytes);
    let file = file.unwrap();
    if !reader.begin_pass(&file, reach) {
        return false;
    }
    let all_read = slots.iter().all(|&slot| read(reader, &file, slot) == Ok(true));
    let holds = reader.end_pass(&file);
    assert!(all_read || !holds);
    let is_kept = (0..3).any(|_| !reader.begin_pass(&file, reach));
    assert!(is_kept, "a frame that keeps being asked for is inflated whole");
    holds
}

#[test]
fn a_pass_holds_only_if_it_went_in_order_through_a_sound_frame() {
    let (sound, reader) = (Linear::V1.file(&chunks()), &mut ChunkReader::new());
    let mut wrong_checksum = sound.clone();
    wrong_checksum[sound.len() - 9] ^= 1;
    let with_frame = |change: fn(&mut Vec<u8>)| {
        let mut frames = Linear::V1.frames(&chunks());
        frames.iter_mut().flatten().for_each(change);
        Linear::V1.wrap(&frames, [0; 128])
    };
    let (long, short) = (with_frame(|frame| frame.push(0)), with_frame(|frame| _ = frame.pop()));
    for damaged in [&wrong_checksum[..], &sound[..sound.len() - 9], &long, &short] {
        for slots in [&SLOTS[..], &[1]] {
            assert!(!pass_holds(reader, damaged, slots));
            assert!(pass_holds(reader, &sound, slots));
        }
    }
    assert!(pass_holds(reader, &sound, &[5, 5, 1023]));
    assert!(!pass_holds(reader, &sound, &[5, 1]));
    // Slots 0 and 130 are four rows apart, so both lie within two chunks of one between them.
    assert!(pass_with_reach_holds(reader, &sound, &[5, 130, 0, 1, 1023], 2));
    assert!(!pass_with_reach_holds(reader, &sound, &[5, 130, 0], 1));
    assert!(pass_with_reach_holds(reader, &sound, &[1023, 0], u8::MAX));
}
