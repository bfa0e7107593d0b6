//! What the service has to tell its admin.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A line for the log. It holds no secret, but may hold any text of a world or a server: escape it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Something is wrong. It is said once, however long it lasts.
    Warning(String),
    /// It is over.
    Recovered(String),
}

/// Something that is wrong now.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Fault {
    message: String,
    remedy: Option<&'static str>,
}

#[derive(Clone, Default)]
pub(crate) struct Log {
    pub(crate) listener: Option<Arc<dyn Fn(Notice) + Send + Sync>>,
    /// By the number of their `FaultLog`.
    standing: Arc<Mutex<BTreeMap<u64, Fault>>>,
}

impl Log {
    pub(crate) fn warn(&self, message: impl Display) {
        log::warn!("{message}");
        self.listener.iter().for_each(|listener| listener(Notice::Warning(message.to_string())));
    }

    fn recovered(&self, message: &str) {
        log::info!("{message}");
        self.listener.iter().for_each(|listener| listener(Notice::Recovered(message.to_owned())));
    }

    /// `recovered` is what to say when the fault is over.
    pub(crate) fn faults(&self, recovered: String) -> FaultLog {
        static NUMBERS: AtomicU64 = AtomicU64::new(0);
        let number = NUMBERS.fetch_add(1, Ordering::Relaxed);
        FaultLog { log: self.clone(), number, recovered, remedy: None, fault: None }
    }

    /// The faults that are not over.
    pub(crate) fn standing(&self) -> Vec<Fault> {
        self.lock().values().cloned().collect()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, Fault>> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Log")
    }
}

/// Something that is tried again and again. Only its changes are logged.
#[derive(Debug)]
pub(crate) struct FaultLog {
    log: Log,
    number: u64,
    recovered: String,
    remedy: Option<&'static str>,
    fault: Option<String>,
}

impl FaultLog {
    /// What the admin can do about any of its faults, for the status.
    pub(crate) fn remedy(mut self, remedy: &'static str) -> Self {
        self.remedy = Some(remedy);
        self
    }

    pub(crate) fn note<T>(&mut self, outcome: &Result<T, impl Display>) {
        let fault = outcome.as_ref().err().map(ToString::to_string);
        if fault == self.fault {
            return;
        }
        if let Some(message) = fault.clone() {
            self.log.warn(&message);
            self.log.lock().insert(self.number, Fault { message, remedy: self.remedy });
        } else {
            self.log.recovered(&self.recovered);
            self.log.lock().remove(&self.number);
        }
        self.fault = fault;
    }
}

impl Drop for FaultLog {
    fn drop(&mut self) {
        self.log.lock().remove(&self.number);
    }
}
