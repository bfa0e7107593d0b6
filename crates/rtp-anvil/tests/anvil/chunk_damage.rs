//! Damage inside a chunk's NBT has its own cause, and is never read as terrain.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rtp_anvil::limits::{MAX_ALL_PALETTES, MAX_DEPTH, MAX_PALETTE, MAX_SECTIONS};
use rtp_anvil::{Blocks, Chunk, ChunkPos, ChunkReader, Compression, Damage, NbtError};

use crate::write::{Format, Sample, Tag, compound, pack};
use crate::{ORIGIN, ask, block};

const DATA: &str = "sections/1/block_states/data";
const PALETTE: &str = "sections/1/block_states/palette";

fn modern() -> Tag {
    Sample::new(Format::V1_21).nbt()
}

fn touch_everything(chunk: Chunk<'_>) -> Result<(), Damage> {
    for section in chunk.sections() {
        if let Blocks::Paletted(palette, indices) = section.blocks()? {
            palette.iter().try_for_each(|entry| entry.map(drop))?;
            indices.layer(0, &mut [0; 256])?;
            indices.layer(15, &mut [0; 256])?;
        }
        chunk.biome(15, 16 * section.y() + 15, 15)?;
    }
    Ok(())
}

fn read(bytes: &[u8]) -> Result<(), Damage> {
    touch_everything(ChunkReader::new().decode(ORIGIN, Compression::None, bytes)?)
}

fn cause(nbt: Tag) -> Damage {
    read(&nbt.to_bytes()).unwrap_err()
}

#[test]
fn an_array_of_the_wrong_length_is_refused() {
    let old = |format, path, array| Sample::new(format).nbt().with(path, array);
    let longs = |len| Tag::Longs(vec![0; len]);
    let bytes = |len| Tag::Bytes(vec![0; len]);
    let wide = Sample { states: 17, ..Sample::new(Format::V1_16) }.nbt();
    for (nbt, found, expected) in [
        (modern().with(DATA, longs(100)), 100, 256),
        (modern().with(DATA, longs(342)), 342, 256),
        (modern().without(DATA), 0, 256),
        (modern().with("sections/1/biomes/data", longs(1)), 1, 2),
        (old(Format::V26_4, "sections/1/biomes/data", longs(127)), 127, 128),
        (wide.with("Level/Sections/1/BlockStates", longs(320)), 320, 342),
        (old(Format::V1_14, "Level/Sections/1/BlockStates", longs(192)), 192, 256),
        (old(Format::V1_14, "Level/Sections/1/BlockStates", longs(342)), 342, 256),
        (old(Format::V1_16, "Level/Biomes", Tag::Ints(vec![1; 512])), 512, 1024),
        (old(Format::V1_12, "Level/Biomes", bytes(255)), 255, 256),
        (old(Format::V1_12, "Level/Sections/1/Blocks", bytes(4095)), 4095, 4096),
        (old(Format::V1_12, "Level/Sections/1/Data", bytes(9)), 9, 2048),
        (old(Format::V1_12, "Level/Sections/1/Add", bytes(9)), 9, 2048),
        (Sample::new(Format::V1_8).nbt().without("Level/Sections/1/Blocks"), 0, 4096),
    ] {
        assert_eq!(cause(nbt), Damage::ArrayLength { found, expected });
    }
}

#[test]
fn an_index_beyond_the_palette_is_refused_where_it_is_touched() {
    let nbt = modern().with(DATA, pack((0..4096).map(|cell| 3 * usize::from(cell == 5)), 4, false));
    assert_eq!(ask(&nbt, |chunk| block(chunk, 4, 0, 0)).unwrap(), "test:b0");
    assert_eq!(ask(&nbt, |chunk| block(chunk, 5, 0, 0)), Err(Damage::IndexBeyondPalette));
    assert_eq!(cause(nbt), Damage::IndexBeyondPalette);

    let cut = modern().with(PALETTE, Tag::List(vec!["minecraft:air".into()]));
    assert_eq!(cause(cut), Damage::IndexBeyondPalette);
    let biomes = modern().with("sections/1/biomes/data", pack([3; 64], 2, false));
    assert_eq!(cause(biomes), Damage::IndexBeyondPalette);
}

#[test]
fn a_palette_entry_of_an_unknown_form_is_never_air() {
    let stone = || compound([("Name", "minecraft:stone".into())]);
    for entry in [
        Tag::Int(1),
        Tag::List(vec![]),
        Tag::String(vec![b'a'; 256]),
        compound([]),
        compound([("block", "minecraft:stone".into())]),
        compound([("Name", Tag::Int(1))]),
        compound([("Properties", compound([]))]),
        stone().with("state", compound([("waterlogged", "true".into())])),
        stone().with("Properties", "waterlogged=true"),
        stone().with("Properties", compound([("waterlogged", Tag::Byte(1))])),
    ] {
        let nbt = modern().with(PALETTE, Tag::List(vec![entry.clone(); 3]));
        assert_eq!(cause(nbt.clone()), Damage::UnknownPaletteEntry, "{entry:?}");
        assert!(ask(&nbt, |chunk| block(chunk, 0, 16, 0)).is_ok(), "other sections stay readable");
    }
    for entry in [Tag::Int(1), Tag::String(vec![0xff])] {
        let nbt = modern().with("sections/1/biomes/palette", Tag::List(vec![entry; 3]));
        assert_eq!(cause(nbt), Damage::UnknownPaletteEntry);
    }
}

