//! Reads excluded rectangles from CSV, as spreadsheets save it.
//!
//! A rectangle that is dropped puts a stranger in someone's base, so every row that might be
//! one is either read or refused.

mod coordinate;
mod error;
mod header;
mod row;
#[cfg(test)]
mod tests;

use std::path::Path;

use rtp_curve::Rect;

use self::error::BadRow;
use self::header::{COLUMNS, Header};
use self::row::Row;
use crate::error::{Error, Fault};
use crate::text::read_text;

const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// A CSV file of land to keep out of, which an admin wrote or saved from a spreadsheet.
///
/// ```
/// use rtp_claims::ExclusionFile;
///
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "x1,z1,x2,z2\n0,0,63,63\n100,100,163\n")?;
/// assert_eq!(ExclusionFile::read(&file).unwrap_err().line(), Some(3));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExclusionFile {
    rectangles: Vec<Rect>,
}

impl ExclusionFile {
    /// The largest file that is read: room for two million rows.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads the whole file.
    ///
    /// # Errors
    ///
    /// If the file is not plain text or is over a limit, or a row is faulty or has two readings.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = read_text(path, Self::MAX_BYTES)?;
        Ok(Self { rectangles: parse(&text).map_err(|fault| fault.in_file(path))? })
    }

    /// The rectangles in blocks, in the order of the file.
    pub fn rectangles(&self) -> &[Rect] {
        &self.rectangles
    }
}

/// The rows that are neither empty nor comments.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    row::rows(text, delimiter).filter(|row| {
        row.too_long || !row.is_blank() || row.swallowed_rows() || Header::of(row).is_some()
    })
}

fn parse(text: &str) -> Result<Vec<Rect>, Fault> {
    let delimiter = declared_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text));
    let rows = || rows(text, delimiter);
    let has_header = rows().take(100).any(|row| Header::of(&row).is_some());
    let has_marked_names = text.contains('#') && rows().any(|row| row.has_marked_name());

    let (mut title, mut header) = (None, None::<Header>);
    let mut rectangles = Vec::new();
    for row in rows() {
        let line = |cause: BadRow| cause.on_line(row.line);
        if row.too_long {
            return Err(line(if row.swallowed_rows() {
                BadRow::OpenQuote
            } else {
                BadRow::TooLong
            }));
        }
        let commented_out = || match header.as_ref().and_then(Header::places) {
            Some(places) => row.marked_number().is_some_and(|place| places.contains(&place)),
            // Among names such as `#1`, the row `#2,0,0,63` lacks a number.
            None => !has_marked_names && row.is_marked_rectangle(),
        };
        if let Some(found) = Header::of(&row) {
            header = Some(found.after(header).map_err(line)?);
        } else if header.is_none() && rectangles.is_empty() && row.is_title(has_header) {
            title = title.or(Some(row.line));
        } else if !commented_out() {
            rectangles.push(rectangle(&row, header.as_ref()).map_err(line)?);
            header.iter_mut().try_for_each(|header| header.watch_for_shift(&row))?;
        }
    }
    if let (Some(line), None, []) = (title, header, &rectangles[..]) {
        return Err(BadRow::OnlyTitle.on_line(line));
    }
    Ok(rectangles)
}

fn rectangle(row: &Row, header: Option<&Header>) -> Result<Rect, BadRow> {
    if row.swallowed_rows() {
        return Err(BadRow::OpenQuote);
    }
    if row.is_total() {
        return Err(BadRow::Totals);
    }
    let cells = header.map_or_else(|| row.cells_in_order(), |header| header.cells(row))?;
    let value = |column: usize| {
        let (column, cell) = (COLUMNS[column], cells[column]);
        if cell.is_empty() {
            return Err(BadRow::Missing(column));
        }
        coordinate::parse(cell).map_err(|cause| BadRow::Coordinate {
            column,
            cell: cell.into(),
            cause,
        })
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
