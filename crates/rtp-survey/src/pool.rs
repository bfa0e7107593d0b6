//! The worker threads, and the two channels that keep their owner from ever having to wait for them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fmt, io};

use arrayvec::ArrayVec;
use rtp_landing::Rule;

use crate::foresight::Foresight;
use crate::site::Site;
use crate::source::Source;
use crate::worker::Worker;

/// A thread keeps its tools for so many sites. Each set takes some megabytes, and up to two open files.
const SITES_AT_HAND: usize = 4;

/// Work for a [`Pool`].
pub trait Job: Send + 'static {
    /// What comes back.
    type Report: Send + 'static;

    /// Runs on a worker's thread. A panic goes on in the thread that takes the report.
    fn run(self, worker: &mut Worker) -> Self::Report;
}

/// Threads that run one site's jobs in the order of submission. Reports come back in any order.
pub struct Pool<J: Job> {
    queue: Queue<J>,
    /// Only ever reached through `&mut`; the mutex makes the pool `Sync`.
    reports: Mutex<Receiver<thread::Result<J::Report>>>,
}

enum Queue<J: Job> {
    Threads(Arc<Threads<J>>, Arc<Client<J>>),
    ByHand(Sender<J>),
}

/// What the threads know of one pool.
struct Client<J: Job> {
    source: Arc<dyn Source>,
    rule: Arc<Rule>,
    foresight: Arc<Foresight>,
    reports: Sender<thread::Result<J::Report>>,
}

struct Threads<J: Job> {
    /// Taken on drop, which wakes the idle workers.
    jobs: Option<Sender<(J, Arc<Client<J>>)>>,
    stop: Arc<AtomicBool>,
    handles: Vec<JoinHandle<()>>,
}

impl<J: Job> Pool<J> {
    /// A pool with no thread, and the ends of its channels from which to serve it.
    pub fn without_threads() -> (Self, Receiver<J>, Sender<thread::Result<J::Report>>) {
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        (Self { queue: Queue::ByHand(jobs), reports: Mutex::new(reports) }, inbox, outbox)
    }

    /// Starts workers that read the site's chunks.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn start(site: &Site, threads: usize) -> io::Result<Self> {
        Ok(Self::on(Arc::new(Threads::start(threads)?), site))
    }

    /// A pool for another site on the same threads, which end with the last of their pools. `None` if this
    /// one has no threads.
    pub fn share(&self, site: &Site) -> Option<Self> {
        let Queue::Threads(threads, _) = &self.queue else { return None };
        Some(Self::on(Arc::clone(threads), site))
    }

    fn on(threads: Arc<Threads<J>>, site: &Site) -> Self {
        let (outbox, reports) = mpsc::channel();
        let (source, rule) = (site.source.clone(), site.rule.clone());
        let client = Client { source, rule, foresight: Arc::default(), reports: outbox };
        Self { queue: Queue::Threads(threads, Arc::new(client)), reports: Mutex::new(reports) }
    }

    /// Queues a job.
    pub fn submit(&self, job: J) {
        let sent = match &self.queue {
            Queue::Threads(threads, client) => {
                threads.jobs.as_ref().is_some_and(|jobs| jobs.send((job, client.clone())).is_ok())
            }
            Queue::ByHand(jobs) => jobs.send(job).is_ok(),
        };
        debug_assert!(sent, "workers catch their panics, and so last as long as the pool");
    }

    /// The next report, if one is there.
    pub fn poll(&mut self) -> Option<J::Report> {
        self.receive(|reports| reports.try_recv().ok())
    }

    /// The next report, if one comes in time.
    pub fn wait(&mut self, timeout: Duration) -> Option<J::Report> {
        self.receive(|reports| reports.recv_timeout(timeout).ok())
    }

    fn receive(
        &mut self,
        how: impl FnOnce(&Receiver<thread::Result<J::Report>>) -> Option<thread::Result<J::Report>>,
    ) -> Option<J::Report> {
        let report = how(self.reports.get_mut().unwrap_or_else(PoisonError::into_inner))?;
        Some(report.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }
}

impl<J: Job> Threads<J> {
    fn start(count: usize) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        let mut threads = Self { jobs: Some(jobs), stop: Arc::default(), handles: Vec::new() };
        let inbox = Arc::new(Mutex::new(inbox));
        for number in 0..count {
            let (inbox, stop) = (inbox.clone(), threads.stop.clone());
            let next =
                move || inbox.lock().ok()?.recv().ok().filter(|_| !stop.load(Ordering::Relaxed));
            let thread = thread::Builder::new().name(format!("rtp-worker-{number}"));
            threads.handles.push(thread.spawn(move || serve(std::iter::from_fn(next)))?);
        }
        Ok(threads)
    }
}

fn serve<J: Job>(jobs: impl Iterator<Item = (J, Arc<Client<J>>)>) {
    // The one used last is at the end.
    let mut at_hand = ArrayVec::<(Arc<Client<J>>, Worker), SITES_AT_HAND>::new();
    for (job, client) in jobs {
        let mut worker = match at_hand.iter().position(|(known, _)| Arc::ptr_eq(known, &client)) {
            Some(at) => at_hand.remove(at).1,
            None => Worker::new(client.source.clone(), client.rule.clone())
                .sharing(client.foresight.clone()),
        };
        // Its pool may be gone.
        let _ = client.reports.send(panic::catch_unwind(AssertUnwindSafe(|| job.run(&mut worker))));
        if at_hand.is_full() {
            at_hand.remove(0);
        }
        at_hand.push((client, worker));
    }
}

impl<J: Job> Drop for Threads<J> {
    /// Waits for the jobs that are running, and drops those not begun.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.jobs = None;
        for thread in self.handles.drain(..) {
            // A panic outside a job, in a reader's destructor, has been printed and harms nothing now.
            let _ = thread.join();
        }
    }
}

impl<J: Job> fmt::Debug for Pool<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").finish_non_exhaustive()
    }
}
