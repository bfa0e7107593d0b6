//! Every version's chunks read back as they were written.

use rtp_anvil::{Biome, Blocks, Chunk, Damage};

use crate::write::{Format, Sample, Tag, compound, pack};
use crate::{ask, block};

/// Every `step`th block of the sample's two sections.
fn places(step: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..8192).rev().step_by(step).map(|cell| (cell % 16, cell / 256, cell / 16 % 16))
}

fn assert_reads_as(nbt: &Tag, sample: Sample, step: usize) {
    ask(nbt, |chunk| {
        assert!(chunk.is_finished(), "{sample:?}");
        assert_eq!(chunk.inhabited_time(), Some(1 << 40));
        assert_eq!(chunk.sections().map(|section| section.y()).collect::<Vec<_>>(), [0, 1]);
        for (x, y, z) in places(step) {
            let found = block(chunk, x, y as i32, z)?;
            // Properties come in the order of the file.
            let found = match found.split_once("[lit=true,") {
                Some((name, rest)) => format!("{name}[{},lit=true]", rest.trim_end_matches(']')),
                None => found,
            };
            assert_eq!(found, sample.block(x, y, z), "{sample:?} at {x} {y} {z}");
            let biome = Biome::Named(sample.biome(x, y, z));
            assert_eq!(chunk.biome(x, y as i32, z)?, Some(biome), "{sample:?} at {x} {y} {z}");
        }
        Ok(())
    })
    .unwrap();
}

#[test]
fn reading_inverts_writing_in_every_version() {
    for format in Format::ALL {
        for states in [1, 2, 3, 17, 300] {
            let sample = Sample { states, ..Sample::new(format) };
            assert_reads_as(&sample.nbt(), sample, 7);
        }
        let facts = ask(&Sample::new(format).nbt(), |chunk| {
            Ok((chunk.data_version(), chunk.is_newer_than_known(), chunk.biome_grain(5)))
        });
        let version = (format != Format::V1_8).then_some(format as i32);
        assert_eq!(facts, Ok((version, false, Sample::new(format).grain())));
    }
}

#[test]
fn every_width_unpacks_alike_by_block_and_by_layer() {
    for format in [Format::V1_14, Format::V1_21] {
        for (bits, states) in
            (4..=12).flat_map(|bits| [(bits, 1 << bits), (bits + 1, (1 << bits) + 1)])
        {
            let sample = Sample { states, ..Sample::new(format) };
            let nbt = sample.nbt();
            assert_reads_as(&nbt, sample, 11);
            ask(&nbt, |chunk| {
                let Blocks::Paletted(_, indices) = chunk.section(1).unwrap().blocks()? else {
                    panic!()
                };
                assert_eq!(indices.bits(), bits);
                assert_eq!(indices.spans_longs(), format == Format::V1_14 && 64 % bits != 0);
                let mut layer = [0; 256];
                for y in 0..16 {
                    indices.layer(y, &mut layer)?;
                    for (i, &index) in layer.iter().enumerate() {
                        assert_eq!(index, indices.get(i % 16, y, i / 16)?, "{sample:?}");
                    }
                }
                Ok(())
            })
            .unwrap();
        }
    }
}

#[test]
fn the_order_of_keys_does_not_matter() {
    for format in Format::ALL {
        for turns in 0..7 {
            let mut nbt = Sample::new(format).nbt();
            nbt.reorder(turns);
            assert_reads_as(&nbt, Sample::new(format), 97);
        }
    }
}

#[test]
fn sections_come_in_any_order_with_gaps_and_below_zero() {
    let sample = Sample::new(Format::V1_21);
    let nbt =
        sample.nbt().with("sections/1/Y", Tag::Int(127)).with("sections/2/Y", Tag::Byte(-128));
    ask(&nbt, |chunk| {
        assert_eq!(chunk.sections().map(|section| section.y()).collect::<Vec<_>>(), [-128, 127]);
        assert_eq!(block(chunk, 3, 127 * 16 + 2, 4)?, sample.block(3, 2, 4));
        assert_eq!(block(chunk, 3, -128 * 16 + 2, 4)?, sample.block(3, 18, 4));
        assert!([-127, -1, 0, i32::MIN, i32::MAX].iter().all(|&y| chunk.section(y).is_none()));
        Ok(())
    })
    .unwrap();
    let only_biomes = sample.nbt().without("sections/1/block_states");
    assert_eq!(ask(&only_biomes, |chunk| block(chunk, 0, 0, 0)).unwrap(), "nothing");
}

