//! Region files: compression, damaged records, and files that change while they are read.

use std::fs;
use std::path::PathBuf;

use rtp_anvil::limits::MAX_BYTES;
use rtp_anvil::{
    Blocks, ChunkPos, ChunkReader, Compression, Damage, Error, Fingerprint, RegionFile, RegionPos,
};
use tempfile::TempDir;

use crate::write::{self, Format, SCHEMES, Sample, Tag, compress, lz4_block, record, region_file};
use crate::{ORIGIN, block, default_dimension, open_region};

const REGION: RegionPos = RegionPos::new(-1, 2);
const THIRD: ChunkPos = REGION.chunk(2);

/// A world with one region file.
struct Folder(TempDir);

impl Folder {
    fn new(file: &[u8]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        write::file(folder.file(), file);
        folder
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("region/r.-1.2.mca")
    }

    fn open(&self) -> RegionFile {
        open_region(self.0.path(), REGION)
    }

    /// What each chunk gives, by slot, once it is clear that a batch and single reads agree.
    fn outcomes(&self) -> Vec<Result<(), Damage>> {
        outcomes(&self.open())
    }
}

fn outcomes(file: &RegionFile) -> Vec<Result<(), Damage>> {
    let (mut reader, mut batched) = (ChunkReader::new(), Vec::new());
    let mut batch = reader.batch(file, |_| true);
    while let Some(read) = batch.next_chunk() {
        let pos = read.as_ref().map_or_else(|error| error.pos(), |chunk| chunk.pos());
        batched.push((pos.slot(), read.map(|chunk| block(chunk, 1, 17, 3).unwrap())));
    }
    batched.sort_by_key(|&(slot, _)| slot);
    let single = file.entries().filter_map(|(pos, _)| {
        let read = reader.read(file, pos).transpose()?;
        Some((pos.slot(), read.map(|chunk| block(chunk, 1, 17, 3).unwrap())))
    });
    assert_eq!(batched, single.collect::<Vec<_>>());
    let checked = batched.into_iter().map(|(slot, read)| {
        let found = read.map_err(|error| error.cause())?;
        assert_eq!(found, sample(REGION.chunk(slot)).block(1, 17, 3));
        Ok(())
    });
    checked.collect()
}

/// Neighbours differ in version.
fn sample(pos: ChunkPos) -> Sample {
    Sample { pos, ..Sample::new(Format::ALL[(pos.slot() + 6) % Format::ALL.len()]) }
}

fn stored(slot: usize, scheme: Compression) -> (ChunkPos, Vec<u8>) {
    (REGION.chunk(slot), record(scheme, &sample(REGION.chunk(slot)).nbt().to_bytes()))
}

fn zlib(slot: usize) -> (ChunkPos, Vec<u8>) {
    stored(slot, Compression::Zlib)
}

fn with_third(record: Vec<u8>) -> Vec<u8> {
    region_file(&[zlib(0), zlib(1), (THIRD, record)])
}

fn assert_third(file: &[u8], cause: Damage) {
    assert_eq!(Folder::new(file).outcomes(), [Ok(()), Ok(()), Err(cause)]);
}

/// Several reads' worth of chunks, stored against the order of their slots.
fn mixed() -> Folder {
    let records: Vec<_> = (0..48).rev().map(|i| stored(21 * i, SCHEMES[i % 4])).collect();
    Folder::new(&region_file(&records))
}

#[test]
fn one_file_mixes_versions_and_compressions() {
    let folder = mixed();
    assert_eq!(folder.outcomes(), [Ok(()); 48]);

    let (file, mut reader) = (folder.open(), ChunkReader::new());
    let last = file.entry(REGION.chunk(21 * 47)).unwrap();
    assert_eq!((last.location() >> 8, last.timestamp()), (2, 0));
    assert_eq!(file.entry(REGION.chunk(0)).unwrap().timestamp(), 47);
    assert!(reader.read(&file, REGION.chunk(1)).unwrap().is_none());
    assert!(reader.read(&file, ORIGIN).unwrap().is_none(), "slot 0, of another region");
    let raw = reader.read_raw(&file, REGION.chunk(21)).unwrap().unwrap();
    assert_eq!((raw.compression(), raw.body()), (Compression::Zlib, &zlib(21).1[1..]));
}

