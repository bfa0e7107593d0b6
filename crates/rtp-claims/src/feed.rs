//! One source of land, which is read and followed by itself.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crate::borders::Border;
use crate::error::{Error, ErrorKind, Fault};
use crate::file::File;
use crate::finder::{Finder, Stamp};
use crate::holdings::Holdings;
use crate::list::MAX_STRAY_WORLDS;
use crate::origin::Origin;
use crate::scope::Scope;
use crate::source::{Kind, Source};
use crate::warning::Warning;

/// As many as the largest exclusion file can hold. With their index they take about a gigabyte.
pub(crate) const MAX_CLAIMS: usize = 1 << 23;

/// Time for a plugin to finish writing a file.
const RETRY_PAUSE: Duration = Duration::from_millis(200);

/// What the files of one origin held at one time.
#[derive(Debug)]
pub(crate) struct Feed {
    /// All versions of a feed share this, so it tells whether any is still in use.
    pub(crate) origin: Arc<Origin>,
    files: Vec<Arc<File>>,
    /// The folders and settings that decided which files to read.
    seen: Vec<(PathBuf, Stamp)>,
    /// Shared with the version before, if the claims are the same.
    pub(crate) holdings: Arc<Holdings>,
    pub(crate) borders: Vec<Border>,
    /// What could not be read.
    pub(crate) faults: Vec<Error>,
    /// The faults, and all doubts.
    pub(crate) warnings: Vec<Warning>,
}

impl Feed {
    pub(crate) fn new(origin: Origin, scope: &Scope) -> Arc<Self> {
        let nothing = Self {
            origin: Arc::new(origin),
            files: Vec::new(),
            seen: Vec::new(),
            holdings: Arc::default(),
            borders: Vec::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
        };
        nothing.read_patiently(scope, Instant::now())
    }

    /// Reads the files that are new or have changed. While none has, it costs one `stat` a file.
    pub(crate) fn refreshed(self: &Arc<Self>, scope: &Scope, now: Instant) -> Arc<Self> {
        let is_stale = !self.faults.is_empty()
            || self.seen.iter().any(|(path, stamp)| !stamp.is_same(Stamp::of(path)))
            || self.files.iter().any(|file| file.claims.has_due(now) || file.has_changed());
        if is_stale { self.read_patiently(scope, now) } else { self.clone() }
    }

