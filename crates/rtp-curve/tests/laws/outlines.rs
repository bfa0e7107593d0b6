//! Ellipses, rectangles and polygons against plain tests of one point.

use proptest::prelude::*;
use rtp_curve::{
    Ellipse, Figure, Overlap, Polygon, PolygonError, Rect, Rectangle, Shape, ShapeError,
};

use crate::config;
use crate::figures::cells;

type Point = (i32, i32);

/// What `Figure` asks of every figure, on rectangles of several sizes all over `window`.
fn assert_consistent(figure: &impl Figure, window: Rect) {
    for (x, z) in cells(window) {
        let inside = figure.contains(x, z);
        assert!(!inside || figure.bounds().contains(x, z));
        let expected = if inside { Overlap::Inside } else { Overlap::Outside };
        assert_eq!(figure.overlap(Rect::cell(x, z)), expected);
        let rect = Rect::new((x, z), (x + (x ^ z).rem_euclid(9), z + (x ^ z >> 1).rem_euclid(7)));
        match figure.overlap(rect) {
            Overlap::Partly => {}
            sure => assert!(
                cells(rect).all(|(x, z)| figure.contains(x, z) == (sure == Overlap::Inside))
            ),
        }
    }
}

/// 1 on the edge of the figure with these radii, and less inside.
fn norm(round: bool, degrees: f64, (a, b): (u32, u32), x: f64, z: f64) -> f64 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (u, v) = ((x * cos + z * sin) / f64::from(a), (z * cos - x * sin) / f64::from(b));
    if round { u.hypot(v) } else { u.abs().max(v.abs()) }
}

fn turned(
    round: bool,
    center: Point,
    (a, b): (u32, u32),
    degrees: f64,
    hole: (u32, u32),
) -> Box<dyn Figure> {
    if round {
        let figure = Ellipse::new(center, a, b).unwrap().rotated(degrees).unwrap();
        Box::new(figure.with_hole(hole.0, hole.1).unwrap())
    } else {
        let figure = Rectangle::new(center, a, b).unwrap().rotated(degrees).unwrap();
        Box::new(figure.with_hole(hole.0, hole.1).unwrap())
    }
}

/// Counts crossings of a ray to the south, where the polygon itself looks east.
fn plainly_inside(corners: &[Point], (x, z): Point) -> bool {
    let mut inside = false;
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [ax, az, bx, bz, x, z] = [a.0, a.1, b.0, b.1, x, z].map(i128::from);
        let cross = (ax - x) * (bz - z) - (az - z) * (bx - x);
        if cross == 0 && (ax - x) * (bx - x) + (az - z) * (bz - z) <= 0 {
            return true;
        }
        inside ^= (ax > x) != (bx > x) && (cross < 0) == (bx > ax);
    }
    inside
}

#[test]
fn a_turned_figure_is_exact_on_its_edge_at_any_size() {
    for scale in [1, 375_000, 200_000_000] {
        let (a, b) = (10 * scale as u32, 5 * scale as u32);
        let ellipse = Ellipse::new((0, 0), a, b).unwrap();
        assert!(ellipse.contains(6 * scale, 4 * scale) && !ellipse.contains(10 * scale, 1));
        let upright = ellipse.rotated(-270.0).unwrap();
        assert!(upright.contains(4 * scale, 6 * scale) && !upright.contains(1, 10 * scale));
        assert_eq!(upright.bounds(), Rect::new((-5 * scale, -10 * scale), (5 * scale, 10 * scale)));
        let circle = Ellipse::new((0, 0), b, b).unwrap().rotated(17.3).unwrap();
        assert!(circle.contains(3 * scale, 4 * scale) && !circle.contains(5 * scale, 1));
        let strip = Rectangle::new((0, 0), a, b).unwrap().rotated(90.0).unwrap();
        assert!(strip.contains(5 * scale, 10 * scale) && !strip.contains(5 * scale + 1, 0));
    }
    let widest =
        Ellipse::new((i32::MIN, i32::MIN), u32::MAX, u32::MAX).unwrap().rotated(45.0).unwrap();
    assert!(widest.contains(i32::MAX, i32::MIN) && !widest.contains(i32::MAX, i32::MAX));
}

#[test]
fn only_what_is_near_the_edge_is_in_doubt() {
    let ellipse = Ellipse::new((0, 0), 20_000_000, 1_000).unwrap().rotated(45.0).unwrap();
    assert_eq!(ellipse.overlap(Rect::new((709, -709), (9_000, -9_000))), Overlap::Outside);
    let beside_the_tip = Rect::new((14_000_200, 13_999_800), (14_000_300, 13_999_700));
    assert_eq!(ellipse.overlap(beside_the_tip), Overlap::Outside);
}

