//! What a reader of claim files does.

use std::borrow::Cow;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use crate::error::Fault;
use crate::finder::Finder;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;

/// The most bytes of a file of claims, unless its format says otherwise.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

/// The most bytes of a plugin's settings, and of a file that holds one claim.
pub(crate) const MAX_SMALL_FILE_BYTES: u64 = 4 << 20;

/// The folder of a format's files.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Server(&'static str),
    World(&'static str),
    Dimension(&'static str),
}

impl Place {
    pub(crate) fn below(self) -> &'static str {
        let (Self::Server(below) | Self::World(below) | Self::Dimension(below)) = self;
        below
    }

    pub(crate) fn folders(self, scope: &Scope) -> impl Iterator<Item = PathBuf> {
        let roots = match self {
            Self::Server(_) => scope.server.as_slice(),
            Self::World(_) => &scope.levels,
            Self::Dimension(_) => scope.folder.as_slice(),
        };
        roots.iter().map(move |root| root.join(self.below()))
    }
}

/// One kind of file that holds land to keep out of.
pub(crate) trait Format: Debug + Sync {
    fn source(&self) -> Source;

    /// Where its files are found without being named.
    fn places(&self) -> &'static [Place];

    /// Whether a file of this name in its folder is one to read.
    fn has_name(&self, name: &str) -> bool;

    /// The files in one of its places that may hold claims in the dimension.
    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        finder.entries(folder, |name| self.has_name(name))
    }

    /// Whether a file's land can change while its name stays.
    fn changes_in_place(&self) -> bool {
        true
    }

    /// The other files whose change alters what a file holds.
    fn companions(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Adds the file's claims in the dimension. While a file is followed, those added before a
    /// fault are obeyed.
    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault>;
}

/// A file's name without its extension.
pub(crate) fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}

/// Whether a file lies in a folder that is named after another dimension.
pub(crate) fn is_filed_elsewhere(path: &Path, scope: &Scope) -> bool {
    path.parent().is_some_and(|folder| scope.worlds.is_folder_of_other(folder))
}

/// Whether a file of a world that matches no dimension is worth a word.
pub(crate) fn holds_land(format: &dyn Format, path: &Path, scope: &Scope) -> bool {
    let mut claims = ClaimList::default();
    path.is_file() && (format.read(path, scope, &mut claims).is_err() || !claims.is_empty())
}

/// The value of the first of `keys` that has one, in text of `key=value` lines.
pub(crate) fn property<'a>(text: &'a str, keys: &[&str]) -> Option<&'a str> {
    let pairs = || text.lines().filter_map(|line| line.split_once('='));
    let value = |wanted: &&str| pairs().find(|(key, _)| key.trim() == *wanted);
    // A search of the whole text is far quicker than cutting it into lines.
    let present = keys.iter().filter(|key| text.contains(**key));
    present.filter_map(value).map(|(_, value)| value.trim()).find(|value| !value.is_empty())
}
