//! Stencils, against a plain map of tiles.

use std::collections::HashMap;

use tess_storage::{
    ActiveMask, Coord, DenseWorld, Edge, PagedShape, Residency, Shape, Stencil, TileBox, Window,
    World,
};

use crate::{
    Cost, Ground, MESH, Terrain, Twelve, key,
    tile_map::{Law, Pair, for_each_world},
};

const EDGES: [Edge<u16>; 3] = [Edge::Value(1000), Edge::Clamp, Edge::Wrap];

fn reach<S: Shape>(tiles: TileBox, radius: usize) -> TileBox {
    tiles.grown([radius, radius, if S::SIZE.z > 1 { radius } else { 0 }].map(|axis| axis as u32))
}

/// What the chunk of the tile `from` should see at `tile`.
fn seen<S: PagedShape, R: Residency>(
    pair: &Pair<S, R>,
    edge: Edge<u16>,
    from: Coord,
    tile: Coord,
) -> u16 {
    let fold = |into: TileBox, axis: fn(i64, i64, i64) -> i64| {
        let (low, end) = (into.origin(), into.end());
        let (x, y) = (axis(tile.x, low.x, end.x), axis(tile.y, low.y, end.y));
        pair.map.get(&Coord::new(x, y, axis(tile.z, low.z, end.z))).copied()
    };
    let clamp = |at: i64, low, end| at.clamp(low, end - 1);
    match edge {
        Edge::Value(value) => pair.map.get(&tile).copied().unwrap_or(value),
        Edge::Wrap => {
            fold(pair.bounds, |at, low, end| low + (at - low).rem_euclid(end - low)).unwrap_or(7)
        }
        _ => fold(pair.bounds, clamp)
            .or_else(|| fold(S::whole_chunks(TileBox::tile(from)), clamp))
            .unwrap(),
    }
}

#[test]
fn a_halo_holds_the_neighbours_or_what_the_edge_says() {
    fn check<S: PagedShape, R: Residency, const RADIUS: usize>(pair: &Pair<S, R>) {
        for edge in EDGES {
            let mut stencil = Stencil::<Terrain, RADIUS>::new(edge);
            for key in S::chunks_in(pair.near) {
                let (halo, chunk) = (stencil.halo(&pair.world, key), S::chunk_bounds(key).unwrap());
                assert_eq!(
                    halo.map(|halo| halo.bounds()),
                    pair.world.is_resident(key).then_some(chunk)
                );
                let Some(halo) = halo else { continue };
                for tile in reach::<S>(chunk, RADIUS).grown([1; 3]).tiles() {
                    let within = reach::<S>(chunk, RADIUS).contains(tile);
                    let expected = within.then(|| seen(pair, edge, chunk.origin(), tile));
                    assert_eq!(
                        halo.get(tile - chunk.origin()).copied(),
                        expected,
                        "{edge:?} {chunk} {tile}"
                    );
                }
            }
        }
    }
    struct Halos;
    impl Law for Halos {
        fn check<S: PagedShape, R: Residency>(pair: Pair<S, R>) {
            check::<S, R, 1>(&pair);
            check::<S, R, 2>(&pair);
        }
    }
    for_each_world::<Halos>();
}

/// Depends on each value and on their order.
fn digest(values: impl Iterator<Item = u16>) -> u16 {
    values.fold(0, |digest, value| digest.wrapping_mul(31).wrapping_add(value))
}

fn rule<S: Shape>(window: Window<'_, S, u16>) -> u16 {
    let Coord { x, y, z } = window.position();
    digest(window.neighbours().chain([
        window.value(),
        window[[1, -1]],
        (x + 5 * y + 25 * z) as u16,
    ]))
}

fn expected<S: PagedShape, R: Residency>(
    pair: &Pair<S, R>,
    edge: Edge<u16>,
) -> HashMap<Coord, u16> {
    let next = |tile: Coord| {
        let others = reach::<S>(TileBox::tile(tile), 1).tiles().filter(|&other| other != tile);
        let values = others.chain([tile, tile + [1, -1]]).map(|at| seen(pair, edge, tile, at));
        digest(values.chain([(tile.x + 5 * tile.y + 25 * tile.z) as u16]))
    };
    pair.map.keys().map(|&tile| (tile, next(tile))).collect()
}

