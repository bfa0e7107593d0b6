//! Reads excluded rectangles from CSV, as spreadsheets save it.
//!
//! A rectangle that is dropped puts a stranger in someone's base, so every row that might be
//! one is either read or refused.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tess_rtp::curve::Rect;

use super::coordinate::{self, BadCoordinate};
use super::text;

const DELIMITERS: [u8; 5] = *b"\t;,| ";
const COLUMNS: [&str; 4] = ["x1", "z1", "x2", "z2"];

pub(crate) fn read(path: &Path) -> Result<Vec<Rect>> {
    parse(&text::read(path)?).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Rect>> {
    let delimiter = declared_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text));
    let mut rows = rows(text, delimiter).peekable();
    let has_header = self::rows(text, delimiter).take(100).any(|row| row.header().is_some());

    let mut title = None;
    while let Some(row) = rows.next_if(|row| row.is_title(has_header)) {
        title = title.or(Some(row.line));
    }
    if let (Some(line), None) = (title, rows.peek()) {
        bail!("line {line}: expected a rectangle, as x1,z1,x2,z2");
    }

    let mut header = None;
    let mut rectangles = Vec::new();
    for row in rows {
        if let Some(found) = row.header() {
            header = Some(found);
        } else {
            let rectangle = row.rectangle(header.as_ref());
            rectangles.push(rectangle.with_context(|| format!("line {}", row.line))?);
        }
    }
    Ok(rectangles)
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
        let sense = |row: Row| if row.header().is_some() { 1000 } else { row.numbers().min(4) };
        rows(text, delimiter).take(100).map(sense).sum()
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// The rows that are neither empty nor comments.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // A flexible reader of valid UTF-8 in memory has no way to fail.
    let rows = reader.into_records().flatten().map(move |record| {
        // The reader's position is from before the blank lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
        let blank = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record
            .iter()
            .filter(|cell| delimiter != b' ' || !cell.is_empty())
            .map(|cell| cell.trim().trim_matches('"').to_owned());
        Row { line: line + blank as u64, cells: cells.collect() }
    });
    rows.filter(|row| !row.is_blank() || row.swallowed_rows())
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

struct Header {
    /// Where each of [`COLUMNS`] is.
    places: [usize; 4],
    width: usize,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_numeric(cell)).count()
    }

    /// Empty, or a comment. Neither a name such as `#1 base` nor a spreadsheet's `#REF!` makes one.
    fn is_blank(&self) -> bool {
        let Some(first) = self.filled().next() else { return true };
        let Some(rest) = first.strip_prefix('#') else { return false };
        let is_error = rest.ends_with(['!', '?']) || matches!(rest, "N/A" | "NV");
        let is_overflow = rest.starts_with("##") && self.filled().count() >= 4;
        rest.starts_with(' ') || !is_error && !is_overflow && self.numbers() < 4
    }

    /// The sums that a spreadsheet puts under a table.
    fn is_total(&self) -> bool {
        let totals = ["total", "totals", "grand total", "sum"];
        let first = self.filled().next().unwrap_or_default().trim_end_matches(':');
        totals.iter().any(|word| word.eq_ignore_ascii_case(first))
    }

    /// A quote that is never closed makes one cell of all the rows below it.
    fn swallowed_rows(&self) -> bool {
        let long = self.filled().filter(|cell| cell.contains('\n'));
        long.flat_map(|cell| cell.lines().skip(1)).any(|line| digit_runs(line) >= 4)
    }

    fn is_title(&self, above_header: bool) -> bool {
        if self.header().is_some() || self.swallowed_rows() {
            return false;
        }
        if above_header {
            return self.numbers() < 3;
        }
        // With no header below, this could be a mistyped rectangle or names of other columns.
        self.numbers() == 0
            && self.filled().count() < 4
            && self.filled().map(digit_runs).sum::<usize>() < 4
    }

    fn header(&self) -> Option<Header> {
        if self.filled().any(is_numeric) {
            return None;
        }
        let mut places = [None; 4];
        for (place, cell) in self.cells.iter().enumerate() {
            if let Some(column) = column_named(cell)
                && places[column].replace(place).is_some()
            {
                return None;
            }
        }
        let places = [places[0]?, places[1]?, places[2]?, places[3]?];
        let width = self.cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        Some(Header { places, width })
    }

    fn rectangle(&self, header: Option<&Header>) -> Result<Rect> {
        ensure!(!self.swallowed_rows(), "a quote is not closed, and hides the rows below it");
        ensure!(!self.is_total(), "this is a row of totals and no rectangle; delete it");
        let cells = match header {
            Some(header) => self.cells_under(header)?,
            None => self.cells_in_order()?,
        };
        let value = |column: usize| {
            let (name, cell) = (COLUMNS[column], cells[column]);
            ensure!(!cell.is_empty(), "{name} is missing");
            coordinate::parse(cell).map_err(|cause| anyhow!("{name} `{cell:.40}` {cause}"))
        };
        Ok(Rect::new((value(0)?, value(1)?), (value(2)?, value(3)?)))
    }

    fn cells_under(&self, header: &Header) -> Result<[&str; 4]> {
        // An unquoted `1,000` shifts every number after it.
        ensure!(
            !self.cells.iter().skip(header.width).any(|cell| is_numeric(cell)),
            "there are more numbers than the header has columns"
        );
        Ok(header.places.map(|place| self.cells.get(place).map_or("", String::as_str)))
    }

    /// Without a header: four numbers side by side, perhaps with words before or after.
    fn cells_in_order(&self) -> Result<[&str; 4]> {
        if let Ok(cells) = <[&str; 4]>::try_from(self.filled().collect::<Vec<_>>())
            && self.numbers() > 0
        {
            return Ok(cells);
        }
        let numbers = self.numbers();
        match self.cells.array_windows().find(|four| four.iter().all(|cell| is_numeric(cell))) {
            Some(four) if numbers == 4 => Ok(four.each_ref().map(String::as_str)),
            _ if numbers == 0 => bail!(
                "expected four numbers, or a header that names each of x1, z1, x2 and z2 once"
            ),
            _ => bail!(
                "expected four numbers side by side (x1,z1,x2,z2) but found {numbers}; \
                 with other columns, add a header that names these four"
            ),
        }
    }
}

