//! What goes into a datapack.

use anyhow::{Result, ensure};
use rtp_game::{Message, Pack, PackArea, PlayerTag, Release, Trigger};
use rtp_setup::Earlier;
use rtp_setup::words::grouped;

use super::set;
use crate::key::{Command, Key, Topic};
use crate::options::Options;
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
        Key::text("game_version", "VERSION", "The server's release, such as 1.21.4", |o, text| {
            set(&mut o.datapack.plan.release, Release::named(text)?)
        })
        .unset("the one in level.dat")
        .example(r#""1.21.4""#),
        Key::table(
            "messages",
            "NAME=TEXT",
            "In any language. {area} and {dimension} stand for their names, and an empty text is not sent",
            message,
        )
        .only(&[])
        .example(MESSAGES),
    ],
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
no_dimension = "This server has no dimension {dimension}. Please tell an admin.""#;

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

fn message(options: &mut Options, name: &str, text: &str) -> Result<()> {
    let message = values::named(name, "message", Message::all().map(|it| (it.name(), it)))?;
    options.area.pack.messages.insert(message, text.parse()?);
    Ok(())
}
