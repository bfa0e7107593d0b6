use std::collections::BTreeSet;

use rtp_sampler::{
    Candidate, ColumnPos, Curve, EXACT_RADIUS, Error, Grain, Key, Order, Rect, RegionPos, RunTable,
    Sampler, Shape, area_grain, area_table, exact_area_table,
};

use crate::{circle, over_shape, over_table, rng};

const BORDER: u32 = 1_875_000;

#[test]
fn a_table_is_exact_up_to_the_exact_radius_and_by_tiles_beyond() {
    let good = |radius| {
        let shape = Shape::square((70_001, -9), radius).unwrap();
        area_table(Curve::REGIONS, shape.bounds(), |rect| shape.overlap(rect)).good_count()
    };
    assert_eq!(good(EXACT_RADIUS), 3_751 * 3_751);
    // x spans regions 2,128 to 2,246, and z spans -59 to 58.
    assert_eq!(good(EXACT_RADIUS + 1), 119 * 118 * 1_024);
}

#[test]
fn a_figure_of_blocks_keeps_the_chunks_that_it_touches() {
    let ring = Shape::circle((29_999_900, -777), 300).unwrap().with_hole(120).unwrap();
    let border = Rect::new((-29_999_984, -29_999_984), (29_999_983, 29_999_983));
    let columns = ring.bounds().intersection(border).unwrap();
    let table = area_table(Curve::REGIONS, columns.columns_to_chunks(), |chunks| {
        ring.overlap(chunks.chunks_to_columns())
    });
    let touched: BTreeSet<u64> = (columns.min_x()..=columns.max_x())
        .flat_map(|x| (columns.min_z()..=columns.max_z()).map(move |z| ColumnPos::new(x, z)))
        .filter(|column| ring.contains(column.x, column.z))
        .map(|column| Curve::REGIONS.key(column.chunk()).unwrap().get())
        .collect();
    assert!(table.good_runs().flatten().eq(touched));
}

#[test]
fn cost_follows_the_good_tiles_and_not_the_key_space() {
    let regions = [(58_000, -58_000), (58_001, -58_000), (-40_000, 3), (0, 50_000)];
    let mut table = RunTable::full(Curve::REGIONS.key_count());
    for (x, z) in regions {
        table.remove_range(Curve::REGIONS.region_keys(RegionPos::new(x, z)).unwrap());
    }
    for &order in Order::ALL {
        let mut sampler = over_table(table.clone(), order, 5);
        assert_eq!(sampler.steps_left(), 4_096);
        let keys: BTreeSet<u64> = sampler.draws().map(|candidate| candidate.key.get()).collect();
        assert!(table.good_runs().flatten().eq(keys));
    }
}

#[test]
fn a_thin_ring_too_wide_for_an_exact_table_is_never_left() {
    let ring = circle(20_000).with_hole(19_998).unwrap();
    for &order in Order::ALL {
        let mut sampler = over_shape(ring, order, 6);
        sampler.unmark_range(0..u64::MAX);
        let inside =
            sampler.draws().take(300).filter(|found| ring.contains(found.chunk.x, found.chunk.z));
        assert_eq!(inside.count(), 300);
    }
}

#[test]
fn the_full_border_can_be_sampled() {
    let mut sampler = Sampler::circle((0, 0), BORDER, &mut rng(7)).unwrap();
    let far = |found: &Candidate| !circle(BORDER / 2).contains(found.chunk.x, found.chunk.z);
    assert!((700..800).contains(&sampler.draws().take(1_000).filter(far).count()));
}

#[test]
fn expansion_keeps_marks_and_never_replays_an_order() {
    for &order in Order::ALL {
        let mut sampler = over_shape(circle(10), order, 8);
        let first: Vec<Key> = sampler.clone().draws().map(|candidate| candidate.key).collect();
        sampler.expand_to(circle(10)).unwrap();
        assert!(!sampler.draws().map(|candidate| candidate.key).eq(first.iter().copied()));

        first[..100].iter().for_each(|&key| assert!(sampler.mark(key)));
        sampler.expand_to(circle(30)).unwrap();
        let wider: BTreeSet<Key> = sampler.draws().map(|candidate| candidate.key).collect();
        assert_eq!((sampler.epoch(), wider.len()), (2, 2_821 - 100));
        assert!(first[..100].iter().all(|key| !wider.contains(key)));

        sampler.replace_table(RunTable::new(9_000)).unwrap();
        assert_eq!((sampler.epoch(), sampler.shape(), sampler.draws().count()), (3, None, 9_000));

        sampler.mark(Key::new(0));
        sampler.expand_to(circle(100)).unwrap();
        assert_eq!(sampler.table().good_count(), 31_417 - 1);
    }
}

#[test]
fn an_area_beyond_the_curve_is_refused_and_changes_nothing() {
    let error = |center, radius| Sampler::circle(center, radius, &mut rng(0)).unwrap_err();
    assert!(matches!(error((0, 0), 0), Error::Shape(_)));
    assert!(matches!(error((i32::MAX, 0), 5), Error::Center(_)));
    assert_eq!(error((0, 0), Curve::REACH + 1), Error::OutOfReach);

    let too_long = RunTable::new(Curve::REGIONS.key_count() + 1);
    let built = Sampler::builder(Curve::REGIONS, too_long.clone()).build(&mut rng(0));
    assert!(matches!(built, Err(Error::TableTooLong { .. })));

    let mut sampler = over_table(RunTable::new(100), Order::Accumulate, 0);
    let before = sampler.to_bytes();
    assert!(
        sampler.replace_table(too_long).is_err() && sampler.expand_to(circle(u32::MAX)).is_err()
    );
    assert_eq!(sampler.to_bytes(), before);
}

#[test]
fn a_sampler_of_a_table_widens_and_keeps_its_marks_even_after_saving() {
    let builder = Sampler::builder(Curve::REGIONS, exact_area_table(Curve::REGIONS, &circle(10)));
    let mut sampler = builder.clone().build(&mut rng(1)).unwrap();
    assert_eq!(sampler.mark_range(0..9), 9);
    for mut sampler in [Sampler::from_bytes(&sampler.to_bytes()).unwrap(), sampler] {
        sampler.expand_to_table(exact_area_table(Curve::REGIONS, &circle(30))).unwrap();
        assert_eq!(sampler.table().good_count(), 2_821 - 9);
        sampler.expand_to(circle(100)).unwrap();
        assert_eq!(sampler.table().good_count(), 31_417 - 9);
    }
    let mut of_marks = builder.table_is_marks().build(&mut rng(1)).unwrap();
    of_marks.expand_to(circle(30)).unwrap();
    assert_eq!((of_marks.table().good_count(), of_marks.to_bytes()[4]), (317, 1));
}

#[test]
fn an_exact_table_is_exact_beyond_the_exact_radius() {
    let shape = Shape::square((70_001, -9), EXACT_RADIUS + 1).unwrap();
    assert_eq!(area_grain(shape.bounds()), Grain::Tile);
    assert_eq!(exact_area_table(Curve::REGIONS, &shape).good_count(), 3_753 * 3_753);
}
