//! Spots in each output format, written a batch at a time.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use tess_rtp::curve::BlockPos;
use tess_rtp::engine::Spot;
use tess_rtp::game::{GameId, Syntax};

use super::escape;
use super::terminal::{BOLD, printable, short_name};

#[derive(Debug)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
    JsonLines,
    Commands { syntax: Syntax, dimension: GameId, player: String },
}

/// A spot in JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Record<'a> {
    x: i32,
    y: i32,
    z: i32,
    biome: &'a str,
    ground: &'a str,
    /// Left out where the document names it already.
    #[serde(skip_serializing_if = "Option::is_none")]
    dimension: Option<&'a str>,
}

impl<'a> From<&'a Spot> for Record<'a> {
    fn from(spot: &'a Spot) -> Self {
        let BlockPos { x, y, z } = spot.pos();
        Self { x, y, z, biome: spot.biome(), ground: spot.ground(), dimension: None }
    }
}

#[derive(Debug)]
pub(crate) struct SpotWriter<W> {
    out: W,
    format: Format,
    dimension: String,
    started: bool,
    /// Of the table's coordinates and biomes. They only grow.
    widths: (usize, usize),
}

impl<W: Write> SpotWriter<W> {
    pub(crate) fn new(out: W, format: Format, dimension: String) -> Self {
        Self { out, format, dimension, started: false, widths: (1, "biome".len()) }
    }

    pub(crate) fn write(&mut self, spots: &[Spot]) -> io::Result<()> {
        if spots.is_empty() {
            return Ok(());
        }
        let mut text = Vec::new();
        match &self.format {
            Format::Table => self.table(&mut text, spots)?,
            Format::Csv => csv(&mut text, spots, &self.dimension, !self.started)?,
            Format::Json => {
                for (index, spot) in spots.iter().enumerate() {
                    text.extend(if self.started || index > 0 { b",\n  " } else { b"[\n  " });
                    serde_json::to_writer(&mut text, &self.record(spot))?;
                }
            }
            Format::JsonLines => {
                for spot in spots {
                    serde_json::to_writer(&mut text, &self.record(spot))?;
                    text.push(b'\n');
                }
            }
            Format::Commands { syntax, dimension, player } => {
                for spot in spots {
                    let command = syntax.teleport(player, dimension, spot.pos());
                    writeln!(text, "{}", command.map_err(io::Error::other)?)?;
                }
            }
        }
        if matches!(self.format, Format::Json | Format::JsonLines)
            && let Cow::Owned(escaped) = escape::json(&String::from_utf8_lossy(&text))
        {
            text = escaped.into_bytes();
        }
        self.started = true;
        self.out.write_all(&text)?;
        self.out.flush()
    }

    /// Leaves a valid document, even one of no spots.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        let mut text = Vec::new();
        match (&self.format, self.started) {
            (Format::Csv, false) => csv(&mut text, &[], &self.dimension, true)?,
            (Format::Json, false) => text.extend(b"[]\n"),
            (Format::Json, true) => text.extend(b"\n]\n"),
            _ => {}
        }
        self.out.write_all(&text)?;
        self.out.flush()
    }

    fn record<'a>(&'a self, spot: &'a Spot) -> Record<'a> {
        Record { dimension: Some(&self.dimension), ..spot.into() }
    }

    fn table(&mut self, text: &mut Vec<u8>, spots: &[Spot]) -> io::Result<()> {
        for spot in spots {
            let BlockPos { x, y, z } = spot.pos();
            let digits = [x, y, z].map(|number| number.to_string().len());
            self.widths.0 = digits.into_iter().fold(self.widths.0, usize::max);
            self.widths.1 = self.widths.1.max(short_name(spot.biome()).chars().count().min(60));
        }
        let (n, b) = self.widths;
        if !self.started {
            writeln!(
                text,
                "{BOLD}{:>n$}  {:>n$}  {:>n$}  {:b$}  ground{BOLD:#}",
                "x", "y", "z", "biome"
            )?;
        }
        spots.iter().try_for_each(|spot| {
            let BlockPos { x, y, z } = spot.pos();
            let (biome, ground) = (short_name(spot.biome()), short_name(spot.ground()));
            writeln!(text, "{x:n$}  {y:n$}  {z:n$}  {biome:b$}  {ground}")
        })
    }
}

fn csv(text: &mut Vec<u8>, spots: &[Spot], dimension: &str, header: bool) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(text);
    if header {
        csv.write_record(["x", "y", "z", "biome", "ground", "dimension"])?;
    }
    for spot in spots {
        let BlockPos { x, y, z } = spot.pos();
        csv.serialize((x, y, z, inert(spot.biome()), inert(spot.ground()), inert(dimension)))?;
    }
    csv.flush()
}

/// A name that no spreadsheet takes for a formula.
fn inert(name: &str) -> Cow<'_, str> {
    let name = printable(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{name}").into()
    } else {
        name
    }
}
