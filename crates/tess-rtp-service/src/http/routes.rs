//! From a request to its answer.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{ALLOW, AUTHORIZATION, HeaderValue};
use hyper::{Method, Request};
use rtp_game::PlayerName;
use tokio::time::{Instant, timeout_at};

use super::answers::{self, Answer, AreaStatus, SpotBody, Spots, Status, Teleported, reply};
use super::limits::ANSWER_TIME;
use super::page::{self, PageRoute};
use super::parameters::Parameters;
use super::{assets, history};
use crate::areas::Areas;
use crate::game::GameLink;
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;
use crate::metrics::Metrics;
use crate::notice::Log;
use crate::page::Page;
use crate::refusal::{Reason, Refusal};
use crate::token::Token;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// After so long the status is given with the record's last known size.
const REFRESH_TIME: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Routes {
    pub(crate) token: Token,
    pub(crate) areas: Areas,
    /// `None` without a game.
    pub(crate) game: Option<GameLink>,
    pub(crate) history: HistoryHandle,
    pub(crate) page: Page,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) log: Log,
}

#[derive(Clone, Copy, Debug)]
enum Route {
    Spots,
    Teleport,
    History,
    Status,
    Metrics,
    Page(PageRoute),
}

/// A path that ends with a slash stands for all that begin with it.
const ROUTES: [(Method, &str, Route); 9] = [
    (Method::POST, "/v1/spots", Route::Spots),
    (Method::POST, "/v1/teleport", Route::Teleport),
    (Method::GET, "/v1/history", Route::History),
    (Method::GET, "/v1/status", Route::Status),
    (Method::GET, "/v1/check", Route::Page(PageRoute::Check)),
    (Method::GET, "/v1/land", Route::Page(PageRoute::Land)),
    (Method::GET, "/v1/marks", Route::Page(PageRoute::Marks)),
    (Method::GET, "/v1/tiles/", Route::Page(PageRoute::Tile)),
    (Method::GET, "/metrics", Route::Metrics),
];

impl Routes {
    pub(super) async fn answer(&self, request: Request<Incoming>) -> Answer {
        self.route(request).await.unwrap_or_else(|refusal| answers::refuse(&refusal))
    }

    pub(super) fn has_token(&self, request: &Request<Incoming>) -> bool {
        let shown = request.headers().get(AUTHORIZATION);
        shown.is_some_and(|header| self.token.is_in(header.as_bytes()))
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Answer, Refusal> {
        let asked = request.uri().path();
        if matches!(*request.method(), Method::GET | Method::HEAD)
            && let Some(file) = assets::find(asked)
        {
            return Ok(file);
        }
        if !self.has_token(&request) {
            let message = "send the service's token as `Authorization: Bearer TOKEN`";
            return Err(Reason::Unauthorized.because(message));
        }
        let Some((method, path, route)) = ROUTES
            .into_iter()
            .find(|it| it.1 == asked || it.1.ends_with('/') && asked.starts_with(it.1))
        else {
            let routes = ROUTES.map(|(method, path, _)| format!("{method} {path}")).join(", ");
            return Err(Reason::NoRoute.because(format_args!("the routes are {routes}")));
        };
        if request.method() != method {
            let refusal = Reason::WrongMethod.because(format_args!("{path} takes {method}"));
            let mut answer = answers::refuse(&refusal);
            answer
                .headers_mut()
                .extend(HeaderValue::from_str(method.as_str()).map(|it| (ALLOW, it)));
            return Ok(answer);
        }
        match route {
            Route::Spots => self.spots(Parameters::read(request).await?).await,
            Route::Teleport => self.teleport(Parameters::read(request).await?).await,
            Route::History => {
                let (filter, limit) = history::read_query(request.uri().query())?;
                Ok(history::answer(&reply(self.history.search(filter, limit), Reason::Busy).await?))
            }
            Route::Page(route) => page::answer(route, &request, &self.areas, &self.page).await,
            Route::Status => Ok(self.status().await),
            Route::Metrics => Ok(answers::with_type(OPEN_METRICS, self.metrics.encode())),
        }
    }

    async fn spots(&self, asked: Parameters) -> Result<Answer, Refusal> {
        if asked.player.is_some() {
            return Err(Reason::BadRequest.because("`player` is for /v1/teleport"));
        }
        let (count, area) = (asked.count()?, &self.areas.find(asked.area.as_deref())?);
        let spots = reply(area.request(count), Reason::RecordUnavailable).await?;
        self.history.add_spots(area, &spots, None);
        Ok(answers::json(&Spots {
            spots: spots.iter().map(|it| SpotBody::new(it, area)).collect(),
        }))
    }

    async fn teleport(&self, asked: Parameters) -> Result<Answer, Refusal> {
        let (Some(name), None) = (&asked.player, asked.count) else {
            return Err(Reason::BadRequest.because("a teleport takes a `player`, and no `count`"));
        };
        let player = PlayerName::parse(name).map_err(|error| Reason::BadRequest.because(error))?;
        let area = &self.areas.find(asked.area.as_deref())?;
        let no_game = || Reason::GameUnavailable.because("the service was started without RCON");
        let game = self.game.as_ref().ok_or_else(no_game)?;
        let spot = game.teleport(player, area.clone(), ANSWER_TIME).await?;
        Ok(answers::json(&Teleported { player: name, spot: SpotBody::new(&spot, area) }))
    }

    async fn status(&self) -> Answer {
        let (all, mut dimensions) = (self.areas.all(), HashSet::new());
        let firsts = all.iter().filter(|area| dimensions.insert(&area.dimension));
        let deadline = Instant::now() + REFRESH_TIME;
        let mut in_time = true;
        for refreshed in firsts.map(AreaHandle::refresh).collect::<Vec<_>>() {
            in_time &= timeout_at(deadline, refreshed).await.is_ok();
        }
        let areas = all.iter().map(|AreaHandle { name, dimension, metrics, .. }| AreaStatus {
            name,
            dimension,
            served: metrics.given.get(),
            ready: metrics.ready.get(),
            exhausted: metrics.exhausted.get() == 1,
            stock: metrics.stock.get(),
            last_day: self.history.last_day(name),
        });
        let game = self.game.as_ref().map(GameLink::status);
        let records = self.metrics.records();
        answers::json(&Status {
            given: records.iter().map(|record| record.chunks.get()).sum(),
            record_up: in_time && records.iter().all(|record| record.up.get() == 1),
            game_up: game.as_ref().map(|game| game.up),
            default_area: &self.areas.find(None).map(|area| area.name).unwrap_or_default(),
            areas: areas.collect(),
            game,
            faults: self.log.standing(),
        })
    }
}
