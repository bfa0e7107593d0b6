//! The builder, names, the tables and what is promised to stay stable.

use std::collections::BTreeSet;

use rtp_landing::{
    Block, BlockClass, Cause, Id, Judge, Rule, RuleBuilder, RuleError, vanilla_biomes,
    vanilla_blocks,
};

use crate::grid::Grid;

static_assertions::assert_impl_all!(Rule: Clone, Send, Sync);
static_assertions::assert_impl_all!(Judge: Send);

#[test]
fn senseless_settings_are_errors() {
    let rule = Rule::builder;
    for (builder, error) in [
        (rule().safety_radius(8), RuleError::SafetyRadius(8)),
        (rule().min_room(0), RuleError::Room(0)),
        (rule().min_room(257), RuleError::Room(257)),
        (rule().roof(i32::MIN), RuleError::Roof(i32::MIN)),
        (rule().min_y(70).max_y(69), RuleError::Heights { min: 70, max: 69 }),
        (rule().roof(123).min_y(122), RuleError::AboveRoof { min: 122, roof: 123 }),
        (rule().allowed_biomes(["desert"]).deny_biome("DESERT"), RuleError::NoBiome),
        (rule().block("AIR", BlockClass::Ground), RuleError::Air),
        (rule().deny_biome("deep ocean").deny_biome("é"), RuleError::Name("deep ocean".into())),
        (rule().allowed_biomes([""]), RuleError::Name(String::new())),
        (rule().block("a:b:c", BlockClass::Free), RuleError::Name("a:b:c".into())),
    ] {
        assert_eq!(builder.build().unwrap_err(), error);
    }
}

#[test]
fn every_spelling_of_a_name_is_one_name() {
    let rule =
        |biome, block| Rule::builder().denied_biomes([biome]).block(block, BlockClass::Solid);
    let plain = rule("deep_ocean", "stone");
    assert_eq!(rule("DEEP_OCEAN", "STONE"), plain);
    assert_eq!(rule("minecraft:deep_ocean", " Minecraft:Stone "), plain);
    let plain = plain.build().unwrap();
    assert!(!plain.allows_biome("minecraft:deep_ocean") && plain.allows_biome("ocean"));
}

#[test]
fn an_allow_list_admits_only_its_own_even_if_denied_by_default() {
    let rule = Rule::builder().allowed_biomes(["river", "somemod:glade"]).build().unwrap();
    assert!(rule.allows_biome("river") && rule.allows_biome("somemod:glade"));
    assert!(
        !rule.allows_biome("plains")
            && !rule.allows_biome("somemod:heath")
            && !rule.allows_biome("mountains")
    );

    let unrecorded = Grid { biomes: [[None; 4]; 4], ..Grid::meadow() };
    assert_eq!(unrecorded.feet(&rule), Err(Cause::DeniedBiome));
    assert_eq!(unrecorded.feet(&Rule::default()), Ok(64));
}

#[test]
fn a_biome_of_today_stands_for_those_that_became_it() {
    let rule = Rule::builder().deny_biome("desert").deny_biome("wooded_hills").build().unwrap();
    assert!(!rule.allows_biome("desert_hills") && !rule.allows_biome("wooded_hills"));
    assert!(rule.allows_biome("forest"));
    let rule = Rule::builder().allowed_biomes(["snowy_plains"]).build().unwrap();
    assert!(rule.allows_biome("snowy_tundra"));
}

#[test]
fn blocks_can_be_given_another_class() {
    let rule = Rule::builder()
        .block("somemod:loam", BlockClass::Ground)
        .block("legacy:700", BlockClass::Free)
        .block("sand", BlockClass::Harmful)
        .build()
        .unwrap();
    let modded = Grid::meadow()
        .layer(63, "somemod:loam")
        .fill_where(Block::legacy(700, 3), |_, y, _| y == 64);
    assert_eq!(modded.feet(&rule), Ok(64));
    assert_eq!(rule.classify(Block::legacy(12, 0)), BlockClass::Harmful);
    assert_eq!(rule.classify(Block::parse("somemod:loam[waterlogged=true]")), BlockClass::Water);
    assert_eq!(rule.classify(Block::new("othermod:loam")), BlockClass::Unknown);

    let listed: Vec<_> = rule.blocks().collect();
    assert_eq!(listed.len(), vanilla_blocks().len() + 2);
    assert!(listed.contains(&("somemod:loam", BlockClass::Ground)));
    assert!(listed.contains(&("minecraft:sand", BlockClass::Harmful)));
}

