//! The rows of an exclusion file, and which of them hold no rectangle.

use std::io::Read;

use super::coordinate::{self, BadCoordinate};
use super::error::{BadRow, MAX_ROW_BYTES};

/// Every row, up to the first that is too long.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes().take(0));
    let mut record = csv::StringRecord::new();
    let mut too_long = false;
    std::iter::from_fn(move || {
        // The reader's position is from before the blank lines that it will skip.
        let (line, start) = (reader.position().line(), reader.position().byte());
        let rest = text.as_bytes()[start as usize..].iter();
        let blank = rest.take_while(|&&byte| byte == b'\n').count() as u64;
        reader.get_mut().set_limit(blank + MAX_ROW_BYTES + 1);
        // A flexible reader of text in memory fails only where the limit cuts a character in two.
        if too_long || !reader.read_record(&mut record).unwrap_or(true) {
            return None;
        }
        too_long = reader.position().byte() - start - blank > MAX_ROW_BYTES;
        let padded = record.iter().enumerate().filter(|(_, cell)| cell.starts_with(' '));
        let padded = padded.map(|(place, _)| place).collect();
        let cells = record
            .iter()
            .filter(|cell| delimiter != b' ' || !cell.is_empty())
            .map(|cell| cell.trim().trim_matches('"').to_owned());
        Some(Row { line: line + blank, cells: cells.collect(), delimiter, padded, too_long })
    })
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
    pub(super) delimiter: u8,
    /// The places of the cells that began with a space.
    pub(super) padded: Vec<usize>,
    /// Whether the cells are only the start of the row.
    pub(super) too_long: bool,
}

impl Row {
    /// Empty beyond the row's end.
    pub(super) fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_numeric(cell)).count()
    }

    /// The rest of the first cell, if that starts with `#`.
    pub(super) fn after_mark(&self) -> Option<&str> {
        self.filled().next()?.strip_prefix('#')
    }

    /// Empty, or a comment. Neither a name such as `#1 base` nor a spreadsheet's `#REF!` makes one.
    pub(super) fn is_blank(&self) -> bool {
        let Some(rest) = self.after_mark() else { return self.filled().next().is_none() };
        if rest.starts_with(' ') || rest.is_empty() && self.delimiter == b' ' {
            return true;
        }
        let is_error = rest.ends_with(['!', '?']) || matches!(rest, "N/A" | "NV");
        let is_overflow = rest.starts_with("##") && self.filled().count() >= 4;
        let is_numbered = is_numeric(rest) && self.cells.len() > 1;
        !is_error && !is_overflow && !is_numbered && self.numbers() < 2
    }

    /// The place of the first cell, if that is like `#12`.
    pub(super) fn marked_number(&self) -> Option<usize> {
        self.after_mark().filter(|rest| is_numeric(rest))?;
        self.cells.iter().position(|cell| !cell.is_empty())
    }

    /// Like `#1,0,0,63,63`.
    pub(super) fn has_marked_name(&self) -> bool {
        self.after_mark().is_some() && self.numbers() >= 4
    }

    /// Like `#0,0,63,63`.
    pub(super) fn is_marked_rectangle(&self) -> bool {
        let three_follow = |first| (1..=3).all(|next| is_numeric(self.cell(first + next)));
        self.marked_number().is_some_and(three_follow)
            && self.numbers() == 3
            && !self.swallowed_rows()
    }

    /// The sums that a spreadsheet puts under a table.
    pub(super) fn is_total(&self) -> bool {
        let totals = ["total", "totals", "grand total", "sum"];
        let first = self.filled().next().unwrap_or_default().trim_end_matches(':');
        totals.iter().any(|word| word.eq_ignore_ascii_case(first))
    }

    /// A quote that is never closed makes one cell of all the rows below it.
    pub(super) fn swallowed_rows(&self) -> bool {
        let long = self.filled().filter(|cell| cell.contains('\n'));
        long.flat_map(|cell| cell.lines().skip(1)).any(|line| digit_runs(line) >= 4)
    }

    pub(super) fn is_title(&self, above_header: bool) -> bool {
        // Four numbers may be a rectangle, whatever stands between them.
        if self.swallowed_rows() || numbers_beside_dates(&self.cells.join(" ")) >= 4 {
            return false;
        }
        if above_header {
            return self.numbers() < 3;
        }
        // With no header below, this could be a mistyped rectangle or names of other columns.
        self.numbers() == 0 && self.filled().count() < 4
    }

    /// Fails if the cell is the end of a number such as `1,000` that the delimiter has cut.
    pub(super) fn ensure_uncut(&self, place: usize) -> Result<(), BadRow> {
        let Some(before) = place.checked_sub(1).map(|place| self.cell(place)) else {
            return Ok(());
        };
        let (cell, mark) = (self.cell(place), char::from(self.delimiter));
        let group = cell.split('.').next().unwrap_or_default();
        let is_cut = matches!(mark, ',' | ' ')
            && matches!(group.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
            && matches!(coordinate::parse(before).map(i32::abs), Ok(1..1000))
            && !before.trim_start_matches('-').starts_with('0');
        if is_cut {
            Err(BadRow::CutNumber(format!("{before:.40}{mark}{cell:.40}")))
        } else {
            Ok(())
        }
    }

    /// Without a header: four numbers side by side, perhaps with words before or after.
    pub(super) fn cells_in_order(&self) -> Result<[&str; 4], BadRow> {
        (1..self.cells.len()).try_for_each(|place| self.ensure_uncut(place))?;
        if let Ok(cells) = <[&str; 4]>::try_from(self.filled().collect::<Vec<_>>())
            && self.numbers() > 0
        {
            return Ok(cells);
        }
        let numbers = self.numbers();
        match self.cells.array_windows().find(|four| four.iter().all(|cell| is_numeric(cell))) {
            Some(four) if numbers == 4 => Ok(four.each_ref().map(String::as_str)),
            _ if numbers == 0 => Err(BadRow::NoNumbers),
            _ => Err(BadRow::NotFourNumbers(numbers)),
        }
    }
}

pub(super) fn is_numeric(cell: &str) -> bool {
    coordinate::parse(cell) != Err(BadCoordinate::NotANumber)
}

fn digit_runs(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

/// Counts the numbers in a line, less those of a date and its time, which many a title has.
fn numbers_beside_dates(line: &str) -> usize {
    let shape = line.replace(|c: char| c.is_ascii_digit(), "9");
    let without = |text: &str, forms: &[&str]| {
        forms.iter().fold(text.to_owned(), |text, form| text.replacen(form, " ", 1))
    };
    let undated = without(&shape, &["9999-99-99", "99/99/9999", "99.99.9999"]);
    digit_runs(&if undated == shape { shape } else { without(&undated, &["99:99:99", "99:99"]) })
}
