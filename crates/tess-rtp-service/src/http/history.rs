//! The query and the answer of `GET /v1/history`.

use std::fmt::Display;

use rtp_setup::history::{NEAR_RADIUS, Row, parse_near, parse_since};
use rtp_state::{HistoryEntry, HistoryFilter};
use serde::{Deserialize, Serialize};

use super::answers::{self, Answer};
use super::limits::COUNT;
use crate::refusal::{Reason, Refusal};

const DEFAULT_LIMIT: usize = 100;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    player: Option<String>,
    area: Option<String>,
    near: Option<String>,
    radius: Option<u32>,
    since: Option<String>,
    limit: Option<usize>,
}

/// Returns the filter, and how many entries are wanted.
pub(super) fn read_query(query: Option<&str>) -> Result<(HistoryFilter, usize), Refusal> {
    let query: Query =
        serde_urlencoded::from_str(query.unwrap_or_default()).map_err(bad("the query"))?;
    let near = query.near.as_deref().map(parse_near).transpose().map_err(bad("`near`"))?;
    if near.is_none() && query.radius.is_some() {
        return Err(Reason::BadRequest.because("`radius` needs `near`"));
    }
    let mut filter = HistoryFilter::default();
    filter.player = query.player;
    filter.area = query.area;
    filter.near = near.map(|column| (column, query.radius.unwrap_or(NEAR_RADIUS)));
    filter.since = query.since.as_deref().map(parse_since).transpose().map_err(bad("`since`"))?;
    match query.limit.unwrap_or(DEFAULT_LIMIT) {
        limit @ 1..=COUNT => Ok((filter, limit)),
        _ => Err(Reason::BadRequest.because(format_args!("`limit` is from 1 to {COUNT}"))),
    }
}

pub(super) fn answer(entries: &[HistoryEntry]) -> Answer {
    #[derive(Serialize)]
    struct Body<'a> {
        history: Vec<Row<'a>>,
    }
    answers::json(&Body { history: entries.iter().map(Row::from).collect() })
}

fn bad<E: Display>(part: &str) -> impl FnOnce(E) -> Refusal {
    move |cause| Reason::BadRequest.because(format_args!("{part}: {:.200}", cause.to_string()))
}
