//! Reads excluded rectangles and circles from CSV, as spreadsheets save it.
//!
//! A rectangle that is dropped puts a stranger in someone's base, so every row that might be
//! one is either read or refused.

mod columns;
mod coordinate;
mod dimension;
mod error;
mod header;
mod row;
#[cfg(test)]
mod tests;

use std::path::Path;

use rtp_curve::Rect;

use self::columns::RECTANGLE;
use self::dimension::DimensionFilter;
use self::error::BadRow;
use self::header::Header;
use self::row::Row;
use crate::error::Fault;
use crate::format::{Format, MAX_FILE_BYTES, Place};
use crate::formats::mca_selector::is_selection;
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::text;

const DELIMITERS: [u8; 5] = *b"\t;,| ";

#[derive(Debug)]
pub(crate) struct Exclusions;

impl Format for Exclusions {
    fn source(&self) -> Source {
        Source::Exclusion
    }

    fn places(&self) -> &'static [Place] {
        &[]
    }

    fn has_name(&self, _: &str) -> bool {
        true
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        *claims = text::parse(path, MAX_FILE_BYTES, |text| parse(text, scope))?;
        Ok(())
    }
}

fn parse(text: &str, scope: &Scope) -> Result<ClaimList, Fault> {
    match (parse_rows(text, scope), is_selection(text)) {
        (Ok(_), true) => Err(BadRow::CornersOrSelection.on_line(1)),
        (Err(_), true) => Err(BadRow::Selection.on_line(1)),
        (list, false) => list,
    }
}

/// The rows that are neither empty nor comments.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    row::rows(text, delimiter).filter(|row| {
        row.too_long || !row.is_blank() || row.swallowed_rows() || Header::of(row).is_some()
    })
}

fn parse_rows(text: &str, scope: &Scope) -> Result<ClaimList, Fault> {
    let delimiter = declared_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text));
    let rows = || rows(text, delimiter);
    let has_header = rows().take(100).any(|row| Header::of(&row).is_some());
    let has_marked_names = text.contains('#') && rows().any(|row| row.has_marked_name());

    let (mut title, mut header) = (None, None::<Header>);
    let (mut list, mut filter) = (ClaimList::default(), DimensionFilter::new(scope));
    let mut has_rows = false;
    let mut rows = rows().peekable();
    while let Some(row) = rows.next() {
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
            if !found.is_remark(&row, rows.peek()).map_err(line)? {
                header = Some(found.after(header).map_err(line)?);
            }
        } else if header.is_none() && !has_rows && row.is_title(has_header) {
            title = title.or(Some(row.line));
        } else if !commented_out() {
            let land = land(&row, header.as_ref()).map_err(line)?;
            header.iter_mut().try_for_each(|header| header.watch_for_shift(&row))?;
            let dimension =
                header.as_ref().and_then(|it| it.dimension).map_or("", |place| row.cell(place));
            if filter.admits(dimension).map_err(line)? {
                list.push("", land);
            }
            has_rows = true;
        }
    }
    match (title, header, has_rows) {
        (Some(line), None, false) => return Err(BadRow::OnlyTitle.on_line(line)),
        (_, _, false) => list.remarks.push("it holds no rectangles".to_owned()),
        (_, None, true) => list.remarks.extend(remark_on_order(text)),
        _ => list.remarks.extend(filter.remarks()),
    }
    Ok(list)
}

/// A sentence orders no columns, but its writer may have meant it to.
fn remark_on_order(text: &str) -> Option<String> {
    let names_another_order = |line: &str| {
        let words = columns::words(std::iter::once(line));
        let orders = words.windows(RECTANGLE.len()).filter_map(columns::places_of);
        orders.filter(|places| places.len() == RECTANGLE.len()).any(|places| !places.is_sorted())
    };
    let mut comments = (1..)
        .zip(text.lines().take(100))
        .filter(|(_, line)| line.trim_start_matches([' ', '"']).starts_with('#'));
    let (line, _) = comments.find(|(_, line)| names_another_order(line))?;
    Some(format!(
        "line {line} is a remark, so the rows are read as x1,z1,x2,z2; \
         to order the columns, start it with `# columns:`"
    ))
}

fn land(row: &Row, header: Option<&Header>) -> Result<Land, BadRow> {
    if row.swallowed_rows() {
        return Err(BadRow::OpenQuote);
    }
    if row.is_total() {
        return Err(BadRow::Totals);
    }
    let (names, cells) = match header {
        Some(header) => (header.names(), header.cells(row)?),
        None => (RECTANGLE, row.cells_in_order()?.into()),
    };
    let parse = if row.delimiter == b',' {
        coordinate::parse_with_decimal_point
    } else {
        coordinate::parse
    };
    let value = |column: usize| {
        let (column, cell) = (names[column], cells[column]);
        if cell.is_empty() {
            return Err(BadRow::Missing(column));
        }
        parse(cell).map_err(|cause| BadRow::Coordinate { column, cell: cell.into(), cause })
    };
    let first = (value(0)?, value(1)?);
    if names == RECTANGLE {
        return Ok(Land::Rect(Rect::new(first, (value(2)?, value(3)?))));
    }
    let whole = u32::try_from(value(2)?).map_err(|_| BadRow::NegativeRadius(cells[2].into()))?;
    // A fraction of a radius rounds up, which is its negative's rounding down.
    let radius = parse(&format!("-{}", cells[2])).map_or(whole, i32::unsigned_abs);
    Ok(Land::circle(first, radius))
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
