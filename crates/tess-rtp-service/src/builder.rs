//! Starting a service. Its threads end in the order of their channels: HTTP, then the game's, then the workers.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rtp_game::{Rcon, Stock};
use rtp_state::History;
use tess_rtp_engine::{Ledger, Record};

use crate::area::ServedArea;
use crate::error::Error;
use crate::game::{GameLink, GameOptions};
use crate::history_keeper::HistoryHandle;
use crate::http::{self, Routes};
use crate::metrics::Metrics;
use crate::notice::{Log, Notice};
use crate::page::Page;
use crate::roster::{Reloader, Roster};
use crate::service::Service;
use crate::token::Token;

impl Service {
    /// Starts on a service whose every request must show this token.
    pub fn builder(token: Token) -> ServiceBuilder {
        ServiceBuilder {
            token,
            areas: Vec::new(),
            ledgers: Vec::new(),
            default_area: None,
            game: GameOptions::default(),
            log: Log::default(),
        }
    }
}

/// The options of a [`Service`]. See the [crate's example](crate).
#[derive(Debug)]
#[must_use]
pub struct ServiceBuilder {
    token: Token,
    areas: Vec<ServedArea>,
    /// Those of the dimensions that were given with a record, by their id.
    ledgers: Vec<(String, Ledger)>,
    default_area: Option<String>,
    game: GameOptions,
    log: Log,
}

impl ServiceBuilder {
    /// Adds a [ready](ServedArea::ready) area. Those of one dimension share their record, threads and files.
    pub fn area(mut self, area: ServedArea) -> Self {
        self.areas.push(area);
        self
    }

    /// Adds a dimension with a record of the caller's, and all its areas.
    ///
    /// The record should fail within a few seconds when it cannot be reached. While it hangs, requests are
    /// refused after eight, and the service cannot end.
    pub fn dimension(
        mut self,
        id: &str,
        record: impl Record + 'static,
        areas: impl IntoIterator<Item = ServedArea>,
    ) -> Self {
        self.ledgers.push((id.to_owned(), Ledger::builder().record(record).endless(true).build()));
        self.areas
            .extend(areas.into_iter().map(|area| ServedArea { dimension: id.to_owned(), ..area }));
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

    /// Calls `listener` with each fault and its end, from any of the service's threads. They also go to the
    /// `log` crate, with each teleport and each area that runs low.
    pub fn on_notice(mut self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        self.log.listener = Some(Arc::new(listener));
        self
    }

    /// Starts the threads. Requests are answered from now on.
    ///
    /// # Errors
    /// If there is no area, two share a name or a trigger, a state or the regions cannot be read, or the system refuses
    /// a thread.
    pub fn start(self, listener: TcpListener) -> Result<Service, Error> {
        // It is declared first, so that after an error it is dropped last, when its threads' channels are closed.
        let mut service = Service::without_threads(listener.local_addr()?);
        let Self { token, areas, ledgers, default_area, game, log } = self;
        let metrics = Arc::new(Metrics::new(game.rcon.is_some()));
        let threads = service.threads.clone();
        let mut roster = Roster::new(game.generate.is_some(), Arc::clone(&metrics), threads, &log);
        for (id, ledger) in ledgers {
            roster.start_worker(&id, ledger)?;
        }
        roster.set_areas(areas, default_area.as_deref())??;
        let areas = roster.areas.clone();
        let roster = Arc::new(Mutex::new(roster));
        service.reloader = Reloader(Arc::downgrade(&roster));

        let (history, keeper) = HistoryHandle::new(game.state.as_ref().map(History::new), &log);
        keeper.map(|keeper| service.spawn("history", keeper)).transpose()?;
        let game = GameLink::start(&mut service, game, &areas, &history, &metrics, &log)?;
        let counted = Arc::clone(&metrics);
        let page = Page::start(&service.threads, move || counted.given())?;
        let routes = Routes { token, areas, game, history, page, metrics, log: log.clone() };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let stop = service.stopper().0.subscribe();
        service.spawn("http", move || {
            runtime.block_on(http::accept(listener, routes, stop, &log));
            drop(roster);
        })?;
        Ok(service)
    }
}
