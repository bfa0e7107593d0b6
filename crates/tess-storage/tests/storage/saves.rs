//! Saved pages and worlds: round trips, pinned files, and bytes that must be refused.

use allocation_counter::measure;
use tess_storage::{
    ActiveMask, BoundedWorld, BoundsError, ChunkCoord, DenseWorld, LoadError, Shape, SparseWorld,
    TileBox, fields, schema, shape, storable_enum,
};

use crate::{Cost, MESH, Terrain};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plant {
    Grass,
    Tree,
}
storable_enum!(Plant as u8 { Grass = 0, Tree = 5 });

shape! {
    struct Yard { origin: [-2, 0], size: [4, 2], chunk: [2, 2] }
    struct Plane { chunk: [2, 2] }
}
fields! { Growth: Option<Plant> = None; }
schema! { struct Garden { terrain: Terrain, cost: Cost, growth: Growth } }

const WORLD: &[u8] = include_bytes!("../format-2/world.tess");
const PAGE: &[u8] = include_bytes!("../format-2/page.tess");

/// Where the contents start, after the header, the schema and the chunk extent.
const BODY: usize = 20 + 4 + "Garden { terrain: u16, cost: f32, growth: Option<Plant> }".len() + 24;
const FIRST_RECORD: usize = BODY + 57;
const RECORD: usize = 92 + 4 * 8;

fn garden() -> DenseWorld<Yard, Garden> {
    let mut world = DenseWorld::new();
    *world.edit::<Terrain>([-1, 1], MESH).unwrap() = 0x1234;
    (world[(Cost, [0, 0])], world[(Growth, [-2, 0])]) = (-2.5, Some(Plant::Tree));
    let mut meta = world.meta_at_mut([0, 0]).unwrap();
    meta.mark_active(ActiveMask::bit(31));
    meta.set_entity_count(3);
    world
}

/// `bytes` with `new` at `at`, and the checksum that they then have.
fn resealed(bytes: &[u8], at: usize, new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn refusal(bytes: &[u8]) -> LoadError {
    BoundedWorld::<Plane, Garden>::from_bytes(bytes).unwrap_err()
}

#[test]
fn the_pinned_files_open_and_are_what_is_written_today() {
    assert_eq!(garden().to_bytes(), WORLD);
    assert_eq!(garden().chunk_at([-1, 0]).unwrap().to_bytes(), PAGE);
    check_pinned(WORLD, PAGE);
    check_pinned(include_bytes!("../format-1/world.tess"), include_bytes!("../format-1/page.tess"));
}

fn check_pinned(world: &[u8], page: &[u8]) {
    let world = DenseWorld::<Yard, Garden>::from_bytes(world).unwrap();
    assert_eq!(world.to_bytes(), WORLD);
    assert_eq!(world.view::<Terrain>(Yard::BOUNDS).to_vec(), [7, 7, 7, 7, 7, 0x1234, 7, 7]);
    assert_eq!((world[(Cost, [0, 0])], world[(Growth, [-2, 0])]), (-2.5, Some(Plant::Tree)));
    assert_eq!(world.meta_at([-1, 0]).unwrap().dirty_bounds(), TileBox::tile([-1, 1]));
    assert_eq!(world.active_chunks(ActiveMask::bit(31)), [Yard::chunk_key([0, 0]).unwrap()]);
    assert_eq!(world.meta_at([0, 0]).unwrap().entity_count(), 3);

    // A page goes into any world that has its chunk.
    let (mut world, key) =
        (SparseWorld::<Plane, Garden>::with_budget(0), Plane::chunk_key([-1, 0]).unwrap());
    assert_eq!(world.load_page(key, page), Err(LoadError::NotResident(key)));
    world.ensure_resident(key);
    let seen = world.observe_dirty(key, MESH).unwrap();
    world.load_page(key, page).unwrap();
    assert_eq!((world[(Terrain, [-1, 1])], world.is_unsaved(key)), (0x1234, true));
    assert!(!world.clear_dirty_observed(seen));
}

#[test]
fn each_kind_of_world_loads_what_another_saved() {
    assert_eq!(BoundedWorld::<Plane, Garden>::from_bytes(WORLD).unwrap().to_bytes(), WORLD);
    let mut world = SparseWorld::<Plane, Garden>::from_bytes(WORLD, 1000).unwrap();
    assert_eq!(world.to_bytes(), WORLD);

    let keys: Vec<_> = Plane::chunks_in(Yard::BOUNDS).collect();
    world.touch(keys[0]);
    let mut loaded = SparseWorld::<Plane, Garden>::from_bytes(&world.to_bytes(), 1000).unwrap();
    assert!(loaded.resident_chunk_keys().eq([keys[1], keys[0]]) && loaded.is_unsaved(keys[0]));
    assert_eq!(
        DenseWorld::<Yard, Garden>::from_bytes(&loaded.to_bytes()).unwrap().to_bytes(),
        WORLD
    );

    loaded.evict(keys[0]);
    assert_eq!(refusal(&loaded.to_bytes()), LoadError::MissingChunks { saved: 1, expected: 2 });
    let error = SparseWorld::<Plane, Garden>::from_bytes(WORLD, 0).unwrap_err();
    assert_eq!(error, LoadError::OverBudget { saved: 2, capacity: 1 });
}

#[test]
fn every_cut_and_every_changed_bit_is_refused() {
    for len in 0..WORLD.len() {
        assert!(refusal(&WORLD[..len]).to_string().contains("cut short"), "{len}");
    }
    assert!(refusal(&[WORLD, b"\n"].concat()).to_string().contains("too long"));
    for bit in 0..WORLD.len() * 8 {
        let mut bytes = WORLD.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, refusal(&bytes)) {
            (..8, LoadError::OtherFormat)
            | (8..10, LoadError::OtherVersion(_))
            | (12..20, LoadError::Length { .. })
            | (10..12 | 20.., LoadError::Checksum) => {}
            (at, error) => panic!("byte {at}: {error}"),
        }
    }
}

