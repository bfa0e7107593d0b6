//! The service's threads, and stopping them.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use tokio::sync::watch;

use crate::error::Error;

/// Stops a [`Service`](crate::Service), from any thread.
#[derive(Clone, Debug, Default)]
pub struct Stopper(pub(crate) watch::Sender<bool>);

impl Stopper {
    /// Makes the service take no more requests, answer those under way, and end. It returns at once.
    pub fn stop(&self) {
        self.0.send_replace(true);
    }
}

/// A service that has lost a thread must not go on as if it were whole.
struct StopOnPanic(Stopper);

impl Drop for StopOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

/// Clones hold the same threads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    pub(crate) stopper: Stopper,
    running: Arc<Mutex<Vec<JoinHandle<()>>>>,
}

impl Threads {
    pub(crate) fn spawn(&self, name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let guard = StopOnPanic(self.stopper.clone());
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let _guard = guard;
            work();
        })?;
        self.running.lock().unwrap_or_else(PoisonError::into_inner).push(thread);
        Ok(())
    }

    /// Also waits for those that are started meanwhile.
    pub(crate) fn join(&self) -> Result<(), Error> {
        let next = || self.running.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let join = |thread: JoinHandle<()>| {
            let name = thread.thread().name().unwrap_or_default().to_owned();
            thread.join().map_err(|_| Error::Panicked(name))
        };
        std::iter::from_fn(next).map(join).fold(Ok(()), Result::and)
    }
}
