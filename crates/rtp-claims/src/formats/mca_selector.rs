//! A selection that MCA Selector exported as CSV. It names no dimension, so it holds in any.

use std::path::Path;

use rtp_curve::{Rect, RegionPos};

use crate::error::Fault;
use crate::format::{Format, MAX_FILE_BYTES, Place, stem};
use crate::land::{Land, Selection};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::text;

#[derive(Debug)]
pub(super) struct McaSelector;

impl Format for McaSelector {
    fn source(&self) -> Source {
        Source::McaSelector
    }

    fn places(&self) -> &'static [Place] {
        &[]
    }

    fn has_name(&self, name: &str) -> bool {
        name.ends_with(".csv")
    }

    fn read(&self, path: &Path, _: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        text::parse(path, MAX_FILE_BYTES, |text| select(text, &stem(path), claims))
    }
}

fn select(text: &str, name: &str, claims: &mut ClaimList) -> Result<(), Fault> {
    let mut left_out: Option<Selection> = None;
    for row in rows(text) {
        match (row?, &mut left_out) {
            (Row::Inverted, _) => left_out = Some(Selection::default()),
            (Row::Region(x, z), Some(left_out)) => _ = left_out.regions.insert((x, z)),
            (Row::Chunk(x, z), Some(left_out)) => _ = left_out.chunks.insert((x, z)),
            (Row::Region(x, z), None) => {
                let chunks = Rect::chunks_of(RegionPos::new(x, z));
                claims.push(name, Land::Rect(chunks.chunks_to_columns()));
            }
            (Row::Chunk(x, z), None) => claims.push(name, Land::chunk(x, z)),
        }
    }
    if let Some(left_out) = left_out {
        claims.push(name, Land::AllBut(Box::new(left_out)));
    }
    Ok(())
}

enum Row {
    /// The selection is everything but the rows.
    Inverted,
    Region(i32, i32),
    Chunk(i32, i32),
}

/// Whether every row is one of a selection. Small rectangles at the origin read like such rows, so
/// a few do not count unless they have the tool's own separator.
pub(crate) fn is_selection(text: &str) -> bool {
    let count = rows(text).try_fold(0, |count, row| row.map(|_| count + 1));
    count.is_ok_and(|count| count >= if text.contains(';') { 1 } else { 4 })
}

/// A spreadsheet may have changed or declared the separator, quoted the cells and padded the rows.
fn rows(text: &str) -> impl Iterator<Item = Result<Row, Fault>> {
    fn cells(line: &str) -> impl Iterator<Item = &str> {
        let cells =
            line.trim_end_matches([';', ',', '\t', ' ', '"']).split_terminator([';', ',', '\t']);
        cells.map(|cell| cell.trim().trim_matches('"'))
    }
    let filled = (1..)
        .zip(text.lines())
        .filter(|(_, line)| cells(line).next().is_some_and(|cell| cell != "sep="));
    filled.enumerate().map(|(place, (number, line))| {
        let mut numbers =
            cells(line).map(|cell| cell.strip_suffix(".0").unwrap_or(cell).parse::<i32>().ok());
        match std::array::from_fn(|_| numbers.next()) {
            [Some(Some(x)), Some(Some(z)), None, _, _] => Ok(Row::Region(x, z)),
            [Some(region_x), Some(region_z), Some(Some(x)), Some(Some(z)), None]
                if (region_x, region_z) == (Some(x >> 5), Some(z >> 5)) =>
            {
                Ok(Row::Chunk(x, z))
            }
            [_, None, ..]
                if place == 0 && cells(line).all(|it| it.eq_ignore_ascii_case("inverted")) =>
            {
                Ok(Row::Inverted)
            }
            _ => Err(Fault::malformed(NO_ROW).on_line(number)),
        }
    })
}

const NO_ROW: &str = "expected a row of MCA Selector, as regionX;regionZ;chunkX;chunkZ with the \
    chunk inside the region; give a file of rectangles to --exclude";
