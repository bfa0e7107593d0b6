//! The section of `history`.

use rtp_game::PlayerName;
use rtp_setup::history::{NEAR_RADIUS, parse_near, parse_since};

use super::commands::{SPOT_FORMATS, spot_format};
use super::set;
use crate::key::{Command, Key, Topic};
use crate::values;

pub(super) static HISTORY: Topic = Topic {
    section: Some("history"),
    commands: &[Command::History],
    keys: &[
        Key::text("player", "PLAYER", "Only the spots of this player", |o, text| {
            set(&mut o.history.filter.player, PlayerName::parse(text.trim())?.to_string())
        })
        .example(r#""Alex""#),
        Key::text("near", "X,Z", "Only those around this place", |o, text| {
            set(&mut o.history.near, parse_near(text)?)
        })
        .example("[1200, -344]"),
        Key::text("radius", "BLOCKS", "How far around it", |o, text| {
            set(&mut o.history.radius, values::distance(text)?)
        })
        .default(|_| NEAR_RADIUS.to_string()),
        Key::text("dimension", "DIMENSION", "Only those in this dimension", |o, text| {
            set(&mut o.history.filter.dimension, values::dimension(text)?.to_string())
        })
        .example(r#""nether""#),
        Key::text(
            "since",
            "TIME",
            "Only those since an age such as 7d, or a date in UTC",
            |o, text| set(&mut o.history.filter.since, parse_since(text)?),
        )
        .example(r#""7d""#),
        Key::text("count", "COUNT", "Only the last so many", |o, text| {
            set(&mut o.history.count, values::count(text)?)
        })
        .short('n')
        .example("20"),
        Key::text(
            "format",
            "FORMAT",
            "How to print them; the commands take whoever runs them there",
            |o, text| set(&mut o.history.format, spot_format(text)?),
        )
        .choices(SPOT_FORMATS)
        .default(|o| SPOT_FORMATS[o.history.format as usize].into()),
    ],
    ..Topic::PLAIN
};
