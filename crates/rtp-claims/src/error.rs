//! Why a file could not be read.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::source::Source;

/// A file that could not be read. The message names the file, the line if there is one, and the
/// cause. It may quote the file, so escape it before it reaches a terminal.
///
/// ```
/// use rtp_claims::{ErrorKind, read_text};
///
/// let error = read_text("no-such-file.csv", 1000).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
/// assert!(error.to_string().starts_with("cannot read no-such-file.csv: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: PathBuf,
    fault: Fault,
    /// What a search found by itself and cannot obey, and how many more of its files are faulty.
    plugin: Option<(Source, usize)>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system could not open or read the file.
    Io(io::ErrorKind),
    /// The file, or a part of it, is over a limit that the message names.
    OverLimit,
    /// The file is not plain text.
    NotText,
    /// The content is not what the format allows, or has two readings.
    Malformed,
    /// The file says that its plugin keeps the claims in a database.
    Sql,
    /// The plugin, its tables or the shape of its border is not one that can be read.
    Unsupported,
    /// A program keeps the database to itself.
    Locked,
}

impl Error {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.fault.kind
    }

    /// The plugin or mod whose file it is, if [`Search::ignore`](crate::Search::ignore) would let a
    /// search go on without it.
    pub fn plugin(&self) -> Option<Source> {
        self.plugin.map(|(plugin, _)| plugin)
    }

    pub(crate) fn of_plugin(self, plugin: Source, more_faults: usize) -> Self {
        Self { plugin: Some((plugin, more_faults)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let was_read = self.fault.line.is_some() || self.fault.kind == ErrorKind::Sql;
        let lead = if was_read { "" } else { "cannot read " };
        if let Some((plugin, _)) = self.plugin {
            write!(f, "{} cannot be obeyed: ", plugin.land())?;
        }
        write!(f, "{lead}{}: {}", self.path.display(), self.fault)?;
        match self.plugin {
            Some((_, more @ 1..)) => write!(f, " (and {more} more)"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// An [`Error`] from code that does not know the file's path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    kind: ErrorKind,
    line: Option<u64>,
    /// The line that a parser's own message names.
    parser_line: Option<NonZeroU32>,
    cause: Box<str>,
}

impl Fault {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        // A parser may quote a value of any length.
        let mut cause = cause.to_string();
        cause.truncate(cause.floor_char_boundary(400));
        Self { kind, line: None, parser_line: None, cause: cause.into() }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn of_parser(cause: impl fmt::Display, line: Option<u64>) -> Self {
        let parser_line = line.and_then(|line| NonZeroU32::new(line.try_into().ok()?));
        Self { parser_line, ..Self::malformed(cause) }
    }

    pub(crate) fn unknown_tables(cause: impl fmt::Display) -> Self {
        let cause = format!("its tables are not those of a known version: {cause}");
        Self::new(ErrorKind::Unsupported, cause)
    }

    /// Drops a parser's message, which may quote the file.
    pub(crate) fn without_quotes(self) -> Self {
        if self.kind != ErrorKind::Malformed {
            return self;
        }
        let line = self.parser_line.map(|line| line.get().into());
        Self { line, ..Self::malformed("it is damaged, or a value is of the wrong kind") }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Adds what may be behind the fault.
    pub(crate) fn and(self, cause: &str) -> Self {
        Self { cause: format!("{}; {cause}", self.cause).into(), ..self }
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self, plugin: None }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