#[test]
fn foreign_saves_are_refused_by_name() {
    schema! { struct Ground { terrain: Terrain, cost: Cost } }
    assert_eq!(
        DenseWorld::<Yard, Ground>::from_bytes(WORLD).unwrap_err().to_string(),
        "saved with the schema `Garden { terrain: u16, cost: f32, growth: Option<Plant> }`, \
         not `Ground { terrain: u16, cost: f32 }`"
    );
    assert!(refusal(&resealed(WORLD, 24, b"\x1b[2J")).to_string().contains(r"`\u{1b}[2Jen {"));
    shape! {
        struct Long { chunk: [4, 1] }
        struct Moved { size: [4, 2], chunk: [2, 2] }
    }
    let error = BoundedWorld::<Long, Garden>::from_bytes(WORLD).unwrap_err();
    assert_eq!(error.to_string(), "saved with chunks of [2, 2, 1] tiles, not [4, 1, 1]");
    let error = DenseWorld::<Moved, Garden>::from_bytes(WORLD).unwrap_err();
    assert!(matches!(error, LoadError::OtherBounds { .. }));
    let error = BoundedWorld::<Moved, Garden>::from_bytes(WORLD).unwrap_err();
    assert!(matches!(error, LoadError::Bounds(BoundsError::OutsideShape { .. })));
    assert_eq!(
        (refusal(PAGE), refusal(b"\x89PNG")),
        (LoadError::NotAWorld, LoadError::OtherFormat)
    );
}

#[test]
fn a_page_that_is_refused_changes_nothing() {
    let mut world = DenseWorld::<Yard, Garden>::new();
    let [left, right] = [-1, 0].map(|x| Yard::chunk_key([x, 0]).unwrap());
    let (saved, expected) = (ChunkCoord::xy(-1, 0), ChunkCoord::xy(0, 0));
    assert_eq!(world.load_page(right, PAGE), Err(LoadError::OtherChunk { saved, expected }));
    assert_eq!(world.load_page(left, WORLD), Err(LoadError::NotAPage));
    let no_such_plant = resealed(PAGE, PAGE.len() - 6, &[1, 4]);
    let error = LoadError::InvalidValue { field: "growth", chunk: saved };
    assert_eq!(world.load_page(left, &no_such_plant), Err(error));
    assert_eq!(world.to_bytes(), DenseWorld::<Yard, Garden>::new().to_bytes());
    assert!(!world.is_unsaved(left));
}

#[test]
fn false_contents_under_a_true_checksum_size_no_allocation() {
    let twice = resealed(WORLD, FIRST_RECORD + RECORD, &(-1_i64).to_le_bytes());
    assert_eq!(refusal(&twice), LoadError::Malformed("a chunk appears twice"));
    let outside = resealed(WORLD, FIRST_RECORD, &9_i64.to_le_bytes());
    assert_eq!(refusal(&outside), LoadError::Malformed("a chunk is out of bounds"));

    for at in 10..WORLD.len() - 12 {
        for number in [0, 1 << 24, i64::MAX, i64::MIN, -1] {
            let bytes = resealed(WORLD, at, &number.to_le_bytes());
            let used = measure(|| {
                let _ = BoundedWorld::<Plane, Garden>::from_bytes(&bytes);
                let _ = SparseWorld::<Plane, Garden>::from_bytes(&bytes, 100);
                let _ = DenseWorld::<Yard, Garden>::from_bytes(&bytes);
            });
            assert!(used.bytes_max < 8192, "{number} at {at}: {used:?}");
        }
    }
}
