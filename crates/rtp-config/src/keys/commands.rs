//! The sections of `pick`, `scan`, `check`, `map` and `status`.

use anyhow::Result;
use rtp_setup::Grouping;

use super::set;
use crate::key::{Command, Key, Topic};
use crate::options::SpotFormat::{Commands, Csv, Json, Jsonl, Table};
use crate::options::{Options, ReportFormat, SpotFormat};
use crate::values;

const MOST_MEMBERS: u32 = 1_000;
pub(super) const SPOT_FORMATS: &[&str] = &["table", "csv", "json", "jsonl", "commands"];
const REPORT_FORMATS: &[&str] = &["text", "json"];

pub(super) static PICK: Topic = Topic {
    section: Some("pick"),
    commands: &[Command::Pick],
    keys: &[
        Key::text("count", "COUNT", "How many spots, or groups", |o, text| set(&mut o.pick.count, values::count(text)?))
            .short('n')
            .replaces(|o| o.pick.all = false)
            .default(|o| o.pick.count.to_string()),
        Key::switch(
            "all",
            "List a spot for every chunk that has one; they are recorded only in a state or a record that is named",
            |o, on| o.pick.all = on,
        )
        .conflicts(&["count"]),
        Key::text("format", "FORMAT", "How to print the spots", |o, text| {
            set(&mut o.pick.format, spot_format(text)?)
        })
        .choices(SPOT_FORMATS)
        .default(|o| SPOT_FORMATS[o.pick.format as usize].into()),
        Key::text("player", "PLAYER", "Whom the format commands teleports: a name or a selector", |o, text| {
            set(&mut o.pick.player, values::player(text)?)
        })
        .default(|o| o.pick.player.clone()),
        Key::text("group", "SIZE", "Give groups of this many spots, which can walk to each other", |o, text| {
            set(&mut o.pick.grouping.size, values::between(text, 1..=MOST_MEMBERS)?)
        })
        .example("4"),
        Key::text("group_radius", "BLOCKS", "How far the members of a group may be from its first", |o, text| {
            set(&mut o.pick.grouping.radius, values::between(text, 1..=Grouping::MAX_RADIUS)?)
        })
        .default(|_| Grouping::DEFAULT_RADIUS.to_string()),
        Key::switch("evenly", "Set the groups at equal angles in the ring from the least radius to the radius", |o, on| {
            o.pick.grouping.evenly = on;
        }),
        Key::switch("all_or_nothing", "Give and record nothing unless there are as many as asked for", |o, on| {
            o.pick.grouping.all_or_nothing = on;
        }),
    ],
    ..Topic::PLAIN
};

pub(super) static SCAN: Topic = Topic {
    section: Some("scan"),
    commands: &[Command::Scan],
    keys: &[
        format(|o, text| set(&mut o.scan_format, report_format(text)?)).replaces(|o| o.suggest = false),
        Key::switch(
            "suggest",
            "Print a blocks section for the config file in place of the counts, with a guess at each unknown block",
            |o, on| o.suggest = on,
        )
        .conflicts(&["format"]),
    ],
    ..Topic::PLAIN
};

pub(super) static CHECK: Topic = Topic {
    section: Some("check"),
    commands: &[Command::Check],
    keys: &[format(|o, text| set(&mut o.check_format, report_format(text)?))],
    ..Topic::PLAIN
};

pub(super) static MAP: Topic = Topic {
    section: Some("map"),
    commands: &[Command::Map],
    keys: &[
        Key::path("output", "FILE", "The PNG to write, outside the world", |o, file| {
            set(&mut o.map.output, values::output_file(file)?)
        })
        .short('o')
        .example(r#""map.png""#),
        Key::text(
            "size",
            "PIXELS",
            "The most pixels that the land may take on a side, from 256 to 8192",
            |o, text| set(&mut o.map.size, values::between::<u16>(text, 256..=8192)?),
        )
        .default(|o| o.map.size.to_string()),
        Key::switch("terrain", "Draw the land itself under the verdicts", |o, on| {
            o.map.terrain = on;
        }),
    ],
    ..Topic::PLAIN
};

pub(super) static STATUS: Topic = Topic {
    section: Some("status"),
    commands: &[Command::Status],
    keys: &[
        format(|o, text| set(&mut o.status_format, report_format(text)?)),
        Key::text(
            "warn_below",
            "N",
            "Exit with 3 if an area has fewer chunks left than this, or its pack fewer spots",
            |o, text| set(&mut o.warn_below, values::between(text, 0..=u64::MAX)?),
        )
        .example("200"),
    ],
    ..Topic::PLAIN
};

const fn format(set: fn(&mut Options, &str) -> Result<()>) -> Key {
    Key::text("format", "FORMAT", "How to print the result", set)
        .choices(REPORT_FORMATS)
        .default(|_| REPORT_FORMATS[ReportFormat::default() as usize].into())
}

pub(super) fn spot_format(text: &str) -> Result<SpotFormat> {
    values::choice(text, SPOT_FORMATS, [Table, Csv, Json, Jsonl, Commands])
}

/// `table` is what `pick` calls the format for people.
fn report_format(text: &str) -> Result<ReportFormat> {
    let text = if text.eq_ignore_ascii_case("table") { "text" } else { text };
    values::choice(text, REPORT_FORMATS, [ReportFormat::Text, ReportFormat::Json])
}