#[test]
fn a_batch_gives_the_wanted_chunks_in_the_order_on_disk() {
    let (file, mut reader, mut slots) = (mixed().open(), ChunkReader::new(), Vec::new());
    let mut batch = reader.batch(&file, |pos| pos.slot() % 10 == 0);
    while let Some(chunk) = batch.next_chunk() {
        slots.push(chunk.unwrap().pos().slot());
    }
    assert_eq!(slots, [840, 630, 420, 210, 0]);
}

#[test]
fn what_was_read_ahead_serves_only_the_same_opening_of_the_file() {
    let (folder, mut reader) = (Folder::new(&with_third(zlib(2).1)), ChunkReader::new());
    let (file, second) = (folder.open(), REGION.chunk(1));
    reader.read_ahead(&file, REGION.chunk(0), [second]).unwrap().unwrap();

    let mut bytes = fs::read(folder.file()).unwrap();
    bytes[8192..].fill(0xff);
    fs::write(folder.file(), bytes).unwrap();
    assert!(reader.read_ahead(&file, second, []).unwrap().is_some());
    assert!(reader.read_ahead(&folder.open(), second, []).is_err());
}

#[test]
fn a_warm_reader_allocates_nothing() {
    let (file, mut reader, mut touched) = (mixed().open(), ChunkReader::new(), 0);
    let mut pass = || {
        let mut batch = reader.batch(&file, |_| true);
        while let Some(Ok(chunk)) = batch.next_chunk() {
            if let Ok(Blocks::Paletted(palette, _)) = chunk.section(0).unwrap().blocks() {
                assert!(palette.get(2).unwrap().property("lit").is_some());
            }
            touched += usize::from(chunk.biome(0, 0, 0).unwrap().is_some());
        }
        touched += file.entries().filter(|&(pos, _)| reader.read(&file, pos).is_ok()).count();
    };
    pass();
    assert_eq!(allocation_counter::measure(pass).count_total, 0);
    assert_eq!(touched, 4 * 48);
}

#[test]
fn an_external_chunk_comes_from_its_own_file() {
    for (id, scheme) in (0x81..).zip(SCHEMES) {
        let folder = Folder::new(&with_third(vec![id]));
        assert_eq!(folder.outcomes()[2], Err(Damage::MissingExternal));
        write::file(folder.file().with_file_name("c.-30.64.mcc"), &stored(2, scheme).1[1..]);
        assert_eq!(folder.outcomes(), [Ok(()); 3]);
    }
}

#[test]
fn a_chunk_of_more_than_255_sectors_is_read_by_its_length() {
    let nbt = sample(THIRD).nbt().with("books", Tag::Bytes(vec![7; 5 << 20])).to_bytes();
    for scheme in [Compression::None, Compression::Zlib] {
        assert_eq!(Folder::new(&with_third(record(scheme, &nbt))).outcomes(), [Ok(()); 3]);
    }
    let file = with_third(record(Compression::None, &nbt));
    assert_third(&file[..file.len() - 1], Damage::PastEndOfFile);
}

#[test]
fn a_damaged_stream_costs_its_chunk_alone() {
    for (scheme, from_end, cause) in [
        (Compression::Zlib, 1, Damage::BadDeflate),
        (Compression::Gzip, 6, Damage::BadDeflate),
        (Compression::Lz4, 21, Damage::BadLz4),
        (Compression::Lz4, 22, Damage::Lz4Checksum),
    ] {
        let mut record = stored(2, scheme).1;
        let len = record.len();
        let cut = if scheme == Compression::Lz4 { Damage::BadLz4 } else { Damage::BadDeflate };
        assert_third(&with_third(record[..len - 23].to_vec()), cut);
        record[len - from_end] ^= 1;
        assert_third(&with_third(record), cause);
    }
    assert_third(&with_third(b"\x63????".to_vec()), Damage::UnknownCompression(99));
    assert_third(&with_third(zlib(9).1), Damage::Misplaced(REGION.chunk(9)));
}

