//! What a request asks for. It may say so in its query, or in a body of JSON or of a form.

use std::fmt::Display;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::Request;
use hyper::body::{Body, Incoming};
use serde::Deserialize;
use tokio::time::timeout;

use super::limits::{BODY_BYTES, CLIENT_TIME, COUNT};
use crate::refusal::{Reason, Refusal};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parameters {
    pub(super) area: Option<String>,
    pub(super) player: Option<String>,
    pub(super) count: Option<i64>,
}

impl Parameters {
    pub(super) async fn read(request: Request<Incoming>) -> Result<Self, Refusal> {
        let query = Self::from_form(request.uri().query().unwrap_or_default().as_bytes())?;
        let body = read_body(request.into_body()).await?;
        // By its look, since curl calls any body a form.
        let body = match body.trim_ascii() {
            json @ [b'{' | b'[', ..] => serde_json::from_slice(json).map_err(unreadable)?,
            form => Self::from_form(form)?,
        };
        Ok(Self {
            area: once("area", query.area, body.area)?,
            player: once("player", query.player, body.player)?,
            count: once("count", query.count, body.count)?,
        })
    }

    pub(super) fn count(&self) -> Result<usize, Refusal> {
        let count = usize::try_from(self.count.unwrap_or(1)).ok();
        count.filter(|count| (1..=COUNT).contains(count)).ok_or_else(|| unreadable("wrong `count`"))
    }

    fn from_form(form: &[u8]) -> Result<Self, Refusal> {
        serde_urlencoded::from_bytes(form).map_err(unreadable)
    }
}

async fn read_body(body: Incoming) -> Result<Vec<u8>, Refusal> {
    if body.is_end_stream() {
        return Ok(Vec::new());
    }
    let too_large =
        || Reason::TooLarge.because(format_args!("a body has at most {BODY_BYTES} bytes"));
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(CLIENT_TIME, Limited::new(body, BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Reason::BadRequest.because(error)),
        Err(_) => {
            Err(Reason::TooSlow.because(format_args!("a body must come within {CLIENT_TIME:?}")))
        }
    }
}

fn once<T>(name: &str, query: Option<T>, body: Option<T>) -> Result<Option<T>, Refusal> {
    match (query, body) {
        (Some(_), Some(_)) => {
            Err(Reason::BadRequest
                .because(format_args!("`{name}` is in both the query and the body")))
        }
        (query, body) => Ok(query.or(body)),
    }
}

fn unreadable(cause: impl Display) -> Refusal {
    Reason::BadRequest.because(format_args!(
        "{:.200}; `area` and `player` are text, and `count` is a whole number from 1 to {COUNT}",
        cause.to_string()
    ))
}
