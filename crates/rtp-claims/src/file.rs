//! One file of claims, as it was when it was read, and the land that it has lost since.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::error::{Error, ErrorKind, Fault};
use crate::finder::{Stamp, ensure_regular};
use crate::format::Format;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::syntax::text::NOT_UTF_8;
use crate::watch::Watch;

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) format: &'static dyn Format,
    /// From before it was read. `None` once it is no longer among the format's files.
    stamp: Option<Stamp>,
    /// The other files that went into reading it.
    companions: Vec<(PathBuf, Stamp)>,
    pub(crate) claims: ClaimList,
    pub(crate) fault: Option<Box<Error>>,
}

impl File {
    /// Reads the file, unless `earlier` is the same file and it has not changed.
    pub(crate) fn read(
        path: PathBuf,
        format: &'static dyn Format,
        may_be_pipe: bool,
        scope: &Scope,
        earlier: Option<&Arc<Self>>,
        now: Instant,
    ) -> Arc<Self> {
        if let Some(earlier) = earlier.filter(|it| it.stamp.is_some() && !it.has_changed()) {
            return earlier.at(now);
        }
        let stamp = Stamp::of(&path);
        let stamped = |path: PathBuf| (path.clone(), Stamp::of(&path));
        let companions = format.companions(&path).into_iter().map(stamped).collect();
        let mut claims = ClaimList::default();
        let allowed = if may_be_pipe { Ok(()) } else { ensure_regular(stamp) };
        let read = allowed.and_then(|()| format.read(&path, scope, &mut claims));
        let is_garbled = |world: &String| world.contains(char::REPLACEMENT_CHARACTER);
        let read = match claims.stray_worlds.iter().any(is_garbled) {
            // That world may be this one.
            true if !scope.worlds.usual_name().is_ascii() => {
                Err(Fault::new(ErrorKind::NotText, NOT_UTF_8))
            }
            _ => read,
        };
        let fault = read.err().map(|fault| Box::new(fault.in_file(&path)));
        if let Some(earlier) = earlier {
            // Damage releases no land, however long it lasts.
            claims.keep_lost(&earlier.claims, fault.is_none().then(|| now + Watch::HOLD));
            claims.release(now);
        }
        Arc::new(Self { path, format, stamp: Some(stamp), companions, claims, fault })
    }

    /// What is left of a file that is no longer there, if anything.
    pub(crate) fn gone(self: &Arc<Self>, now: Instant) -> Option<Arc<Self>> {
        let file = if self.stamp.is_some() {
            let mut claims = ClaimList::default();
            claims.keep_lost(&self.claims, Some(now + Watch::HOLD));
            let (path, format) = (self.path.clone(), self.format);
            Arc::new(Self { path, format, stamp: None, companions: vec![], claims, fault: None })
        } else {
            self.clone()
        };
        Some(file.at(now)).filter(|file| file.claims.holds_anything())
    }

    /// The file without the lost land whose time is up.
    fn at(self: &Arc<Self>, now: Instant) -> Arc<Self> {
        let mut file = self.clone();
        if self.claims.has_due(now) {
            Arc::make_mut(&mut file).claims.release(now);
        }
        file
    }

    /// Whether it is empty and so new that a plugin may be about to fill it.
    pub(crate) fn may_be_filling(&self) -> bool {
        self.stamp == Some(Stamp::Recent)
            && self.claims.is_empty()
            && self.path.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// False if reading it again would surely give the same.
    pub(crate) fn has_changed(&self) -> bool {
        let Some(stamp) = self.stamp else { return false };
        // Such as too many open files, or a lock.
        let may_pass = self
            .fault
            .as_ref()
            .is_some_and(|it| matches!(it.kind(), ErrorKind::Io(_) | ErrorKind::Locked));
        may_pass
            || self.format.changes_in_place() && !stamp.is_same(Stamp::of(&self.path))
            || self.companions.iter().any(|(path, stamp)| !stamp.is_same(Stamp::of(path)))
    }
}
