//! Finding a roof from the blocks.

use std::ops::Range;

use tess_rtp_demo::{Chunk, ChunkPos, RegionFolder};

use crate::default_dimension;

type Layers<'a> = &'a [(&'a str, Range<i32>)];

const CAVERN: Layers = &[("bedrock", 0..1), ("netherrack", 1..41), ("bedrock", 123..128)];
const TALL: Layers = &[("netherrack", 0..180), ("bedrock", 250..256)];
const MEADOW: Layers = &[("bedrock", -64..-63), ("stone", -63..70)];

/// The roof of a dimension with a chunk of each of these kinds.
fn roof(folder: &str, kinds: &[Layers]) -> Option<i32> {
    let world = tempfile::tempdir().unwrap();
    let chunks = kinds.iter().zip(0..).map(|(layers, x)| {
        let fill =
            |chunk: Chunk, (block, y): &(&str, Range<i32>)| chunk.fill(.., y.clone(), .., block);
        layers.iter().fold(Chunk::new(ChunkPos::new(x, 0)), fill)
    });
    RegionFolder::new(world.path().join(folder).join("region")).write(chunks).unwrap();
    default_dimension(world.path().join(folder)).roof().unwrap()
}

#[test]
fn a_roof_is_found_under_any_name_and_at_any_height() {
    for folder in ["", "DIM-1", "DIM7", "dimensions/minecraft/mining"] {
        assert_eq!(roof(folder, &[CAVERN]), Some(123), "{folder}");
        assert_eq!(roof(folder, &[TALL]), Some(250), "{folder}");
        assert_eq!(roof(folder, &[&[CAVERN, &[("stone", 128..135)]].concat()]), Some(123));
    }
}

#[test]
fn most_chunks_decide_whether_there_is_a_roof_and_the_lowest_where() {
    assert_eq!(roof("", &[CAVERN, MEADOW, MEADOW]), None);
    assert_eq!(roof("", &[MEADOW, CAVERN, CAVERN]), Some(123));
    assert_eq!(roof("DIM-1", &[TALL, TALL, CAVERN]), Some(123));
}

#[test]
fn a_floor_of_bedrock_is_no_roof() {
    let extended: Layers = &[("deepslate", -64..0), ("bedrock", 0..1), ("stone", 1..50)];
    let flat: Layers = &[("bedrock", -64..-63), ("dirt", -63..-60)];
    for layers in [MEADOW, extended, flat, &[("bedrock", 63..64)], &[("bedrock", 0..64)], &[]] {
        assert_eq!(roof("", &[layers]), None, "{layers:?}");
    }
}

#[test]
fn a_nether_keeps_its_roof_if_the_bedrock_is_flat_or_gone() {
    assert_eq!(roof("DIM-1", &[&[("netherrack", 0..127), ("bedrock", 127..128)]]), Some(123));
    assert_eq!(roof("DIM-1", &[&[("netherrack", 0..128)]]), Some(123));
}
