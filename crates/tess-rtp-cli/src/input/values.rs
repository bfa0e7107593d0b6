//! Values that flags and the config file share.

use std::num::{IntErrorKind, NonZeroU64, NonZeroUsize, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use tess_rtp::anvil::DimensionId;
use tess_rtp::curve::ColumnPos;

/// The edge of the game's world, in blocks from the origin.
pub(crate) const WORLD_LIMIT: i32 = 30_000_000;
pub(crate) const TICKS_PER_SECOND: u32 = 20;
/// A year. In ticks it still fits one of the game's scores.
pub(crate) const MAX_SECONDS: u32 = 365 * 24 * 60 * 60;

/// The block that holds a coordinate, which may have a fraction, as on the game's debug screen.
pub(crate) fn block(text: &str) -> Result<i32> {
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

pub(crate) fn threads(text: &str) -> Result<NonZeroUsize> {
    Ok(count(text)?.try_into()?)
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

pub(crate) fn output_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            return Err("this cannot be written to standard output; name a file");
        }
        Ok(path)
    })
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
