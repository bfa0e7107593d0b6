//! Without the feature `sqlite`, no database can be opened.

use std::borrow::Cow;
use std::convert::Infallible;
use std::path::Path;

use crate::error::{ErrorKind, Fault};

pub(crate) struct Database(Infallible);

pub(crate) struct Row<'a>(&'a Infallible);

impl Database {
    pub(super) fn open(_: &Path) -> Result<Self, Fault> {
        let cause = "this program was built without the feature `sqlite` of rtp-claims";
        Err(Fault::new(ErrorKind::Unsupported, cause))
    }

    pub(super) fn is_unchanged(&self) -> bool {
        match self.0 {}
    }

    pub(crate) fn tables(&self) -> &[String] {
        match self.0 {}
    }

    pub(crate) fn each_row(
        &self,
        _: &str,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        visit(&Row(&self.0))
    }
}

impl Row<'_> {
    pub(crate) fn text(&self, _: usize) -> Cow<'_, str> {
        match *self.0 {}
    }

    pub(crate) fn number(&self, _: usize) -> Option<f64> {
        match *self.0 {}
    }
}
