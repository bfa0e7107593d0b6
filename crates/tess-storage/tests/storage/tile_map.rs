//! A plain map of tiles, and worlds of every kind to hold against it.

use std::collections::HashMap;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_storage::{
    BoundedWorld, Coord, DenseWorld, PagedShape, Residency, Shape, SparseWorld, TileBox, World,
    shape,
};

use crate::{Ground, Terrain, sparse};

shape! {
    struct Flat { size: [12, 6], chunk: [4, 2] }
    struct Wide { origin: [-128, -2], size: [256, 4], chunk: [128, 2] }
    struct Single { origin: [-4, 8], size: [4, 4], chunk: [4, 4] }
    struct Solid { origin: [-4, -8, -2], size: [6, 12, 6], chunk: [2, 4, 2] }
    struct Plane { chunk: [8, 4] }
    struct Space { chunk: [2, 2, 4] }
}

/// A world whose resident tiles hold random terrain, and a map of those tiles.
pub(crate) struct Pair<S: PagedShape, R: Residency> {
    pub(crate) world: World<S, Ground, R>,
    pub(crate) map: HashMap<Coord, u16>,
    /// The bounds that the world was made with.
    pub(crate) bounds: TileBox,
    /// A small box that holds all resident tiles.
    pub(crate) near: TileBox,
    pub(crate) rng: Pcg32,
}

pub(crate) trait Law {
    fn check<S: PagedShape, R: Residency>(pair: Pair<S, R>);
}

pub(crate) fn for_each_world<L: Law>() {
    L::check(dense::<Flat>());
    L::check(dense::<Wide>());
    L::check(dense::<Single>());
    L::check(dense::<Solid>());

    let (square, cube) =
        (TileBox::spanning([-16, -4], [7, 11]), TileBox::spanning([2, -4, -8], [7, 1, -1]));
    L::check(pair(BoundedWorld::<Plane, _>::with_bounds(square).unwrap(), square, square, |_| {
        true
    }));
    L::check(pair(BoundedWorld::<Space, _>::with_bounds(cube).unwrap(), cube, cube, |_| true));

    L::check(with_holes(sparse::<Solid>(27), Solid::BOUNDS, Solid::BOUNDS));
    L::check(with_holes(sparse::<Plane>(12), Plane::BOUNDS, square));
    L::check(with_holes(
        SparseWorld::<Plane, _>::with_bounds(square, 1 << 20).unwrap(),
        square,
        square,
    ));
}

fn dense<S: PagedShape>() -> Pair<S, impl Residency> {
    pair(DenseWorld::new(), S::BOUNDS, S::BOUNDS, |_| true)
}

/// Chunks come in against key order, and one in four is evicted again.
fn with_holes<S: PagedShape>(
    mut world: SparseWorld<S, Ground>,
    bounds: TileBox,
    near: TileBox,
) -> Pair<S, impl Residency> {
    let keys: Vec<_> = S::chunks_in(near).collect();
    keys.iter().rev().for_each(|&key| _ = world.ensure_resident(key).unwrap());
    let holes: Vec<_> = keys.into_iter().skip(1).step_by(4).collect();
    holes.iter().for_each(|&key| _ = world.evict(key).unwrap());
    pair(world, bounds, near, |tile| !holes.contains(&S::resolve(tile).unwrap().chunk))
}

fn pair<S: PagedShape, R: Residency>(
    mut world: World<S, Ground, R>,
    bounds: TileBox,
    near: TileBox,
    is_resident: impl Fn(Coord) -> bool,
) -> Pair<S, R> {
    let mut rng = Pcg32::seed_from_u64(S::CHUNK_COUNT);
    let tiles = near.tiles().filter(|&tile| is_resident(tile));
    let map: HashMap<_, _> = tiles.map(|tile| (tile, rng.next_u32() as u16)).collect();
    map.iter().for_each(|(&tile, &value)| world[(Terrain, tile)] = value);
    Pair { world, map, bounds, near, rng }
}

impl<S: PagedShape, R: Residency> Pair<S, R> {
    /// A box that may reach past the resident tiles on any side.
    pub(crate) fn random_box(&mut self) -> TileBox {
        let around = self.near.grown([2, 2, u32::from(S::SIZE.z > 1)]);
        let mut corner = || {
            let step =
                <[u64; 3]>::from(around.extent()).map(|len| (self.rng.next_u64() % len) as i64);
            around.origin() + step
        };
        TileBox::spanning(corner(), corner())
    }

    #[track_caller]
    pub(crate) fn assert_same_tiles(&self) {
        for tile in self.near.grown([1; 3]).tiles() {
            assert_eq!(self.world.field::<Terrain>(tile), self.map.get(&tile), "at {tile}");
        }
    }
}