#[test]
fn sections_that_repeat_keep_their_own_y_and_their_differences() {
    let names = ["a:air", "a:air", "a:air", "a:aim", "a:aim", "a:air", "a:airs", "a:air"];
    let section = |(y, name): (i8, &str)| {
        let one = || compound([("palette", Tag::List(vec![name.into()]))]);
        compound([("block_states", one()), ("Y", Tag::Byte(y)), ("biomes", one())])
    };
    for turns in 0..3 {
        let sections = Tag::List((-3..).zip(names).map(section).collect());
        let mut nbt = Sample::new(Format::V26_3).nbt().with("sections", sections);
        nbt.reorder(turns);
        for (y, name) in (-3..).zip(names) {
            assert_eq!(ask(&nbt, |chunk| block(chunk, 0, 16 * y, 0)).unwrap(), name);
            assert_eq!(biome(&nbt, 0, 16 * y).unwrap(), name);
        }
    }
}

#[test]
fn spanning_arrays_may_be_wider_than_their_palette_needs() {
    let nbt = Sample::new(Format::V1_13).nbt();
    let nbt = nbt.with("Level/Sections/1/BlockStates", pack((0..4096).map(|i| i % 2), 7, true));
    assert_eq!(ask(&nbt, |chunk| block(chunk, 9, 0, 0)).unwrap(), "test:b1");
}

#[test]
fn padded_arrays_may_be_wider_than_their_palette_needs_only_before_1_18() {
    for bits in [5, 6, 7, 8, 9, 10, 12, 16] {
        let wide = || pack((0..4096).map(|i| i % 2), bits, false);
        let old = Sample::new(Format::V1_16).nbt().with("Level/Sections/1/BlockStates", wide());
        assert_eq!(ask(&old, |chunk| block(chunk, 15, 15, 15)).unwrap(), "test:b1", "{bits}");
    }
    let wide = pack((0..4096).map(|i| i % 2), 12, false);
    let new = Sample::new(Format::V1_21).nbt().with("sections/1/block_states/data", wide);
    assert!(matches!(ask(&new, |chunk| block(chunk, 0, 0, 0)), Err(Damage::ArrayLength { .. })));
}

#[test]
fn only_a_reference_with_a_start_names_a_structure() {
    let names = |nbt: Tag| {
        ask(&nbt, |chunk| Ok(chunk.structures()?.map(<[u8]>::to_vec).collect::<Vec<_>>()))
    };
    let references = compound([("Mansion", Tag::Longs(vec![])), ("EndCity", Tag::Longs(vec![7]))]);
    let structures = compound([("Starts", compound([])), ("References", references)]);
    let new = Sample::new(Format::V1_21).nbt();
    let old = Sample::new(Format::V1_14).nbt().with("Level/Structures", structures.clone());
    assert_eq!(names(old).unwrap(), [b"EndCity"]);
    assert_eq!(names(new.clone().without("structures")), Ok(vec![]));
    let new = new.with("structures", structures);
    assert_eq!(names(new.clone()).unwrap(), [b"EndCity"]);
    let odd = new.with("structures/References/fortress", Tag::Int(1));
    assert_eq!(names(odd), Err(Damage::BadTag("References")));
}

#[test]
fn the_statuses_of_26_3_and_26_4_are_known_in_later_versions_too() {
    for status in ["minecraft:terrain", "minecraft:noise_biomes"] {
        let nbt = Sample::new(Format::V26_4).nbt().with("DataVersion", Tag::Int(9000));
        let nbt = nbt.with("status", status).with("retrogen", compound([]));
        assert_eq!(ask(&nbt, |chunk| Ok(chunk.awaits_upgrade())), Ok(true));
    }
}

#[test]
fn only_the_last_status_is_finished() {
    let finished = |nbt: Tag| ask(&nbt, |chunk| Ok(chunk.is_finished())).unwrap();
    let nbt = |format| Sample::new(format).nbt();
    assert!(!finished(nbt(Format::V1_12).with("Level/TerrainPopulated", Tag::Byte(0))));
    assert!(finished(nbt(Format::V1_13).with("Level/Status", "fullchunk")));
    let converted = nbt(Format::V1_13).with("Level/TerrainPopulated", Tag::Byte(1));
    assert!(!finished(converted.with("Level/Status", "decorated")));
    for status in ["features", "minecraft:spawn", "minecraft:empty", "somemod:full", ""] {
        assert!(!finished(nbt(Format::V1_21).with("Status", status)));
        assert!(!finished(nbt(Format::V26_4).with("status", status)));
    }
}

#[test]
fn a_chunk_that_awaits_its_deep_layers_is_unfinished() {
    let retrogen = compound([("target_status", "minecraft:full".into())]);
    let nbt = Sample::new(Format::V1_21).nbt().with("below_zero_retrogen", retrogen);
    let facts = |nbt| ask(&nbt, |chunk| Ok((chunk.is_finished(), chunk.awaits_upgrade())));
    assert_eq!(facts(nbt.clone().with("Status", "minecraft:empty")), Ok((false, true)));
    assert_eq!(facts(nbt), Ok((true, false)));
}

