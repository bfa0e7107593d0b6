//! Which areas are served, and by which worker. A reload goes the same way as the start.

use std::collections::{BTreeMap, HashSet};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tess_rtp_engine::Ledger;

use crate::area::ServedArea;
use crate::areas::Areas;
use crate::error::Error;
use crate::handle::{AreaHandle, Message};
use crate::metrics::Metrics;
use crate::notice::{FaultLog, Log};
use crate::threads::Threads;
use crate::worker::{DimensionWorker, open_ledger};

/// A worker runs for as long as this or a handle of one of its areas lasts.
#[derive(Debug)]
pub(crate) struct Roster {
    pub(crate) areas: Areas,
    /// By the id of their dimension.
    workers: BTreeMap<String, Sender<Message>>,
    reloads: u64,
    generates: bool,
    metrics: Arc<Metrics>,
    threads: Threads,
    faults: FaultLog,
    log: Log,
}

/// Changes the areas of a running [`Service`](crate::Service), from any thread.
#[derive(Clone, Debug, Default)]
pub struct Reloader(pub(crate) Weak<Mutex<Roster>>);

impl Reloader {
    /// Serves these [ready](ServedArea::ready) areas from now on, in place of all others. `default` is for requests
    /// that name none. A dimension keeps the record that it has. Once the service has stopped, this does nothing.
    ///
    /// # Errors
    /// As [`ServiceBuilder::start`](crate::ServiceBuilder::start). The areas are then as they were.
    pub fn set_areas(&self, areas: Vec<ServedArea>, default: &str) -> Result<(), Error> {
        self.with(|roster| {
            // An area that cannot start yet is tried again by its worker, which logs why.
            let _ = roster.set_areas(areas, Some(default))?;
            roster.faults.note(&Ok::<_, Error>(()));
            Ok(())
        })
        .unwrap_or(Ok(()))
    }

    /// Logs why new settings were not taken, and shows it in the status until the areas are set again.
    pub fn report(&self, fault: &str) {
        self.with(|roster| roster.faults.note(&Err::<(), _>(fault)));
    }

    fn with<T>(&self, work: impl FnOnce(&mut Roster) -> T) -> Option<T> {
        Some(work(&mut self.0.upgrade()?.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Roster {
    pub(crate) fn new(generates: bool, metrics: Arc<Metrics>, threads: Threads, log: &Log) -> Self {
        Self {
            areas: Areas::default(),
            workers: BTreeMap::new(),
            reloads: 0,
            generates,
            metrics,
            threads,
            faults: log
                .faults("the settings are sound again".to_owned())
                .remedy("The last sound settings hold until the config file is mended."),
            log: log.clone(),
        }
    }

    pub(crate) fn start_worker(&mut self, id: &str, ledger: Ledger) -> Result<(), Error> {
        let (worker, inbox) = mpsc::channel();
        let metrics = self.metrics.record(id);
        let work = DimensionWorker::new(id, inbox, ledger, metrics, self.generates, &self.log);
        self.threads.spawn("worker", || work.run())?;
        self.workers.insert(id.to_owned(), worker);
        Ok(())
    }

    /// After the outer error nothing has changed. The inner one is of an area that its worker could not start.
    pub(crate) fn set_areas(
        &mut self,
        areas: Vec<ServedArea>,
        default: Option<&str>,
    ) -> Result<Result<(), tess_rtp_engine::Error>, Error> {
        let default = check(&areas, default)?;
        for area in &areas {
            if !self.workers.contains_key(&area.dimension) {
                let ready =
                    area.ready.as_ref().ok_or_else(|| Error::NoRecord(area.name.clone()))?;
                self.start_worker(&area.dimension, open_ledger(ready.dimension())?)?;
            }
        }
        self.reloads += 1;
        let before = self.areas.all();
        let handles: Vec<_> = areas.iter().map(|area| self.handle(area, &before)).collect();
        let mut by_worker = BTreeMap::<_, Vec<_>>::new();
        for (area, handle) in areas.into_iter().zip(&handles) {
            by_worker.entry(&handle.dimension).or_default().push((area, handle.metrics.clone()));
        }
        let (reply, replies) = mpsc::channel();
        for (id, worker) in &self.workers {
            let areas = by_worker.remove(id).unwrap_or_default();
            // If it has ended, the service is stopping.
            let _ = worker.send(Message::SetAreas { areas, reply: reply.clone() });
        }
        drop(reply);
        let started = replies.iter().fold(Ok(()), Result::and);

        let names: HashSet<_> = handles.iter().map(|area| &area.name).collect();
        before
            .iter()
            .filter(|it| !names.contains(&it.name))
            .for_each(|it| self.metrics.remove_area(&it.name));
        self.areas.replace(handles, default);
        Ok(started)
    }

    fn handle(&self, area: &ServedArea, before: &[AreaHandle]) -> AreaHandle {
        let same = before.iter().find(|it| it.name == area.name);
        AreaHandle {
            name: area.name.clone(),
            dimension: area.dimension.clone(),
            in_game: area.in_game.clone(),
            game: Arc::new(area.game.clone()),
            metrics: same.map_or_else(|| self.metrics.area(&area.name), |it| it.metrics.clone()),
            worker: self.workers[&area.dimension].clone(),
            ready: area.ready.clone(),
            serial: self.reloads,
        }
    }
}

/// Returns the place of the default area.
fn check(areas: &[ServedArea], default: Option<&str>) -> Result<usize, Error> {
    let (mut names, mut taken) = (HashSet::new(), HashSet::new());
    for ServedArea { name, game, .. } in areas {
        if !names.insert(name) {
            return Err(Error::DuplicateArea(name.clone()));
        }
        if let Some(twice) = game.triggers.iter().find(|it| !taken.insert(it.as_str())) {
            return Err(Error::DuplicateTrigger(twice.to_string()));
        }
    }
    match default {
        Some(name) => areas
            .iter()
            .position(|it| it.name == name)
            .ok_or_else(|| Error::NoSuchArea(name.to_owned())),
        None => areas.first().map(|_| 0).ok_or(Error::NoArea),
    }
}
