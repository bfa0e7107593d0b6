//! The serialized forms of the options.

use rtp_sampler::{Order, Stride};
use serde_json::{from_value, json, to_value};

#[test]
fn options_have_the_names_that_people_type() {
    for &order in Order::ALL {
        assert_eq!(to_value(order).unwrap(), order.name());
    }
    assert_eq!(from_value::<Stride>(json!({"unique_radius": 4})).unwrap(), Stride::UniqueRadius(4));
}