    /// Whether it keeps spots out of the same land as `other`.
    pub(crate) fn has_same_land(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.holdings, &other.holdings) && self.borders == other.borders
    }

    /// A plugin may have been writing a file, so a new fault gets a second look.
    fn read_patiently(&self, scope: &Scope, now: Instant) -> Arc<Self> {
        let mut feed = self.read(scope, now);
        // Later, an empty file keeps the land that it held.
        let is_filling = self.files.is_empty() && feed.files.iter().any(|it| it.may_be_filling());
        if is_filling || !feed.faults.is_empty() && feed.faults != self.faults {
            thread::sleep(RETRY_PAUSE);
            feed = feed.read(scope, now);
        }
        Arc::new(feed)
    }

    fn read(&self, scope: &Scope, now: Instant) -> Self {
        let mut earlier: HashMap<&Path, _> = self.files.iter().map(|it| (&*it.path, it)).collect();
        let mut finder = Finder::default();
        let listed = self.origin.list(scope, &mut finder);
        let mut files = Vec::with_capacity(listed.len());
        let mut count = 0;
        for (path, format) in listed {
            let before = earlier.get(&*path).copied();
            let file = File::read(path, format, self.origin.is_named(), scope, before, now);
            count += file.claims.len();
            if count > MAX_CLAIMS {
                let cause = format!("with it there are more than the limit of {MAX_CLAIMS} claims");
                finder.faults.push(Fault::new(ErrorKind::OverLimit, cause).in_file(&file.path));
                break;
            }
            earlier.remove(&*file.path);
            files.push(file);
        }
        let Finder { seen, mut faults, stray_worlds } = finder;
        for file in self.files.iter().filter(|file| earlier.contains_key(&*file.path)) {
            // Where the listing failed, the file may well be there.
            files.extend(if faults.is_empty() { file.gone(now) } else { Some(file.clone()) });
        }
        faults.extend(files.iter().filter_map(|file| file.fault.as_deref().cloned()));

        let filled = files.iter().filter(|file| !file.claims.is_empty());
        let holdings = match self.holdings.is_made_of(filled.clone()) {
            true => self.holdings.clone(),
            false => Arc::new(Holdings::new(filled.cloned().collect())),
        };
        let borders = files.iter().flat_map(|file| file.claims.borders()).cloned().collect();
        let origin = self.origin.clone();
        let feed = Self { origin, files, seen, holdings, borders, faults, warnings: Vec::new() };
        Self { warnings: feed.doubts(scope, &stray_worlds), ..feed }
    }

    fn doubts(&self, scope: &Scope, stray_worlds: &[(String, PathBuf)]) -> Vec<Warning> {
        let consequence = "only what could be read of it, now or before, is obeyed";
        let faults = self.faults.iter().map(|error| Warning::after(error, consequence));
        let mut warnings: Vec<_> = faults.collect();
        for file in &self.files {
            warnings.extend(file.claims.remarks.iter().map(|it| Warning::new(&file.path, it)));
        }
        if let Origin::Found(source) = *self.origin {
            warnings.extend(self.remark_on_worlds(source, scope, stray_worlds));
        }
        if let Origin::Named(path) = &*self.origin
            && self.holdings.is_empty()
        {
            let (id, name) = (&scope.dimension, scope.worlds.usual_name());
            let remark = format!("it holds no claim in {id}, which plugins call `{name}`");
            warnings.push(Warning::new(path, remark));
        }
        warnings
    }

    fn remark_on_worlds(
        &self,
        source: Source,
        scope: &Scope,
        listed: &[(String, PathBuf)],
    ) -> Option<Warning> {
        // Old servers are full of homes and borders of deleted worlds, so those count only if no
        // other does.
        if source.kind() != Kind::Claim && !(self.holdings.is_empty() && self.borders.is_empty()) {
            return None;
        }
        let in_files = self.files.iter().flat_map(|file| {
            file.claims.stray_worlds.iter().map(|world| (world.as_str(), &file.path))
        });
        let mut worlds = BTreeMap::new();
        for (world, path) in listed.iter().map(|(world, path)| (&**world, path)).chain(in_files) {
            worlds.entry(world).or_insert(path);
        }
        let path = worlds.values().next()?;
        let shown = worlds.keys().take(MAX_STRAY_WORLDS).map(|world| format!("`{world:.60}`"));
        let shown = Vec::from_iter(shown).join(", ");
        let more = if worlds.len() > MAX_STRAY_WORLDS { " and more" } else { "" };
        let remark = format!(
            "no dimension matches {shown}{more}, so nothing of {source} is obeyed there; \
             this one is `{}`",
            scope.worlds.usual_name()
        );
        Some(Warning::new(path, remark))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_the_files_that_changed_are_read_again() {
        let server = tempfile::tempdir().unwrap();
        let folder = server.path().join("plugins/Essentials/userdata");
        fs::create_dir_all(&folder).unwrap();
        let write = |name: &str, x: i32| {
            let path = folder.join(name);
            fs::write(&path, format!("homes: {{a: {{world: world, x: {x}, z: 0}}}}")).unwrap();
            // A file that has just been written is always read again.
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        };
        ["a.yml", "b.yml", "c.yml"].into_iter().for_each(|name| write(name, 0));
        let mut scope = Scope::overworld();
        scope.server = Some(server.path().to_owned());
        let first = Feed::new(Origin::Found(Source::Essentials), &scope);

        write("b.yml", 1000);
        let second = first.refreshed(&scope, Instant::now());
        let kept = first.files.iter().zip(&second.files).map(|(a, b)| Arc::ptr_eq(a, b));
        assert_eq!(Vec::from_iter(kept), [true, false, true]);
    }
}
