//! What a suite hands to `cargo xtask bench-scale`.

use std::{fmt, fs, io, path::Path};

use serde::Serialize;

use crate::{Plot, Row, Scatter};

/// How thorough a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Mode {
    /// Small inputs and few rounds.
    Quick,
    /// The published figures.
    Full,
}

/// The results of one run of one suite. It prints as Markdown.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Report {
    /// The suite's name.
    pub(crate) suite: String,
    /// How thorough the run was.
    pub(crate) mode: Mode,
    /// The figures that have, or could have, a target.
    pub(crate) rows: Vec<Row>,
    /// Further figures.
    pub(crate) tables: Vec<Table>,
    /// Figures to draw.
    pub(crate) plots: Vec<Plot>,
    /// Points to draw.
    #[serde(skip)]
    pub(crate) scatters: Vec<Scatter>,
    /// What a reader must know about this run, such as what it left out.
    pub(crate) notes: Vec<String>,
}

impl Report {
    /// Writes `report.md`, `report.json`, the plots, and `missed.txt` with a line for each missed target.
    pub(crate) fn write(&self, dir: &Path) -> io::Result<()> {
        let write = |name: &str, contents: String| {
            let path = dir.join(name);
            let written = fs::create_dir_all(dir).and_then(|()| fs::write(&path, contents));
            written.map_err(|error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            })
        };
        for plot in &self.plots {
            write(&format!("{}.svg", plot.name), plot.to_string())?;
        }
        for scatter in &self.scatters {
            write(&format!("{}.svg", scatter.name), scatter.to_string())?;
        }
        write("report.md", self.to_string())?;
        write("report.json", serde_json::to_string_pretty(self)?)?;
        write(
            "missed.txt",
            self.rows.iter().filter_map(Row::miss).map(|miss| miss + "\n").collect(),
        )
    }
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
