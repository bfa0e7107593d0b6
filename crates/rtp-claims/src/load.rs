//! One pass over the files of a search.

use std::collections::{HashMap, HashSet};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use crate::borders::{self, Border};
use crate::error::{Error, ErrorKind, Fault};
use crate::exclusions::Exclusions;
use crate::file::File;
use crate::finder::{Finder, RETRY_PAUSE, Stamp};
use crate::format::{Format, Place};
use crate::formats::{self, Homes, PLUGINS};
use crate::scope::Scope;
use crate::source::Source;
use crate::warning::Warning;

/// As many as the largest exclusion file can hold. With their index they take about a gigabyte.
const MAX_CLAIMS: usize = 1 << 23;

/// Which files to read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    pub(crate) exclusions: Vec<PathBuf>,
    pub(crate) claims: Vec<PathBuf>,
    pub(crate) only_named: bool,
}

/// What the files held.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub(crate) files: Vec<Arc<File>>,
    pub(crate) borders: Vec<Border>,
    pub(crate) warnings: Vec<Warning>,
    /// The folders and settings that decided which files to read.
    seen: Vec<(PathBuf, Stamp)>,
}

impl Loaded {
    /// Reads the files again that have changed since this was loaded, and those that are new.
    pub(crate) fn reload(&self, wanted: &Wanted, scope: &Scope) -> Result<Self, Error> {
        let mut pass = Pass {
            scope,
            earlier: self.files.iter().map(|file| (&*file.path, file)).collect(),
            finder: Finder::default(),
            named: HashSet::new(),
            count: 0,
            loaded: Self::default(),
        };
        wanted.exclusions.iter().try_for_each(|path| pass.add(path.clone(), &Exclusions, true))?;
        wanted.claims.iter().try_for_each(|path| pass.add_named(path))?;
        pass.loaded.warnings.extend(scope.doubt.clone());
        if !wanted.only_named {
            PLUGINS.into_iter().try_for_each(|format| pass.find(format))?;
        }
        if scope.home_radius > 0 {
            pass.find(&Homes)?;
        }
        pass.retry()?;
        let Pass { mut finder, mut loaded, .. } = pass;
        loaded.warn(wanted, scope);
        loaded.borders = borders::find(scope, &self.borders, &mut finder, &mut loaded.warnings);
        Ok(Self { seen: finder.seen, ..loaded })
    }

    /// False if loading again would surely give the same.
    pub(crate) fn is_stale(&self) -> bool {
        self.seen.iter().any(|(path, stamp)| !stamp.is_same(Stamp::of(path)))
            || self.files.iter().any(|file| file.has_changed())
    }

    pub(crate) fn has_same_claims(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.files.iter().filter(|it| !it.claims.is_empty()));
        let is_same = |(a, b): (&Arc<File>, &Arc<File>)| {
            Arc::ptr_eq(a, b) || a.path == b.path && a.claims == b.claims
        };
        ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(is_same)
    }

    fn warn(&mut self, wanted: &Wanted, scope: &Scope) {
        for file in &self.files {
            self.warnings.extend(file.claims.remarks.iter().map(|it| Warning::new(&file.path, it)));
            let Some(error) = &file.fault else { continue };
            let consequence = match (file.format.source(), file.claims.len()) {
                (Source::Home, 0) => "that player's home is not obeyed".to_owned(),
                (Source::Home, _) => "that player's last home still holds".to_owned(),
                (_, 0) => NOT_OBEYED.to_owned(),
                (_, count) => format!("but for {count} that could be read, {NOT_OBEYED}"),
            };
            self.warnings.push(Warning::after(error, &consequence));
        }
        for path in &wanted.claims {
            let within = absolute(path);
            let mut files = self.files.iter().filter(|file| file.path.starts_with(&within));
            if files.all(|file| file.claims.is_empty()) {
                let (id, name) = (&scope.dimension, &scope.world_name);
                let remark = format!("it holds no claim in {id}, which plugins call `{name}`");
                self.warnings.push(Warning::new(path, remark));
            }
        }
    }
}

const NOT_OBEYED: &str = "those claims are not obeyed";

struct Pass<'a> {
    scope: &'a Scope,
    earlier: HashMap<&'a Path, &'a Arc<File>>,
    finder: Finder,
    /// So that a file that is both named and found is read once.
    named: HashSet<PathBuf>,
    count: usize,
    loaded: Loaded,
}

