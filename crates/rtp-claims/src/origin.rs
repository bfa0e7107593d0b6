//! Which files make up one source of land.

use std::path::{self, Path, PathBuf};

use crate::error::Fault;
use crate::exclusions::Exclusions;
use crate::finder::Finder;
use crate::format::Format;
use crate::formats;
use crate::scope::Scope;
use crate::source::Source;

type Listing = Vec<(PathBuf, &'static dyn Format)>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Exclusions(PathBuf),
    /// A file or folder of claims that the admin named.
    Named(PathBuf),
    /// The files of a plugin, a mod or the game, in their usual places.
    Found(Source),
}

impl Origin {
    pub(crate) fn is_named(&self) -> bool {
        matches!(self, Self::Exclusions(_) | Self::Named(_))
    }

    /// The files that may hold land in the dimension.
    pub(crate) fn list(&self, scope: &Scope, finder: &mut Finder) -> Listing {
        match self {
            Self::Exclusions(path) => vec![(path.clone(), &Exclusions)],
            Self::Named(path) => named(path, scope, finder),
            Self::Found(source) => {
                let formats = formats::all().filter(|format| format.source() == *source);
                formats.flat_map(|format| found(format, scope, finder)).collect()
            }
        }
    }
}

fn found(format: &'static dyn Format, scope: &Scope, finder: &mut Finder) -> Listing {
    let folders = format.places().iter().flat_map(|place| place.folders(scope));
    let files = folders.flat_map(|folder| format.list(&folder, scope, finder));
    files.map(|path| (path, format)).collect()
}

/// A folder may be any on the way to a format's place, or one that holds files of claims.
fn named(given: &Path, scope: &Scope, finder: &mut Finder) -> Listing {
    let path = path::absolute(given).unwrap_or_else(|_| given.to_owned());
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => {}
        Ok(_) => return vec![(path.clone(), formats::of_file(&path))],
        Err(cause) => {
            finder.faults.push(Fault::from(cause).in_file(given));
            return Vec::new();
        }
    }
    let mut lists = Vec::new();
    for &format in formats::CLAIMS {
        for place in format.places().iter().map(|place| place.below()) {
            let tails = place.match_indices('/').map(|(at, _)| &place[at + 1..]);
            let folders = tails.chain([place]).map(|tail| path.join(tail));
            let last = Path::new(place).file_name();
            let mut folders = folders.chain((path.file_name() == last).then(|| path.clone()));
            if let Some(folder) = folders.find(|folder| finder.exists(folder)) {
                lists.push((format, format.list(&folder, scope, finder)));
            }
        }
    }
    if lists.iter().all(|(_, files)| files.is_empty()) {
        for &format in formats::CLAIMS {
            lists.push((format, finder.entries(&path, |name| format.has_name(name))));
        }
    }
    let with_format = |(format, files): (_, Vec<_>)| files.into_iter().map(move |it| (it, format));
    lists.into_iter().flat_map(with_format).collect()
}
