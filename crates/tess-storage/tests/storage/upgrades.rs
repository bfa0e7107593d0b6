//! Saves of an earlier version of a game: other fields, and a smaller map.

use tess_storage::{
    BoundedWorld, DenseWorld, LoadError, MemoryStore, Shape, SparseWorld, StorableSchema,
    StreamedWorld, TileBox, fields, schema, shape,
};

use crate::{Cost, Ground, Terrain, sparse};

shape! {
    struct Yard { origin: [-2, 0], size: [4, 2], chunk: [2, 2] }
    struct Park { origin: [-4, -2], size: [8, 6], chunk: [2, 2] }
}
fields! { Wide: u32 = 1; Depth: f64 = 0.0; Wind: [i8; 2] = [1, 2]; }

/// `Garden { terrain: u16, cost: f32, growth: Option<Plant> }`, with a terrain of 0x1234 at -1, 1
/// and a cost of -2.5 at 0, 0.
const WORLDS: [&[u8]; 2] =
    [include_bytes!("../format-1/world.tess"), include_bytes!("../format-2/world.tess")];
const PAGES: [&[u8]; 2] =
    [include_bytes!("../format-1/page.tess"), include_bytes!("../format-2/page.tess")];

fn refusal<F: StorableSchema>() -> String {
    let [old, new] = WORLDS.map(|bytes| DenseWorld::<Yard, F>::from_bytes(bytes).unwrap_err());
    assert_eq!(old, new);
    new.to_string()
}

#[test]
fn fields_load_by_name_and_a_new_one_gets_its_default() {
    schema! {
        struct Garden { wind: Wind, cost: Cost, terrain: Terrain; formerly { growth: [u8; 2] } }
    }
    for (world, page) in WORLDS.into_iter().zip(PAGES) {
        let mut world = DenseWorld::<Yard, Garden>::from_bytes(world).unwrap();
        assert_eq!((world[(Cost, [0, 0])], world[(Wind, [0, 0])]), (-2.5, [1, 2]));
        world.fill_field::<Wind>([0, 0]);
        world.fill_field::<Terrain>(0);
        world.load_page(Yard::chunk_key([-1, 0]).unwrap(), page).unwrap();
        assert_eq!((world[(Terrain, [-1, 1])], world[(Wind, [-1, 1])]), (0x1234, [1, 2]));
    }
}

#[test]
fn a_field_is_converted_or_renamed_as_the_schema_says() {
    schema! {
        struct Field {
            terrain: Wide,
            depth: Depth;
            formerly Yard, Garden {
                terrain: u8 => Wide,
                terrain: u16 => Wide,
                cost: f32 => Depth = |cost| f64::from(-cost),
                growth: u16,
            }
        }
    }
    for bytes in WORLDS {
        let world = DenseWorld::<Yard, Field>::from_bytes(bytes).unwrap();
        let world = DenseWorld::<Yard, Field>::from_bytes(&world.to_bytes()).unwrap();
        assert_eq!((world[(Wide, [-1, 1])], world[(Depth, [0, 0])]), (0x1234, 2.5));
    }
}

#[test]
fn a_changed_type_or_a_lost_field_is_refused_by_name() {
    schema! {
        struct Lost { terrain: Terrain, cost: Cost; formerly Garden {} }
        struct Unsaved { terrain: Terrain; transient { cost: Cost } formerly Garden { growth: u16 } }
        struct Changed { terrain: Wide, cost: Cost; formerly Garden { growth: u16 } }
        struct Merged { cost: Cost; formerly Garden { terrain: u16 => Cost, growth: u16 } }
        struct WrongSize { terrain: Terrain, cost: Cost; formerly Garden { growth: u8 } }
    }
    assert_eq!(
        refusal::<Lost>(),
        "the saved field `growth: Option<Plant>` would be lost; to drop or convert it, list it \
         under `formerly` in the schema"
    );
    assert!(refusal::<Unsaved>().starts_with("the saved field `cost: f32` would be lost"));
    assert!(refusal::<Changed>().starts_with("the field `terrain` was saved as `u16`, not `u32`"));
    assert!(refusal::<Merged>().starts_with("the saved field `terrain: u16` would be lost"));
    assert!(refusal::<WrongSize>().contains("length does not match"));
}

#[test]
fn each_kind_of_world_may_grow() {
    let mut old = DenseWorld::<Yard, Ground>::new();
    old[(Terrain, [-1, 1])] = 1;
    let (bytes, mut expected) = (old.to_bytes(), vec![7; 48]);
    expected[3 * 8 + 3] = 1;

    let dense = DenseWorld::<Park, Ground>::from_bytes(&bytes).unwrap();
    assert_eq!(dense.view::<Terrain>(Park::BOUNDS).to_vec(), expected);
    let bounded =
        BoundedWorld::<Park, Ground>::from_bytes_with_bounds(&bytes, Park::BOUNDS).unwrap();
    assert_eq!(bounded.to_bytes(), dense.to_bytes());
    let shrunk = BoundedWorld::<Park, Ground>::from_bytes_with_bounds(
        &bytes,
        TileBox::spanning([0, 0], [1, 1]),
    );
    assert!(matches!(shrunk, Err(LoadError::OtherBounds { .. })));

    let grown =
        SparseWorld::<Park, Ground>::from_bytes_with_bounds(&bytes, Park::BOUNDS, 99).unwrap();
    assert_eq!((grown.bounds(), grown[(Terrain, [-1, 1])]), (Park::BOUNDS, 1));
    let grown = SparseWorld::<Park, Ground>::from_bytes(&sparse::<Yard>(1).to_bytes(), 0).unwrap();
    assert_eq!(grown.bounds(), Park::BOUNDS);

    schema! { struct Windy { wind: Wind, terrain: Terrain, cost: Cost; formerly Ground {} } }
    let mut store = MemoryStore::new();
    StreamedWorld::<Yard, Ground, _>::new(&mut store, 0, |_, _| {})
        .set::<Terrain>([-1, 1], 1)
        .unwrap();
    let mut streamed = StreamedWorld::<Park, Windy, _>::new(store, 0, |_, _| {});
    assert_eq!(streamed.view::<Terrain>(Park::BOUNDS).to_vec().unwrap(), expected);
}
