//! A running service.

use std::io;
use std::net::SocketAddr;

use crate::error::Error;
use crate::roster::Reloader;
use crate::threads::{Stopper, Threads};

/// A running service. Dropping it stops it, and waits until it has. The [crate's example](crate) starts one.
#[derive(Debug)]
pub struct Service {
    address: SocketAddr,
    pub(crate) threads: Threads,
    pub(crate) reloader: Reloader,
}

impl Service {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A handle that stops it.
    pub fn stopper(&self) -> Stopper {
        self.threads.stopper.clone()
    }

    /// A handle that changes its areas.
    pub fn reloader(&self) -> Reloader {
        self.reloader.clone()
    }

    /// Blocks until it has been [stopped](Stopper::stop) and has ended.
    ///
    /// # Errors
    /// If it ended because one of its threads panicked.
    pub fn wait(self) -> Result<(), Error> {
        self.threads.join()
    }

    pub(crate) fn without_threads(address: SocketAddr) -> Self {
        Self { address, threads: Threads::default(), reloader: Reloader::default() }
    }

    pub(crate) fn spawn(
        &mut self,
        name: &str,
        work: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        self.threads.spawn(name, work)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.threads.stopper.stop();
        // The panic has been printed.
        let _ = self.threads.join();
    }
}
