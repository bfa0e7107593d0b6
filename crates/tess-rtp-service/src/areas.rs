//! The areas that are served.

use std::sync::Arc;

use crate::handle::AreaHandle;

#[derive(Clone, Debug)]
pub(crate) struct Areas(pub(crate) Arc<[AreaHandle]>);

impl Areas {
    pub(crate) fn all(&self) -> Arc<[AreaHandle]> {
        Arc::clone(&self.0)
    }
}
