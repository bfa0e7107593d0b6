//! Fills and reads of a box that cuts through chunks on all sides.

use std::{fmt::Debug, hint::black_box, ops::Range};

use tess_rtp_benches::{Row, Suite};
use tess_storage::{DenseWorld, Field, Has, Shape, TileBox, fields, schema, shape};

use crate::measure::{below, race};

const SIDE: usize = 512;

shape! { struct Map { size: [512, 512], chunk: [32, 32] } }
fields! { Light: u8 = 0; Terrain: u16 = 0; }
schema! { struct Ground { light: Light, terrain: Terrain } }

pub(crate) fn run(suite: &mut Suite) {
    for tiles in [TileBox::spanning([5, 7], [504, 506]), TileBox::spanning([45, 50], [144, 149])] {
        fill_and_read::<Light>(suite, tiles);
        fill_and_read::<Terrain>(suite, tiles);
    }
    walk_tiles(suite);
}

/// The baseline holds that field alone, and works on the slice of each row.
fn fill_and_read<T>(suite: &mut Suite, tiles: TileBox)
where
    T: Field<Value: From<u8> + Into<u32> + PartialEq + Debug>,
    Ground: Has<T>,
{
    let (extent, value) = (tiles.extent(), std::any::type_name::<T::Value>());
    let push = |suite: &mut Suite, what: &str, [ours, theirs]: [_; 2]| {
        let name = format!("{what} a box of {} × {} `{value}`", extent.x, extent.y);
        suite.push(Row::cost(name, ours, "flat `Vec`", theirs).at_most(2.0));
    };
    let mut flat: Vec<T::Value> =
        below(256, 9).take(SIDE * SIDE).map(|n| (n as u8).into()).collect();
    let mut world = DenseWorld::<Map, Ground>::new();
    world.view_mut::<T>(Map::BOUNDS).copy_from_slice(&flat);

    let times = race(
        suite,
        1,
        || black_box(&world).view::<T>(black_box(tiles)).values().map(Into::into).sum::<u32>(),
        || {
            let flat = black_box(&flat);
            rows(tiles).map(|row| flat[row].iter().map(|&value| value.into()).sum::<u32>()).sum()
        },
    );
    push(suite, "Sum", times);

    let mut copies = [(); 2].map(|()| vec![T::DEFAULT; (extent.x * extent.y) as usize]);
    let [ours, theirs] = &mut copies;
    let times = race(
        suite,
        1,
        || black_box(&world).view::<T>(black_box(tiles)).copy_to_slice(black_box(ours)),
        || {
            let (flat, out) = (black_box(&flat), black_box(&mut *theirs));
            let out = out.chunks_exact_mut(extent.x as usize);
            out.zip(rows(tiles)).for_each(|(out, row)| out.copy_from_slice(&flat[row]));
        },
    );
    assert_eq!(ours, theirs);
    push(suite, "Copy out", times);

    let value = black_box(T::Value::from(7));
    let times = race(
        suite,
        1,
        || black_box(&mut world).view_mut::<T>(black_box(tiles)).fill(value),
        || {
            let flat = black_box(&mut flat);
            rows(tiles).for_each(|row| flat[row].fill(value));
        },
    );
    assert_eq!(world.view::<T>(Map::BOUNDS).to_vec(), flat);
    push(suite, "Fill", times);
}

fn rows(tiles: TileBox) -> impl Iterator<Item = Range<usize>> {
    let tiles = black_box(tiles);
    let (origin, end) = (tiles.origin(), tiles.end());
    let row = move |y| y as usize * SIDE + origin.x as usize..y as usize * SIDE + end.x as usize;
    (origin.y..end.y).map(row)
}

fn walk_tiles(suite: &mut Suite) {
    let (mut world, tiles) =
        (DenseWorld::<Map, Ground>::new(), TileBox::spanning([5, 7], [504, 506]));
    world.view_mut::<Terrain>(Map::BOUNDS).fill_with(|tile| (tile.x ^ tile.y) as u16);
    let [ours, theirs] = race(
        suite,
        500 * 500,
        || {
            let (world, mut sum) = (black_box(&world), 0);
            for tile in black_box(tiles).tiles() {
                sum += u64::from(world[(Terrain, tile)]);
            }
            sum
        },
        || {
            let (world, mut sum) = (black_box(&world), 0);
            black_box(tiles).tiles().for_each(|tile| sum += u64::from(world[(Terrain, tile)]));
            sum
        },
    );
    suite.push(
        Row::cost("`for` over `tiles()`, reading each", ours, "`for_each`", theirs).at_most(2.0),
    );
}
