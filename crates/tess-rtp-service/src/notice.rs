//! What the service has to tell its admin.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A line for the log. It holds no secret, but may hold any text of a world or a server: escape it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Something is wrong. It is said once, however long it lasts.
    Trouble(String),
    /// It is over.
    Recovered(String),
}

#[derive(Clone)]
pub(crate) struct Log(pub(crate) Arc<dyn Fn(Notice) + Send + Sync>);

impl Log {
    pub(crate) fn trouble(&self, message: impl Display) {
        self.0(Notice::Trouble(message.to_string()));
    }

    /// `recovered` is what to say when the trouble is over.
    pub(crate) fn condition(&self, recovered: String) -> Condition {
        Condition { log: self.clone(), recovered, trouble: None }
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Log")
    }
}

/// Something that is tried again and again. Only its changes are logged.
#[derive(Debug)]
pub(crate) struct Condition {
    log: Log,
    recovered: String,
    trouble: Option<String>,
}

impl Condition {
    pub(crate) fn note<T>(&mut self, outcome: &Result<T, impl Display>) {
        let trouble = outcome.as_ref().err().map(ToString::to_string);
        if trouble != self.trouble {
            self.log.0(match &trouble {
                Some(trouble) => Notice::Trouble(trouble.clone()),
                None => Notice::Recovered(self.recovered.clone()),
            });
            self.trouble = trouble;
        }
    }
}
