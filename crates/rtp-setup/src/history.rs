//! The history of a world: where it is, a search as people write it, and its entries as they are shown.

use std::time::{SystemTime, UNIX_EPOCH};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use rtp_anvil::World;
use rtp_curve::{BlockPos, ColumnPos};
use rtp_state::{History, HistoryEntry, StateError};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::settings::{Settings, StatePlace};
use crate::state::folder_of;

/// The history in the state that the settings name, or in the world's default one.
///
/// # Errors
/// If there is neither a world nor a named state, or a named one does not exist.
pub fn open(world: Option<&World>, settings: &Settings) -> Result<History> {
    match folder_of(world, settings)? {
        Some(path) if matches!(settings.state, StatePlace::Folder(_)) && !path.is_dir() => {
            Err(StateError::Absent { path }.into())
        }
        Some(folder) => Ok(History::new(folder)),
        None => Err(Error::settings("there is no world here; name it, or pass --state DIR")),
    }
}

/// How far from a column a spot is near it, in blocks, unless the query says.
pub const NEAR_RADIUS: u32 = 128;

/// Text that is no part of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// Not a time.
    #[error(
        "expected an age such as 90m, 12h or 7d, or a date such as 2026-12-31 or 2026-12-31T18:00, \
         in UTC unless it ends like +02:00"
    )]
    Since,
    /// Not a column.
    #[error("expected X,Z in blocks, such as 1200,-344")]
    Near,
}

/// Reads an age, a date, or a date with a time.
///
/// ```
/// use rtp_setup::history::parse_since;
///
/// assert!(parse_since("7d")? < parse_since("12 hours")?);
/// assert_eq!(parse_since("2026-12-31")?, parse_since("2026-12-31T02:00:00+02:00")?);
/// assert!(parse_since("31/12/2026").is_err());
/// # Ok::<(), rtp_setup::history::QueryError>(())
/// ```
///
/// # Errors
/// If it is none of them.
pub fn parse_since(text: &str) -> Result<SystemTime, QueryError> {
    let text = text.trim();
    let in_utc = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let ago = || {
        let age = text.to_ascii_lowercase().parse::<Span>().ok()?.abs();
        Some(Timestamp::now().to_zoned_datetime(TimeZone::UTC).checked_sub(age).ok()?.timestamp())
    };
    let time = text.parse::<Timestamp>().ok().or_else(in_utc).or_else(ago);
    time.and_then(|time| time.max(Timestamp::UNIX_EPOCH).try_into().ok()).ok_or(QueryError::Since)
}

/// Reads `X,Z`, or `X Y Z` as the game shows a position.
///
/// ```
/// use rtp_setup::history::parse_near;
///
/// assert_eq!(parse_near("-3,7")?, parse_near("-2.5 64 7.9")?);
/// # Ok::<(), rtp_setup::history::QueryError>(())
/// ```
///
/// # Errors
/// If it is neither.
pub fn parse_near(text: &str) -> Result<ColumnPos, QueryError> {
    let block =
        |word: &str| Some(word.parse::<f64>().ok().filter(|it| it.abs() < 2e9)?.floor() as i32);
    let words = text.split([',', ' ', '/']).filter(|word| !word.is_empty());
    match words.map(block).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, z] | &[x, _, z]) => Ok(ColumnPos::new(x, z)),
        _ => Err(QueryError::Near),
    }
}

/// An entry with the keys of a spot, and then its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are those of `HistoryEntry`")]
pub struct Row<'a> {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub biome: &'a str,
    pub ground: &'a str,
    pub dimension: &'a str,
    /// In UTC, as `2026-12-31T18:00:00Z`.
    pub time: String,
    pub player: Option<&'a str>,
    pub area: &'a str,
}

impl<'a> From<&'a HistoryEntry> for Row<'a> {
    fn from(entry: &'a HistoryEntry) -> Self {
        let HistoryEntry { time, player, area, dimension, pos, biome, ground } = entry;
        let BlockPos { x, y, z } = *pos;
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let time = Timestamp::from_second(seconds as i64).unwrap_or(Timestamp::MAX).to_string();
        Self { x, y, z, biome, ground, dimension, time, player: player.as_deref(), area }
    }
}
