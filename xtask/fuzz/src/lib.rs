//! What the fuzz targets share: their seeds, and a walk over all that a chunk offers.

#![forbid(unsafe_code)]

pub mod linear;
pub mod seeds;
// The generated worlds are of one version. The reader's own tests can write all the others.
#[allow(dead_code, unused_imports)]
#[path = "../../../crates/rtp-anvil/tests/anvil/write/mod.rs"]
mod write;

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use rtp_anvil::{Blocks, Chunk, ChunkPos, ChunkReader, Compression, Damage, Section};
use tempfile::TempDir;

/// Where every seed chunk claims to be.
pub const ORIGIN: ChunkPos = ChunkPos::new(0, 0);

thread_local! {
    static READER: RefCell<ChunkReader> = RefCell::default();
    static FOLDER: TempDir = {
        let seeds = std::env::var_os(seeds::FOLDER_VARIABLE);
        // libFuzzer exits without unwinding, so keep the leftovers beside the corpus.
        let corpora = seeds.as_deref().map(Path::new).and_then(Path::parent);
        corpora.map_or_else(tempfile::tempdir, tempfile::tempdir_in).unwrap()
    };
}

/// Lends the one reader, so that what an input leaves in its buffers meets the next input.
pub fn with_reader<T>(work: impl FnOnce(&mut ChunkReader) -> T) -> T {
    READER.with_borrow_mut(work)
}

/// Lends a scratch folder that holds this file, and nothing from other inputs but folders.
pub fn with_file(name: &str, bytes: &[u8], work: impl FnOnce(&Path)) {
    FOLDER.with(|folder| {
        let path = folder.path().join(name);
        write::file(&path, bytes);
        work(folder.path());
        std::fs::remove_file(path).unwrap();
    });
}

/// Packs bytes as an LZ4 stream with true checksums.
pub fn lz4_stream(bytes: &[u8]) -> Vec<u8> {
    write::compress(Compression::Lz4, bytes)
}

/// The [`digest`] of a chunk in memory.
pub fn decode(compression: Compression, body: &[u8]) -> Result<u64, Damage> {
    with_reader(|reader| reader.decode(ORIGIN, compression, body).map(digest))
}

/// Calls all that a chunk offers, checks that the answers agree, and hashes them.
pub fn digest(chunk: Chunk<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (chunk.data_version(), chunk.is_finished(), chunk.inhabited_time()).hash(&mut hasher);
    chunk.structures().ok().map(Vec::from_iter).hash(&mut hasher);
    chunk.block_entities().into_iter().flatten().for_each(|it| (it.id, it.pos).hash(&mut hasher));
    let names: HashSet<_> = chunk.block_names().collect();
    assert!(chunk.sections().is_sorted_by(|lower, upper| lower.y() < upper.y()));
    for section in chunk.sections() {
        assert_eq!(chunk.section(section.y()).map(|found| found.y()), Some(section.y()));
        digest_blocks(section, &names, &mut hasher);
    }
    let heights = chunk.sections().map(|section| 16 * section.y() + 15);
    for y in heights.chain([i32::MIN, -1, 0, i32::MAX]) {
        let corner = 16 - chunk.biome_grain(y);
        let biome = chunk.biome(15, y, 15);
        assert_eq!(biome, chunk.biome(corner, y, corner));
        biome.ok().hash(&mut hasher);
    }
    hasher.finish()
}

fn digest_blocks(section: Section<'_>, names: &HashSet<&[u8]>, hasher: &mut DefaultHasher) {
    match section.blocks() {
        Ok(Blocks::Paletted(palette, indices)) => {
            for state in palette.iter().flatten() {
                assert_eq!(state.is_default_state(), state.properties().next().is_none());
                assert!(names.contains(state.name()));
                (state.name(), state.property("waterlogged")).hash(hasher);
            }
            let mut layer = [0; 256];
            for y in [0, 7, 15] {
                if indices.layer(y, &mut layer).is_ok() {
                    for i in [0, 100, 255] {
                        assert_eq!(indices.get(i % 16, y, i / 16), Ok(layer[i]));
                        assert!(palette.encoded(layer[i].into()).is_some());
                    }
                    layer.hash(hasher);
                }
            }
        }
        Ok(Blocks::Numeric(blocks)) => blocks.get(15, 15, 15).hash(hasher),
        Ok(Blocks::Empty) | Err(_) => {}
    }
}
