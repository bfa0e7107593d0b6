use std::{
    io,
    path::{Path, PathBuf},
};

/// Why a world was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The folder holds something already. Nothing was written.
    #[error("{} is not empty: a demo world needs a new or empty folder", .0.display())]
    NotEmpty(PathBuf),
    /// The radius is zero, or reaches past the largest border that the game has.
    #[error("a demo world's radius is from 1 to {max} blocks, not {0}", max = crate::MAX_RADIUS)]
    Radius(u32),
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
