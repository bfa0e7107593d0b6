//! The areas that are served now.

use std::sync::{Arc, PoisonError, RwLock};

use crate::handle::AreaHandle;
use crate::refusal::Refusal;

/// A reload replaces the list, so look a handle up whenever it is needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Areas(Arc<RwLock<List>>);

#[derive(Clone, Debug, Default)]
struct List {
    all: Arc<[AreaHandle]>,
    default: usize,
}

impl Areas {
    pub(crate) fn all(&self) -> Arc<[AreaHandle]> {
        self.list().all
    }

    /// The area of that name, or with none the default one.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<AreaHandle, Refusal> {
        let List { all, default } = self.list();
        let found = match name {
            Some(name) => all.iter().find(|area| area.name == name),
            None => all.get(default),
        };
        found.cloned().ok_or_else(|| Refusal::no_area(name.unwrap_or_default()))
    }

    pub(crate) fn replace(&self, all: Vec<AreaHandle>, default: usize) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = List { all: all.into(), default };
    }

    fn list(&self) -> List {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
