//! What is written is read back with fastanvil and fastnbt, which share no code with this crate.

use std::{
    collections::{BTreeSet, HashMap},
    fs::{self, File},
    num::NonZeroUsize,
    path::Path,
};

use fastanvil::{Chunk as _, HeightMode, JavaChunk, Region};
use fastnbt::Value;
use tess_rtp_demo::{BlockPos, Chunk, ChunkPos, DemoWorld, Error, Level, RegionFolder, Terrain};

fn stored(regions: &Path, pos: ChunkPos) -> Option<Vec<u8>> {
    let file = File::open(regions.join(format!("r.{}.{}.mca", pos.x >> 5, pos.z >> 5))).unwrap();
    Region::from_stream(file).unwrap().read_chunk(pos.slot() % 32, pos.slot() / 32).unwrap()
}

fn field(nbt: &[u8], path: &[&str]) -> Value {
    path.iter().fold(fastnbt::from_bytes(nbt).unwrap(), |value, &name| match value {
        Value::Compound(mut fields) => fields.remove(name).expect(name),
        other => panic!("{other:?} has no {name}"),
    })
}

fn columns() -> impl Iterator<Item = (i32, i32)> {
    (0..256).map(|column| (column % 16, column / 16))
}

fn surface(chunk: &Chunk, x: i32, z: i32) -> i32 {
    chunk.heights().rfind(|&y| chunk.block(x, y, z) != "minecraft:air").unwrap()
}

fn assert_reads_as(nbt: &[u8], chunk: &Chunk) {
    let read = JavaChunk::from_bytes(nbt).unwrap();
    for (x, z) in columns() {
        for y in chunk.heights() {
            let block = read.block(x as usize, y as isize, z as usize).unwrap();
            assert_eq!(block.name(), chunk.block(x, y, z), "{x} {y} {z} of {chunk:?}");
        }
        let biome = read.biome(x as usize, 70, z as usize).unwrap();
        let name = chunk.biome_at(x, z)["minecraft:".len()..].replace('_', "");
        assert_eq!(format!("{biome:?}").to_lowercase(), name);
    }
}

#[test]
fn a_world_holds_exactly_the_terrain_within_its_radius() {
    let folder = tempfile::tempdir().unwrap();
    let world = DemoWorld::new(3).radius(17);
    let mut progress = Vec::new();
    world.write_with_progress(&folder, |chunks| progress.push(chunks)).unwrap();
    assert_eq!((progress, world.chunk_count()), (vec![4, 8, 12, 16], 16));

    for pos in (0..36).map(|i| ChunkPos::new(i % 6 - 3, i / 6 - 3)) {
        let inside = (-2..2).contains(&pos.x) && (-2..2).contains(&pos.z);
        let wanted = inside.then(|| world.terrain().chunk(pos).to_nbt());
        assert!(stored(&folder.path().join("region"), pos) == wanted, "chunk {pos}");
    }
    let (packed, mut level) = (fs::read(folder.path().join("level.dat")).unwrap(), vec![0; 4096]);
    libdeflater::Decompressor::new().gzip_decompress(&packed, &mut level).unwrap();
    assert_eq!(field(&level, &["Data", "WorldGenSettings", "seed"]), Value::Long(3));
    assert_eq!(field(&level, &["Data", "BorderSize"]), Value::Double(34.0));
}

#[test]
fn another_reader_sees_the_same_blocks_biomes_and_heights() {
    let terrain = DemoWorld::default().terrain();
    for pos in (-4..4).map(|i| ChunkPos::new(i * 5, i * -7)) {
        let chunk = terrain.chunk(pos);
        assert_reads_as(&chunk.to_nbt(), &chunk);

        let read = JavaChunk::from_bytes(&chunk.to_nbt()).unwrap();
        for (x, z) in columns() {
            // The stored height is of what blocks motion, which a small plant or powder does not.
            let height = read.surface_height(x as usize, z as usize, HeightMode::Trust) as i32;
            assert_ne!(chunk.block(x, height - 1, z), "minecraft:air");
            assert!((height - 1..height + 4).contains(&surface(&chunk, x, z)));
        }
        let top = BlockPos::new(pos.x * 16 + 3, surface(&chunk, 3, 9), pos.z * 16 + 9);
        assert_eq!(terrain.block(top), chunk.block(3, top.y, 9));
    }
}

#[test]
fn the_default_world_has_every_landscape_and_two_fifths_of_it_is_bad() {
    let terrain = DemoWorld::default().terrain();
    let (mut seen, mut bad) = (BTreeSet::new(), 0);
    for pos in (0..1024).map(|i| ChunkPos::new(i % 32 * 3 - 48, i / 32 * 3 - 48)) {
        let chunk = terrain.chunk(pos);
        let tops = [(2, 2), (13, 2), (8, 8), (2, 13), (13, 13)]
            .map(|(x, z)| &chunk.block(x, surface(&chunk, x, z), z)["minecraft:".len()..]);
        bad += i32::from(tops.iter().all(|top| ["water", "lava", "powder_snow"].contains(top)));
        seen.extend(tops.map(str::to_owned));
        seen.insert(chunk.biome_at(8, 8)["minecraft:".len()..].to_owned());
    }
    for name in
        "ocean river beach desert forest jagged_peaks oak_leaves lava powder_snow".split(' ')
    {
        assert!(seen.contains(name), "no {name}");
    }
    assert!((358..461).contains(&bad), "{bad} of 1,024 chunks are bad");
}