#[test]
fn senseless_figures_are_errors() {
    assert_eq!(Ellipse::new((0, 0), 5, 0), Err(ShapeError::ZeroRadius));
    let strip = Rectangle::new((0, 0), 5, 9).unwrap();
    assert_eq!(strip.rotated(f64::NAN), Err(ShapeError::Rotation));
    assert_eq!(strip.with_hole(9, 9), Err(ShapeError::HoleTooWide { inner_radius: 9, radius: 9 }));

    let error = |corners: &[Point]| Polygon::new(corners.iter().copied()).unwrap_err();
    assert_eq!(error(&[(0, 0), (5, 5), (5, 5), (0, 0)]), PolygonError::TooFewCorners(2));
    assert_eq!(error(&[(0, 0), (5, 5), (2, 2)]), PolygonError::Flat);
    assert_eq!(
        error(&[(0, 0), (9, 9), (9, 0), (0, 9)]).to_string(),
        "the polygon crosses itself: the edge from 0,0 to 9,9 meets the one from 9,0 to 0,9"
    );
    let (spike, pinch) =
        ([(0, 0), (9, 0), (4, 0), (4, 4)], [(0, 0), (8, 0), (8, 8), (4, 0), (0, 8)]);
    assert!(matches!(
        [error(&spike), error(&pinch)],
        [PolygonError::Crossing(..), PolygonError::Crossing(..)]
    ));
    let parabola = |corners| Polygon::new((0..corners).map(|x| (x, x * x)));
    assert!(parabola(4096).is_ok());
    assert_eq!(parabola(4097), Err(PolygonError::TooManyCorners));
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn a_turned_figure_equals_trigonometry(
        round: bool,
        center in (-3..3, -3..3),
        radii in (1..14_u32, 1..14_u32),
        hole in (0..14_u32, 0..14_u32),
        degrees in prop_oneof![-720.0..720.0, (-24..24).prop_map(|step| f64::from(15 * step))],
    ) {
        let hole = (hole.0 % radii.0, hole.1);
        let figure = turned(round, center, radii, degrees, hole);
        let window = Rect::new((-22, -22), (22, 22));
        for (x, z) in cells(window) {
            let norm = |radii| norm(round, degrees, radii, f64::from(x - center.0), f64::from(z - center.1));
            let (outer, inner) = (norm(radii), if hole.0 * hole.1 == 0 { 2.0 } else { norm(hole) });
            if (outer - 1.0).abs() > 1e-9 && (inner - 1.0).abs() > 1e-9 {
                prop_assert_eq!(figure.contains(x, z), outer < 1.0 && inner > 1.0);
            }
        }
        assert_consistent(&figure, window);
    }

    #[test]
    fn a_vast_turned_figure_equals_trigonometry_at_its_edge(
        round: bool,
        radii in (1..1_000_000_000_u32, 1..1_000_000_000_u32),
        degrees in -180.0..180.0,
        (x, z) in (-1.0..1.0, -1.0..1.0),
    ) {
        let figure = turned(round, (0, 0), radii, degrees, (0, 0));
        let scale = norm(round, degrees, radii, x, z);
        let (x, z) = ((x / scale) as i32, (z / scale) as i32);
        let window = Rect::new((x - 6, z - 6), (x + 6, z + 6));
        for (x, z) in cells(window) {
            let norm = norm(round, degrees, radii, x.into(), z.into());
            prop_assert!((norm - 1.0).abs() < 1e-12 || figure.contains(x, z) == (norm < 1.0));
        }
        assert_consistent(&figure, window);
    }

    #[test]
    fn equal_radii_make_a_shape(round: bool, radius in 1..12_u32, hole in 0..12_u32, turns in -4..4) {
        let shape = if round { Shape::circle((1, 2), radius) } else { Shape::square((1, 2), radius) };
        let shape = shape.unwrap().with_hole(hole % radius).unwrap();
        let hole = (hole % radius, hole % radius);
        let figure = turned(round, (1, 2), (radius, radius), f64::from(90 * turns), hole);
        prop_assert_eq!(figure.bounds(), shape.bounds());
        prop_assert!(cells(shape.bounds()).all(|(x, z)| figure.contains(x, z) == shape.contains(x, z)));
    }

    #[test]
    fn a_polygon_equals_counting_crossings(
        corners in prop::collection::vec((-12..12, -12..12), 3..12),
        hole in 0..6_i32,
        scale in prop::sample::select(&[1, 170_000_000][..]),
    ) {
        let corners: Vec<Point> = corners.iter().map(|(x, z)| (x * scale, z * scale)).collect();
        let polygon = Polygon::even_odd(corners.clone()).unwrap().with_hole((0, 0), hole as u32);
        let middle = (corners[0].0.midpoint(corners[1].0), corners[0].1.midpoint(corners[1].1));
        let window = Rect::new((middle.0 - 16, middle.1 - 16), (middle.0 + 16, middle.1 + 16));
        for (x, z) in cells(window) {
            let in_hole = f64::from(x).hypot(z.into()) < f64::from(hole) - 1e-9;
            prop_assert_eq!(polygon.contains(x, z), plainly_inside(&corners, (x, z)) && !in_hole);
        }
        assert_consistent(&polygon, window);
    }
}
