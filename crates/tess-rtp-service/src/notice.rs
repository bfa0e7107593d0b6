//! What the service has to tell its admin.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A line for the log. It holds no secret, but may hold any text of a world or a server: escape it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Something is wrong. It is said once, however long it lasts.
    Warning(String),
    /// It is over.
    Recovered(String),
}

#[derive(Clone)]
pub(crate) struct Log(pub(crate) Arc<dyn Fn(Notice) + Send + Sync>);

impl Log {
    pub(crate) fn warn(&self, message: impl Display) {
        self.0(Notice::Warning(message.to_string()));
    }

    /// `recovered` is what to say when the fault is over.
    pub(crate) fn faults(&self, recovered: String) -> FaultLog {
        FaultLog { log: self.clone(), recovered, fault: None }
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
    recovered: String,
    fault: Option<String>,
}

impl FaultLog {
    pub(crate) fn note<T>(&mut self, outcome: &Result<T, impl Display>) {
        let fault = outcome.as_ref().err().map(ToString::to_string);
        if fault != self.fault {
            self.log.0(match &fault {
                Some(fault) => Notice::Warning(fault.clone()),
                None => Notice::Recovered(self.recovered.clone()),
            });
            self.fault = fault;
        }
    }
}
