//! What goes into a datapack.

use anyhow::{Result, bail, ensure};
use rtp_game::{GameId, Message, Pack, PackArea, PlayerTag, Price, Release, Trigger};
use rtp_setup::Earlier;
use rtp_setup::words::grouped;

use super::set;
use crate::key::{Command, Key, Topic};
use crate::options::{Options, PriceKeys};
use crate::values;

pub(crate) static DATAPACK: Topic = Topic {
    section: Some("datapack"),
    commands: &[Command::Datapack],
    per_area: true,
    keys: &[
        Key::path("output", "FILE", "The zip to write, outside the world", |o, file| {
            set(&mut o.datapack.output, values::output_file(file)?)
        })
        .short('o')
        .example(r#""rtp.zip""#),
        Key::text(
            "count",
            "COUNT",
            "How many spots the pack holds for each area, up to 1,000,000 in all; a teleport uses one",
            count,
        )
        .short('n')
        .default(|o| o.area.pack.count.to_string()),
        Key::switch(
            "generate",
            "Also lead into land that does not exist yet, which the game then generates and tests",
            |o, on| o.area.pack.generate = on,
        ),
        Key::switch("fresh", "Drop the installed pack's unused spots, which are otherwise kept", |o, on| {
            earlier(o, Earlier::Drop, on);
        })
        .conflicts(&["top-up"]),
        Key::switch("top_up", "Fail unless there is an installed pack to go on from", |o, on| {
            earlier(o, Earlier::Require, on);
        }),
        Key::switch(
            "all_areas",
            "Put every named area in the pack, with the trigger rtp_NAME unless it sets its own",
            |o, on| o.datapack.all_areas = on,
        )
        .conflicts(&["area"]),
        Key::text(
            "trigger",
            "NAME",
            "The word after /trigger; packs that run side by side need different ones",
            |o, text| set(&mut o.area.pack.trigger, Trigger::parse(text)?),
        )
        .default(|o| o.area.pack.trigger.to_string()),
        Key::text("cooldown", "TIME", "The wait between a player's teleports, such as 90s or 5m", |o, text| {
            set(&mut o.area.pack.cooldown_seconds, values::seconds(text)?)
        })
        .default(|o| format!("{}s", o.area.pack.cooldown_seconds)),
        Key::text("cooldown_group", "NAME", "Share the cooldown with the other areas of this group", |o, text| {
            set(&mut o.area.pack.cooldown_group, Trigger::parse(text)?)
        })
        .unset("the trigger")
        .example(r#""rtp""#),
        Key::text("protection", "TIME", "How long a player takes no damage after a teleport, up to 10m", protection)
            .default(|o| format!("{}s", o.area.pack.protection_seconds)),
        Key::text("require_tag", "TAG", "Let only players with this tag use the trigger: /tag NAME add TAG", |o, text| {
            set(&mut o.area.pack.require_tag, text.parse::<PlayerTag>()?)
        })
        .example(r#""vip""#),
        Key::switch("first_join", "Send each player who has never played in the world, once", |o, on| {
            o.area.pack.first_join = on;
        }),
        Key::switch("on_respawn", "Send each player with no bed after their death", |o, on| {
            o.area.pack.on_respawn = on;
        }),
        Key::switch("set_spawn", "Let a player with no bed respawn where they were last sent", |o, on| {
            o.area.pack.set_spawn = on;
        }),
        Key::text("warmup", "TIME", "How long a player must first stand still and unhurt, up to 10m", warmup)
            .default(|o| format!("{}s", o.area.pack.warmup_seconds)),
        Key::table("price", "NAME=VALUE", "What a player pays on arrival: levels, or item and count", price)
            .replaces(|o| o.datapack.price = PriceKeys::default())
            .example("levels = 2"),
        Key::text("after", "COMMAND", "A command of the game that runs as each player who has arrived", after)
            .can_be_off()
            .example(r#""give @s bread 3""#),
        Key::switch("back", "Let players go back once with /trigger rtp_back, if it is safe there", |o, on| {
            o.area.pack.back = on;
        }),
        Key::switch("menu", "List the area behind a button in the pause screen, from 1.21.6", |o, on| {
            o.area.pack.menu = on;
        }),
        Key::switch(
            "own_dimension",
            "Let /trigger rtp lead to an area of the player's own dimension, where there is one",
            |o, on| o.datapack.plan.own_dimension = on,
        )
        .default(|o| o.datapack.plan.own_dimension.to_string())
        .example("true"),
        Key::text("game_version", "VERSION", "The server's release, such as 1.21.4", |o, text| {
            set(&mut o.datapack.plan.release, Release::named(text)?)
        })
        .unset("the one in level.dat")
        .example(r#""1.21.4""#),
        Key::table(
            "messages",
            "NAME=TEXT",
            "In any language, with colours such as &a. {area}, {dimension} and {price} stand for their values, and so do {x} and {z} on arrival. An empty text is not sent",
            message,
        )
        .only(&[])
        .example(MESSAGES),
    ],
    finish,
    ..Topic::PLAIN
};

const MESSAGES: &str = r#"arrived = ""
welcome = "Welcome! You start at a random place."
loading = "Your spot is still loading."
too_soon = "You can teleport again in {seconds} s."
not_allowed = "You may not teleport to this area."
dead = "Respawn first, and then ask again."
spectator = "Spectators are not teleported."
empty = "There are no teleport spots left. Please tell an admin."
no_safe_spot = "No safe spot was found. Please try again later."
no_dimension = "This server has no dimension {dimension}. Please tell an admin."
warmup = "Stand still for {seconds} s."
cancelled = "You moved or were hurt, so you stay here."
cannot_pay = "This teleport costs {price}."
searching = "Looking for a safe spot. This takes a moment."
returned = ""
no_way_back = "There is no place to go back to."
back_unsafe = "The place that you came from is not safe."
menu = "Random teleport"
menu_back = "Back to where I was""#;

fn count(options: &mut Options, text: &str) -> Result<()> {
    let count = values::count(text)?;
    let limit = Pack::MAX_SPOTS as u64;
    ensure!(count.get() <= limit, "a pack holds at most {} spots", grouped(limit));
    set(&mut options.area.pack.count, count)
}

fn earlier(options: &mut Options, choice: Earlier, is_on: bool) {
    let earlier = &mut options.datapack.plan.earlier;
    if is_on {
        *earlier = choice;
    } else if *earlier == choice {
        *earlier = Earlier::Keep;
    }
}

fn protection(options: &mut Options, text: &str) -> Result<()> {
    let seconds = values::seconds(text)?;
    let limit = PackArea::MAX_PROTECTION_SECONDS;
    ensure!(seconds <= limit, "protection lasts at most {limit} s");
    set(&mut options.area.pack.protection_seconds, seconds)
}

fn warmup(options: &mut Options, text: &str) -> Result<()> {
    let seconds = values::seconds(text)?;
    let limit = PackArea::MAX_WARMUP_SECONDS;
    ensure!(seconds <= limit, "a warm-up lasts at most {limit} s");
    set(&mut options.area.pack.warmup_seconds, seconds)
}

fn after(options: &mut Options, text: &str) -> Result<()> {
    let command = Some(text).filter(|text| !["", "off"].contains(&text.trim()));
    set(&mut options.area.pack.after, command.map(str::parse).transpose()?)
}

fn price(options: &mut Options, name: &str, text: &str) -> Result<()> {
    let keys = &mut options.datapack.price;
    let names = ["levels", "item", "count"].map(|name| (name, name));
    match values::named(name, "key of a price", names.into_iter())? {
        "levels" => set(&mut keys.levels, values::between(text, 0..=Price::MAX)?),
        "item" => set(&mut keys.item, GameId::parse(text)?),
        _ => set(&mut keys.count, values::between(text, 1..=Price::MAX)?),
    }
}

/// Puts the keys of the price together. With 0 levels, an area is free whatever the top says.
fn finish(options: &mut Options) -> Result<()> {
    let PriceKeys { levels, item, count } = options.datapack.price.clone();
    options.area.pack.price = match (levels, item, count) {
        (None | Some(0), None, None) => None,
        (Some(levels), None, None) => Some(Price::levels(levels)?),
        (None, Some(item), count) => Some(Price::item(item, count.unwrap_or(1))?),
        _ => bail!("a price is either {{ levels = N }} or {{ item = ID, count = N }}"),
    };
    Ok(())
}

fn message(options: &mut Options, name: &str, text: &str) -> Result<()> {
    let message = values::named(name, "message", Message::all().map(|it| (it.name(), it)))?;
    options.area.pack.messages.insert(message, text.parse()?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_has_every_message_as_the_pack_words_it() {
        let line = |message: Message| format!("{} = {:?}", message.name(), message.default_text());
        assert!(MESSAGES.lines().eq(Message::all().map(line)));
    }
}
