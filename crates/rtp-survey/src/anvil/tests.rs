use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use rtp_anvil::{Chunk, ChunkReader, Compression, Damage, RegionFile, World};
use rtp_curve::{BlockPos, ChunkPos, ColumnPos};
use rtp_landing::{Block, Cause, Id, Rule, Terrain, vanilla_blocks};
use tess_rtp_demo::{Chunk as Drawn, DemoWorld};

use super::terrain::{ChunkTerrain, Tables};
use crate::judge::ChunkJudge;
use crate::verdict::{ChunkVerdict, ColumnRefusal, ColumnVerdict};

const POS: ChunkPos = ChunkPos::new(-3, 5);

fn meadow() -> Drawn {
    Drawn::with_sections(POS, 0..16).fill(.., ..63, .., "stone").fill(.., 63..64, .., "grass_block")
}

fn built_land_too() -> Arc<Rule> {
    Rule::builder().allow_built(true).build().unwrap().into()
}

fn read<T>(nbt: &[u8], then: impl FnOnce(&Chunk<'_>) -> T) -> T {
    then(&ChunkReader::new().decode(POS, Compression::None, nbt).unwrap())
}

fn judge(nbt: &[u8]) -> Result<ChunkVerdict, Damage> {
    read(nbt, |chunk| AnvilJudge::new(Arc::default()).judge(chunk))
}

struct AnvilJudge {
    rule: Arc<Rule>,
    judge: ChunkJudge,
}

impl AnvilJudge {
    fn new(rule: Arc<Rule>) -> Self {
        Self { judge: ChunkJudge::new(rule.clone()), rule }
    }

    fn judge(&mut self, chunk: &Chunk<'_>) -> Result<ChunkVerdict, Damage> {
        self.judge.ask(chunk.pos(), &[], None, None);
        self.judge.anvil(chunk)?;
        Ok(self.judge.take_shown().chunk.unwrap().1.whole)
    }

    fn explain(&mut self, chunk: &Chunk<'_>, column: ColumnPos) -> ColumnVerdict {
        self.judge.ask(column.chunk(), &[], Some(column), None);
        self.judge.anvil(chunk).unwrap();
        *self.judge.take_shown().chunk.unwrap().1.column.unwrap()
    }
}

/// A stored chunk read block by block, from its lowest section to its highest.
struct Plain<'a>(&'a ChunkTerrain<'a>, Range<i32>, Chunk<'a>);

