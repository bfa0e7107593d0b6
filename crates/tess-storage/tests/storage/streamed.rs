//! What a streamed world loads, and when it saves.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use tess_storage::{
    ChunkCoord, DirtyMask, Edge, LoadError, MemoryStore, Shape, Stencil, Store, StreamError,
    StreamedWorld, TileBox, fields, schema, shape,
};

use crate::{MESH, flaky::Flaky};

shape! { struct Plane { chunk: [32, 32] } }
fields! { Block: u8 = 0; Light: usize = 0; }
schema! { struct Cells { block: Block; transient { light: Light } } }

type Streamed<St> = StreamedWorld<Plane, Cells, St>;

static_assertions::assert_impl_all!(Streamed<MemoryStore>: Send, Sync);

fn open<St: Store>(store: St, pages: usize) -> Streamed<St> {
    let budget = pages * tess_storage::Resident::<Plane, Cells>::PAGE_BYTE_SIZE;
    Streamed::new(store, budget, |mut page, _| page.column_mut::<Block>().fill(1))
}

#[test]
fn a_wall_is_built_whole_under_any_budget() {
    let wall = TileBox::spanning([-40, 31], [55, 32]);
    let values: Vec<_> = (2..194).collect();
    for pages in [1, 2, 7, 8] {
        let mut store = MemoryStore::new();
        open(&mut store, pages)
            .view_mut::<Block>(wall)
            .marking(MESH)
            .copy_from_slice(&values)
            .unwrap();

        let mut world = open(&mut store, pages);
        assert_eq!(world.view::<Block>(wall).to_vec().unwrap(), values);
        let mut ones = 0;
        let around = world.view::<Block>(wall.grown([1, 1, 0]));
        around
            .for_each_slice(|_, values| ones += values.iter().filter(|&&it| it == 1).count())
            .unwrap();
        assert_eq!(ones, 98 * 4 - 192);
        assert_eq!(
            world.chunk([1, 0]).unwrap().meta().dirty_bounds(),
            TileBox::spanning([32, 31], [55, 31])
        );
    }
}

#[test]
fn a_box_that_cannot_be_served_is_refused_at_once() {
    let mut world = open(Flaky::default(), 4);
    let error = world.view_mut::<Block>(Plane::BOUNDS).fill(0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the box has 4611686018427387904 chunks, and the limit is 16777216"
    );
    assert_eq!(world.view::<Block>(Plane::BOUNDS).to_vec(), Err(error));
    assert_eq!(
        world.keep_around([16, 16], 32),
        Err(StreamError::OverBudget { needed: 9, capacity: 4 })
    );
    assert!(matches!(world.keep_around([0, 0], u32::MAX), Err(StreamError::OverBudget { .. })));
    assert_eq!(world.keep_around([i64::MIN, i64::MAX], 5), Ok(0));
    assert_eq!(world.get::<Block>([0, 0, 1]), Err(StreamError::OutOfBounds([0, 0, 1].into())));
    assert_eq!(world.store().reads, 0);

    let far = world.chunk([9, 9]).unwrap().key();
    world.resident_mut().pin(far).unwrap();
    let four = TileBox::spanning([-1, -1], [0, 0]);
    assert_eq!(world.load(four).unwrap_err(), StreamError::OverBudget { needed: 5, capacity: 4 });
    world.view_mut::<Block>(four).fill(3).unwrap();
    assert_eq!(
        (world.view::<Block>(four).to_vec(), world.evict([9, 9])),
        (Ok(vec![3; 4]), Ok(false))
    );
}