#[test]
fn skimming_passes_over_unfinished_chunks_whatever_was_read_before() {
    let chunk = |slot, status, is_damaged: bool| {
        let drawn = tess_rtp_demo::Chunk::new(REGION.chunk(slot)).fill(.., 0..9, .., "stone");
        let mut record = record(Compression::Zlib, &drawn.status(status).to_nbt());
        *record.last_mut().unwrap() ^= u8::from(is_damaged);
        (REGION.chunk(slot), record)
    };
    let folder = Folder::new(&region_file(&[
        chunk(0, "full", false),
        chunk(1, "full", true),
        chunk(2, "carvers", false),
        chunk(3, "carvers", true),
        chunk(4, "somemod:step", true),
    ]));
    let (file, damaged) = (folder.open(), Err(Damage::BadDeflate));
    for (slot, expected) in [Ok(true), damaged, Ok(false), Ok(false), damaged].iter().enumerate() {
        for before in [0, 2] {
            let mut reader = ChunkReader::new();
            reader.skim_ahead(&file, REGION.chunk(before), []).unwrap();
            let read = reader.skim_ahead(&file, REGION.chunk(slot), []);
            assert_eq!(&read.map(|it| it.is_some()).map_err(|it| it.cause()), expected, "{slot}");
        }
    }
    assert!(ChunkReader::new().read(&file, REGION.chunk(3)).is_err());
}

#[test]
fn an_lz4_stream_needs_no_empty_block_but_all_the_others() {
    let whole = stored(2, Compression::Lz4).1;
    let folder = Folder::new(&with_third(whole[..whole.len() - 21].to_vec()));
    assert_eq!(folder.outcomes(), [Ok(()); 3]);

    let nbt = tess_rtp_demo::Chunk::new(ORIGIN).to_nbt();
    let first_half = lz4_block(&nbt[..nbt.len() / 2], false);
    let cause = ChunkReader::new().decode(ORIGIN, Compression::Lz4, &first_half).unwrap_err();
    assert_eq!(cause, Damage::Nbt(rtp_anvil::NbtError::Truncated));
}

#[test]
fn an_lz4_block_must_have_the_length_that_it_states() {
    for (raw, stated, cause) in [
        (true, 99, Damage::BadLz4),
        (false, 99, Damage::BadLz4),
        (false, 101, Damage::BadLz4),
        (false, 0, Damage::BadLz4),
        (false, u32::MAX, Damage::TooLarge),
    ] {
        let mut stream = [lz4_block(&[5; 100], raw), lz4_block(&[], true)].concat();
        stream[13..17].copy_from_slice(&stated.to_le_bytes());
        assert_eq!(
            ChunkReader::new().decode(ORIGIN, Compression::Lz4, &stream).unwrap_err(),
            cause
        );
    }
}

#[test]
fn nothing_inflates_past_the_limit() {
    let bomb = compress(Compression::Zlib, &vec![0; MAX_BYTES + 1]);
    let cause = ChunkReader::new().decode(ORIGIN, Compression::Zlib, &bomb).unwrap_err();
    assert_eq!(cause, Damage::TooLarge);

    let folder = Folder::new(&with_third(vec![0x83]));
    let external = fs::File::create(folder.file().with_file_name("c.-30.64.mcc")).unwrap();
    external.set_len(MAX_BYTES as u64 + 1).unwrap();
    assert_eq!(folder.outcomes(), [Ok(()), Ok(()), Err(Damage::TooLarge)]);
}

#[test]
fn a_damaged_location_or_length_costs_its_chunk_alone() {
    let whole = with_third(zlib(2).1);
    let start = 4096 * usize::from(whole[10]);
    for (at, value, cause) in [
        (8, 0x0000_0101, Damage::LocationInHeader),
        (8, 0x0000_0001, Damage::LocationInHeader),
        (8, 0x7fff_ff01, Damage::PastEndOfFile),
        (8, u32::MAX, Damage::PastEndOfFile),
        (8, 0x0000_0200, Damage::BadLength),
        (8, 0x0000_0200 | u32::from(whole[3]), Damage::Misplaced(REGION.chunk(0))),
        (start, 0, Damage::BadLength),
        (start, 50_000, Damage::BadLength),
        (start, u32::MAX, Damage::BadLength),
    ] {
        let mut file = whole.clone();
        file[at..at + 4].copy_from_slice(&u32::to_be_bytes(value));
        assert_third(&file, cause);
    }
    for len in [start, start + 3, start + 40, whole.len() - 1] {
        assert_third(&whole[..len], Damage::PastEndOfFile);
    }
}

#[test]
fn an_error_names_file_chunk_and_cause() {
    let folder = Folder::new(&with_third(vec![99]));
    let error = ChunkReader::new().read(&folder.open(), THIRD).unwrap_err();
    let expected = format!("{}: chunk (-30, 64): unknown compression 99", error.path().display());
    assert_eq!(error.to_string(), expected);
    assert!(error.path().ends_with("region/r.-1.2.mca"));
}

