//! The functions that every area has, filled in from the files of `functions/`.
//!
//! In such a file `#> NAME` starts a function, and `%key%` stands for a value. A line is left out
//! if one of its keys has none.

use std::collections::BTreeMap;

use super::area::PackArea;
use crate::message::Message;
use crate::release::Release;
use crate::stock::Stock;

const TICKS_PER_SECOND: u32 = 20;

type Values = BTreeMap<String, Option<String>>;

/// The name and text of each function.
pub(super) fn functions(area: &PackArea, release: Release) -> Vec<(String, String)> {
    let files = [
        (include_str!("functions/hooks.mcfunction"), true),
        (include_str!("functions/player.mcfunction"), true),
        (include_str!("functions/job.mcfunction"), true),
        (include_str!("functions/first_join.mcfunction"), area.first_join),
        (include_str!("functions/earlier.mcfunction"), release.has_macros()),
    ];
    let values = values(area, release);
    let wanted = files.into_iter().filter(|&(_, wanted)| wanted);
    let functions = wanted.flat_map(|(file, _)| file.split("#> ").skip(1));
    functions
        .map(|function| {
            let mut lines = function.lines().filter(|line| !line.is_empty());
            let name = lines.next().unwrap_or_default().to_owned();
            (name, lines.filter_map(|line| fill(line, &values)).collect())
        })
        .collect()
}

/// In one pass, so that a `%` in a value stays text.
fn fill(line: &str, values: &Values) -> Option<String> {
    let pieces = line.split('%').enumerate();
    let filled =
        pieces.map(|(at, piece)| if at % 2 == 0 { Some(piece) } else { values[piece].as_deref() });
    filled.chain([Some("\n")]).collect()
}

fn values(area: &PackArea, release: Release) -> Values {
    let PackArea { trigger, dimension, protection_seconds, .. } = area;
    let when = |holds: bool| holds.then(String::new);
    let text = |value: &dyn ToString| Some(value.to_string());
    // The game counts in 32 bits, and the seconds left are rounded up.
    let cooldown = area.cooldown_seconds.min(100_000_000) * TICKS_PER_SECOND;
    let values = [
        ("name", text(trigger)),
        ("dimension", text(dimension)),
        ("batch", text(&area.batch())),
        ("stock", text(&Stock::new(trigger.clone(), dimension.clone()).place())),
        ("last", Some(format!("{}.last", area.cooldown_group.as_ref().unwrap_or(trigger)))),
        ("cooldown", text(&cooldown)),
        ("slow_falling", text(protection_seconds.max(&1))),
        ("protection", text(protection_seconds).filter(|_| *protection_seconds > 0)),
        ("required_tag", area.required_tag.as_ref().map(|tag| tag.selector_option())),
        (
            "as_new_marker",
            Some(format!("in {dimension} positioned 0.0 0.0 0.0 summon minecraft:marker")),
        ),
        ("if_first_join", when(area.first_join)),
        ("if_macros", when(release.has_macros())),
        ("unless_macros", when(!release.has_macros())),
    ];
    let name = area.name.as_deref().unwrap_or(trigger.as_str());
    let messages = Message::all().map(|message| {
        let command = message.command(area.messages.get(&message), trigger, name, dimension);
        (format!("tell_{}", message.name()), command)
    });
    values.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(messages).collect()
}