#[test]
fn a_malformed_state_or_name_is_unknown() {
    let rule = Rule::default();
    for state in
        ["stone[", "stone[waterlogged]", "stone]", "", "STONE", "somemod:stone", "minecraft:"]
    {
        assert_eq!(rule.classify(Block::parse(state)), BlockClass::Unknown, "{state}");
    }
    assert_eq!(rule.classify(Block::parse("stone[]")), BlockClass::Ground);
    assert_eq!(Id::from(&b"mod:a\xFFb"[..]).to_string(), "mod:a\u{FFFD}b");
}

#[test]
fn the_tables_know_every_vanilla_name_and_number() {
    let rule = Rule::default();
    assert!(vanilla_blocks().is_sorted() && vanilla_biomes().is_sorted());
    assert!(rule.blocks().all(|(_, class)| class != BlockClass::Unknown));
    assert!(rule.denied_biomes().all(|denied| vanilla_biomes().any(|name| name == denied)));
    let unknown = |&id: &u16| {
        (0..16).any(|data| rule.classify(Block::legacy(id, data)) == BlockClass::Unknown)
    };
    assert_eq!((0..=256).filter(unknown).collect::<Vec<_>>(), [253, 254, 256]);
}

#[test]
fn the_blocks_of_26_2_to_26_4_are_known() {
    for (state, class) in [
        ("polished_cinnabar", BlockClass::Floor),
        ("sulfur_brick_wall", BlockClass::Obstacle),
        ("red_wool_slab[type=double]", BlockClass::Floor),
        ("stripped_poplar_log", BlockClass::Canopy),
        ("poplar_pressure_plate", BlockClass::Harmful),
        ("straw_bed", BlockClass::Obstacle),
        ("icicle", BlockClass::Harmful),
        ("ice_crystal", BlockClass::Obstacle),
    ] {
        assert_eq!(Rule::default().classify(Block::parse(state)), class, "{state}");
    }
}

#[test]
fn every_setting_but_the_way_out_changes_the_fingerprint() {
    let rule = Rule::builder;
    let builders = [
        rule(),
        rule().roof(0),
        rule().roof(123),
        rule().safety_radius(3),
        rule().max_drop(1),
        rule().min_room(10),
        rule().min_y(5),
        rule().allow_structure("mansion"),
        rule().max_y(5),
        rule().max_inhabited_ticks(5),
        rule().max_inhabited_ticks(None),
        rule().allow_built(true),
        rule().denied_biomes([""; 0]),
        rule().denied_biomes(["desert"]),
        rule().denied_biomes([""; 0]).allowed_biomes(["desert"]),
        rule().block("a:b", BlockClass::Free),
        rule().block("a:b", BlockClass::Ground),
        rule().block("a:c", BlockClass::Ground),
    ];
    let fingerprint = |builder: &RuleBuilder| builder.clone().build().unwrap().fingerprint();
    assert_eq!(builders.iter().map(fingerprint).collect::<BTreeSet<_>>().len(), builders.len());
    assert_eq!(fingerprint(&rule().way_out(0)), fingerprint(&rule()));
}

/// It changes, as it should, with the tables and the version of the algorithm.
#[test]
fn the_fingerprint_is_the_same_on_every_platform() {
    assert_eq!(Rule::default().fingerprint(), 11_925_931_460_461_203_318);
}

#[test]
fn the_codes_and_names_of_causes_are_stable() {
    let by_code: Vec<_> = (0..=u8::MAX).filter_map(Cause::from_code).collect();
    assert_eq!(by_code, Cause::ALL);
    assert!((0..).zip(Cause::ALL).all(|(code, cause)| cause.code() == code));
    assert_eq!(
        by_code.iter().map(|cause| cause.name()).collect::<Vec<_>>().join(" "),
        "unfinished inhabited denied_biome water lava void unknown_block hazard unfit_ground \
         obstructed drop walled_in falling_block height chunk_edge structure no_way_out \
         built floating"
    );
}
