use std::collections::BTreeSet;
use std::ops::Range;

use proptest::prelude::*;
use rtp_curve::{ChunkPos, Curve, Grain, Outline, Overlap, Rect, RegionPos, Shape, ShapeError};

use crate::{BORDER, config, curves};

fn shapes(spread: i32, max_radius: u32) -> impl Strategy<Value = Shape> {
    let outlines = prop::sample::select(&[Outline::Circle, Outline::Square][..]);
    (outlines, -spread..=spread, -spread..=spread, 1..=max_radius, any::<u32>(), 0..3).prop_map(
        |(outline, x, z, radius, inner, kind)| {
            let inner = [0, radius - 1, inner % radius][kind as usize];
            Shape::new(outline, (x, z), radius).unwrap().with_hole(inner).unwrap()
        },
    )
}

pub(crate) fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.min_x()..=rect.max_x())
        .flat_map(move |x| (rect.min_z()..=rect.max_z()).map(move |z| (x, z)))
}

fn runs(curve: Curve, shape: Shape, grain: Grain) -> Vec<Range<u64>> {
    let mut runs = Vec::new();
    curve.for_each_run(shape.bounds(), grain, |rect| shape.overlap(rect), |run| runs.push(run));
    assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start), "runs ascend and never touch");
    runs
}

#[test]
fn senseless_shapes_are_errors() {
    assert_eq!(Shape::circle((0, 0), 0), Err(ShapeError::ZeroRadius));
    let error = Shape::square((0, 0), 5).unwrap().with_hole(5).unwrap_err();
    assert_eq!(error.to_string(), "the inner radius 5 must be less than the radius 5");
}

#[test]
fn a_circle_is_exact_on_its_rim_at_any_size() {
    for scale in [1, 375_000, 6_000_000, 400_000_000] {
        let circle = Shape::circle((-1, 1), 5 * scale as u32).unwrap();
        assert!(circle.contains(3 * scale - 1, 4 * scale + 1));
        assert!(circle.contains(5 * scale - 1, 1) && !circle.contains(5 * scale - 1, 2));
    }
    let widest = Shape::circle((i32::MIN, i32::MIN), u32::MAX).unwrap();
    assert!(widest.contains(i32::MAX, i32::MIN) && !widest.contains(i32::MAX, i32::MAX));
    assert_eq!(widest.bounds(), Rect::new((i32::MIN, i32::MIN), (i32::MAX, i32::MAX)));
    assert_eq!(widest.overlap(widest.bounds()), Overlap::Partly);
}

#[test]
fn rectangles_change_scale() {
    let columns = Rect::columns_of(ChunkPos::new(-1, 2));
    assert_eq!(columns, Rect::new((-16, 32), (-1, 47)));
    assert_eq!(columns.hull(Rect::cell(0, 32)).columns_to_chunks(), Rect::new((-1, 2), (0, 2)));
    assert_eq!(Rect::chunks_of(RegionPos::new(-1, 0)), Rect::new((-32, 0), (-1, 31)));
    let plane = Rect::new((i32::MAX, i32::MIN), (i32::MIN, i32::MAX));
    assert_eq!(
        (plane.chunks_to_columns(), plane.width(), plane.depth()),
        (plane, 1 << 32, 1 << 32)
    );
}

#[test]
fn overlaps_combine_like_sets() {
    let square = Rect::new((0, 0), (9, 9));
    let [outside, partly, inside] =
        [10, 9, 0].map(|x| square.overlap(Rect::new((x, 0), (x + 1, 9))));
    assert_eq!([outside, partly, inside], [Overlap::Outside, Overlap::Partly, Overlap::Inside]);
    assert_eq!([!outside, !partly, !inside], [inside, partly, outside]);
    assert_eq!([partly.and(outside), partly.and(inside)], [outside, partly]);
    assert_eq!([partly.or(outside), partly.or(inside)], [partly, inside]);
}

#[test]
fn the_cost_of_a_figure_follows_its_outline() {
    let questions = |shape: Shape| {
        let mut asked = 0;
        let overlap = |rect| {
            asked += 1;
            shape.overlap(rect)
        };
        Curve::REGIONS.for_each_run(shape.bounds(), Grain::Tile, overlap, drop);
        asked
    };
    assert!(questions(Shape::circle((BORDER, -BORDER / 2), 100).unwrap()) < 1_000);
    let tiles_on_outline = 8 * BORDER / 32;
    assert!(questions(Shape::square((0, 0), BORDER as u32).unwrap()) < 3 * tiles_on_outline);
}

#[test]
fn a_figure_wider_than_the_curve_is_one_run() {
    let runs = runs(Curve::REGIONS, Shape::square((0, 0), u32::MAX).unwrap(), Grain::Chunk);
    assert_eq!((runs.len(), runs[0].clone()), (1, 0..Curve::REGIONS.key_count()));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn contains_equals_wide_arithmetic(shape in shapes(i32::MAX, u32::MAX), x: i32, z: i32) {
        let dx = (i128::from(x) - i128::from(shape.center().0)).pow(2);
        let dz = (i128::from(z) - i128::from(shape.center().1)).pow(2);
        let distance = if shape.outline() == Outline::Circle { dx + dz } else { dx.max(dz) };
        let band = i128::from(shape.inner_radius()).pow(2)..=i128::from(shape.radius()).pow(2);
        prop_assert_eq!(shape.contains(x, z), band.contains(&distance));
        prop_assert!(shape.bounds().contains(x, z) || !shape.contains(x, z));
    }

    #[test]
    fn overlap_equals_counting_cells(shape in shapes(4, 12), width in 0..7, depth in 0..7) {
        for (x, z) in cells(Rect::new((-14, -14), (8, 8))) {
            let rect = Rect::new((x, z), (x + width, z + depth));
            let expected = match cells(rect).filter(|&(x, z)| shape.contains(x, z)).count() as u64 {
                0 => Overlap::Outside,
                count if count == rect.width() * rect.depth() => Overlap::Inside,
                _ => Overlap::Partly,
            };
            prop_assert_eq!(shape.overlap(rect), expected);
        }
    }

    #[test]
    fn runs_hold_exactly_the_figure(
        curve in curves(50),
        shape in prop_oneof![shapes(60, 40), shapes(BORDER, 40)],
    ) {
        let inside = cells(shape.bounds()).filter(|&(x, z)| shape.contains(x, z));
        let mut keys: Vec<u64> = inside.map(|(x, z)| curve.key(ChunkPos::new(x, z)).unwrap().get()).collect();
        keys.sort_unstable();
        prop_assert!(runs(curve, shape, Grain::Chunk).into_iter().flatten().eq(keys.iter().copied()));

        let area = curve.edge().area();
        let tiles: BTreeSet<u64> = keys.iter().map(|key| key / area).collect();
        let tile_keys = tiles.into_iter().flat_map(|tile| tile * area..(tile + 1) * area);
        prop_assert!(runs(curve, shape, Grain::Tile).into_iter().flatten().eq(tile_keys));
    }
}
