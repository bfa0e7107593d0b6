//! What comes in through serde is checked as what comes from a world is.

use rtp_anvil::{Border, ChunkEntry, DimensionId};
use serde_json::{from_value, json, to_value};

#[test]
fn a_dimension_is_its_id() {
    assert_eq!(to_value(DimensionId::END).unwrap(), "minecraft:the_end");
    assert_eq!(from_value::<DimensionId>(json!("nether")).unwrap(), DimensionId::NETHER);
    assert!(from_value::<DimensionId>(json!("a:b run say")).is_err());
}

#[test]
fn a_border_or_an_entry_that_no_world_has_is_refused() {
    assert_eq!(from_value::<Border>(to_value(Border::WIDEST).unwrap()).unwrap(), Border::WIDEST);
    let wide = json!({"min": {"x": 0, "z": 0}, "max": {"x": 30_000_000, "z": 0}});
    assert!(from_value::<Border>(wide).is_err());
    let entry = |location| from_value::<ChunkEntry>(json!({"location": location, "timestamp": 7}));
    assert_eq!(entry(513).unwrap().location(), 513);
    assert!(entry(0).is_err());
}
