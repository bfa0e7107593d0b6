//! Wildcards and tags in the lists of blocks and biomes.

use rtp_landing::BlockClass::{Canopy, Free, Ground, Harmful, Solid, Unknown, Water};
use rtp_landing::{
    Block, Id, NamePattern, Rule, RuleError, biome_tags, block_tags, vanilla_biomes, vanilla_blocks,
};

#[test]
fn a_wildcard_agrees_with_trying_every_split() {
    fn slow(pattern: &[u8], text: &[u8]) -> bool {
        match pattern {
            [] => text.is_empty(),
            [b'*', rest @ ..] => (0..=text.len()).any(|at| slow(rest, &text[at..])),
            [first, rest @ ..] => text.first() == Some(first) && slow(rest, &text[1..]),
        }
    }
    let words = |letters: &'static [u8]| {
        let word = move |length, n: usize| -> String {
            (0..length)
                .map(|at| letters[n / letters.len().pow(at) % letters.len()] as char)
                .collect()
        };
        (1..=5).flat_map(move |length| (0..letters.len().pow(length)).map(move |n| word(length, n)))
    };
    for pattern in words(b"ab*") {
        let parsed = NamePattern::parse(&format!("m:{pattern}")).unwrap();
        for text in words(b"ab") {
            let expected = slow(pattern.as_bytes(), text.as_bytes());
            assert_eq!(parsed.matches(format!("m:{text}").as_str()), expected, "{pattern} {text}");
        }
    }
}

#[test]
fn a_name_wins_over_a_pattern_and_a_longer_pattern_over_a_shorter() {
    let rule = Rule::builder()
        .block("mod:*", Solid)
        .block("mod:*_leaves", Canopy)
        .block("mod:toxic_leaves", Harmful)
        .block("mod:ab*", Ground)
        .block("mod:*yz", Harmful)
        .block("legacy:2*", Ground)
        .block("#sand", Solid)
        .block("red_sand", Ground);
    let rule = rule.build().unwrap();
    for (block, class) in [
        ("mod:rock", Solid),
        ("mod:fir_leaves", Canopy),
        ("mod:fir_leaves[waterlogged=true]", Water),
        ("mod:toxic_leaves", Harmful),
        ("mod:abyz", Harmful),
        ("other:fir_leaves", Unknown),
        ("sand", Solid),
        ("red_sand", Ground),
    ] {
        assert_eq!(rule.classify(Block::parse(block)), class, "{block}");
    }
    assert_eq!(rule.classify(Block::new(Id::numbered(260))), Ground);
    assert_eq!(rule.classify(Block::new(Id::numbered(360))), Unknown);
    assert!(rule.blocks().all(|(name, _)| !name.contains(['*', '#'])));
}

#[test]
fn no_pattern_makes_a_vanilla_block_harmless_passable_or_firm() {
    let default = Rule::default();
    for &class in rtp_landing::BlockClass::ALL {
        let rule = Rule::builder().block("*", class).build().unwrap();
        assert_eq!(rule.classify(Block::new("cave_air")), Free);
        for ((name, before), (_, after)) in default.blocks().zip(rule.blocks()) {
            assert!(after.is_dangerous() || !before.is_dangerous(), "{name}");
            assert!(after != Free || before == Free, "{name}");
            let may_give_way = ["minecraft:sand", "minecraft:ice"].contains(&name);
            assert!(!may_give_way || !after.is_ground() || after == before, "{name}");
            let was_full = before.is_ground() || [Canopy, Solid].contains(&before);
            assert!(!after.is_ground() || was_full, "{name}");
        }
    }
}

#[test]
fn biome_lists_take_patterns_and_exceptions() {
    let denying = || Rule::builder().deny_biome("mod:*").deny_biome("#is_taiga");
    let rule = denying().allow_biome("mod:*_meadow").allow_biome("snowy_taiga");
    let rule = rule.deny_biome("mod:sour_meadow").allow_biome("#is_river").build().unwrap();
    for biome in ["mod:high_meadow", "snowy_taiga", "frozen_river", "other:bog", "plains"] {
        assert!(rule.allows_biome(biome), "{biome}");
    }
    for biome in ["mod:bog", "mod:sour_meadow", "taiga", "taiga_hills", "ocean"] {
        assert!(!rule.allows_biome(biome), "{biome}");
    }
    let only = denying().allowed_biomes(["frozen*", "taiga"]).build().unwrap();
    assert!(["frozen_peaks", "taiga", "other:frozen_bog"].iter().all(|&it| only.allows_biome(it)));
    assert!(!["frozen_ocean", "plains", "mod:frozen_bog"].iter().any(|&it| only.allows_biome(it)));

    let fingerprint = |rule: rtp_landing::RuleBuilder| rule.build().unwrap().fingerprint();
    assert_ne!(fingerprint(denying()), fingerprint(denying().allow_biome("mod:bog")));
    assert_eq!(fingerprint(Rule::builder()), fingerprint(Rule::builder().allow_biome("mod:bog")));
}

#[test]
fn every_tag_has_members_and_another_is_an_error() {
    let members = |tag, names: &mut dyn Iterator<Item = &'static str>| {
        let tag = NamePattern::parse(tag).unwrap();
        names.filter(|&name| tag.matches(name)).collect::<Vec<_>>()
    };
    assert!(block_tags().all(|tag| !members(tag, &mut vanilla_blocks()).is_empty()));
    assert!(biome_tags().all(|tag| !members(tag, &mut vanilla_biomes()).is_empty()));
    let logs = members("#LOGS", &mut vanilla_blocks());
    assert!(logs.contains(&"minecraft:warped_stem") && !logs.contains(&"minecraft:melon_stem"));
    assert_eq!(NamePattern::parse("#c:ores"), Err(RuleError::Tag("#c:ores".into())));
    let many = (0..1001).fold(Rule::builder(), |rule, n| rule.deny_biome(format!("m{n}:*")));
    assert_eq!(many.build().unwrap_err(), RuleError::Patterns);
}
