//! First inputs for each target, made from a generated world.

use std::fs;
use std::path::Path;

use rtp_anvil::{ChunkPos, RegionPos};
use rtp_runtable::{BinConfig, RunTable};
use tess_rtp_demo::{BlockPos, DemoWorld};

use crate::write::{self, Format, SCHEMES, Sample, Tag, compound, record, region_file};
use crate::{ORIGIN, lz4_stream};

/// Names the corpus folder. `cargo xtask fuzz` sets it.
pub const FOLDER_VARIABLE: &str = "RTP_FUZZ_CORPUS";

/// The config of every `.bin` input.
pub const BIN_CONFIG: BinConfig = BinConfig::new(32, 7);

/// Adds seeds to the corpus, if one is named. libFuzzer reads the folder after this.
pub fn plant(seeds: fn() -> Vec<Vec<u8>>) {
    let Some(folder) = std::env::var_os(FOLDER_VARIABLE) else { return };
    for (i, seed) in seeds().iter().enumerate() {
        write::file(Path::new(&folder).join(format!("seed-{i}")), seed);
    }
}

/// A file of a generated world of four chunks.
fn generated(seed: u64, file: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    DemoWorld::new(seed).radius(16).write(folder.path()).unwrap();
    fs::read(folder.path().join(file)).unwrap()
}

/// Chunks as plain NBT: generated terrain, and a small one in the format of each version.
pub fn chunks() -> Vec<Vec<u8>> {
    let terrain = (1..4).map(|seed| DemoWorld::new(seed).terrain().chunk(ORIGIN).to_nbt());
    let samples = Format::ALL.into_iter().flat_map(|format| {
        [1, 3, 17].map(|states| Sample { states, ..Sample::new(format) }.nbt().to_bytes())
    });
    terrain.chain(samples).collect()
}

/// The same chunks as LZ4 streams, and one short stream.
pub fn lz4_streams() -> Vec<Vec<u8>> {
    let short = compound([("Status", "empty".into())]).to_bytes();
    chunks().iter().chain([&short]).map(|nbt| lz4_stream(nbt)).collect()
}

/// Files for region 0, 0: generated ones, and small ones with each compression.
pub fn regions() -> Vec<Vec<u8>> {
    let small = SCHEMES.map(|scheme| {
        let stored = |(slot, format)| {
            let pos = RegionPos::new(0, 0).chunk(slot);
            (pos, record(scheme, &Sample { pos, format, states: 1 }.nbt().to_bytes()))
        };
        let external = (ChunkPos::new(3, 0), vec![0x82]);
        region_file(&[stored((1, Format::V1_21)), external, stored((0, Format::V26_3))])
    });
    (1..3).map(|seed| generated(seed, "region/r.0.0.mca")).chain(small).collect()
}

/// The small files of a world. They are not compressed, so that changes reach the parser.
pub fn level_files() -> Vec<Vec<u8>> {
    let (gzipped, mut plain) = (generated(1, "level.dat"), vec![0; 1 << 16]);
    let len = libdeflater::Decompressor::new().gzip_decompress(&gzipped, &mut plain).unwrap();
    plain.truncate(len);

    let numbers = ["center_x", "center_z", "size", "lerp_target", "lerp_time"];
    let border = compound(numbers.map(|key| (key, Tag::Double(99.5))));
    let kind = compound([("has_ceiling", Tag::Byte(1)), ("coordinate_scale", Tag::Float(8.0))]);
    let dimensions = compound([("minecraft:the_nether", compound([("type", kind)]))]);
    let settings = compound([("seed", Tag::Long(1)), ("dimensions", dimensions)]);
    let data = compound([("world_border", border.clone()), ("WorldGenSettings", settings)]);
    let newer = compound([("Data", data), ("data", border)]).to_bytes();
    let properties = b"# a\nmotd=b\\\n c\r\nlevel-name = w\\u006Frld\n".to_vec();
    vec![plain, newer, properties]
}

/// `.bin` files that cover the flooded chunks of a generated world, at both key widths.
pub fn run_tables() -> Vec<Vec<u8>> {
    let world = DemoWorld::new(1);
    let terrain = world.terrain();
    let flooded: Vec<u64> = (0..64 * 64)
        .filter(|key| {
            let [x, z] = [key % 64, key / 64].map(|chunk| 16 * chunk as i32 - 512);
            terrain.block(BlockPos::new(x, 62, z)) == "minecraft:water"
        })
        .collect();
    let file = |(len, step): (u64, u64)| {
        let runs = flooded.iter().map(|key| key * step..(key + 1) * step);
        RunTable::from_runs(len, runs).unwrap().to_bytes(BIN_CONFIG)
    };
    [(4096, 1), (1 << 31, 999), (1 << 44, 1 << 31), (u64::MAX, 3)].map(file).into()
}
