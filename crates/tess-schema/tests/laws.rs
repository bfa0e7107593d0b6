//! What a schema says of itself.

use tess_schema::{
    Columns, Has, Schema, Storable, Value, contains, fields, is_valid_schema, schema,
};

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

#[test]
fn values_are_stored_little_endian_and_read_back() {
    fn check<V: Storable + PartialEq + std::fmt::Debug>(value: V, name: &str, bytes: &[u8]) {
        let mut written = vec![0; V::BYTES];
        value.write(&mut written);
        assert_eq!(
            (V::name().to_string(), written, V::read(bytes)),
            (name.into(), bytes.into(), Some(value))
        );
    }
    check(-2_i16, "i16", &[0xFE, 0xFF]);
    check(1.0_f32, "f32", &[0, 0, 0x80, 0x3F]);
    check('é', "char", &[0xE9, 0, 0, 0]);
    check([Some(true), None], "[Option<bool>; 2]", &[1, 1, 0, 0]);
    check([(); 3], "[(); 3]", &[]);
    assert_eq!((bool::read(&[2]), char::read(&[0, 0xD8, 0, 0])), (None, None));
    assert_eq!(<[Option<u8>; 2]>::read(&[1, 5, 2, 0]), None);
}

#[test]
fn a_schema_may_hold_values_that_cannot_be_saved() {
    fields! { Label: &'static str = "none"; }
    schema! { struct Signs { label: Label } }
    assert_eq!(Signs::<1>::BLANK.label, ["none"]);
}
