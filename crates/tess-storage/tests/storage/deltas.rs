//! Deltas between worlds, and undos within one.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_storage::{
    Absent, ChunkCoord, Coord, Delta, DenseWorld, DirtyMask, LoadError, MemoryStore, PagedShape,
    Shape, StreamedWorld, TileBox, fields, schema, shape,
};

use crate::{Cost, Ground, MESH, Terrain, Twelve, key, sparse};

shape! {
    struct Map { origin: [-64, 0], size: [128, 64], chunk: [32, 32] }
    struct Plane { chunk: [32, 32] }
}

const SEND: DirtyMask = DirtyMask::bit(1);
const PINNED: &[u8] = include_bytes!("../format-2/delta.tess");

fn pair<S: PagedShape>() -> [DenseWorld<S, Ground>; 2] {
    let mut worlds = [DenseWorld::new(), DenseWorld::new()];
    worlds[0].track_deltas(SEND);
    worlds
}

fn sent(world: &mut DenseWorld<Map, Ground>, tiles: &[[i64; 2]], value: u16) -> Delta {
    tiles.iter().for_each(|&tile| *world.edit::<Terrain>(tile, SEND).unwrap() = value);
    let [delta] = world.take_deltas().try_into().unwrap();
    delta
}

#[test]
fn a_delta_is_as_large_as_its_tiles() {
    let [mut server, mut client] = pair::<Map>();
    // Another bit keeps the dirty bounds of the chunk wide.
    server.view_mut::<Cost>(Map::BOUNDS).marking(MESH).fill(1.0);
    let corners = sent(&mut server, &[[-32, 0], [-1, 31]], 0x1234);
    assert_eq!((corners.as_bytes(), PINNED.len()), (PINNED, 46));
    client.apply_delta(&Delta::from_bytes(PINNED).unwrap(), MESH).unwrap();
    assert_eq!(
        client.view::<Terrain>(Map::BOUNDS).to_vec(),
        server.view::<Terrain>(Map::BOUNDS).to_vec()
    );
    assert_eq!(client.meta_at([-1, 0]).unwrap().delta_version(), corners.version());
    assert_eq!(server.take_deltas(), []);

    let (mut world, corner) = (sparse::<Plane>(1), Plane::BOUNDS.end() - [1, 1, 1]);
    world.track_deltas(SEND);
    world.ensure_resident(Plane::resolve(corner).unwrap().chunk);
    *world.edit::<Terrain>(corner, SEND).unwrap() = 1;
    assert_eq!(world.take_deltas()[0].as_bytes().len(), 46);
}

#[test]
fn a_replica_follows_every_kind_of_marked_write() {
    fn check<S: PagedShape>(pages: usize) {
        let budget = pages * DenseWorld::<S, Ground>::PAGE_BYTE_SIZE;
        let open = || StreamedWorld::<S, Ground, _>::new(MemoryStore::new(), budget, |_, _| {});
        let (mut server, mut client) = (open().tracking_deltas(SEND), open());
        let mut rng = Pcg32::seed_from_u64(pages as u64);
        let mut below = |bound: u64| (rng.next_u64() % bound) as i64;
        for round in 0..300_u16 {
            let [a, b] =
                [(); 2].map(|()| S::BOUNDS.origin() + <[u64; 3]>::from(S::SIZE).map(&mut below));
            match below(6) {
                0 => *server.edit::<Terrain>(a, SEND).unwrap() = round,
                1 => {
                    server
                        .view_mut::<Terrain>(TileBox::spanning(a, b))
                        .marking(SEND)
                        .fill(round)
                        .unwrap();
                }
                2 => {
                    server.set::<Cost>(a, round.into()).unwrap();
                    server.meta_mut(S::chunk_of(a)).unwrap().mark_dirty(SEND, TileBox::tile(a));
                }
                3 => server.resident_mut().edit_pages(|mut page, marks| {
                    page.column_mut::<Terrain>()[0] = round;
                    marks.mark_dirty(SEND, TileBox::tile(page.bounds().origin()));
                }),
                4 => _ = server.edit::<Terrain>(a, MESH).unwrap(),
                _ => {
                    let send = |delta: Delta| {
                        let delta = Delta::from_bytes(delta.as_bytes()).unwrap();
                        client.apply_delta(&delta, MESH).unwrap();
                    };
                    server.send_deltas(send).unwrap();
                    let [ours, theirs] = [&mut server, &mut client].map(|world| {
                        let terrain = world.view::<Terrain>(S::BOUNDS).to_vec().unwrap();
                        (terrain, world.view::<Cost>(S::BOUNDS).to_vec().unwrap())
                    });
                    assert_eq!(ours, theirs, "round {round}");
                }
            }
        }
    }
    shape! { struct Wide { origin: [-128, 0], size: [256, 4], chunk: [128, 2] } }
    [1, 3, 12].into_iter().for_each(check::<Twelve>);
    [2, 4].into_iter().for_each(check::<Wide>);
}

