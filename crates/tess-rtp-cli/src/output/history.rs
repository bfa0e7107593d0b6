//! The history in each output format.

use std::io::{self, Write};

use tess_rtp::config::SpotFormat;
use tess_rtp::setup::Visits;
use tess_rtp::setup::history::Row;
use tess_rtp::setup::words::{printable, printable_json, short_name};
use tess_rtp::state::HistoryEntry;

use super::spots::inert;
use super::terminal::BOLD;

const CSV_HEADER: &str = "x,y,z,biome,ground,dimension,time,player,area";

#[derive(Debug)]
pub(crate) struct HistoryWriter<W> {
    out: W,
    format: SpotFormat,
    visits: Visits,
    written: u64,
}

impl<W: Write> HistoryWriter<W> {
    pub(crate) fn new(out: W, format: SpotFormat, visits: Visits) -> Self {
        Self { out, format, visits, written: 0 }
    }

    pub(crate) fn write(&mut self, entry: &HistoryEntry) -> io::Result<()> {
        let (row, out, is_first) = (Row::from(entry), &mut self.out, self.written == 0);
        let Row { x, y, z, biome, ground, dimension, ref time, player, area, .. } = row;
        let player = player.unwrap_or_default();
        self.written += 1;
        match self.format {
            SpotFormat::Table => {
                if is_first {
                    let header =
                        line(["time (UTC)", "player", "x", "y", "z", "dimension", "area", "biome"]);
                    writeln!(out, "{BOLD}{header}{BOLD:#}")?;
                }
                let [x, y, z] = [x, y, z].map(|number| number.to_string());
                let time = time.replace('T', " ");
                let (dimension, biome) = (short_name(dimension), short_name(biome));
                let cells =
                    [time.trim_end_matches('Z'), player, &x, &y, &z, &dimension, area, &biome];
                writeln!(out, "{}", printable(line(cells).trim_end()))
            }
            SpotFormat::Csv => {
                if is_first {
                    writeln!(out, "{CSV_HEADER}")?;
                }
                let mut csv =
                    csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
                csv.serialize((
                    x,
                    y,
                    z,
                    [biome, ground, dimension, time, player, area].map(inert),
                ))?;
                out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
            }
            SpotFormat::Json => {
                let before = if is_first { "[" } else { "," };
                write!(out, "{before}\n  {}", printable_json(&serde_json::to_string(&row)?))
            }
            SpotFormat::Jsonl => writeln!(out, "{}", printable_json(&serde_json::to_string(&row)?)),
            SpotFormat::Commands => {
                let none =
                    || io::Error::other(format!("no command leads to {}", printable(dimension)));
                writeln!(out, "{}", self.visits.command(entry).ok_or_else(none)?)
            }
        }
    }

    /// Leaves a valid document, even one of no entries. Returns how many there were.
    pub(crate) fn finish(mut self) -> io::Result<u64> {
        match (self.format, self.written) {
            (SpotFormat::Csv, 0) => writeln!(self.out, "{CSV_HEADER}")?,
            (SpotFormat::Json, 0) => writeln!(self.out, "[]")?,
            (SpotFormat::Json, _) => writeln!(self.out, "\n]")?,
            _ => {}
        }
        self.out.flush().map(|()| self.written)
    }
}

fn line([time, player, x, y, z, dimension, area, biome]: [&str; 8]) -> String {
    format!("{time:19}  {player:16}  {x:>7}  {y:>4}  {z:>7}  {dimension:10}  {area:10}  {biome}")
}
