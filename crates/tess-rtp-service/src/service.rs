//! A running service, and stopping it.

use std::io;
use std::net::SocketAddr;
use std::thread::{self, JoinHandle};

use tokio::sync::watch;

use crate::error::Error;

/// A running service. Dropping it stops it, and waits until it has. The [crate's example](crate) starts one.
#[derive(Debug)]
pub struct Service {
    address: SocketAddr,
    stopper: Stopper,
    threads: Vec<JoinHandle<()>>,
}

/// Stops a [`Service`], from any thread.
#[derive(Clone, Debug)]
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

impl Service {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A handle that stops it.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Blocks until it has been [stopped](Stopper::stop) and has ended.
    ///
    /// # Errors
    /// If it ended because one of its threads panicked.
    pub fn wait(mut self) -> Result<(), Error> {
        self.join()
    }

    pub(crate) fn without_threads(address: SocketAddr) -> Self {
        Self { address, stopper: Stopper(watch::Sender::new(false)), threads: Vec::new() }
    }

    pub(crate) fn spawn(
        &mut self,
        name: &str,
        work: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let guard = StopOnPanic(self.stopper());
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            let _guard = guard;
            work();
        });
        thread.map(|thread| self.threads.push(thread))
    }

    fn join(&mut self) -> Result<(), Error> {
        let join = |thread: JoinHandle<()>| {
            let name = thread.thread().name().unwrap_or_default().to_owned();
            thread.join().map_err(|_| Error::Panicked(name))
        };
        self.threads.drain(..).map(join).collect::<Vec<_>>().into_iter().collect()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.stopper.stop();
        // The panic has been printed.
        let _ = self.join();
    }
}
