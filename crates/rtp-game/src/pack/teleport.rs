//! The functions that take a player from the request to the spot.

use serde_json::Value;

use super::area::PackArea;
use super::files::Files;
use super::template::{MOVE, TRIGGER, Values, WARMUP};
use crate::command::GameCommand;
use crate::message::Message;
use crate::price::Price;
use crate::stock::Stock;
use crate::tag::PlayerTag;
use crate::text::{self, Blank, MessageText};
use crate::trigger::Trigger;

const TICKS_PER_SECOND: u32 = 20;
/// The ticks between two looks at a player who warms up.
const WARMUP_STEP: u32 = 5;

/// Adds an area's functions. `back` is the pack's trigger that leads back.
pub(super) fn add(files: &mut Files, area: &PackArea, back: &Trigger) {
    let release = files.release;
    let PackArea { trigger, dimension, price, .. } = area;
    let generates = area.generates();
    let attends = area.first_join || area.on_respawn;
    let warms_up = area.warmup_seconds > 0;
    let names_a_coordinate = |message: Message| {
        let text = text_of(area, message);
        message.scores().iter().any(|score| text.contains(&format!("{{{score}}}")))
    };

    let mut values = player_values(area, trigger);
    values.set("batch", area.batch());
    values.set("dimension", dimension);
    values.set("as_new_marker", as_new_marker(dimension.as_str()));
    values.set("stock", Stock::new(trigger.clone(), dimension.clone()).place());
    values.set("last", format!("{}.last", area.cooldown_group.as_ref().unwrap_or(trigger)));
    // The game counts in 32 bits, and the seconds left are rounded up.
    values.set("cooldown", area.cooldown_seconds.min(100_000_000) * TICKS_PER_SECOND);
    values.maybe("required_tag", area.required_tag.as_ref().map(PlayerTag::selector_option));
    values.maybe("price", price.as_ref().map(Price::count));
    values.maybe("count_funds", price.as_ref().map(Price::count_command));
    values.maybe("take_price", price.as_ref().map(Price::take_command));
    values.maybe("after", area.after.as_ref().map(GameCommand::as_str));
    values.maybe("back", area.back.then_some(back));
    let exhausted = format!("if score #exhausted {trigger}.var matches 1 ");
    values.set("none_to_come", if generates { &exhausted } else { "" });
    for (key, is_on) in [
        ("after", area.after.is_some()),
        ("attends", attends),
        ("coordinates", [Message::Arrived, Message::Welcome].into_iter().any(names_a_coordinate)),
        ("first_join", area.first_join),
        ("generate", generates),
        ("macros", release.has_macros()),
        ("on_respawn", area.on_respawn),
        ("price", price.is_some()),
        ("set_spawn", area.set_spawn),
        ("stopwatch", release.has_real_time()),
        ("timed", warms_up || generates),
    ] {
        values.switch(key, is_on);
    }
    let functions = values.fill(&[
        (include_str!("functions/hooks.mcfunction"), true),
        (include_str!("functions/player.mcfunction"), true),
        (include_str!("functions/job.mcfunction"), true),
        (TRIGGER, true),
        (MOVE, true),
        (WARMUP, warms_up),
        (include_str!("functions/attend.mcfunction"), attends),
        (include_str!("functions/first_join.mcfunction"), area.first_join),
        (include_str!("functions/respawn.mcfunction"), area.on_respawn),
        (include_str!("functions/clock.mcfunction"), release.has_real_time()),
        (include_str!("functions/earlier.mcfunction"), release.has_macros()),
    ]);
    files.functions(trigger, functions);
}

/// The area's warm-up, protection and messages, for the functions of the namespace `name`.
pub(super) fn player_values(area: &PackArea, name: &Trigger) -> Values {
    let mut values = Values::new(name);
    let warmup_ticks = area.warmup_seconds * TICKS_PER_SECOND;
    values.switch("warmup", warmup_ticks > 0);
    values.set("warmup_seconds", area.warmup_seconds);
    values.set("warmup_ticks", warmup_ticks);
    values.set("warmup_step", WARMUP_STEP);
    values.set("warmup_checks", warmup_ticks / WARMUP_STEP);
    values.set("slow_falling", area.protection_seconds.max(1));
    values.maybe("protection", Some(area.protection_seconds).filter(|&seconds| seconds > 0));
    for message in Message::all() {
        let tell = |text| format!("tellraw @s {}", text::on_one_line(&text));
        values.maybe(&format!("tell_{}", message.name()), component(area, message, name).map(tell));
    }
    values
}

/// The part of an `execute` that goes on as a new marker in the dimension.
pub(super) fn as_new_marker(dimension: &str) -> String {
    format!("in {dimension} positioned 0.0 0.0 0.0 summon minecraft:marker")
}

/// The area's message, with the scores of the namespace `name`. `None` if its text is empty.
pub(super) fn component(area: &PackArea, message: Message, name: &Trigger) -> Option<Value> {
    let blank = |word: &str| match word {
        "area" => Some(Blank::Text(area.shown_name().to_owned())),
        "dimension" => Some(Blank::Text(area.dimension.to_string())),
        "price" => area.price.as_ref().map(|price| Blank::Text(price.to_string())),
        _ if message.scores().contains(&word) => {
            Some(Blank::Score(format!("#{word}"), format!("{name}.var")))
        }
        _ => None,
    };
    let text = text_of(area, message);
    (!text.is_empty()).then(|| text::component(text, message.colour(), blank))
}

fn text_of(area: &PackArea, message: Message) -> &str {
    area.messages.get(&message).map_or(message.default_text(), MessageText::as_str)
}