#[test]
fn an_entry_without_properties_is_the_default_state() {
    for format in [Format::V1_21, Format::V26_3] {
        ask(&Sample::new(format).nbt(), |chunk| {
            let Blocks::Paletted(palette, _) = chunk.section(0).unwrap().blocks()? else {
                panic!()
            };
            let [plain, lit] = [palette.get(1)?, palette.get(2)?];
            assert!(plain.is_default_state() && !lit.is_default_state());
            assert_eq!((plain.name(), plain.property("lit")), (&b"test:b1"[..], None));
            assert_eq!((lit.property("lit"), lit.property("li")), (Some(&b"true"[..]), None));
            assert_ne!(palette.encoded(0), palette.encoded(1));
            assert_eq!((palette.encoded(3), palette.encoded(usize::MAX)), (None, None));
            Ok(())
        })
        .unwrap();
    }
}

#[test]
fn a_newer_chunk_is_read_only_in_a_known_shape() {
    let sample = Sample::new(Format::V26_4);
    let version = Chunk::NEWEST_DATA_VERSION + 1;
    let newer = sample.nbt().with("DataVersion", Tag::Int(version));
    assert_reads_as(&newer, sample, 97);
    assert_eq!(ask(&newer, |chunk| Ok(chunk.is_newer_than_known())), Ok(true));
    let unfinished = newer.clone().with("status", "minecraft:carvers");
    assert_eq!(ask(&unfinished, |chunk| Ok(chunk.is_finished())), Ok(false));

    for path in
        ["status", "sections", "sections/1/block_states", "sections/2/biomes", "sections/1/Y"]
    {
        let value = newer.clone().at(path).clone();
        let renamed = newer.clone().without(path).with(&format!("{path}_v2"), value);
        assert_eq!(ask(&renamed, |_| Ok(())), Err(Damage::UnknownFormat(version)), "{path}");
    }
    for changed in [
        newer.clone().with("status", "minecraft:complete"),
        newer.clone().with("status", Tag::Int(12)),
        newer.clone().with("sections", Tag::List(vec![])),
    ] {
        assert_eq!(ask(&changed, |_| Ok(())), Err(Damage::UnknownFormat(version)));
    }
}

fn biome(nbt: &Tag, x: usize, y: i32) -> Option<String> {
    ask(nbt, |chunk| {
        Ok(chunk.biome(x, y, 0)?.map(|biome| match biome {
            Biome::Named(name) => name.to_owned(),
            Biome::Numbered(id) => id.to_string(),
        }))
    })
    .unwrap()
}

#[test]
fn a_biome_number_is_named_only_if_the_game_had_it() {
    let named = |format, ids| biome(&Sample::new(format).nbt().with("Level/Biomes", ids), 0, 0);
    assert_eq!(named(Format::V1_12, Tag::Bytes(vec![24; 256])).unwrap(), "minecraft:deep_ocean");
    assert_eq!(named(Format::V1_12, Tag::Bytes(vec![44; 256])).unwrap(), "44");
    assert_eq!(named(Format::V1_13, Tag::Ints(vec![44; 256])).unwrap(), "minecraft:warm_ocean");
    assert_eq!(named(Format::V1_16, Tag::Ints(vec![174; 1024])).unwrap(), "174");
    assert_eq!(named(Format::V1_17, Tag::Ints(vec![175; 1024])).unwrap(), "minecraft:lush_caves");
    assert_eq!(named(Format::V1_12, Tag::Bytes(vec![255; 256])), None);
    assert_eq!(biome(&Sample::new(Format::V1_14).nbt().without("Level/Biomes"), 0, 0), None);
}

#[test]
fn the_biomes_of_a_tall_world_start_below_zero() {
    let layers = Tag::Ints((0..1536).map(|cell| 1000 + cell / 16).collect());
    let nbt = Sample::new(Format::V1_17).nbt().with("Level/Biomes", layers);
    let found = [-999, -64, 0, 319, 999].map(|y| biome(&nbt, 0, y).unwrap());
    assert_eq!(found, ["1000", "1000", "1016", "1095", "1095"]);
    assert_eq!(biome(&nbt.with("Level/Sections/1/Y", Tag::Byte(-8)), 0, 0).unwrap(), "1032");
}

#[test]
fn a_height_without_biomes_takes_the_nearest() {
    let sample = Sample::new(Format::V26_4);
    let nbt = sample.nbt();
    for x in 0..3 {
        assert_eq!(biome(&nbt, x, i32::MAX).unwrap(), sample.biome(x, 31, 0));
        assert_eq!(biome(&nbt, x, i32::MIN).unwrap(), sample.biome(x, 0, 0));
    }
    let one = nbt.with("sections/2/biomes", compound([("palette", Tag::List(vec!["a:b".into()]))]));
    assert_eq!(biome(&one, 5, 40).unwrap(), "a:b");
    assert_eq!(ask(&one, |chunk| Ok([0, 40].map(|y| chunk.biome_grain(y)))), Ok([1, 16]));
}