/// Which of [`COLUMNS`] a heading such as `X 1`, `minX` or `z2 (blocks)` names.
fn column_named(heading: &str) -> Option<usize> {
    let heading = heading.to_lowercase().replace("blocks", "");
    let mut word: String = heading.chars().filter(|c| c.is_alphanumeric()).collect();
    let axis = |c| c == 'x' || c == 'z';
    let letter = if word.starts_with(axis) { word.remove(0) } else { word.pop()? };
    let corner = match word.as_str() {
        "1" | "min" | "from" | "start" => 0,
        "2" | "max" | "to" | "end" => 2,
        _ => return None,
    };
    axis(letter).then_some(corner + usize::from(letter == 'z'))
}

fn is_numeric(cell: &str) -> bool {
    coordinate::parse(cell) != Err(BadCoordinate::NotANumber)
}

fn digit_runs(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordinary_layout_gives_the_same_rectangles() {
        for text in [
            "-10,20,3000,-40\n5,6,7,8",
            "x1,z1,x2,z2\n-10,20,3000,-40\n5,6,7,8\n",
            "X1;Z1;X2;Z2\n-10,0;20;3 000;-40\n;;;\n\n5;6;7;8\n",
            "sep=:\nx1:z1:x2:z2\n-10:20:3000:-40\n5:6:7:8\n",
            "\"sep=;\"\n-10;20;3000;-40\n5;6;7;8\n",
            "Bases, 2026\t\t\t\n\nx1\tz1\tx2\tz2\n-10\t20\t3000\t-40\n5\t6\t7\t8\n",
            "Bases of 2026\n-10, 20, 3000, -40,\n5, 6, 7, 8,\n",
            "Exported,2026\nName,Min X,Max X,Min Z,Max Z\n\"a,\nb\",-10,3000,20,-40\n#2,5,7,6,8\n",
            "x1,y1,z1,x2,y2,z2\n-10,0,20,3000,255,-40\nx1,z1,x2,z2\n5,6,7,8\n",
            "# mine\nspawn,\"-10\",\"20\",\"3000\",\"-40\"\n#1,2,3,4\n# old,1,2,3,4\n,5,6,7,8,farm\n",
            "-10  20 3000 -40\n  5   6    7   8\n",
        ] {
            let expected = [Rect::new((-10, 20), (3000, -40)), Rect::new((5, 6), (7, 8))];
            assert_eq!(parse(text).expect(text), expected, "{text}");
        }
    }

    #[test]
    fn a_row_that_might_be_a_rectangle_is_never_dropped() {
        for (text, cause) in [
            ("1O,2,3,4\n5,6,7,8", "line 1: x1 `1O` is not a number"),
            ("1 2 3 4\n5,6,7,8\n5,6,7,8", "line 1: expected four numbers"),
            ("1,2,3,4\n\n\n5,6,7", "line 4: expected four numbers side by side"),
            ("1,2,3,4\nabove are the bases", "line 2: expected four numbers"),
            ("1,64,2,3,70,4", "but found 6"),
            ("x,z,width,depth\n1,2,3,4", "line 1: expected four numbers, or a header"),
            ("x1,z1,x2,z2\n1,,3,4", "line 2: z1 is missing"),
            ("x1,z1,x2,z2\n1,000,2,3,4", "line 2: there are more numbers"),
            ("x1;z1;x2;z2\n1.000;2;3;4", "line 2: x1 `1.000` could have a thousands"),
            ("1,2,3,4,\"Bob\n5,6,7,8,Eve\n", "line 1: a quote is not closed"),
            ("#DIV/0!,2,3,4\n5,6,7,8", "line 1: x1 `#DIV/0!` is not a number"),
            ("1,2,3,4\n####,####,####,####", "line 2: expected four numbers"),
            ("a,1,2,3,4\nTotal,1,2,3,4", "line 2: this is a row of totals"),
            ("just words", "line 1: expected a rectangle"),
        ] {
            let error = format!("{:#}", parse(text).expect_err(text));
            assert!(error.contains(cause), "{text:?} gave: {error}");
        }
    }
}
