//! The worker threads, and the two channels that keep their owner from ever having to wait for them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fmt, io};

use crate::site::Site;
use crate::worker::Worker;

/// Work for a [`Pool`].
pub trait Job: Send + 'static {
    /// What comes back.
    type Report: Send + 'static;

    /// Runs on a worker's thread. A panic goes on in the thread that takes the report.
    fn run(self, worker: &mut Worker) -> Self::Report;
}

/// Threads that run jobs in the order of submission. Reports come back in any order.
pub struct Pool<J: Job> {
    /// Taken on drop, which wakes the idle workers.
    jobs: Option<Sender<J>>,
    /// Only ever reached through `&mut`; the mutex makes the pool `Sync`.
    reports: Mutex<Receiver<thread::Result<J::Report>>>,
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl<J: Job> Pool<J> {
    /// A pool with no thread, and the ends of its channels from which to serve it.
    pub fn without_threads() -> (Self, Receiver<J>, Sender<thread::Result<J::Report>>) {
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let (jobs, reports) = (Some(jobs), Mutex::new(reports));
        (Self { jobs, reports, stop: Arc::default(), threads: Vec::new() }, inbox, outbox)
    }

    /// Starts workers that read the site's chunks.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn start(site: &Site, threads: usize) -> io::Result<Self> {
        let (mut pool, inbox, outbox) = Self::without_threads();
        let inbox = Arc::new(Mutex::new(inbox));
        for number in 0..threads {
            let (source, rule) = (site.source.clone(), site.rule.clone());
            let (inbox, outbox, stop) = (inbox.clone(), outbox.clone(), pool.stop.clone());
            let next =
                move || inbox.lock().ok()?.recv().ok().filter(|_| !stop.load(Ordering::Relaxed));
            let serve = move || {
                let mut worker = Worker::new(source, rule);
                let mut run =
                    |job: J| panic::catch_unwind(AssertUnwindSafe(|| job.run(&mut worker)));
                while next().is_some_and(|job| outbox.send(run(job)).is_ok()) {}
            };
            pool.threads
                .push(thread::Builder::new().name(format!("rtp-worker-{number}")).spawn(serve)?);
        }
        Ok(pool)
    }

    /// Queues a job.
    pub fn submit(&self, job: J) {
        let sent = self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok());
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

impl<J: Job> Drop for Pool<J> {
    /// Waits for the jobs that are running, and drops those not begun.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.jobs = None;
        for thread in self.threads.drain(..) {
            // A panic outside a job, in a reader's destructor, has been printed and harms nothing now.
            let _ = thread.join();
        }
    }
}

impl<J: Job> fmt::Debug for Pool<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("threads", &self.threads.len()).finish_non_exhaustive()
    }
}
