//! Reads excluded rectangles from CSV, as spreadsheets save it.
//!
//! A rectangle that is dropped puts a stranger in someone's base, so every row that might be
//! one is either read or refused.

mod header;
mod row;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tess_rtp::curve::Rect;

use self::header::{COLUMNS, Header};
use self::row::{Row, rows};
use super::{coordinate, text};

const DELIMITERS: [u8; 5] = *b"\t;,| ";

pub(crate) fn read(path: &Path) -> Result<Vec<Rect>> {
    parse(&text::read(path)?).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Rect>> {
    let delimiter = declared_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text));
    let rows = || rows(text, delimiter);
    let has_header = rows().take(100).any(|row| Header::of(&row).is_some());
    let has_marked_names = text.contains('#') && rows().any(|row| row.has_marked_name());

    let (mut title, mut header) = (None, None::<Header>);
    let mut rectangles = Vec::new();
    for row in rows() {
        let line = || format!("line {}", row.line);
        let commented_out = || match header.as_ref().and_then(Header::places) {
            Some(places) => row.marked_number().is_some_and(|place| places.contains(&place)),
            // Among names such as `#1`, the row `#2,0,0,63` lacks a number.
            None => !has_marked_names && row.is_marked_rectangle(),
        };
        if let Some(found) = Header::of(&row) {
            header = Some(found.after(header).with_context(line)?);
        } else if header.is_none() && rectangles.is_empty() && row.is_title(has_header) {
            title = title.or(Some(row.line));
        } else if !commented_out() {
            rectangles.push(rectangle(&row, header.as_ref()).with_context(line)?);
            header.iter_mut().try_for_each(|header| header.watch_for_shift(&row))?;
        }
    }
    if let (Some(line), None, []) = (title, header, &rectangles[..]) {
        bail!("line {line}: expected a rectangle, as x1,z1,x2,z2");
    }
    Ok(rectangles)
}

fn rectangle(row: &Row, header: Option<&Header>) -> Result<Rect> {
    ensure!(!row.swallowed_rows(), "a quote is not closed, and hides the rows below it");
    ensure!(!row.is_total(), "this is a row of totals and no rectangle; delete it");
    let cells = header.map_or_else(|| row.cells_in_order(), |header| header.cells(row))?;
    let value = |column: usize| {
        let (name, cell) = (COLUMNS[column], cells[column]);
        ensure!(!cell.is_empty(), "{name} is missing");
        coordinate::parse(cell).map_err(|cause| anyhow!("{name} `{cell:.40}` {cause}"))
    };
    Ok(Rect::new((value(0)?, value(1)?), (value(2)?, value(3)?)))
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] if delimiter.is_ascii() => {
            Some(*delimiter)
        }
        _ => None,
    }
}

/// The delimiter that makes sense of most of the first rows; of equals, the first listed.
fn likeliest_delimiter(text: &str) -> u8 {
    let score = |&delimiter: &u8| -> usize {
        let sense = |row: Row| match Header::of(&row) {
            // A comment need not be written like the rows below it.
            Some(_) if row.after_mark().is_some() => 0,
            Some(_) => 1000,
            None => row.numbers().min(4),
        };
        rows(text, delimiter).take(100).map(sense).sum()
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}
