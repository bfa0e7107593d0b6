//! serde and mint.

use serde_json::{Deserializer, from_str, to_string};
use tess_storage::{ChunkKey, Coord, DenseWorld, DirtyMask, Extent, Shape, SparseWorld, TileBox};

use crate::{Ground, MESH, Terrain, Twelve, key};

#[test]
fn plain_data_has_a_plain_form() {
    let data = (key(3), MESH, TileBox::tile([-1, 2]));
    let json = r#"[3,1,{"origin":{"x":-1,"y":2,"z":0},"end":{"x":0,"y":3,"z":1}}]"#;
    assert_eq!(to_string(&data).unwrap(), json);
    assert_eq!(from_str::<(ChunkKey, DirtyMask, TileBox)>(json).unwrap(), data);
    let error = from_str::<TileBox>(r#"{"origin":[0,0,0],"end":[1,-1,1]}"#).unwrap_err();
    assert!(error.to_string().starts_with("the end of a box lies below its origin"));
}

#[test]
fn worlds_and_pages_pass_through_serde_with_their_checks() {
    let mut world = DenseWorld::<Twelve, Ground>::new();
    world[(Terrain, [1, 1, 1])] = 200;
    let json = to_string(&world).unwrap();
    assert_eq!(from_str::<DenseWorld<Twelve, Ground>>(&json).unwrap().to_bytes(), world.to_bytes());
    let error =
        from_str::<DenseWorld<Twelve, Ground>>(&json.replace(",200,", ",201,")).unwrap_err();
    assert!(error.to_string().contains("checksum"), "{error}");

    let mut sparse = SparseWorld::<Twelve, Ground>::deserialize_with_budget(
        &mut Deserializer::from_str(&json),
        1000,
    )
    .unwrap();
    sparse.view_mut::<Terrain>(Twelve::BOUNDS).fill(0);
    let page = to_string(&world.chunk(key(0))).unwrap();
    sparse.deserialize_page(key(0), &mut Deserializer::from_str(&page)).unwrap();
    assert_eq!(sparse[(Terrain, [1, 1, 1])], 200);
}

#[test]
fn mint_converts_both_ways() {
    assert_eq!(Coord::from(mint::Vector2 { x: -1_i32, y: 2 }), Coord::xy(-1, 2));
    assert_eq!(Extent::from(mint::Vector2 { x: 4_u32, y: 3 }), Extent::new(4, 3, 1));
    let point = mint::Point3 { x: 1_i64 << 40, y: 2, z: 3 };
    assert_eq!(mint::Point3::from(Coord::from(point)), point);
}
