//! Starting a service. Its threads end in the order of their channels: HTTP, then the game's, then the workers.

use std::collections::HashSet;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc;

use rtp_game::{Rcon, Stock};
use rtp_state::History;
use tess_rtp_engine::Record;

use crate::area::ServedArea;
use crate::areas::Areas;
use crate::error::Error;
use crate::game::{GameLink, GameOptions};
use crate::handle::AreaHandle;
use crate::history_keeper::HistoryHandle;
use crate::http::{self, Routes};
use crate::metrics::Metrics;
use crate::notice::{Log, Notice};
use crate::service::Service;
use crate::token::Token;
use crate::worker::{AreaEngine, DimensionWorker, TrackedRecord};

impl Service {
    /// Starts on a service whose every request must show this token.
    pub fn builder(token: Token) -> ServiceBuilder {
        let (dimensions, log) = (Vec::new(), Log(Arc::new(drop)));
        ServiceBuilder { token, dimensions, default_area: None, game: GameOptions::default(), log }
    }
}

/// The options of a [`Service`]. See the [crate's example](crate).
#[derive(Debug)]
#[must_use]
pub struct ServiceBuilder {
    token: Token,
    dimensions: Vec<Dimension>,
    default_area: Option<String>,
    game: GameOptions,
    log: Log,
}

#[derive(Debug)]
struct Dimension {
    id: String,
    record: Box<dyn Record>,
    areas: Vec<ServedArea>,
}

impl ServiceBuilder {
    /// Adds a dimension with all its areas, which share its record.
    ///
    /// The record should fail within a few seconds when it cannot be reached. While it hangs, requests are
    /// refused after eight, and the service cannot end.
    pub fn dimension(
        mut self,
        id: &str,
        record: impl Record + 'static,
        areas: impl IntoIterator<Item = ServedArea>,
    ) -> Self {
        let (id, record, areas) = (id.to_owned(), Box::new(record), areas.into_iter().collect());
        self.dimensions.push(Dimension { id, record, areas });
        self
    }

    /// Sets the area for requests that name none. The default is the first.
    pub fn default_area(self, name: impl Into<String>) -> Self {
        Self { default_area: Some(name.into()), ..self }
    }

    /// Teleports players, and keeps the areas' [stocks](ServedArea::stock), through this client.
    pub fn game(mut self, rcon: Rcon) -> Self {
        self.game.rcon = Some(rcon);
        self
    }

    /// Keeps the history, the lists of the stocks and the journal of forced chunks in this state folder.
    pub fn state(mut self, folder: impl Into<PathBuf>) -> Self {
        self.game.state = Some(folder.into());
        self
    }

    /// Names the game's folder, whose log has the players' [commands](ServedArea::command).
    pub fn server(mut self, folder: impl Into<PathBuf>) -> Self {
        self.game.server = Some(folder.into());
        self
    }

    /// Has the [game](Self::game) generate land for the areas that run low, until its files have grown by `limit`
    /// bytes over all runs with this [state](Self::state).
    pub fn generate(mut self, limit: u64) -> Self {
        self.game.generate = Some(limit);
        self
    }

    /// Sets how many spots each stock is filled to, up to [`Stock::CAPACITY`]. The default is 32.
    pub fn stock_size(mut self, spots: usize) -> Self {
        self.game.stock = spots.min(Stock::CAPACITY);
        self
    }

    /// Calls `log` with what the admin should know, from any of the service's threads.
    pub fn on_notice(self, log: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        Self { log: Log(Arc::new(log)), ..self }
    }

    /// Starts the threads. Requests are answered from now on.
    ///
    /// # Errors
    /// If there is no area, two share a name or a trigger, the regions cannot be listed, or the system refuses
    /// a thread.
    pub fn start(self, listener: TcpListener) -> Result<Service, Error> {
        // It is declared first, so that after an error it is dropped last, when its threads' channels are closed.
        let mut service = Service::without_threads(listener.local_addr()?);
        let (area_count, default_area) = self.check_areas()?;
        let Self { token, dimensions, game, log, .. } = self;
        let metrics = Metrics::new(game.rcon.is_some());
        let (mut handles, mut records) = (Vec::new(), Vec::new());
        for Dimension { id, record, areas } in dimensions {
            records.push(metrics.record(&id));
            let record = TrackedRecord::new(&id, record, metrics.record(&id), &log);
            let (worker, inbox) = mpsc::channel();
            let mut engines = Vec::new();
            for area in areas {
                let handle = AreaHandle {
                    name: area.name.clone(),
                    dimension: id.clone(),
                    in_game: area.in_game.clone(),
                    game: Arc::new(area.game.clone()),
                    metrics: metrics.area(&area.name),
                    worker: worker.clone(),
                    area: engines.len(),
                };
                let metrics = handle.metrics.clone();
                engines.push(AreaEngine::start(area, area_count, record.given(), metrics, &log)?);
                handles.push(handle);
            }
            service.spawn("worker", || DimensionWorker::new(inbox, record, engines).run())?;
        }

        let (history, keeper) = HistoryHandle::new(game.state.as_ref().map(History::new), &log);
        keeper.map(|keeper| service.spawn("history", keeper)).transpose()?;
        let areas = Areas(handles.as_slice().into());
        let game = GameLink::start(&mut service, game, &areas, &history, &metrics, &log)?;
        let routes =
            Routes { token, areas: handles, default_area, records, game, history, metrics };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let stop = service.stopper().0.subscribe();
        service.spawn("http", move || {
            runtime.block_on(http::accept(listener, routes, stop, &log));
        })?;
        Ok(service)
    }

    /// Returns the number of areas, and the place of the default one among them.
    fn check_areas(&self) -> Result<(usize, usize), Error> {
        let areas = || self.dimensions.iter().flat_map(|dimension| &dimension.areas);
        let (mut names, mut taken) = (HashSet::new(), HashSet::new());
        for ServedArea { name, game, .. } in areas() {
            if !names.insert(name) {
                return Err(Error::DuplicateArea(name.clone()));
            }
            if let Some(twice) = game.triggers.iter().find(|it| !taken.insert(it.as_str())) {
                return Err(Error::DuplicateTrigger(twice.to_string()));
            }
        }
        let default = match &self.default_area {
            Some(name) => {
                areas().position(|it| it.name == *name).ok_or(Error::NoSuchArea(name.clone()))
            }
            None => areas().next().map(|_| 0).ok_or(Error::NoArea),
        };
        Ok((names.len(), default?))
    }
}
