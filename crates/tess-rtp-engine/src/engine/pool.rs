//! The worker threads, and the two channels that keep a pulse from ever waiting for them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rtp_curve::RegionPos;

use crate::worker::{Job, Readings, Worker};
use crate::{Error, Site, SourceError};

/// What a worker made of a region's job.
pub(super) type Report = (RegionPos, Result<Readings, SourceError>);

#[derive(Debug)]
pub(super) struct Pool {
    /// Taken on drop, which wakes the idle workers.
    jobs: Option<Sender<Job>>,
    /// Only ever reached through `&mut`; the mutex makes the engine `Sync`.
    reports: Mutex<Receiver<Report>>,
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    /// A pool with no thread, and the ends of its channels from which to serve it.
    pub(super) fn unstaffed() -> (Self, Receiver<Job>, Sender<Report>) {
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let (jobs, reports) = (Some(jobs), Mutex::new(reports));
        (Self { jobs, reports, stop: Arc::default(), threads: Vec::new() }, inbox, outbox)
    }

    pub(super) fn start(site: &Site, threads: usize) -> Result<Self, Error> {
        let (mut pool, inbox, outbox) = Self::unstaffed();
        let inbox = Arc::new(Mutex::new(inbox));
        for number in 0..threads {
            let (source, rule) = (site.source.clone(), site.rule.clone());
            let (inbox, outbox, stop) = (inbox.clone(), outbox.clone(), pool.stop.clone());
            let next =
                move || inbox.lock().ok()?.recv().ok().filter(|_| !stop.load(Ordering::Relaxed));
            let serve = move || {
                let mut worker = Worker::new(source, rule);
                while next().is_some_and(|job| outbox.send((job.region, worker.run(&job))).is_ok())
                {
                }
            };
            let thread = thread::Builder::new().name(format!("rtp-worker-{number}")).spawn(serve);
            pool.threads.push(thread.map_err(Error::Threads)?);
        }
        Ok(pool)
    }

    pub(super) fn submit(&self, job: Job) {
        let sent = self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok());
        debug_assert!(sent, "workers catch their panics, and so last as long as the pool");
    }

    pub(super) fn poll(&mut self) -> Option<Report> {
        self.reports().try_recv().ok()
    }

    pub(super) fn wait(&mut self) -> Option<Report> {
        self.reports().recv().ok()
    }

    fn reports(&mut self) -> &Receiver<Report> {
        self.reports.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool {
    /// Waits for the batches being read, and drops those not begun.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.jobs = None;
        for thread in self.threads.drain(..) {
            // A panic outside a batch, in a reader's destructor, has been printed and harms nothing now.
            let _ = thread.join();
        }
    }
}
