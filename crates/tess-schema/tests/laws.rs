//! What a schema says of itself.

use tess_schema::{Columns, Has, Schema, Value, contains, fields, is_valid_schema, schema};

// `N` would be shadowed if the macro named its length so, and shares its value type with `Terrain`.
fields! { Terrain: u8 = 3; Cost: f64 = 1.5; N: u8 = 9; Unused: u8 = 0 }
schema! {
    #[derive(Debug, PartialEq)]
    struct Ground { terrain: Terrain, cost: Cost, n: N }
}

#[test]
fn sizes_leave_out_padding() {
    assert_eq!((Ground::FIELD_COUNT, Ground::TILE_BYTE_SIZE), (3, 10));
    assert_eq!(size_of::<Value<Cost>>(), 8);
}

#[test]
fn membership_goes_by_tag_and_not_by_value_type() {
    const FOUND: [bool; 3] =
        [contains!(Ground, N), contains!(Ground, Unused), contains!(Ground, u8)];
    assert_eq!(FOUND, [true, false, false]);
    assert!(Ground::contains::<N>() && !Ground::contains::<Unused>());
}

#[test]
fn a_valid_list_has_distinct_fields() {
    type Alias = Terrain;
    const VALID: [bool; 2] = [is_valid_schema!(Cost), is_valid_schema!(Terrain, Cost, N,)];
    const INVALID: [bool; 4] = [
        is_valid_schema!(),
        is_valid_schema!(Terrain, Cost, Cost),
        is_valid_schema!(Terrain, Cost, Alias),
        is_valid_schema!(Terrain, u8),
    ];
    assert_eq!((VALID, INVALID), ([true; 2], [false; 4]));
}

#[test]
fn a_tag_reaches_its_own_column_and_reset_restores_all() {
    let mut tiles = *Ground::<2>::BLANK;
    <Ground as Has<N>>::column_mut(&mut tiles)[1] = 4;
    assert_eq!(tiles, Ground { terrain: [3; 2], cost: [1.5; 2], n: [9, 4] });
    assert_eq!(<Ground as Has<Terrain>>::column(&tiles), &[3; 2]);

    tiles.cost[0] = 0.0;
    tiles.reset();
    assert_eq!(&tiles, Ground::BLANK);
}
