//! Times and prices, as the plugins write them.

use anyhow::Result;
use rtp_game::PackArea;

use super::area::Price;
use super::draft::Draft;
use super::yaml::Yaml;
use crate::values::MAX_SECONDS;

/// What the best enchantment asks for. A higher sum of money is surely not meant as levels.
const MOST_LEVELS: f64 = 30.0;

/// A time in seconds, or with units as in `5m` and `1h30m`, as a config file's time.
pub(super) fn time(source: &Yaml) -> Result<Option<String>> {
    time_in(source, 1.0)
}

/// The same where a bare number counts units of `unit_seconds` each.
pub(super) fn time_in(source: &Yaml, unit_seconds: f64) -> Result<Option<String>> {
    Ok(seconds(source, unit_seconds)?.map(|seconds| format!("{seconds}s")))
}

/// Rounded up. A negative time is none at all.
pub(super) fn seconds(source: &Yaml, unit_seconds: f64) -> Result<Option<u32>> {
    let Some(text) = source.text()? else { return Ok(None) };
    let bare = text.parse().ok().map(|units: f64| units * unit_seconds);
    match bare.or_else(|| with_units(&text.to_ascii_lowercase())).filter(|it| !it.is_nan()) {
        None => Err(source.expected("a time, such as 300, 5m or 1h30m")),
        Some(seconds) if seconds > MAX_SECONDS.into() => Err(source.expected("at most a year")),
        Some(seconds) => Ok(Some(seconds.ceil() as u32)),
    }
}

fn with_units(mut text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    loop {
        let (number, rest) = text.split_at(text.find(char::is_alphabetic)?);
        let (unit, rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let millis = match unit.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(unit) {
            "ms" | "milli" | "millisecond" => 1,
            "t" | "tick" => 50,
            "s" | "sec" | "second" => 1000,
            "m" | "min" | "minute" => 60_000,
            "h" | "hr" | "hour" => 3_600_000,
            "d" | "day" => 86_400_000,
            "w" | "week" => 604_800_000,
            _ => return None,
        };
        seconds += number.trim().parse::<f64>().ok()? * f64::from(millis) / 1000.0;
        if rest.is_empty() {
            return Some(seconds);
        }
        text = rest;
    }
}

/// Carries over the seconds for which a player takes no damage, but never shortens the datapack's own.
pub(super) fn protection(draft: &mut Draft, source: &Yaml) -> Result<()> {
    match seconds(source, 1.0)? {
        None | Some(5) => {}
        Some(..5) => draft.note(source, "the datapack keeps its 5 seconds"),
        Some(..=PackArea::MAX_PROTECTION_SECONDS) => draft.top.datapack.protection = time(source)?,
        Some(_) => draft.note(source, "over ten minutes; not carried over"),
    }
    Ok(())
}

pub(super) fn warmup(draft: &mut Draft, source: &Yaml) -> Result<()> {
    match seconds(source, 1.0)? {
        None | Some(0) => {}
        Some(..=PackArea::MAX_WARMUP_SECONDS) => draft.top.datapack.warmup = time(source)?,
        Some(_) => draft.note(source, "over ten minutes; not carried over"),
    }
    Ok(())
}

/// A datapack cannot take money, so a small sum becomes as many levels, and a large one none.
pub(super) fn price(draft: &mut Draft, source: &Yaml) -> Result<Option<Price>> {
    let Some(money) = source.number()? else { return Ok(None) };
    let levels = if money > MOST_LEVELS { 0 } else { money.ceil() as u32 };
    if levels > 0 {
        draft.note(
            source,
            format_args!("a datapack cannot take money, so it takes {levels} levels"),
        );
    } else if money > 0.0 {
        let remedy = "so it is free; set `price = { levels = N }` or an item";
        draft.note(
            source,
            format_args!("a datapack cannot take money, and {money} levels are too many, {remedy}"),
        );
    }
    Ok(Some(Price { levels }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_add_up() {
        let times = ["5m", "1h30m", "40t", "2500ms", "2 days 12 hours", "1.5 min", "1w", "90s"];
        let seconds = [300.0, 5400.0, 2.0, 2.5, 216_000.0, 90.0, 604_800.0, 90.0];
        assert_eq!(times.map(with_units), seconds.map(Some));
        assert_eq!(["", "m", "5", "5x", "5m3", "soon"].map(with_units), [None; 6]);
    }
}
