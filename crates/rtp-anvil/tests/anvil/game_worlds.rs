//! Worlds that the game wrote read as they do through `fastnbt` and plain arithmetic.

use std::path::{Path, PathBuf};

use fastnbt::Value;
use rtp_anvil::{Biome, Blocks, Chunk, ChunkReader, RegionFile, World};

use crate::block;

fn field<'a>(value: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let Value::Compound(fields) = value else { return None };
    names.iter().find_map(|&name| fields.get(name))
}

fn items<'a>(value: &'a Value, names: &[&str]) -> &'a [Value] {
    if let Some(Value::List(items)) = field(value, names) { items } else { &[] }
}

/// The palette entry of one cell of a container.
fn entry(container: &Value, cell: usize, min_bits: usize, spanning: bool) -> Option<&Value> {
    let palette = items(container, &["palette", "Palette"]);
    let Some(Value::LongArray(longs)) = field(container, &["data", "BlockStates"]) else {
        return palette.first();
    };
    let bits = (min_bits..).find(|bits| 1 << bits >= palette.len())?;
    let first =
        if spanning { cell * bits } else { cell / (64 / bits) * 64 + cell % (64 / bits) * bits };
    let bit = |at: usize| (longs[at / 64] >> (at % 64) & 1) as usize;
    Some(&palette[(0..bits).map(|i| bit(first + i) << i).sum::<usize>()])
}

fn compare(chunk: Chunk<'_>) {
    let root: Value = fastnbt::from_bytes(chunk.nbt()).unwrap();
    let level = field(&root, &["Level"]).unwrap_or(&root);
    let version = field(&root, &["DataVersion"]).and_then(Value::as_i64);
    assert_eq!(chunk.data_version().map(i64::from), version);
    assert_eq!(chunk.inhabited_time(), field(level, &["InhabitedTime"]).and_then(Value::as_i64));

    for section in items(level, &["sections", "Sections"]) {
        let section_y = field(section, &["Y"]).and_then(Value::as_i64).unwrap() as i32;
        for cell in (chunk.pos().slot() % 97..4096).step_by(97) {
            let (x, y, z) = (cell % 16, 16 * section_y + cell as i32 / 256, cell / 16 % 16);
            let found = block(chunk, x, y, z).unwrap();
            let blocks = field(section, &["block_states"]).unwrap_or(section);
            if let Some(state) = entry(blocks, cell, 4, version < Some(2529)) {
                let mut parts: Vec<_> = found.split_terminator(['[', ',', ']']).collect();
                assert_eq!(Some(parts.remove(0)), field(state, &["Name"]).and_then(Value::as_str));
                let mut expected = Vec::new();
                if let Some(Value::Compound(properties)) = field(state, &["Properties"]) {
                    expected.extend(
                        properties.iter().map(|(k, v)| format!("{k}={}", v.as_str().unwrap())),
                    );
                }
                parts.sort_unstable();
                expected.sort_unstable();
                assert_eq!(parts, expected);
            } else if let Some(Value::ByteArray(ids)) = field(section, &["Blocks"]) {
                let nibble = |name| match field(section, &[name]) {
                    Some(Value::ByteArray(array)) => {
                        u16::from(array[cell / 2] as u8 >> (cell % 2 * 4) & 15)
                    }
                    _ => 0,
                };
                let id = nibble("Add") << 8 | u16::from(ids[cell] as u8);
                assert_eq!(found, format!("{id}:{}", nibble("Data")));
            } else {
                assert_eq!(found, "nothing");
            }
            if let Some(biomes) = field(section, &["biomes"]) {
                let name = entry(biomes, cell / 1024 * 16 + z / 4 * 4 + x / 4, 1, false);
                assert_eq!(
                    chunk.biome(x, y, z).unwrap(),
                    name.and_then(Value::as_str).map(Biome::Named)
                );
            }
        }
    }
}

/// Every folder called `region` below a folder.
fn region_dirs(folder: &Path) -> Vec<PathBuf> {
    let inner = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    inner
        .flat_map(|path| if path.ends_with("region") { vec![path] } else { region_dirs(&path) })
        .collect()
}

#[test]
#[ignore = "needs RTP_TEST_WORLDS"]
fn every_chunk_of_the_games_reads_as_in_another_parser() {
    let worlds = PathBuf::from(std::env::var_os("RTP_TEST_WORLDS").expect("RTP_TEST_WORLDS"));
    let (mut reader, mut compared) = (ChunkReader::new(), 0);
    for path in region_dirs(&worlds) {
        let dimension = World::open(&path).unwrap().dimension(None).unwrap();
        assert!(!dimension.border().unwrap().is_empty());
        assert_eq!(dimension.roof().unwrap(), path.ends_with("DIM-1/region").then_some(123));
        for region in dimension.regions().unwrap() {
            let file = RegionFile::open(&dimension, region).unwrap().unwrap();
            let mut batch = reader.batch(&file, |_| true);
            while let Some(chunk) = batch.next_chunk() {
                let chunk = chunk.unwrap();
                assert!(!chunk.is_finished() || chunk.biome(8, 64, 8).unwrap().is_some());
                assert!(chunk.structures().is_ok());
                for section in chunk.sections() {
                    if let Blocks::Paletted(palette, _) = section.blocks().unwrap() {
                        assert!(palette.iter().all(|entry| entry.is_ok()), "{palette:?}");
                    }
                }
                if chunk.pos().slot() % 7 == 0 {
                    compare(chunk);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 0, "no chunks under {}", worlds.display());
}