#[test]
fn a_camera_gets_the_nearest_chunks_first_and_a_few_each_frame() {
    let mut world = open(Flaky::default(), 9).chunks_per_frame(2);
    assert_eq!(world.keep_around([30, 16], 32), Ok(7));
    let resident = world.resident().resident_chunk_keys().filter_map(Plane::chunk_coord);
    assert!(resident.eq([[0, 0], [1, 0]].map(ChunkCoord::from)));
    assert_eq!([(); 5].map(|()| world.keep_around([30, 16], 32).unwrap()), [5, 3, 1, 0, 0]);

    // A step to the side costs the new column alone, though the budget has no page to spare.
    assert_eq!([(); 2].map(|()| world.keep_around([62, 16], 32).unwrap()), [1, 0]);
    assert_eq!((world.store().reads, world.store().writes), (12, 0));
}

#[test]
fn a_damaged_page_keeps_out_no_other_and_stays_until_it_is_given_up() {
    let (mut store, centre) = (MemoryStore::new(), ChunkCoord::xy(0, 0));
    let Ok(()) = store.write(centre, b"not a page");
    let mut world = open(store, 9).chunks_per_frame(1);
    for _ in 0..8 {
        assert_eq!(
            world.keep_around([16, 16], 32),
            Err(StreamError::Page(centre, LoadError::OtherFormat.into()))
        );
    }
    assert_eq!(world.resident().resident_count(), 8);
    assert!(world.set::<Block>([0, 0], 2).is_err() && world.save().is_ok());
    assert!(world.store().pages().eq([(centre, &b"not a page"[..])]));

    world.regenerate(centre, MESH).unwrap();
    assert_eq!((world.evict(centre), world.get::<Block>([0, 0])), (Ok(true), Ok(1)));
}

#[test]
fn light_costs_no_write_and_is_asked_for_again() {
    const LIGHT: DirtyMask = DirtyMask::bit(1);
    let mut world = open(Flaky::default(), 12).marking_arrivals(LIGHT);
    let mut stencil = Stencil::<Block>::new(Edge::Clamp);
    for frame in 0..40 {
        world.keep_around([32 * frame + 16, 16], 32).unwrap();
        if frame % 10 == 0 {
            *world.edit::<Block>([32 * frame + 16, 16], LIGHT).unwrap() = 5;
        }
        let world = world.resident_mut();
        stencil.over(world).marking(LIGHT).map::<Light>(|block| block.value().into());
        stencil.over(world).for_each(|_, mut page, _| page.column_mut::<Light>()[0] += 1);
        world.view_mut::<Light>(Plane::BOUNDS).fill(9);
        *world.field_mut::<Light>([32 * frame + 16, 16]).unwrap() = 2;
        for key in world.dirty_chunks(LIGHT) {
            world.meta_mut(key).unwrap().clear_dirty(LIGHT);
        }
    }
    world.save().unwrap();
    assert_eq!(world.store().writes, 4);

    let page = world.chunk([0, 0]).unwrap();
    assert_eq!((page.meta().dirty_mask(), page.meta().dirty_bounds()), (LIGHT, page.bounds()));
    assert_eq!((page.column::<Block>()[16 * 33], page.column::<Light>()), (5, &[0; 1024][..]));
}

#[test]
fn a_generator_that_varies_can_have_its_chunks_saved() {
    let count = AtomicU8::new(0);
    let mut world = Streamed::new(MemoryStore::new(), 0, move |mut page, _| {
        page.column_mut::<Block>().fill(count.fetch_add(1, Relaxed));
    })
    .saving_generated();
    assert_eq!([0, 32, 0, 32].map(|x| world.get::<Block>([x, 0]).unwrap()), [0, 1, 0, 1]);
}

#[test]
fn a_copy_that_is_saved_elsewhere_does_not_stand_for_the_store() {
    let mut world = open(MemoryStore::new(), 1);
    world.set::<Block>([0, 0], 2).unwrap();
    world.resident_mut().save_changes(|_| Ok::<_, ()>(())).unwrap();
    world.resident_mut().mark_saved(Plane::chunk_key([0, 0]).unwrap());
    assert_eq!([32, 0].map(|x| world.get::<Block>([x, 0]).unwrap()), [1, 2]);
}