#[test]
fn a_delta_out_of_order_is_refused_until_a_page_catches_up() {
    let [mut server, mut client] = pair::<Map>();
    let snapshot = server.clone();
    let [first, second] = [1, 2].map(|value| sent(&mut server, &[[0, 0]], value));
    let error = client.apply_delta(&second, MESH).unwrap_err();
    assert_eq!(error.to_string(), "the delta follows version 1, and chunk [0, 0, 0] is at 0");
    assert_eq!(client.to_bytes(), DenseWorld::<Map, Ground>::new().to_bytes());
    client.apply_delta(&first, MESH).unwrap();
    assert!(matches!(client.apply_delta(&first, MESH), Err(LoadError::OutOfOrder { .. })));

    // After a rollback the server counts the same versions again, for other tiles.
    server.clone_from(&snapshot);
    let [_, other] = [3, 4].map(|value| sent(&mut server, &[[1, 1]], value));
    assert!(client.apply_delta(&other, MESH).unwrap_err().to_string().contains("other deltas"));

    let page = server.chunk_at([0, 0]).unwrap();
    client.load_page_marking(page.key(), &page.to_bytes(), MESH).unwrap();
    client.apply_delta(&sent(&mut server, &[[2, 2]], 5), MESH).unwrap();
    assert_eq!([0, 1, 2].map(|at| client[(Terrain, [at, at])]), [7, 4, 5]);
}

#[test]
fn a_delta_that_is_cut_changed_or_foreign_is_refused() {
    for len in 0..PINNED.len() {
        assert!(Delta::from_bytes(&PINNED[..len]).unwrap_err().to_string().contains("cut short"));
    }
    for bit in 0..PINNED.len() * 8 {
        let mut bytes = PINNED.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, Delta::from_bytes(&bytes).unwrap_err()) {
            (..3, LoadError::OtherFormat)
            | (3, LoadError::OtherVersion(_))
            | (4..12, LoadError::Length { .. })
            | (12.., LoadError::Checksum) => {}
            (at, error) => panic!("byte {at}: {error}"),
        }
    }

    let delta = Delta::from_bytes(PINNED).unwrap();
    schema! { struct Other { terrain: Terrain, cost: Cost } }
    shape! {
        struct Long { size: [64, 16], chunk: [64, 16] }
        struct East { size: [32, 32], chunk: [32, 32] }
    }
    assert_eq!(
        DenseWorld::<Map, Other>::new().apply_delta(&delta, MESH),
        Err(LoadError::ForeignDelta)
    );
    assert_eq!(
        DenseWorld::<Long, Ground>::new().apply_delta(&delta, MESH),
        Err(LoadError::ForeignDelta)
    );
    let outside = LoadError::OutOfBounds(ChunkCoord::xy(-1, 0));
    assert_eq!(DenseWorld::<East, Ground>::new().apply_delta(&delta, MESH), Err(outside));
    assert_eq!(sparse::<Map>(1).apply_delta(&delta, MESH), Err(LoadError::NotResident(key(1))));
}

#[test]
fn false_contents_under_a_true_checksum_change_nothing() {
    fields! { Lit: bool = false; }
    schema! { struct Lamps { terrain: Terrain, lit: Lit } }
    let mut server = DenseWorld::<Twelve, Lamps>::new();
    server.track_deltas(SEND);
    server.view_mut::<Terrain>(TileBox::spanning([0, 0], [0, 1])).marking(SEND).fill(1);
    let whole = server.take_deltas()[0].as_bytes().to_vec();

    let (blank, mut invalid) = (DenseWorld::<Twelve, Lamps>::new(), 0);
    for (at, byte) in (12..whole.len() - 4).flat_map(|at| [0, 2, 0x7F, 0xFF].map(|byte| (at, byte)))
    {
        let mut bytes = whole[..whole.len() - 4].to_vec();
        bytes[at] = byte;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let mut world = blank.clone();
        if let Err(error) = Delta::from_bytes(&bytes).and_then(|it| world.apply_delta(&it, MESH)) {
            assert_eq!(world.to_bytes(), blank.to_bytes(), "{byte} at {at}");
            invalid += usize::from(matches!(error, LoadError::InvalidValue { field: "lit", .. }));
        }
    }
    assert_eq!(invalid, 6);
}

#[test]
fn an_undo_takes_back_its_own_tiles_and_reaches_a_replica() {
    let [mut world, mut replica] = pair::<Map>();
    let stroke = |world: &mut DenseWorld<Map, Ground>, tiles: [[i64; 2]; 2], value| {
        let edit = |world: &mut DenseWorld<Map, Ground>| {
            *world.edit::<Terrain>(tiles[0], SEND).unwrap() = value;
            *world.edit::<Cost>(tiles[1], SEND).unwrap() = value.into();
        };
        world.record(Map::BOUNDS.grown([9; 3]), edit).unwrap()
    };
    let first = stroke(&mut world, [[-1, 0], [40, 40]], 3);
    let second = stroke(&mut world, [[5, 5], [40, 40]], 2);
    world[(Terrain, [6, 5])] = 9;
    assert_eq!((first.tile_count(), first.chunks().len()), (2, 2));

    let before = world.to_bytes();
    assert_eq!(world.undo(&first, SEND).unwrap_err(), LoadError::ChangedSince([1, 1].into()));
    assert_eq!(world.to_bytes(), before);
    world.take_deltas().iter().for_each(|delta| replica.apply_delta(delta, MESH).unwrap());
    world.undo(&second, SEND).unwrap();
    world.undo(&first, SEND).unwrap();
    world.take_deltas().iter().for_each(|delta| replica.apply_delta(delta, MESH).unwrap());

    let changed = |world: &DenseWorld<Map, Ground>| -> Vec<Coord> {
        Map::BOUNDS
            .tiles()
            .filter(|&at| (world[(Terrain, at)], world[(Cost, at)]) != (7, 1.0))
            .collect()
    };
    assert_eq!((changed(&world), changed(&replica)), (vec![Coord::xy(6, 5)], vec![]));
    let missing = sparse::<Plane>(1).record(Plane::BOUNDS, |_| unreachable!());
    assert_eq!(missing.unwrap_err(), Absent::Missing);
}