impl Pass<'_> {
    fn add(
        &mut self,
        path: PathBuf,
        format: &'static dyn Format,
        is_named: bool,
    ) -> Result<(), Error> {
        if format.source().is_claim() {
            if self.named.contains(&path) {
                return Ok(());
            }
            self.named.extend(is_named.then(|| path.clone()));
        }
        let file = self.read(path, format, is_named)?;
        self.loaded.files.push(file);
        Ok(())
    }

    fn read(
        &mut self,
        path: PathBuf,
        format: &'static dyn Format,
        is_named: bool,
    ) -> Result<Arc<File>, Error> {
        let earlier = self.earlier.get(&*path).filter(|it| it.format.source() == format.source());
        let file = File::read(path, format, is_named, self.scope, earlier.copied());
        self.count += file.claims.len();
        if self.count > MAX_CLAIMS {
            let cause = format!(
                "with it there are more than the limit of {MAX_CLAIMS} claims and exclusions"
            );
            return Err(Fault::new(ErrorKind::OverLimit, cause).in_file(&file.path));
        }
        Ok(file)
    }

    /// Looks in the places where the server keeps a format's files.
    fn find(&mut self, format: &'static dyn Format) -> Result<(), Error> {
        for place in format.places() {
            let (roots, below) = match *place {
                Place::InServer(below) => (self.scope.server.as_slice(), below),
                Place::InWorld(below) => (&self.scope.levels[..], below),
            };
            for root in roots {
                let files = format.list(&root.join(below), self.scope, &mut self.finder);
                files.into_iter().try_for_each(|path| self.add(path, format, false))?;
            }
        }
        for error in std::mem::take(&mut self.finder.faults) {
            // A folder that can no longer be listed releases no land.
            let below = self.earlier.values().filter(|file| file.path.starts_with(error.path()));
            let mut kept: Vec<_> = below.map(|&file| file.clone()).collect();
            kept.sort_by(|a, b| a.path.cmp(&b.path));
            self.loaded.files.extend(kept);
            let consequence = match (format.source(), error.kind()) {
                (Source::Home, _) => "those homes are not obeyed".to_owned(),
                (_, ErrorKind::Sql) => NOT_OBEYED.to_owned(),
                (_, _) if error.path().is_dir() => NOT_OBEYED.to_owned(),
                (plugin, _) => format!("if {plugin} keeps its claims in SQL, {NOT_OBEYED}"),
            };
            self.loaded.warnings.push(Warning::after(&error, &consequence));
        }
        Ok(())
    }

    /// A folder may be any on the way to a format's place, or one that holds files of claims.
    fn add_named(&mut self, given: &Path) -> Result<(), Error> {
        let path = absolute(given);
        if !path.is_dir() {
            std::fs::metadata(&path).map_err(|cause| Fault::from(cause).in_file(given))?;
            return self.add(path.clone(), formats::of_file(&path), true);
        }
        let mut lists = Vec::new();
        for format in PLUGINS {
            for Place::InServer(place) | Place::InWorld(place) in format.places() {
                let tails = place.match_indices('/').map(|(at, _)| &place[at + 1..]);
                let folders = tails.chain([*place]).map(|tail| path.join(tail));
                let last = Path::new(place).file_name();
                let mut folders = folders.chain((path.file_name() == last).then(|| path.clone()));
                if let Some(folder) = folders.find(|folder| self.finder.exists(folder)) {
                    lists.push((format, format.list(&folder, self.scope, &mut self.finder)));
                }
            }
        }
        if lists.is_empty() {
            let loose =
                |format: &dyn Format| self.finder.entries(&path, |name| format.has_name(name));
            lists.extend(PLUGINS.into_iter().zip(PLUGINS.map(loose)));
        }
        if let Some(error) = self.finder.faults.pop() {
            return Err(error);
        }
        for (format, files) in lists {
            files.into_iter().try_for_each(|path| self.add(path, format, true))?;
        }
        Ok(())
    }

    /// A plugin may have been writing a file, so each faulty one is read again after one pause.
    fn retry(&mut self) -> Result<(), Error> {
        let mut pause = Some(RETRY_PAUSE);
        for place in 0..self.loaded.files.len() {
            let mut file = self.loaded.files[place].clone();
            // A pipe would be empty the second time.
            if file.fault.is_some()
                && file.stamp != Stamp::Special
                && file.format.source() != Source::Exclusion
            {
                pause.take().into_iter().for_each(thread::sleep);
                self.count -= file.claims.len();
                file = self.read(file.path.clone(), file.format, file.is_named)?;
                self.loaded.files[place] = file.clone();
            }
            if let Some(error) = file.fault.as_deref().filter(|_| file.is_named) {
                return Err(error.clone());
            }
        }
        Ok(())
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
