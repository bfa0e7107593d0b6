//! Starting a service. Its threads end in the order of their channels: HTTP, then the game's, then the workers.

use std::collections::HashSet;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use rtp_game::{Rcon, Stock};
use tess_rtp_engine::Record;

use crate::area::ServedArea;
use crate::error::Error;
use crate::game::{Console, StockKeeper, Teleport, keep_in_stock, run_teleports};
use crate::handle::AreaHandle;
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
        ServiceBuilder { token, dimensions, default_area: None, rcon: None, stock: 32, log }
    }
}

/// The options of a [`Service`]. See the [crate's example](crate).
#[derive(Debug)]
#[must_use]
pub struct ServiceBuilder {
    token: Token,
    dimensions: Vec<Dimension>,
    default_area: Option<String>,
    rcon: Option<Rcon>,
    stock: usize,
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
    pub fn game(self, rcon: Rcon) -> Self {
        Self { rcon: Some(rcon), ..self }
    }

    /// Sets how many spots each stock is filled to, up to [`Stock::CAPACITY`]. The default is 32.
    pub fn stock_size(self, spots: usize) -> Self {
        Self { stock: spots.min(Stock::CAPACITY), ..self }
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
        let Self { token, dimensions, rcon, stock, log, .. } = self;
        let metrics = Metrics::new(rcon.is_some());
        let (mut handles, mut records, mut keepers) = (Vec::new(), Vec::new(), Vec::new());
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
                    metrics: metrics.area(&area.name),
                    worker: worker.clone(),
                    area: engines.len(),
                };
                let triggers = area.triggers.iter().filter(|_| stock > 0).cloned();
                keepers.extend(
                    triggers.filter_map(|it| StockKeeper::new(handle.clone(), it, stock, &log)),
                );
                let metrics = handle.metrics.clone();
                engines.push(AreaEngine::start(area, area_count, record.given(), metrics, &log)?);
                handles.push(handle);
            }
            service.spawn("worker", || DimensionWorker::new(inbox, record, engines).run())?;
        }

        let console = rcon.map(|rcon| Console::new(rcon, metrics.game_up.clone(), &log));
        let game = console.map(|it| start_game(&mut service, it, keepers, &metrics)).transpose()?;
        let (teleports, keep_stocking) = game.unzip();
        let routes = Routes { token, areas: handles, default_area, records, teleports, metrics };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let stop = service.stopper().0.subscribe();
        service.spawn("http", move || {
            runtime.block_on(http::accept(listener, routes, stop, &log));
            drop(keep_stocking);
        })?;
        Ok(service)
    }

    /// Returns the number of areas, and the place of the default one among them.
    fn check_areas(&self) -> Result<(usize, usize), Error> {
        let areas = || self.dimensions.iter().flat_map(|dimension| &dimension.areas);
        let (mut names, mut taken) = (HashSet::new(), HashSet::new());
        for ServedArea { name, triggers, .. } in areas() {
            if !names.insert(name) {
                return Err(Error::DuplicateArea(name.clone()));
            }
            if let Some(twice) = triggers.iter().find(|it| !taken.insert(it.as_str())) {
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

/// Each of the game's two threads runs until its sender is dropped.
fn start_game(
    service: &mut Service,
    console: Console,
    keepers: Vec<StockKeeper>,
    metrics: &Metrics,
) -> Result<(Sender<Teleport>, Sender<()>), Error> {
    let ((teleports, requests), (keep_stocking, stop)) = (mpsc::channel(), mpsc::channel());
    let (console, done) = (Arc::new(console), metrics.teleports.clone());
    let shared = Arc::clone(&console);
    service.spawn("teleports", move || run_teleports(&requests, &shared, &done))?;
    service.spawn("stock", move || keep_in_stock(keepers, &console, &stop))?;
    Ok((teleports, keep_stocking))
}
