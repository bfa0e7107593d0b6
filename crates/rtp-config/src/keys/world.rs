//! What holds for the whole world: the state, the threads, and what its files do not say.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use rtp_game::GameId;
use rtp_landing::{BlockClass, Rule};
use rtp_setup::{Registry, StatePlace};

use super::{GIVING, JUDGING, set};
use crate::key::Command::{self, Check, Datapack, Map, Pick, Reset, Scan, Serve, Status};
use crate::key::{Key, Topic};
use crate::options::Options;
use crate::{names, values};

const WITH_STATE: &[Command] = &[Pick, Scan, Check, Map, Datapack, Status, Serve, Reset];

pub(super) static NAMES: Topic = Topic {
    keys: &[
        Key::text("area", "NAME", "The named area to use when there is no --area", |o, text| {
            set(&mut o.default_area, text.to_owned())
        })
        .example(r#""wilds""#),
        Key::text(
            "newer_names",
            "NAMES",
            "A vanilla name that rtp does not know counts as a typo, unless it is listed here",
            |o, text| {
                Arc::make_mut(&mut o.newer_names).push(GameId::parse(text)?);
                Ok(())
            },
        )
        .list()
        .example(r#"["minecraft:some_new_block"]"#),
    ],
    ..Topic::PLAIN
};

pub(super) static STATE: Topic = Topic {
    heading: "State",
    commands: WITH_STATE,
    keys: &[
        Key::path(
            "state",
            "DIR",
            "Remember verdicts and the chunks given out in this folder, so that none repeats",
            |o, folder| set(&mut o.world.state, StatePlace::Folder(folder)),
        )
        .unset("rtp-state in the server's folder")
        .example(r#""rtp-state""#)
        .only(&[Pick, Scan, Check, Map, Datapack, Status, Serve, Reset, Command::History]),
        Key::switch("dry_run", "Give spots, and record none", |o, on| o.world.dry_run = on).only(GIVING),
        Key::switch(
            "adopt_state",
            "Use the state even if another world made it, as after moving a world",
            |o, on| o.world.adopt_state = on,
        )
        .only(JUDGING),
        Key::text(
            "record",
            "URL",
            "Keep the chunks given out in Redis or Valkey, for all machines: redis://HOST[:PORT][/DATABASE]",
            |o, url| set(&mut o.record.url, url.to_owned()),
        )
        .example(r#""redis://127.0.0.1:6379/0""#),
        Key::path("record_password_file", "FILE", "Read the record's password from this file", |o, file| {
            set(&mut o.record.password_file, file)
        })
        .example(r#""redis-password""#),
        Key::switch(
            "allow_forgetful_record",
            "Use that server even if it is set up so that it can lose chunks",
            |o, on| o.world.allow_forgetful_record = on,
        )
        .only(GIVING),
    ],
    ..Topic::PLAIN
};

pub(super) static RUN: Topic = Topic {
    commands: JUDGING,
    keys: &[
        Key::text("threads", "N", "How many threads", |o, text| {
            set(&mut o.world.threads, NonZeroUsize::new(values::between(text, 1..=65_535)?))
        })
        .unset("one for each core")
        .example("4"),
        Key::switch(
            "verbose",
            "Print every warning about a chunk, not the first five and a sum",
            |o, on| o.world.verbose = on,
        )
        .short('v'),
        Key::switch(
            "ignore_unreadable_border",
            "Go on without the world border if its file cannot be read",
            |o, on| o.world.ignore_unreadable_border = on,
        ),
    ],
    ..Topic::PLAIN
};

pub(super) static TERRAIN: Topic = Topic {
    keys: &[
        Key::table(
            "blocks",
            "CLASS=NAME",
            "An unknown block is never safe; rtp scan --suggest drafts this section. Sort modded blocks \
             into these classes, or move vanilla ones between them. Wildcards and common vanilla tags \
             work too (\"somemod:*_leaves\", \"#minecraft:logs\"), and an exact name wins over them. \
             Before 1.13 a modded block is \"legacy:NUMBER\"",
            block,
        )
        .list()
        .example(BLOCKS),
        Key::table(
            "roofs",
            "DIMENSION=Y",
            "In a dimension with a roof, a spot is any floor below this height; false means open sky",
            roof,
        )
        .can_be_off()
        .example("nether = 123\n\"somemod:caves\" = 250"),
    ],
    finish: |o| {
        let blocks = o.world.blocks.iter();
        blocks.fold(Rule::builder(), |rule, (name, &class)| rule.block(name, class)).build()?;
        Ok(())
    },
    ..Topic::PLAIN
};

const BLOCKS: &str = r#"# Natural ground:
ground = ["somemod:loam"]
# Built blocks, to walk on; a spot is on one only with allow_built:
floor = ["somemod:marble_bricks"]
# Ground that falls, like sand:
loose = ["somemod:black_sand"]
# Ground unless it floats on water:
ice = ["somemod:black_ice"]
# Harmless to have the feet or head in:
free = ["somemod:clover"]
# Leaves and logs: not ground, but the land under them counts as the surface.
canopy = ["somemod:fir_leaves", "somemod:fir_log"]
# Full blocks not to land on:
solid = ["glass"]
# In the way and not full, like a fence:
obstacle = ["somemod:boulder"]
water = ["somemod:spring_water"]
# Not to be within the safety radius:
harmful = ["somemod:quicksand"]
lava = ["somemod:acid"]"#;

fn block(options: &mut Options, class: &str, name: &str) -> Result<()> {
    let classes = BlockClass::ALL.iter().map(|&class| (class.name(), class));
    let class = values::named(class, "class of blocks", classes)?;
    let name = names::check_pattern(Registry::Blocks, name, &options.newer_names)?;
    match Arc::make_mut(&mut options.world.blocks).insert(name.clone(), class) {
        Some(other) if other != class => bail!("{name} is also listed as {}", other.name()),
        _ => Ok(()),
    }
}

fn roof(options: &mut Options, dimension: &str, height: &str) -> Result<()> {
    let height = (height != "off").then(|| values::height(height)).transpose()?;
    let before = options.world.roofs.insert(values::dimension(dimension)?, height);
    ensure!(before.is_none(), "it is set twice");
    Ok(())
}
