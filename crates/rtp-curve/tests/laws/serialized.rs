//! The serialized forms are pinned, and none gets round a constructor's checks.

use rtp_curve::{Curve, Rect, Shape};
use serde_json::{from_value, json, to_value};

#[test]
fn figures_and_curves_come_back_from_their_pinned_forms() {
    let ring = Shape::circle((1, -2), 9).unwrap().with_hole(3).unwrap();
    let form = json!({"outline": "circle", "center": [1, -2], "radius": 9, "inner_radius": 3});
    assert_eq!((to_value(ring).unwrap(), from_value(form.clone()).unwrap()), (form, ring));

    let rect = Rect::new((5, 6), (-1, 2));
    let form = json!({"min_x": -1, "min_z": 2, "max_x": 5, "max_z": 6});
    assert_eq!((to_value(rect).unwrap(), from_value(form.clone()).unwrap()), (form, rect));

    let (curve, form) = (Curve::REGIONS, json!({"center": {"x": 0, "z": 0}, "edge": "p32"}));
    assert_eq!((to_value(curve).unwrap(), from_value(form.clone()).unwrap()), (form, curve));
}

#[test]
fn a_broken_invariant_is_refused() {
    let shape = json!({"outline": "square", "center": [0, 0], "radius": 4, "inner_radius": 4});
    assert!(from_value::<Shape>(shape).unwrap_err().to_string().contains("inner radius 4"));
    let rect = json!({"min_x": 1, "min_z": 0, "max_x": 0, "max_z": 0});
    assert!(from_value::<Rect>(rect).unwrap_err().to_string().contains("minimum"));
    let curve = json!({"center": {"x": i32::MAX, "z": 0}, "edge": "p8"});
    assert!(from_value::<Curve>(curve).unwrap_err().to_string().contains("from the origin"));
}