#[test]
fn a_cut_file_lists_each_chunk_that_its_locations_still_name() {
    let whole = with_third(zlib(2).1);
    let lost = Err(Damage::PastEndOfFile);
    for len in [12, 100, 4095, 4096, 5000, 8192] {
        assert_eq!(Folder::new(&whole[..len]).outcomes(), [lost; 3], "{len}");
    }
    assert_eq!(Folder::new(&whole[..11]).outcomes(), [lost, lost, Err(Damage::ShortHeader)]);

    let folder = Folder::new(&whole[..100]);
    let (file, mut reader) = (folder.open(), ChunkReader::new());
    assert!(reader.read(&file, REGION.chunk(24)).unwrap().is_none());
    assert_eq!(reader.read(&file, REGION.chunk(25)).unwrap_err().cause(), Damage::ShortHeader);
}

#[test]
fn empty_and_absent_files_hold_no_chunks_and_a_cut_header_that_names_none_is_an_error() {
    assert_eq!(Folder::new(&[]).outcomes(), []);
    assert_eq!(Folder::new(&[0; 8192]).outcomes(), []);

    let folder = Folder::new(&[0; 100]);
    let dimension = default_dimension(folder.0.path());
    assert!(RegionFile::open(&dimension, RegionPos::new(5, 5)).unwrap().is_none());
    let error = RegionFile::open(&dimension, REGION).unwrap_err();
    assert!(matches!(error, Error::Damaged { cause: Damage::ShortHeader, .. }), "{error}");
}

#[test]
fn a_torn_read_is_tried_again_with_a_fresh_entry() {
    let folder = Folder::new(&region_file(&[zlib(0), zlib(1), zlib(2)]));
    let stale = folder.open();
    // The server moves chunk 0, gives its sectors to another, and deletes chunk 2.
    fs::write(folder.file(), region_file(&[zlib(7), zlib(1), zlib(8), zlib(0)])).unwrap();
    assert_eq!(outcomes(&stale), [Ok(()); 2]);

    let (mut reader, moved) = (ChunkReader::new(), REGION.chunk(0));
    let entry = reader.read(&stale, moved).unwrap().unwrap().entry();
    assert_eq!(entry, folder.open().entry(moved));
    assert_ne!(entry, stale.entry(moved));

    fs::write(folder.file(), []).unwrap();
    assert_eq!(outcomes(&stale), [Err(Damage::PastEndOfFile); 3]);
}

#[test]
fn a_chunk_that_was_half_written_in_place_is_read_again() {
    let whole = with_third(zlib(2).1);
    let folder = Folder::new(&[&whole[..whole.len() - 50], &[0; 8192]].concat());
    let (file, mut reader) = (folder.open(), ChunkReader::new());
    let mut batch = reader.batch(&file, |_| true);
    assert!(batch.next_chunk().unwrap().is_ok(), "this reads all three ahead");
    fs::write(folder.file(), whole).unwrap();
    assert!(batch.next_chunk().unwrap().is_ok());
    assert_eq!(batch.next_chunk().unwrap().unwrap().pos(), THIRD);
}

#[test]
fn a_fingerprint_follows_the_file_and_survives_storage() {
    let folder = Folder::new(&[0; 8192]);
    let (dimension, before) = (default_dimension(folder.0.path()), folder.open().fingerprint());
    assert_eq!(dimension.fingerprint(REGION).unwrap(), Some(before));
    assert_eq!(dimension.fingerprint(RegionPos::new(5, 5)).unwrap(), None);
    assert_eq!(Fingerprint::from_bytes(before.to_bytes()), before);

    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(2);
    fs::File::options().write(true).open(folder.file()).unwrap().set_modified(time).unwrap();
    let after = dimension.fingerprint(REGION).unwrap().unwrap();
    assert_ne!(after, before);
    assert_eq!(after.modified(), time);
    assert_eq!(after.to_bytes()[..16], *b"\0\x20\0\0\0\0\0\0\0\x94\x35\x77\0\0\0\0");
}

#[test]
fn a_length_may_be_one_byte_short_but_not_two() {
    for (scheme, short) in SCHEMES.into_iter().flat_map(|scheme| [(scheme, 1), (scheme, 2)]) {
        let (pos, record) = stored(0, scheme);
        let length = record.len() as u32 - short;
        let mut file = region_file(&[(pos, record)]);
        file[8192..][..4].copy_from_slice(&length.to_be_bytes());
        assert_eq!(Folder::new(&file).outcomes()[0].is_ok(), short == 1, "{scheme:?}");
    }
}
