//! One file of claims, as it was when it was read.

use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::finder::{Stamp, ensure_regular};
use crate::format::Format;
use crate::list::ClaimList;
use crate::scope::Scope;

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) format: &'static dyn Format,
    /// Whether the admin named it, or a folder that holds it.
    pub(crate) is_named: bool,
    /// From before it was read.
    pub(crate) stamp: Stamp,
    pub(crate) claims: ClaimList,
    pub(crate) fault: Option<Box<Error>>,
}

impl File {
    /// Reads the file, unless `earlier` is the same file and it has not changed.
    pub(crate) fn read(
        path: PathBuf,
        format: &'static dyn Format,
        is_named: bool,
        scope: &Scope,
        earlier: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let stamp = Stamp::of(&path);
        if let Some(earlier) = earlier.filter(|earlier| earlier.stamp.is_same(stamp)) {
            return earlier.clone();
        }
        let mut claims = ClaimList::default();
        let allowed = if is_named { Ok(()) } else { ensure_regular(stamp) };
        let read = allowed.and_then(|()| format.read(&path, scope, &mut claims));
        let fault = read.err().map(|fault| Box::new(fault.in_file(&path)));
        // Damage to a file releases no land.
        if let Some(earlier) =
            earlier.filter(|it| fault.is_some() && it.claims.len() > claims.len())
        {
            claims = earlier.claims.clone();
        }
        Arc::new(Self { path, format, is_named, stamp, claims, fault })
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.format.changes_in_place() && !self.stamp.is_same(Stamp::of(&self.path))
    }
}
