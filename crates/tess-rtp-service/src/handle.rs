//! Where the other threads ask a dimension's worker for something.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use rtp_game::{GameId, Syntax};
use rtp_setup::ReadyArea;
use tess_rtp_engine::{BlockPos, Dimension, Ledger, Reservation, SharedFigure, Site, Spot, Survey};
use tokio::sync::oneshot;

use crate::area::ServedArea;
use crate::area_game::AreaGame;
use crate::metrics::AreaMetrics;
use crate::refusal::Refusal;

/// After so long a request is answered with the spots that it has.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(4);

pub(crate) enum Message {
    Take(SpotRequest),
    /// Asks which of these spots, all given out before, are no longer safe.
    Recheck {
        area: String,
        spots: Vec<BlockPos>,
        reply: oneshot::Sender<Vec<BlockPos>>,
    },
    /// Asks it to read the record, and to publish its numbers.
    Refresh(oneshot::Sender<()>),
    /// The same for the region files.
    FollowFiles(oneshot::Sender<()>),
    Run(Box<dyn FnOnce(&mut Ledger) + Send>),
    /// Replaces all its areas.
    SetAreas {
        areas: Vec<(ServedArea, AreaMetrics)>,
        reply: Sender<Result<(), tess_rtp_engine::Error>>,
    },
}

/// An area's land, with its border and claims as they were when it was asked for.
#[derive(Clone)]
pub(crate) struct Land {
    pub(crate) site: Site,
    pub(crate) figure: Option<SharedFigure>,
}

impl Land {
    pub(crate) fn survey(&self) -> Survey<'_> {
        match &self.figure {
            Some(figure) => Survey::new(&self.site).within(figure.clone()),
            None => Survey::new(&self.site),
        }
    }
}

impl std::fmt::Debug for Land {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.site.fmt(f)
    }
}

/// A request for spots, from its arrival until they are recorded.
#[derive(Debug)]
pub(crate) struct SpotRequest {
    pub(crate) wanted: Reservation,
    pub(crate) deadline: Instant,
    pub(crate) reply: oneshot::Sender<Result<Vec<Spot>, Refusal>>,
}

/// One area, as the other threads see it. If its worker has ended, each reply's channel is closed.
#[derive(Clone, Debug)]
pub(crate) struct AreaHandle {
    pub(crate) name: String,
    pub(crate) dimension: String,
    pub(crate) in_game: Option<(GameId, Syntax)>,
    pub(crate) game: Arc<AreaGame>,
    pub(crate) metrics: AreaMetrics,
    pub(crate) worker: Sender<Message>,
    /// `None` for an area that a host has put together itself.
    pub(crate) ready: Option<ReadyArea>,
    /// Tells it from the areas that had its name before a reload.
    pub(crate) serial: u64,
}

impl AreaHandle {
    /// The reply is one to `count` spots that are in the record. Dropping it early cancels the request.
    pub(crate) fn request(&self, count: usize) -> oneshot::Receiver<Result<Vec<Spot>, Refusal>> {
        let deadline = Instant::now() + SEARCH_TIME;
        self.ask(|reply| {
            let request =
                SpotRequest { wanted: Reservation::new(&self.name, count), deadline, reply };
            Message::Take(request)
        })
    }

    /// Waits for one spot, on a thread outside the runtime.
    pub(crate) fn take_one(&self) -> Result<Spot, Refusal> {
        let spots = self.request(1).blocking_recv().map_err(|_| Refusal::stopping())??;
        spots.into_iter().next().ok_or_else(Refusal::stopping)
    }

    pub(crate) fn recheck(&self, spots: Vec<BlockPos>) -> oneshot::Receiver<Vec<BlockPos>> {
        self.ask(|reply| Message::Recheck { area: self.name.clone(), spots, reply })
    }

    /// Waits for the verdict on a spot that was taken earlier, on a thread outside the runtime.
    pub(crate) fn is_still_safe(&self, spot: BlockPos) -> bool {
        self.recheck(vec![spot]).blocking_recv().is_ok_and(|unsafe_spots| unsafe_spots.is_empty())
    }

    /// Waits for it, on a thread outside the runtime.
    pub(crate) fn land(&self) -> Option<Land> {
        let land = self.with(|ledger, name| {
            Some(Land {
                site: ledger.site(name).ok()?,
                figure: ledger.area(name).ok()?.figure().cloned(),
            })
        });
        land.blocking_recv().ok()?
    }

    /// Has it take in new land now, and waits until it has.
    pub(crate) fn follow_files(&self) {
        let _ = self.ask(Message::FollowFiles).blocking_recv();
    }

    /// Runs `work` on the worker with the area's name. Every request of the dimension waits meanwhile.
    pub(crate) fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Ledger, &str) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let name = self.name.clone();
        self.ask(|reply| Message::Run(Box::new(move |ledger| _ = reply.send(work(ledger, &name)))))
    }

    /// How many spots it has left, once it has judged all its land.
    pub(crate) fn left(&self) -> Option<u64> {
        (self.metrics.searched.get() == 1).then(|| self.metrics.ready.get() as u64)
    }

    /// What commands call its dimension, where that is known.
    pub(crate) fn game_dimension(&self) -> &str {
        self.in_game.as_ref().map_or(&*self.dimension, |(id, _)| id.as_str())
    }

    /// The files of the dimension that commands call so.
    pub(crate) fn files_of<'a>(areas: &'a [Self], dimension: &str) -> Option<&'a Dimension> {
        areas
            .iter()
            .filter(|it| it.game_dimension() == dimension)
            .find_map(|it| it.game.files.as_ref())
    }

    pub(crate) fn refresh(&self) -> oneshot::Receiver<()> {
        self.ask(Message::Refresh)
    }

    fn ask<T>(&self, message: impl FnOnce(oneshot::Sender<T>) -> Message) -> oneshot::Receiver<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.worker.send(message(reply));
        answer
    }
}
