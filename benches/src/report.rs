//! What a suite hands to `cargo xtask bench-scale`.

use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{Mode, Row, Unit};

/// The results of one run of one suite. It prints as Markdown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The suite's name.
    pub suite: String,
    /// How thorough the run was.
    pub mode: Mode,
    /// The figures that have, or could have, a target.
    pub rows: Vec<Row>,
    /// Further figures.
    pub tables: Vec<Table>,
    /// Figures to draw.
    pub plots: Vec<Plot>,
    /// What a reader must know about this run, such as what it left out.
    pub notes: Vec<String>,
}

impl Report {
    /// Where the report of `suite` is kept in `dir`.
    pub fn path(dir: &Path, suite: &str) -> PathBuf {
        dir.join(format!("{suite}.json"))
    }

    /// Reads the report of `suite` from `dir`.
    ///
    /// # Errors
    /// If the file is missing or is not a report. The error names the file.
    pub fn read(dir: &Path, suite: &str) -> io::Result<Self> {
        let path = Self::path(dir, suite);
        let read = || Ok(serde_json::from_slice(&fs::read(&path)?)?);
        read().map_err(|error| naming(&path, &error))
    }

    pub(crate) fn write(&self, dir: &Path) -> io::Result<()> {
        let path = Self::path(dir, &self.suite);
        let json = serde_json::to_vec_pretty(self)?;
        let written = fs::create_dir_all(dir).and_then(|()| fs::write(&path, json));
        written.map_err(|error| naming(&path, &error))
    }
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quick = if self.mode == Mode::Quick { " (quick run)" } else { "" };
        let rows = Table {
            title: format!("Suite `{}`{quick}", self.suite),
            header: Row::HEADER.map(String::from).into(),
            rows: self.rows.iter().map(Row::cells).collect(),
        };
        write!(f, "{rows}")?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}\n"))?;
        self.tables.iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}

/// Figures with no target, already formatted. It prints as Markdown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// The heading.
    pub title: String,
    /// The names of the columns.
    pub header: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |cells: &[String]| {
            cells.iter().map(|cell| format!(" {} |", cell.replace('|', "\\|"))).collect::<String>()
        };
        writeln!(f, "### {}\n\n|{}", self.title, line(&self.header))?;
        writeln!(f, "|{}", "---|".repeat(self.header.len()))?;
        self.rows.iter().try_for_each(|row| writeln!(f, "|{}", line(row)))
    }
}

/// A line chart on logarithmic axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// The name of the SVG file, without its extension.
    pub name: String,
    /// The heading.
    pub title: String,
    /// What the horizontal axis counts.
    pub x_label: String,
    /// The unit of the vertical axis.
    pub y_unit: Unit,
    /// The lines. Ours comes first.
    pub series: Vec<Series>,
}

/// One line of a [`Plot`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The name in the legend.
    pub name: String,
    /// Positive `(x, y)` pairs, from left to right.
    pub points: Vec<(f64, f64)>,
}
