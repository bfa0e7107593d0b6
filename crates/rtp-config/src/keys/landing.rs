//! The landing rule: its limits, its structures and its biomes.

use std::sync::LazyLock;

use anyhow::Result;
use rtp_landing::{NamePattern, Rule, RuleBuilder};
use rtp_setup::{BiomeLists, Registry};

use super::{JUDGING, build};
use crate::key::{Key, Topic};
use crate::names;
use crate::options::Options;
use crate::values::{self, TICKS_PER_SECOND};

/// The help of every command is built at each start, and compiling a rule for each flag took milliseconds.
static DEFAULT: LazyLock<Rule> = LazyLock::new(Rule::default);

const RULE: Topic = Topic {
    heading: "Landing rule",
    commands: JUDGING,
    per_area: true,
    finish: check,
    ..Topic::PLAIN
};

pub(super) static LANDING: Topic = Topic {
    section: Some("landing"),
    keys: &[
        Key::text(
            "safety_radius",
            "BLOCKS",
            "How far around the spot there must be nothing harmful and no drop: 0 to 7",
            |o, text| {
                let blocks = values::between(text, 0..=Rule::MAX_SAFETY_RADIUS)?;
                build(&mut o.area.rule, RuleBuilder::safety_radius, blocks)
            },
        )
        .default(|_| DEFAULT.safety_radius().to_string()),
        Key::text("max_drop", "BLOCKS", "The deepest drop within that radius; three blocks do no damage", |o, text| {
            build(&mut o.area.rule, RuleBuilder::max_drop, values::between(text, 0..=u8::MAX)?)
        })
        .default(|_| DEFAULT.max_drop().to_string()),
        Key::text("min_room", "COLUMNS", "How many columns of its chunk the player must be able to walk to: 1 to 256", |o, text| {
            build(&mut o.area.rule, RuleBuilder::min_room, values::between(text, 1..=256)?)
        })
        .default(|_| DEFAULT.min_room().to_string()),
        Key::text(
            "way_out",
            "BLOCKS",
            "How far a player must be able to walk from a spot: 0 (off) to 256. Not for scan and map, which judge each chunk alone",
            |o, text| build(&mut o.area.rule, RuleBuilder::way_out, values::between(text, 0..=Rule::MAX_WAY_OUT)?),
        )
        .default(|_| DEFAULT.way_out().to_string()),
        Key::text("min_y", "Y", "The least height of the feet", |o, text| {
            build(&mut o.area.rule, RuleBuilder::min_y, values::height(text)?)
        })
        .example("-64"),
        Key::text("max_y", "Y", "The greatest height of the feet", |o, text| {
            build(&mut o.area.rule, RuleBuilder::max_y, values::height(text)?)
        })
        .example("319"),
        Key::text(
            "max_inhabited",
            "TIME",
            "Refuse chunks that players have been near for longer than this, such as 90s or 2h; off for no limit",
            |o, text| {
                let is_off = text.trim().eq_ignore_ascii_case("off");
                let seconds = (!is_off).then(|| values::seconds(text)).transpose()?;
                let ticks = seconds.map(|seconds| u64::from(seconds * TICKS_PER_SECOND));
                build(&mut o.area.rule, RuleBuilder::max_inhabited_ticks, ticks)
            },
        )
        .can_be_off()
        .default(|_| {
            let minutes = |ticks| format!("{}m", ticks / u64::from(60 * TICKS_PER_SECOND));
            DEFAULT.max_inhabited_ticks().map_or_else(|| "off".into(), minutes)
        }),
        Key::switch(
            "allow_built",
            "Land on built floors too, and in chunks with beds, chests and the like, as in a creative world",
            |o, on| o.area.rule = o.area.rule.clone().allow_built(on),
        ),
    ],
    ..RULE
};

pub(super) static STRUCTURES: Topic = Topic {
    section: Some("structures"),
    keys: &[
        Key::text(
            "deny",
            "NAMES",
            "Refuse the chunks of these structures too, besides fortresses, bastions, pillager outposts, mansions and End cities; village stands for all its kinds",
            |o, text| structure(o, text, true),
        )
        .flag("deny-structure")
        .comma_list()
        .example(r#"["village", "somemod:bandit_camp"]"#),
        Key::text("allow", "NAMES", "Take these structures off the denied list", |o, text| structure(o, text, false))
            .flag("allow-structure")
            .comma_list()
            .example(r#"["pillager_outpost"]"#),
    ],
    finish: |o| {
        // So a family comes before its kinds, and a name on both lists ends up denied.
        o.new_structures.sort_unstable();
        for (name, is_denied) in o.new_structures.drain(..) {
            let change = if is_denied { RuleBuilder::deny_structure } else { RuleBuilder::allow_structure };
            build(&mut o.area.rule, change, name.to_string())?;
        }
        check(o)
    },
    ..RULE
};

pub(super) static BIOMES: Topic = Topic {
    section: Some("biomes"),
    keys: &[
        Key::text("only", "NAMES", "Refuse every biome but these", |o, text| biomes(o, text, BiomeLists::only))
            .flag("only-biome")
            .comma_list()
            .replaces(|o| o.area.biomes.clear_only())
            .example(r#"["plains", "forest"]"#),
        Key::text("allow", "NAMES", "Take these biomes off the denied list", |o, text| biomes(o, text, BiomeLists::allow))
            .flag("allow-biome")
            .comma_list()
            .example(r#"["frozen_river"]"#),
        Key::text(
            "deny",
            "NAMES",
            "Refuse these biomes too, besides oceans, rivers, the void and small End islands; wildcards and common tags work",
            |o, text| biomes(o, text, BiomeLists::deny),
        )
        .flag("deny-biome")
        .comma_list()
        .example(r##"["swamp", "somemod:*", "#minecraft:is_mountain"]"##),
    ],
    ..RULE
};

fn structure(options: &mut Options, text: &str, is_denied: bool) -> Result<()> {
    options.new_structures.push((names::structure(text)?, is_denied));
    Ok(())
}

fn biomes(options: &mut Options, text: &str, add: fn(&mut BiomeLists, NamePattern)) -> Result<()> {
    add(
        &mut options.area.biomes,
        names::check_pattern(Registry::Biomes, text, &options.newer_names)?,
    );
    Ok(())
}

fn check(options: &mut Options) -> Result<()> {
    options.area.biomes.apply(options.area.rule.clone()).build()?;
    Ok(())
}
