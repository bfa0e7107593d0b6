//! Values that flags and the config file share.

use std::fmt::Display;
use std::num::{IntErrorKind, NonZeroU64, ParseIntError};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rtp_anvil::DimensionId;
use rtp_curve::{ColumnPos, Polygon};
use rtp_setup::words::nearest;

use crate::error::Error;

/// The edge of the game's world, in blocks from the origin.
pub(crate) const WORLD_LIMIT: i32 = 30_000_000;
pub(crate) const TICKS_PER_SECOND: u32 = 20;
/// A year. In ticks it still fits one of the game's scores.
pub(crate) const MAX_SECONDS: u32 = 365 * 24 * 60 * 60;

fn block(text: &str) -> Result<i32> {
    let number: f64 = text.trim().parse().ok().context("expected a number of blocks")?;
    ensure!(number.abs() <= WORLD_LIMIT.into(), "expected a number within ±{WORLD_LIMIT}");
    Ok(number.floor() as i32)
}

pub(crate) fn column(text: &str) -> Result<ColumnPos> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, z] => Ok(ColumnPos::new(block(x)?, block(z)?)),
        _ => bail!("expected X,Z in blocks, such as -120,64"),
    }
}

pub(crate) fn distance(text: &str) -> Result<u32> {
    whole(text, "a whole number of blocks, 0 or more", u32::MAX.into())
}

pub(crate) fn count(text: &str) -> Result<NonZeroU64> {
    whole(text, "a whole number, 1 or more", u64::MAX)
}

fn whole<T: FromStr<Err = ParseIntError>>(text: &str, expected: &str, max: u64) -> Result<T> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => anyhow!("expected a whole number of at most {max}"),
        _ => anyhow!("expected {expected}"),
    })
}

pub(crate) fn between<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("expected a whole number from {} to {}", range.start(), range.end())
    })
}

/// A height that a world can have.
pub(crate) fn height(text: &str) -> Result<i32> {
    between(text, -2048..=2047)
}

/// The one of `values` that stands where `text` does among `names`.
pub(crate) fn choice<T, const N: usize>(text: &str, names: &[&str], values: [T; N]) -> Result<T> {
    let found = names.iter().zip(values).find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let (others, last) = names.split_at(names.len().saturating_sub(1));
    let expected = || format!("expected {} or {}", others.join(", "), last.concat());
    found.map(|(_, value)| value).with_context(expected)
}

/// The one of `all` that a key of a table names.
pub(crate) fn named<T>(
    key: &str,
    noun: &str,
    all: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T> {
    let key = key.to_ascii_lowercase().replace('-', "_");
    let names = all.clone().map(|(name, _)| name);
    if let Some((_, found)) = all.clone().find(|&(name, _)| name == key) {
        return Ok(found);
    }
    match nearest(&key, names.clone()) {
        Some(right) => bail!("there is no such {noun}; did you mean `{right}`?"),
        None => {
            bail!("there is no such {noun}; there are {}", names.collect::<Vec<_>>().join(", "))
        }
    }
}

pub(crate) fn degrees(text: &str) -> Result<f64> {
    let degrees = text.trim().trim_end_matches('°').parse().ok().filter(|it: &f64| it.is_finite());
    degrees.context("expected a number of degrees")
}

/// `X,Z X,Z …`. Semicolons and brackets may stand between the corners too, and spaces beside a comma.
pub(crate) fn polygon(text: &str) -> Result<Polygon> {
    let joined = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let words = joined.split(|c: char| c.is_whitespace() || ";()[]".contains(c));
    let mut corners = Vec::new();
    for word in words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        let Ok(ColumnPos { x, z }) = column(word) else {
            bail!(
                "corner {} is {:?}, not X,Z within ±{WORLD_LIMIT}; write them like \"0,0 600,0 0,400\"",
                corners.len() + 1,
                format!("{word:.40}")
            );
        };
        corners.push((x, z));
    }
    ensure!(!corners.is_empty(), "expected corners, such as \"0,0 600,0 0,400\"");
    Ok(Polygon::new(corners)?)
}

/// Any 64 bits, since the game's own seeds are signed.
pub(crate) fn seed(text: &str) -> Result<u64> {
    let signed = || text.parse().map(i64::cast_unsigned);
    text.parse().or_else(|_| signed()).ok().context("expected a whole number of up to 64 bits")
}

/// `90`, `90s`, `15m`, `2h` or `1d`, in seconds.
pub(crate) fn seconds(text: &str) -> Result<u32> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[digits.len()..] {
        "" | "s" => Some(1),
        "m" | "min" => Some(60),
        "h" => Some(60 * 60),
        "d" => Some(24 * 60 * 60),
        _ => None,
    };
    let seconds = || digits.trim().parse::<u32>().ok()?.checked_mul(unit?);
    seconds()
        .filter(|&seconds| seconds <= MAX_SECONDS)
        .context("expected a time of up to a year, such as 90s, 15m, 2h or 1d")
}

pub(crate) fn dimension(text: &str) -> Result<DimensionId> {
    let id = text.trim().to_ascii_lowercase().parse().ok();
    id.context("expected overworld, nether, end or NAMESPACE:NAME")
}

pub(crate) fn output_file(path: PathBuf) -> Result<PathBuf> {
    ensure!(!path.as_os_str().is_empty(), "the path is empty");
    ensure!(!path.ends_with("-"), "this cannot be written to standard output; name a file");
    Ok(path)
}

/// A player's name or a selector: one argument of a command.
pub(crate) fn player(text: &str) -> Result<String> {
    let (head, filter) = text.split_at(text.find('[').unwrap_or(text.len()));
    let name = head.strip_prefix('@').unwrap_or(head);
    let is_name =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    let is_filter =
        head.starts_with('@') && filter.ends_with(']') && !filter.contains(char::is_control);
    ensure!(
        is_name && (filter.is_empty() || is_filter),
        "expected a player's name, or a selector such as @p"
    );
    Ok(text.to_owned())
}

/// The block that holds a coordinate, which may have a fraction, as on the game's debug screen.
///
/// # Errors
/// If it is no number, or lies beyond any world.
pub fn parse_block(text: &str) -> Result<i32, Error> {
    block(text).map_err(Error::usage)
}

/// A seed of 64 bits, signed or not.
///
/// # Errors
/// If it is no such number.
pub fn parse_seed(text: &str) -> Result<u64, Error> {
    seed(text).map_err(Error::usage)
}
