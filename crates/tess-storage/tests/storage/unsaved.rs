//! No way to write a page escapes `is_unsaved`.

use rayon::iter::ParallelIterator;
use tess_storage::{DenseWorld, DirtyMask, Edge, Residency, Stencil, TileBox, World};

use crate::{Galaxy, Ground, Terrain, Twelve, key, sparse};

type Write<R> = fn(&mut World<Twelve, Ground, R>);

/// Each write puts 1 in the first tile.
fn check<R: Residency>(world: &World<Twelve, Ground, R>, own: &[Write<R>]) {
    let shared: [Write<R>; 13] = [
        |world| world[(Terrain, [0, 0])] = 1,
        |world| world[key(0)].terrain[0] = 1,
        |world| *world.field_mut::<Terrain>([0, 0]).unwrap() = 1,
        |world| *world.edit::<Terrain>([0, 0], DirtyMask::NONE).unwrap() = 1,
        |world| world.column_mut::<Terrain>(key(0)).unwrap()[0] = 1,
        |world| world.chunk_mut(key(0)).unwrap().columns_mut().terrain[0] = 1,
        |world| world.chunk_at_mut([0, 0]).unwrap().columns_mut().terrain[0] = 1,
        |world| world.view_mut::<Terrain>(TileBox::tile([0, 0])).fill(1),
        |world| world.view_mut::<Terrain>(TileBox::tile([0, 0])).copy_from_slice(&[1]),
        |world| world.edit_pages(|page, _| page.into_columns().terrain[0] = 1),
        |world| world.par_edit_pages(|page, _| page.into_columns().terrain[0] = 1),
        |world| Stencil::<Terrain>::new(Edge::Wrap).over(world).map::<Terrain>(|_| 1),
        |world| Stencil::<Terrain>::new(Edge::Wrap).over(world).par_map::<Terrain>(|_| 1),
    ];
    for (n, write) in shared.iter().chain(own).enumerate() {
        let mut world = world.clone();
        let save = |world: &mut World<_, Ground, _>| {
            let mut saved = Vec::new();
            let result = world.save_changes(|page: tess_storage::Page<'_, Twelve, _>| {
                saved.push((page.key(), page.columns().terrain[0]));
                Ok::<_, ()>(())
            });
            result.map(|()| saved).unwrap()
        };
        save(&mut world);
        write(&mut world);
        assert!(save(&mut world).contains(&(key(0), 1)), "write {n}");
        assert_eq!((world[(Terrain, [0, 0])], save(&mut world)), (1, vec![]));
    }
}

#[test]
fn every_kind_of_write_is_saved_once() {
    check(
        &DenseWorld::new(),
        &[
            |world| world.fill_field::<Terrain>(1),
            |world| world.sweep_mut::<Terrain>().for_each(|column| column[0] = 1),
            |world| world.pages_mut().for_each(|page| page.into_columns().terrain[0] = 1),
            |world| world.par_pages_mut().for_each(|page| page.into_columns().terrain[0] = 1),
        ],
    );
    let mut world = sparse(3);
    [4, 0].into_iter().for_each(|n| _ = world.ensure_resident(key(n)));
    check(
        &world,
        &[
            |world| world.pages_mut().for_each(|page| page.into_columns().terrain[0] = 1),
            |world| world.par_pages_mut().for_each(|page| page.into_columns().terrain[0] = 1),
        ],
    );
}

#[test]
fn a_save_that_fails_evicts_nothing_and_is_asked_for_again() {
    let mut world = sparse::<Galaxy>(1);
    world.ensure_resident(key(0));
    world[(Terrain, [0, 0])] = 9;
    assert_eq!(world.save_changes(|_| Err("full")), Err("full"));
    assert_eq!(world.ensure_resident_saving(key(1), |_| Err("full")), Err("full"));
    assert!(world.ensure_resident_saving(key(0), |_| Err("a hit evicts nothing")).is_ok());

    let mut saved = 0;
    let save = |page: tess_storage::Page<'_, _, Ground>| {
        saved = page.column::<Terrain>()[0];
        Ok::<_, ()>(())
    };
    world.ensure_resident_saving(key(1), save).unwrap();
    assert_eq!(saved, 9);
    assert!(world.ensure_resident_saving(key(2), |_| Err("it was not written to")).is_ok());
}
