//! The bodies of the answers.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{
    CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue, RETRY_AFTER, WWW_AUTHENTICATE,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::{Response, StatusCode};
use rtp_setup::words::printable_json;
use serde::Serialize;
use tess_rtp_engine::{BlockPos, Spot};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::limits::ANSWER_TIME;
use crate::game::GameStatus;
use crate::handle::AreaHandle;
use crate::notice::Fault;
use crate::refusal::{Reason, Refusal};

pub(super) type Answer = Response<Full<Bytes>>;

#[derive(Serialize)]
pub(super) struct SpotBody<'a> {
    x: i32,
    y: i32,
    z: i32,
    biome: &'a str,
    ground: &'a str,
    dimension: &'a str,
}

impl<'a> SpotBody<'a> {
    pub(super) fn new(spot: &'a Spot, area: &'a AreaHandle) -> Self {
        let BlockPos { x, y, z } = spot.pos();
        let dimension = area.game_dimension();
        Self { x, y, z, biome: spot.biome(), ground: spot.ground(), dimension }
    }
}

#[derive(Serialize)]
pub(super) struct Spots<'a> {
    pub(super) spots: Vec<SpotBody<'a>>,
}

#[derive(Serialize)]
pub(super) struct Teleported<'a> {
    pub(super) player: &'a str,
    pub(super) spot: SpotBody<'a>,
}

#[derive(Serialize)]
pub(super) struct Status<'a> {
    pub(super) given: i64,
    pub(super) record_up: bool,
    pub(super) game_up: Option<bool>,
    pub(super) default_area: &'a str,
    pub(super) areas: Vec<AreaStatus<'a>>,
    pub(super) game: Option<GameStatus>,
    pub(super) faults: Vec<Fault>,
}

#[derive(Serialize)]
pub(super) struct AreaStatus<'a> {
    pub(super) name: &'a str,
    pub(super) dimension: &'a str,
    pub(super) served: u64,
    pub(super) ready: i64,
    pub(super) exhausted: bool,
    pub(super) stock: i64,
    pub(super) last_day: u64,
}

pub(super) fn json(body: &impl Serialize) -> Answer {
    let text = serde_json::to_string(body).expect("the bodies hold only text and numbers");
    with_type("application/json", format!("{}\n", printable_json(&text)))
}

pub(super) fn with_type(content_type: &'static str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    answer.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    answer.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    answer.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    answer
}

pub(super) fn refuse(refusal: &Refusal) -> Answer {
    let (mut answer, status) = (json(refusal), refusal.code.status());
    *answer.status_mut() = status;
    let mut add = |name, value| answer.headers_mut().insert(name, HeaderValue::from_static(value));
    if refusal.code == Reason::Unauthorized {
        add(WWW_AUTHENTICATE, "Bearer");
        // A stranger may not keep one of the connections.
        add(CONNECTION, "close");
    } else if status == StatusCode::SERVICE_UNAVAILABLE {
        add(RETRY_AFTER, "1");
    }
    answer
}

/// Waits for another thread. `silent` is the reason to give if none comes in time.
pub(super) async fn reply<T>(
    from: oneshot::Receiver<Result<T, Refusal>>,
    silent: Reason,
) -> Result<T, Refusal> {
    match timeout(ANSWER_TIME, from).await {
        Ok(reply) => reply.map_err(|_| Refusal::stopping())?,
        Err(_) => Err(silent.because(format_args!("no answer within {ANSWER_TIME:?}"))),
    }
}
