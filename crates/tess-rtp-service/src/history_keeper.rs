//! The thread that writes and searches the history, so that no request waits for its disk.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rtp_game::PlayerName;
use rtp_state::{History, HistoryEntry, HistoryFilter};
use tess_rtp_engine::Spot;
use tokio::sync::oneshot;

use crate::handle::AreaHandle;
use crate::notice::{FaultLog, Log};
use crate::refusal::{Reason, Refusal};

const STATE_REMEDY: &str = "Free some disk space, and let the service write to the state's folder.";
/// While the disk hangs, so many requests' entries wait. Later ones are lost.
const WAITING: usize = 1024;
const DAY: Duration = Duration::from_secs(24 * 3600);
/// The spots of the last day are counted in steps of so many seconds.
const STEP: u64 = 600;

/// The entries that are kept without a state.
const IN_MEMORY: usize = 1000;

type Found = Result<Vec<HistoryEntry>, Refusal>;

enum Task {
    Append(Vec<HistoryEntry>),
    Search(HistoryFilter, usize, oneshot::Sender<Found>),
}

/// For each area, the number of its spots in each step of time.
#[derive(Debug, Default)]
struct Counts(HashMap<String, BTreeMap<u64, u64>>);

/// The other threads' way to the history.
#[derive(Clone, Debug)]
pub(crate) struct HistoryHandle {
    /// `None` without a state.
    tasks: Option<SyncSender<Task>>,
    /// Without a state, the last entries, oldest first.
    recent: Arc<Mutex<VecDeque<HistoryEntry>>>,
    counts: Arc<Mutex<Counts>>,
    /// Whether entries were dropped since the thread last looked.
    has_lost: Arc<AtomicBool>,
}

impl HistoryHandle {
    /// Also returns the work of the thread, which ends with the last handle.
    pub(crate) fn new(
        history: Option<History>,
        log: &Log,
    ) -> (Self, Option<impl FnOnce() + use<>>) {
        let ((tasks, inbox), counts) = (mpsc::sync_channel(WAITING), Arc::default());
        let (tasks, faults) = (
            history.as_ref().map(|_| tasks),
            log.faults("the history is written again".into()).remedy(STATE_REMEDY),
        );
        let has_lost = Arc::default();
        let handle = Self {
            tasks,
            recent: Arc::default(),
            counts: Arc::clone(&counts),
            has_lost: Arc::clone(&has_lost),
        };
        (handle, history.map(|history| move || run(&history, &inbox, &counts, &has_lost, faults)))
    }

    pub(crate) fn add_spots(&self, area: &AreaHandle, spots: &[Spot], player: Option<&PlayerName>) {
        let time = SystemTime::now();
        let entry = |spot: &Spot| HistoryEntry {
            time,
            player: player.map(PlayerName::to_string),
            area: area.name.clone(),
            dimension: area.game_dimension().to_owned(),
            pos: spot.pos(),
            biome: spot.biome().to_string(),
            ground: spot.ground().to_string(),
        };
        self.add(spots.iter().map(entry).collect());
    }

    /// The entries are all of one area and time.
    pub(crate) fn add(&self, entries: Vec<HistoryEntry>) {
        let Some(first) = entries.first() else { return };
        lock(&self.counts).add(first, entries.len());
        let Some(tasks) = &self.tasks else {
            let mut recent = lock(&self.recent);
            recent.extend(entries);
            let excess = recent.len().saturating_sub(IN_MEMORY);
            recent.drain(..excess);
            return;
        };
        if tasks.try_send(Task::Append(entries)).is_err() {
            self.has_lost.store(true, Ordering::Relaxed);
        }
    }

    /// The last `count` entries that match, newest first.
    pub(crate) fn search(&self, filter: HistoryFilter, count: usize) -> oneshot::Receiver<Found> {
        let (reply, answer) = oneshot::channel();
        match &self.tasks {
            Some(tasks) => _ = tasks.try_send(Task::Search(filter, count, reply)),
            None => {
                let recent = lock(&self.recent);
                let found = recent.iter().rev().filter(|entry| filter.matches(entry));
                _ = reply.send(Ok(found.take(count).cloned().collect()));
            }
        }
        answer
    }

    /// How many spots of an area were handed to someone in the last 24 hours.
    pub(crate) fn last_day(&self, area: &str) -> u64 {
        let since = step(SystemTime::now() - DAY);
        lock(&self.counts).0.get(area).map_or(0, |steps| steps.range(since..).map(|it| it.1).sum())
    }
}

impl Counts {
    fn add(&mut self, entry: &HistoryEntry, count: usize) {
        let steps = self.0.entry(entry.area.clone()).or_default();
        *steps.entry(step(entry.time)).or_default() += count as u64;
        if steps.len() as u64 > DAY.as_secs() / STEP + 1 {
            steps.pop_first();
        }
    }
}

fn step(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / STEP
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run(
    history: &History,
    inbox: &Receiver<Task>,
    counts: &Mutex<Counts>,
    has_lost: &AtomicBool,
    mut faults: FaultLog,
) {
    let mut last_day = HistoryFilter::default();
    last_day.since = Some(SystemTime::now() - DAY);
    // A fault shows in the first search.
    let _ = history.read(&last_day, |entry| {
        lock(counts).add(&entry, 1);
        ControlFlow::Continue(())
    });
    for first in inbox {
        let (mut entries, mut searches) = (Vec::new(), Vec::new());
        for task in [first].into_iter().chain(inbox.try_iter().take(WAITING)) {
            match task {
                Task::Append(more) => entries.extend(more),
                Task::Search(filter, count, reply) => searches.push((filter, count, reply)),
            }
        }
        if !entries.is_empty() {
            let fault = history.append(&entries).err().map(|error| error.to_string());
            let too_slow =
                has_lost.swap(false, Ordering::Relaxed).then(|| "the disk is too slow".into());
            let fault = fault
                .or(too_slow)
                .map(|cause| format!("spots are left out of the history: {cause}"));
            faults.note(&fault.map_or(Ok(()), Err));
        }
        for (filter, count, reply) in searches.into_iter().filter(|it| !it.2.is_closed()) {
            let found = history.latest(&filter, count);
            let _ = reply.send(found.map_err(|error| Reason::RecordUnavailable.because(error)));
        }
    }
}
