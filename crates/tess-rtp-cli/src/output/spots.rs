//! Spots in each output format, written a batch at a time.

use std::borrow::Cow;
use std::io::{self, Write};

use csv::QuoteStyle;
use serde::Serialize;
use tess_rtp::curve::BlockPos;
use tess_rtp::engine::Spot;
use tess_rtp::setup::Teleports;
use tess_rtp::setup::words::{printable, printable_json, short_name};

use super::terminal::BOLD;

/// That of `light_gray_terracotta`, the longest name of a common ground.
const GROUND_WIDTH: usize = 21;

#[derive(Debug)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
    JsonLines,
    Commands { teleports: Teleports, player: String },
}

/// A spot in JSON.
#[derive(Debug, Serialize)]
struct Record<'a> {
    x: i32,
    y: i32,
    z: i32,
    biome: &'a str,
    ground: &'a str,
    dimension: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct SpotWriter<W> {
    out: W,
    format: Format,
    dimension: String,
    /// The spots in a group, if they come in groups.
    members: Option<u32>,
    written: u64,
    /// Of the table's coordinates and biomes. They only grow.
    widths: (usize, usize),
}

impl<W: Write> SpotWriter<W> {
    pub(crate) fn new(out: W, format: Format, dimension: String) -> Self {
        Self { out, format, dimension, members: None, written: 0, widths: (1, "biome".len()) }
    }

    /// Numbers the spots by their group, from 1.
    pub(crate) fn groups_of(self, members: Option<u32>) -> Self {
        Self { members, ..self }
    }

    pub(crate) fn write(&mut self, spots: &[Spot]) -> io::Result<()> {
        if spots.is_empty() {
            return Ok(());
        }
        let mut text = Vec::new();
        match &mut self.format {
            Format::Table => self.table(&mut text, spots)?,
            Format::Csv => self.csv(&mut text, spots)?,
            Format::Json => {
                for (index, spot) in spots.iter().enumerate() {
                    text.extend(if self.written > 0 || index > 0 { b",\n  " } else { b"[\n  " });
                    serde_json::to_writer(&mut text, &self.record(index, spot))?;
                }
            }
            Format::JsonLines => {
                for (index, spot) in spots.iter().enumerate() {
                    serde_json::to_writer(&mut text, &self.record(index, spot))?;
                    text.push(b'\n');
                }
            }
            Format::Commands { teleports, player } => {
                for command in teleports.commands(player, spots) {
                    writeln!(text, "{command}")?;
                }
            }
        }
        if matches!(self.format, Format::Json | Format::JsonLines)
            && let Cow::Owned(escaped) = printable_json(&String::from_utf8_lossy(&text))
        {
            text = escaped.into_bytes();
        }
        self.written += spots.len() as u64;
        self.out.write_all(&text)?;
        self.out.flush()
    }

    /// Leaves a valid document, even one of no spots.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        let mut text = Vec::new();
        match (&self.format, self.written > 0) {
            (Format::Csv, false) => self.csv(&mut text, &[])?,
            (Format::Json, false) => text.extend(b"[]\n"),
            (Format::Json, true) => text.extend(b"\n]\n"),
            _ => {}
        }
        self.out.write_all(&text)?;
        self.out.flush()
    }

    /// The group of the spot at this place in the batch.
    fn group(&self, index: usize) -> Option<u64> {
        self.members.map(|members| (self.written + index as u64) / u64::from(members) + 1)
    }

    fn record<'a>(&'a self, index: usize, spot: &'a Spot) -> Record<'a> {
        let BlockPos { x, y, z } = spot.pos();
        let group = self.group(index);
        Record {
            x,
            y,
            z,
            biome: spot.biome(),
            ground: spot.ground(),
            dimension: &self.dimension,
            group,
        }
    }

    fn table(&mut self, text: &mut Vec<u8>, spots: &[Spot]) -> io::Result<()> {
        for spot in spots {
            let BlockPos { x, y, z } = spot.pos();
            let digits = [x, y, z].map(|number| number.to_string().len());
            self.widths.0 = digits.into_iter().fold(self.widths.0, usize::max);
            self.widths.1 = self.widths.1.max(short_name(spot.biome()).chars().count().min(60));
        }
        let (n, b) = self.widths;
        // Last, as in the other formats, so the ground's column needs a width.
        let g = self.members.map_or(0, |_| GROUND_WIDTH);
        if self.written == 0 {
            let group = self.members.map_or("", |_| "  group");
            writeln!(
                text,
                "{BOLD}{:>n$}  {:>n$}  {:>n$}  {:b$}  {:g$}{group}{BOLD:#}",
                "x", "y", "z", "biome", "ground"
            )?;
        }
        spots.iter().enumerate().try_for_each(|(index, spot)| {
            let BlockPos { x, y, z } = spot.pos();
            let (biome, ground) = (short_name(spot.biome()), short_name(spot.ground()));
            write!(text, "{x:n$}  {y:n$}  {z:n$}  {biome:b$}  {ground:g$}")?;
            self.group(index).map_or(Ok(()), |group| write!(text, "  {group:5}"))?;
            writeln!(text)
        })
    }

    fn csv(&self, text: &mut Vec<u8>, spots: &[Spot]) -> io::Result<()> {
        if self.written == 0 {
            let group = if self.members.is_some() { ",group" } else { "" };
            writeln!(text, "x,y,z,biome,ground,dimension{group}")?;
        }
        let mut names = spots.iter().flat_map(|spot| [spot.biome(), spot.ground()]);
        let could_split = names.any(|name| name.contains(OTHER_SEPARATORS));
        let quotes = if could_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut csv = csv::WriterBuilder::new().quote_style(quotes).from_writer(text);
        for (index, spot) in spots.iter().enumerate() {
            let BlockPos { x, y, z } = spot.pos();
            let row = (x, y, z, inert(spot.biome()), inert(spot.ground()), inert(&self.dimension));
            match self.group(index) {
                Some(group) => csv.serialize((row, group))?,
                None => csv.serialize(row)?,
            }
        }
        csv.flush()
    }
}

/// What a spreadsheet may be set to split cells at, besides commas. Tabs never reach a cell.
const OTHER_SEPARATORS: [char; 3] = [';', '|', ' '];

/// A name that no spreadsheet takes for a formula. One that splits at another mark heeds no quote
/// in the middle of its cell, so every part is made inert.
pub(super) fn inert(name: &str) -> Cow<'_, str> {
    let name = printable(name);
    let is_formula = |part: &str| {
        part.trim_start_matches(|c: char| c == '"' || c.is_whitespace())
            .starts_with(['=', '+', '-', '@'])
    };
    if !name.split_inclusive(OTHER_SEPARATORS).any(is_formula) {
        return name;
    }
    let parts = name.split_inclusive(OTHER_SEPARATORS);
    parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}