#[test]
fn a_missing_or_mistyped_tag_is_named() {
    for (path, name) in [("Status", "Status"), ("sections", "sections"), ("sections/1/Y", "Y")] {
        assert_eq!(cause(modern().without(path)), Damage::MissingTag(name));
        assert_eq!(cause(modern().with(path, Tag::Float(1.0))), Damage::BadTag(name));
    }
    for path in ["xPos", "DataVersion", "sections/1/block_states", "sections/1/biomes", DATA] {
        let name = path.rsplit('/').next().unwrap();
        assert_eq!(cause(modern().with(path, "text")), Damage::BadTag(name));
    }
    assert_eq!(cause(modern().without(PALETTE)), Damage::MissingTag("palette"));
    assert_eq!(cause(modern().with(PALETTE, Tag::List(vec![]))), Damage::MissingTag("palette"));
    assert_eq!(cause(modern().with("sections/1/Y", Tag::Int(128))), Damage::BadTag("Y"));
    assert_eq!(cause(modern().with("sections/1/Y", Tag::Byte(1))), Damage::DuplicateSection(1));
}

#[test]
fn a_chunk_that_claims_another_position_is_damaged() {
    for format in Format::ALL {
        for pos in [ChunkPos::new(32, 0), ChunkPos::new(0, -1)] {
            assert_eq!(cause(Sample { pos, ..Sample::new(format) }.nbt()), Damage::Misplaced(pos));
        }
    }
}

#[test]
fn ids_widened_by_a_mod_are_not_read_as_the_games() {
    for (key, array) in [("Palette", Tag::Ints(vec![7])), ("Blocks16", Tag::Bytes(vec![0; 8192]))] {
        let nbt = Sample::new(Format::V1_12).nbt().with(&format!("Level/Sections/1/{key}"), array);
        assert_eq!(cause(nbt), Damage::ModdedFormat);
    }
}

#[test]
fn every_proper_prefix_of_a_chunk_is_cut_short() {
    let (bytes, mut reader) = (modern().to_bytes(), ChunkReader::new());
    for len in 0..bytes.len() {
        let cause = reader.decode(ORIGIN, Compression::None, &bytes[..len]).unwrap_err();
        assert_eq!(cause, NbtError::Truncated.into(), "{len}");
    }
}

#[test]
fn malformed_nbt_is_refused_by_kind() {
    for (bytes, expected) in [
        (&b"\x08\0\0\0\0"[..], NbtError::NoRoot),
        (b"\x0a\0\0\x0d\0\0\0", NbtError::UnknownTag),
        (b"\x0a\0\0\x09\0\0\x00\0\0\0\x01\0", NbtError::UnknownTag),
        (b"\x0a\0\0\x09\0\x08sections\x0a\x7f\xff\xff\xff\0\0", NbtError::Truncated),
        (b"\x0a\0\0\x09\0\0\x00\x7f\xff\xff\xff\0", NbtError::Truncated),
        (b"\x0a\0\0\x0c\0\0\xff\xff\xff\xff\0", NbtError::Truncated),
        (&b"\x0a\0\0".repeat(200_000), NbtError::TooDeep),
    ] {
        assert_eq!(read(bytes), Err(expected.into()));
    }
}

#[test]
fn limits_hold_exactly() {
    let wrappers: [fn(Tag) -> Tag; 2] = [|tag| Tag::List(vec![tag]), |tag| compound([("a", tag)])];
    for (parent, depth) in [("", 1), ("sections/1/", 3), ("sections/1/block_states/", 4)] {
        for wrap in wrappers {
            let nested = |levels| {
                let value = (1..levels).fold(compound([]), |inner, _| wrap(inner));
                modern().with(&format!("{parent}extra"), value)
            };
            assert_eq!(read(&nested(MAX_DEPTH - depth).to_bytes()), Ok(()));
            assert_eq!(cause(nested(MAX_DEPTH - depth + 1)), NbtError::TooDeep.into());
        }
    }

    let sections = |len| modern().with("sections", Tag::List(vec![compound([]); len]));
    assert_eq!(read(&sections(MAX_SECTIONS).to_bytes()), Ok(()));
    assert_eq!(cause(sections(MAX_SECTIONS + 1)), Damage::TooManySections);

    let palette = |states| Sample { states, ..Sample::new(Format::V1_21) }.nbt();
    assert_eq!(read(&palette(MAX_PALETTE).to_bytes()), Ok(()));
    assert_eq!(cause(palette(MAX_PALETTE + 1)), Damage::PaletteTooLong);
}

#[test]
fn repeated_palettes_cannot_exhaust_memory() {
    let palette = [&b"\x09\0\x07palette\x0a\0\0\x20\0"[..], &[0; 0x2000]].concat();
    let head = b"\x0a\0\0\x09\0\x08sections\x0a\0\0\0\x01\x0a\0\x0cblock_states";
    let bytes = [&head[..], &palette.repeat(MAX_ALL_PALETTES / 0x2000 + 1)].concat();
    assert_eq!(read(&bytes), Err(Damage::PaletteTooLong));
}

#[test]
fn a_reader_keeps_nothing_of_the_chunk_before() {
    let config = ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let chunks = Format::ALL.map(|format| Sample::new(format).nbt().to_bytes());
    let used = std::cell::RefCell::new(ChunkReader::new());
    // Most of a chunk is arrays, so the edits go near its two ends.
    let edits = prop::collection::vec((any::<bool>(), 0..300_usize, any::<u8>()), 0..3);
    proptest!(config, |(which in 0..chunks.len(), edits in edits)| {
        let mut bytes = chunks[which].clone();
        for (from_end, offset, byte) in edits {
            let at = if from_end { bytes.len() - 1 - offset } else { offset };
            bytes[at] = byte;
        }
        let mut used = used.borrow_mut();
        let again = used.decode(ORIGIN, Compression::None, &bytes).and_then(touch_everything);
        prop_assert_eq!(again, read(&bytes));
    });
}