impl Terrain for Plain<'_> {
    fn position(&self) -> ChunkPos {
        self.0.position()
    }

    fn heights(&self) -> Range<i32> {
        self.1.clone()
    }

    fn block(&self, x: u8, y: i32, z: u8) -> Block<'_> {
        self.0.block(x, y, z)
    }

    fn biome(&self, x: u8, y: i32, z: u8) -> Option<Id<'_>> {
        self.0.biome(x, y, z)
    }

    fn find_structure(&self, wanted: &dyn Fn(Id<'_>) -> bool) -> Option<Id<'_>> {
        self.0.find_structure(wanted)
    }

    fn has_loot_table(&self, x: u8, y: i32, z: u8) -> bool {
        let origin = self.position().origin();
        let at = BlockPos::new(origin.x + i32::from(x), y, origin.z + i32::from(z));
        self.2.block_entities().unwrap().any(|entity| entity.pos == at && entity.has_loot_table)
    }
}

/// Compares each layer, and the spot or the cause, with those found block by block.
fn assert_equals_plain(judge: &mut AnvilJudge, chunk: &Chunk<'_>) {
    let (rule, mut tables) = (judge.rule.clone(), Tables::default());
    let terrain = ChunkTerrain::new(*chunk, &rule, &mut tables).unwrap();
    let top = chunk.sections().next_back().map_or(0, |section| 16 * section.y() + 16);
    let plain = Plain(&terrain, terrain.heights().start..top + 1, *chunk);
    for y in terrain.heights() {
        assert_eq!(terrain.layer(y, &rule), plain.layer(y, &rule), "{chunk:?} at {y}");
    }
    match (judge.judge(chunk).unwrap(), judge.judge.judge(&plain, &[], None, |_, _| Ok(())).whole) {
        (ChunkVerdict::Refused(fast), ChunkVerdict::Refused(plain)) => {
            assert_eq!(fast.cause, plain.cause);
        }
        (fast, plain) => assert_eq!(fast, plain),
    }
    terrain.check().unwrap();
}

#[test]
fn indices_of_every_width_unpack_as_they_do_block_by_block() {
    let mut judge = AnvilJudge::new(built_land_too());
    for (len, stride) in
        [(2, 37), (16, 71), (17, 67), (32, 35), (33, 31), (64, 17), (65, 13), (300, 3)]
    {
        for modded in [None, Some("somemod:thing")] {
            let names: Vec<_> =
                modded.into_iter().chain(vanilla_blocks().step_by(stride)).take(len).collect();
            // The two highest layers are of one block each, and the rest are mixed.
            let mut drawn = Drawn::with_sections(POS, -1..1).fill(.., -1..0, .., names[1]).fill(
                ..,
                -2..-1,
                ..,
                names[0],
            );
            for cell in 0..14 * 256 {
                let name = names[(cell + cell * cell / 1009) as usize % len];
                drawn = drawn.set(cell % 16, cell / 256 - 16, cell / 16 % 16, name);
            }
            read(&drawn.to_nbt(), |chunk| assert_equals_plain(&mut judge, chunk));
        }
    }
}

#[test]
fn generated_chunks_are_judged_as_they_are_block_by_block() {
    let (terrain, mut reader) = (DemoWorld::default().terrain(), ChunkReader::new());
    let mut judge = AnvilJudge::new(Arc::default());
    for step in 0..4 {
        let pos = ChunkPos::new(10 * step, -8 * step);
        let nbt = terrain.chunk(pos).to_nbt();
        assert_equals_plain(&mut judge, &reader.decode(pos, Compression::None, &nbt).unwrap());
    }
}

/// A chunk of 1.12 with one section, whose layers are each one id and data value.
fn numeric_chunk(layers: &[(u16, u8)], biome: u8) -> Vec<u8> {
    let field = |tag: u8, name: &str, value: &[u8]| {
        [&[tag, 0, name.len() as u8], name.as_bytes(), value].concat()
    };
    let array =
        |name, bytes: &[u8]| field(7, name, &[&(bytes.len() as u32).to_be_bytes(), bytes].concat());
    let cells = |per_layer: usize, byte: fn(u16, u8) -> u8| -> Vec<u8> {
        let layer = |y: usize| layers.get(y).map_or(0, |&(id, data)| byte(id, data));
        (0..16 * per_layer).map(|at| layer(at / per_layer)).collect()
    };
    let section = [
        vec![10, 0, 0, 0, 1],
        field(1, "Y", &[0]),
        array("Blocks", &cells(256, |id, _| id as u8)),
        array("Add", &cells(128, |id, _| (id >> 8) as u8 * 0x11)),
        array("Data", &cells(128, |_, data| data * 0x11)),
        vec![0],
    ];
    let level = [
        field(3, "xPos", &POS.x.to_be_bytes()),
        field(3, "zPos", &POS.z.to_be_bytes()),
        field(1, "TerrainPopulated", &[1]),
        array("Biomes", &[biome; 256]),
        field(9, "Sections", &section.concat()),
        vec![0, 0],
    ];
    field(10, "", &field(10, "Level", &level.concat()))
}

#[test]
fn numeric_blocks_and_biomes_get_names() {
    let found = |layers: &[_], biome| match judge(&numeric_chunk(layers, biome)).unwrap() {
        ChunkVerdict::Safe(spot) => format!("{} {} {}", spot.pos.y, spot.ground(), spot.biome()),
        ChunkVerdict::Refused(refusal) => {
            format!("{} {:?}", refusal.cause.name(), refusal.unknown_block.as_deref())
        }
        ChunkVerdict::Ungenerated => panic!("the chunk is populated"),
    };
    assert_eq!(found(&[(7, 0), (12, 1), (78, 0)], 37), "2 minecraft:red_sand minecraft:badlands");
    assert_eq!(found(&[(2, 0); 16], 200), "16 minecraft:grass_block legacy:200");
    assert_eq!(found(&[(2, 0)], 255), "1 minecraft:grass_block unknown:unknown");
    assert_eq!(found(&[(2, 0)], 24), "denied_biome None");
    assert_eq!(found(&[(2, 0), (78, 4)], 1), "obstructed None");
    assert_eq!(found(&[(2, 0), (258, 0)], 1), "unknown_block Some(\"legacy:258\")");
    for id in [26, 58, 145, 252] {
        assert_eq!(found(&[(id, 0), (2, 0)], 1), "built None", "{id}");
        assert_eq!(found(&[(id + 256, 0), (2, 0)], 1), "2 minecraft:grass_block minecraft:plains");
    }
}

#[test]
fn a_column_is_explained_in_the_worlds_coordinates() {
    let nbt = meadow().set(4, 63, 4, "lava[level=0]").to_nbt();
    let explain = |x, z| {
        read(&nbt, |chunk| AnvilJudge::new(Arc::default()).explain(chunk, ColumnPos::new(x, z)))
    };
    let refusal = ColumnRefusal {
        cause: Cause::Lava,
        structure: None,
        feet: Some(64),
        block: Some((BlockPos::new(-44, 63, 84), "minecraft:lava".into())),
        biome: Some("minecraft:plains".into()),
    };
    assert_eq!(explain(-43, 85), ColumnVerdict::Refused(refusal));
    assert!(
        matches!(explain(-42, 85), ColumnVerdict::Safe(spot) if spot.pos == BlockPos::new(-42, 64, 85))
    );
}

#[test]
fn the_state_of_the_chunk_counts() {
    assert_eq!(judge(&meadow().status("features").to_nbt()), Ok(ChunkVerdict::Ungenerated));
    let mut judge =
        AnvilJudge::new(Rule::builder().max_inhabited_ticks(99).build().unwrap().into());
    let mut cause = |drawn: Drawn| match read(&drawn.to_nbt(), |chunk| judge.judge(chunk)) {
        Ok(ChunkVerdict::Refused(refusal)) => Some(refusal.cause),
        _ => None,
    };
    assert_eq!(cause(meadow().inhabited_time(100)), Some(Cause::Inhabited));
    assert_eq!(cause(meadow().fill(.., 64..65, .., "rail[waterlogged=true]")), Some(Cause::Water));
    assert_eq!(cause(meadow().fill(.., 64..65, .., "rail[waterlogged=false]")), None);
    assert_eq!(cause(meadow().fill(.., 240.., .., "lava")), Some(Cause::Lava));
    assert_eq!(cause(Drawn::new(POS)), Some(Cause::Void));
}

#[test]
fn a_chest_with_a_loot_table_is_no_sign_of_a_base() {
    let dungeon = || meadow().chest(2, 20, 2, Some("chests/simple_dungeon"));
    for (case, drawn, is_built) in [
        ("a dungeon", dungeon(), false),
        ("a player's chest beside it", dungeon().chest(3, 20, 2, None), true),
        ("a bed beside it", dungeon().set(3, 20, 2, "red_bed[part=foot]"), true),
        ("a chest with no block entity", meadow().set(3, 20, 2, "chest"), true),
        ("a sign in the sky", meadow().set(3, 250, 2, "oak_sign"), true),
        ("a village", meadow().chest(3, 64, 2, None).structure("village_taiga"), false),
    ] {
        let nbt = drawn.to_nbt();
        read(&nbt, |chunk| assert_equals_plain(&mut AnvilJudge::new(Arc::default()), chunk));
        match judge(&nbt).unwrap() {
            ChunkVerdict::Refused(it) => assert!(is_built && it.cause == Cause::Built, "{case}"),
            verdict => assert!(!is_built && matches!(verdict, ChunkVerdict::Safe(_)), "{case}"),
        }
    }
}

/// Where the contents of the first block array start.
fn first_array(nbt: &[u8]) -> usize {
    nbt.windows(7).position(|field| field == b"\x0c\0\x04data").unwrap() + 7 + 4
}

#[test]
fn an_index_beyond_the_palette_is_damage_and_no_unknown_block() {
    let judge = |nbt: &[u8]| read(nbt, |chunk| AnvilJudge::new(built_land_too()).judge(chunk));
    for kinds in [1, 20, 40, 70] {
        let names = (0..).zip(vanilla_blocks().skip(300).take(kinds));
        let sound =
            names.fold(meadow(), |drawn, (n, name)| drawn.set(n % 16, 48, n / 16, name)).to_nbt();
        assert!(matches!(judge(&sound), Ok(ChunkVerdict::Safe(_))));
        let start = first_array(&sound);
        let longs = usize::from(u16::from_be_bytes([sound[start - 2], sound[start - 1]]));
        for damaged in [0..longs, longs - 3..longs - 2] {
            let mut nbt = sound.clone();
            nbt[start..][8 * damaged.start..8 * damaged.end].fill(0xFF);
            assert_eq!(judge(&nbt), Err(Damage::IndexBeyondPalette), "{kinds} kinds");
        }
    }
}

#[test]
fn a_short_array_is_damage_even_far_below_the_surface() {
    let mut nbt = meadow().set(0, 0, 0, "bedrock").to_nbt();
    let start = first_array(&nbt);
    nbt[start - 4..start].copy_from_slice(&255_u32.to_be_bytes());
    nbt.drain(start..start + 8);
    assert!(judge(&nbt).is_err());
}

#[test]
fn a_warm_judge_allocates_nothing() {
    let mut judge = AnvilJudge::new(Arc::default());
    for drawn in [meadow(), meadow().fill(.., 63..64, .., "somemod:peat")] {
        read(&drawn.to_nbt(), |chunk| {
            let cold = judge.judge(chunk);
            let warm = || assert_eq!(judge.judge(chunk), cold);
            assert_eq!(allocation_counter::measure(warm).count_total, 0);
        });
    }
}

fn region_folders(under: &Path) -> Vec<PathBuf> {
    if under.ends_with("region") {
        return vec![under.into()];
    }
    let children = fs::read_dir(under).unwrap().map(|entry| entry.unwrap().path());
    children.filter(|path| path.is_dir()).flat_map(|path| region_folders(&path)).collect()
}

#[test]
#[ignore = "needs RTP_TEST_WORLDS"]
fn game_written_chunks_are_judged_as_they_are_block_by_block() {
    let (mut reader, mut compared) = (ChunkReader::new(), 0);
    for folder in region_folders(env::var_os("RTP_TEST_WORLDS").unwrap().as_ref()) {
        let dimension = World::open(&folder).unwrap().dimension(None).unwrap();
        let rule = Rule::builder();
        let rule =
            if dimension.has_ceiling().unwrap() { rule.roof(Rule::NETHER_ROOF) } else { rule };
        let (mut judge, mut finished) = (AnvilJudge::new(rule.build().unwrap().into()), 0);
        for region in dimension.regions().unwrap() {
            let Some(file) = RegionFile::open(&dimension, region).unwrap() else { continue };
            let mut batch = reader.batch(&file, |_| true);
            while let Some(chunk) = batch.next_chunk() {
                let Some(chunk) = chunk.ok().filter(Chunk::is_finished) else { continue };
                // The plain way is slow, so a sample has to do.
                if finished % 100 == 0 {
                    assert_equals_plain(&mut judge, &chunk);
                    compared += 1;
                }
                finished += 1;
            }
        }
    }
    assert!(compared > 0);
}