#[test]
fn a_pass_sees_the_values_from_before_it() {
    struct Passes;
    impl Law for Passes {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            for edge in EDGES {
                let (mut stencil, next) = (Stencil::<Terrain>::new(edge), expected(&pair, edge));
                stencil.over(&mut pair.world).map::<Cost>(|window| rule(window).into());
                assert!(
                    next.iter().all(|(&tile, &value)| pair.world[(Cost, tile)] == f32::from(value))
                );
                stencil.over(&mut pair.world).map::<Terrain>(rule);
                pair.map = next;
                pair.assert_same_tiles();
            }
            assert_eq!(pair.world.dirty_chunks(MESH), []);

            // Out of order, with repeats, and with chunks that are not resident.
            let mut keys: Vec<_> = S::chunks_in(pair.near).step_by(3).collect();
            for edge in EDGES {
                let chosen = keys.iter().rev().chain(&keys).copied();
                let (mut stencil, mut next) =
                    (Stencil::<Terrain>::new(edge), expected(&pair, edge));
                stencil.over(&mut pair.world).only(chosen).marking(MESH).map::<Terrain>(rule);
                next.retain(|&tile, _| keys.contains(&S::resolve(tile).unwrap().chunk));
                pair.map.extend(next);
                pair.assert_same_tiles();
            }
            keys.retain(|&key| pair.world.is_resident(key));
            assert_eq!(pair.world.dirty_chunks(MESH), keys);
        }
    }
    for_each_world::<Passes>();
}

#[test]
fn a_pass_over_what_is_dirty_gives_what_one_over_all_does() {
    struct Seams;
    impl Law for Seams {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            let rule = |window: Window<'_, S, u16, 2>| f32::from(digest(window.neighbours()));
            for edge in EDGES {
                let mut stencil = Stencil::<Terrain, 2>::new(edge);
                stencil.over(&mut pair.world).map::<Cost>(rule);
                for round in 0..6 {
                    let (tile, world) = (pair.random_box().origin(), &mut pair.world);
                    world.view_mut::<Terrain>(TileBox::tile(tile)).marking(MESH).fill(round);
                    let (mut whole, keys) = (world.clone(), world.dirty_chunks(MESH));
                    stencil.over(&mut whole).map::<Cost>(rule);
                    let pass = stencil.over(world);
                    if round % 3 == 0 { pass.around(keys.clone()) } else { pass.dirty(MESH) }
                        .map::<Cost>(rule);
                    let costs =
                        |world: &World<S, Ground, R>| world.view::<Cost>(pair.near).to_vec();
                    assert_eq!(costs(world), costs(&whole), "{edge:?} {tile}");
                    keys.iter().for_each(|&key| world.meta_mut(key).unwrap().clear_dirty(MESH));
                }
            }
        }
    }
    for_each_world::<Seams>();
}

#[test]
fn passes_on_all_cores_write_and_mark_as_those_on_one() {
    fn check<R: Residency>(mut serial: World<Twelve, Ground, R>) {
        const AWAKE: ActiveMask = ActiveMask::bit(2);
        serial.view_mut::<Terrain>(Twelve::BOUNDS).fill_with(|at| (at.x * at.y + at.z) as u16);
        let (mut parallel, mut stencil) = (serial.clone(), Stencil::<Terrain>::new(Edge::Clamp));

        stencil.over(&mut serial).map::<Terrain>(rule);
        stencil.over(&mut parallel).par_map::<Terrain>(rule);
        let keys = [9, 2, 5, 4].map(key);
        stencil.over(&mut serial).only(keys).marking(MESH).map::<Terrain>(rule);
        stencil.over(&mut parallel).only(keys).marking(MESH).par_map::<Terrain>(rule);
        let edit = |mut page: tess_storage::PageMut<'_, Twelve, Ground>,
                    marks: &mut tess_storage::Marks| {
            page.columns_mut().cost[1] = page.key().get() as f32;
            if page.coord().x == 0 {
                marks.mark_active(AWAKE);
            }
        };
        serial.edit_pages(edit);
        parallel.par_edit_pages(edit);

        assert_eq!(parallel.to_bytes(), serial.to_bytes());
        assert_eq!(parallel.active_chunks(AWAKE), [0, 3, 6, 9].map(key));
        assert!(parallel.dirty_chunks(MESH).contains(&key(9)));
    }
    check(DenseWorld::new());
    let mut world = crate::sparse(12);
    (0..12).rev().for_each(|n| _ = world.ensure_resident(key(n)));
    world.evict(key(5));
    check(world);
}

#[test]
fn a_wide_window_has_all_its_neighbours() {
    tess_storage::shape! { struct Cube { size: [4, 4, 4], chunk: [4, 4, 4] } }
    let mut world = DenseWorld::<Cube, Ground>::new();
    world.view_mut::<Terrain>(Cube::BOUNDS).fill_with(|at| (at.x + 4 * at.y + 16 * at.z) as u16);
    Stencil::<Terrain, 3>::new(Edge::Wrap).over(&mut world).map::<Cost>(|window| {
        let offsets =
            TileBox::spanning([-3; 3], [3; 3]).tiles().filter(|&at| at != Coord::default());
        assert!(window.neighbours().eq(offsets.map(|offset| window[offset])));
        window.neighbours().len() as f32
    });
    assert_eq!(world[(Cost, [3, 3, 3])], 342.0);
}