#[test]
fn terrain_is_pinned_on_every_platform() {
    let far = [(0, 0), (-17, 21), (40, -9), (1_874_998, -1_874_999)];
    let nbt = far.map(|(x, z)| Terrain::new(1).chunk(ChunkPos::new(x, z)).to_nbt());
    assert_eq!(libdeflater::crc32(&nbt.concat()), 2_380_147_334);
    assert_ne!(Terrain::new(2).chunk(ChunkPos::new(0, 0)).to_nbt(), nbt[0]);
}

#[test]
fn threads_do_not_change_the_files() {
    let [one, three] = [1, 3].map(|threads| {
        let folder = tempfile::tempdir().unwrap();
        let threads = NonZeroUsize::new(threads).unwrap();
        DemoWorld::new(5).radius(128).threads(threads).write(&folder).unwrap();
        fs::read(folder.path().join("region/r.-1.0.mca")).unwrap()
    });
    assert!(one == three);
}

#[test]
fn a_refused_world_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.dat");
    fs::write(&level, "precious").unwrap();
    let world = DemoWorld::default();
    assert!(matches!(world.write(&folder), Err(Error::NotEmpty(_))));
    assert!(matches!(world.write(&level), Err(Error::Write { path, .. }) if path == level));
    for radius in [0, 30_000_000, u32::MAX] {
        let refusal = world.radius(radius).write(folder.path().join("new"));
        assert!(matches!(refusal, Err(Error::Radius(_))));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read(level).unwrap(), b"precious");
}

#[test]
fn fills_are_clipped_and_survive_a_wide_palette() {
    let mut chunk = Chunk::with_sections(ChunkPos::new(-1, 2), 0..16)
        .fill(-5..=3, ..10, 14.., "stone")
        .fill(16.., .., .., "lava")
        .set(0, 256, 0, "lava")
        .biome("desert");
    for i in 0..300 {
        chunk = chunk.set(i % 16, 32 + i / 256, i / 16 % 16, &format!("mod:é\0😀{i}[a=1,b=2]"));
    }
    let count = |name| {
        let cells = columns().flat_map(|(x, z)| (-1..=256).map(move |y| (x, y, z)));
        cells.filter(|&(x, y, z)| chunk.block(x, y, z) == name).count()
    };
    assert_eq!((count("minecraft:stone"), count("minecraft:lava")), (4 * 10 * 2, 0));
    assert_reads_as(&chunk.to_nbt(), &chunk);
}

#[test]
fn settings_reach_the_files() {
    let chunk = Chunk::new(ChunkPos::new(-33, 4)).set(0, -64, 0, "snow[layers=3]");
    let nbt = chunk.status("carvers").inhabited_time(99).data_version(9000).to_nbt();
    assert_eq!(field(&nbt, &["Status"]), Value::String("minecraft:carvers".into()));
    assert_eq!(field(&nbt, &["InhabitedTime"]), Value::Long(99));
    let numbers = ["xPos", "yPos", "zPos", "DataVersion"].map(|name| field(&nbt, &[name]));
    assert_eq!(numbers, [-33, -4, 4, 9000].map(Value::Int));
    let layers = Value::Compound(HashMap::from([("layers".into(), Value::String("3".into()))]));
    assert!(format!("{:?}", field(&nbt, &["sections"])).contains(&format!("{layers:?}")));

    let nbt = Level::new(-7).version(3700, "1.20.4").border(1.5, -2.0, 99.0).to_nbt();
    assert_eq!(field(&nbt, &["Data", "DataVersion"]), Value::Int(3700));
    assert_eq!(field(&nbt, &["Data", "Version", "Name"]), Value::String("1.20.4".into()));
    let border = ["BorderCenterX", "BorderCenterZ"].map(|name| field(&nbt, &["Data", name]));
    assert_eq!(border, [1.5, -2.0].map(Value::Double));
}

#[test]
fn a_rewrite_changes_one_chunk_and_its_timestamp() {
    let folder = tempfile::tempdir().unwrap();
    let [kept, changed, raw] = [0, 1, 2].map(|x| ChunkPos::new(x, 0));
    let regions = RegionFolder::new(folder.path()).timestamp(5);
    regions.write([kept, changed].map(Chunk::new)).unwrap();
    let flooded = Chunk::new(changed).fill(.., ..63, .., "water");
    regions.timestamp(6).write([&flooded]).unwrap();
    regions.write_record(raw, 3, b"any bytes").unwrap();
    let refusal = regions.write_record(kept, 3, &vec![0; 255 * 4096]).unwrap_err().to_string();
    assert!(refusal.contains("r.0.0.mca") && refusal.contains("too large"), "{refusal}");

    assert_eq!(stored(folder.path(), kept).unwrap(), Chunk::new(kept).to_nbt());
    assert_eq!(stored(folder.path(), changed).unwrap(), flooded.to_nbt());
    assert_eq!(stored(folder.path(), raw).unwrap(), b"any bytes");
    let file = fs::read(folder.path().join("r.0.0.mca")).unwrap();
    assert_eq!(file[4096..4108], [0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0, 5]);
}
