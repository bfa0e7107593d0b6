//! Headers: which cells of a row are the coordinates, and the signs that they have shifted.

use super::columns::{self, CIRCLE, RECTANGLE, places_of};
use super::error::BadRow;
use super::row::{Row, is_numeric};
use crate::error::Fault;

/// Headings under which a number is unusual.
const TEXT_HEADINGS: [&str; 12] = [
    "name",
    "owner",
    "player",
    "member",
    "note",
    "comment",
    "remark",
    "description",
    "label",
    "reason",
    "title",
    "type",
];

pub(super) struct Header {
    /// Where each coordinate is: in the row, or without a width, among its four numbers.
    places: Vec<usize>,
    /// Where the `dimension` column is.
    pub(super) dimension: Option<usize>,
    /// `None` for a comment that gives only the order.
    width: Option<usize>,
    /// Whether it starts with `#`.
    marked: bool,
    /// Whether the column after the coordinates is known to be one of text.
    text_follows: bool,
    /// The first line that has shifted if that is so.
    doubtful: Option<u64>,
}

impl Header {
    pub(super) fn of(row: &Row) -> Option<Self> {
        let marked = row.after_mark().is_some();
        let header = match Self::from_cells(row, marked) {
            // A comment may leave out the words around the numbers.
            Some(bare) if marked && bare.width == Some(RECTANGLE.len()) && !bare.is_circle() => {
                Some(Self { width: None, ..bare })
            }
            None if marked => Self::from_comment(row),
            header => header,
        };
        header.filter(|_| !row.swallowed_rows())
    }

    fn new(places: Vec<usize>, width: Option<usize>, marked: bool) -> Self {
        Self { places, dimension: None, width, marked, text_follows: false, doubtful: None }
    }

    fn from_cells(row: &Row, marked: bool) -> Option<Self> {
        if row.filled().any(is_numeric) {
            return None;
        }
        // Between spaces, the `#` and `columns:` of a comment are cells, but head no column.
        let is_lead = |cell: &String| cell == "#" || is_columns_label(cell);
        let lead = row.cells.iter().rposition(is_lead).filter(|_| marked && row.delimiter == b' ');
        let cells = &row.cells[lead.map_or(0, |last| last + 1)..];
        let places = places_of(cells)?;
        let width = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        let dimension = cells.iter().position(|cell| columns::is_dimension(cell));
        let header = Self { dimension, ..Self::new(places, Some(width), marked) };
        let next = cells.get(header.span().1).map(|cell| cell.to_lowercase()).unwrap_or_default();
        Some(Self { text_follows: TEXT_HEADINGS.contains(&next.trim_end_matches('s')), ..header })
    }

    /// A comment of nothing but the names, or one that starts with `columns:`.
    fn from_comment(row: &Row) -> Option<Self> {
        if row.numbers() >= 3 {
            return None;
        }
        let words = columns::words(row.filled());
        let places = if has_columns_label(row) {
            words
                .windows(RECTANGLE.len())
                .find_map(|four| places_of(four).filter(|it| it.len() == four.len()))
                .or_else(|| places_of(words.get(1..)?))?
        } else {
            places_of(&words).filter(|places| places.len() == words.len())?
        };
        // Only a rectangle can be picked out from among words.
        let width =
            (places.len() == CIRCLE.len()).then(|| places.iter().max().map_or(0, |last| last + 1));
        Some(Self::new(places, width, true))
    }

    /// Whether the row that gave this header is a sentence, which `next` does not fit.
    pub(super) fn is_remark(&self, row: &Row, next: Option<&Row>) -> Result<bool, BadRow> {
        let has_other_cells = |&width: &usize| width > self.places.len();
        let Some(width) = self.width.filter(has_other_cells) else { return Ok(false) };
        if !self.marked || has_columns_label(row) {
            return Ok(false);
        }
        let is_spaced = row.delimiter == b' ';
        if is_spaced && row.filled().any(|cell| cell.ends_with([',', '.', ':', ';', '!', '?'])) {
            return Ok(true);
        }
        let Some(next) = next else { return Ok(false) };
        let has_numbers = self.places.iter().all(|&place| is_numeric(next.cell(place)));
        let is_wordy = match is_spaced {
            true => width >= self.places.len() + 3,
            false => row
                .filled()
                .any(|cell| cell.trim_start_matches('#').split_whitespace().count() >= 3),
        };
        let is_plain = self.places.is_sorted();
        match has_numbers {
            true if next.cells.len() >= width || self.span().0 > 0 => Ok(false),
            true if !is_wordy && !is_plain => Err(BadRow::HeaderOrRemark),
            true if is_plain => Ok(false),
            _ => Ok(is_wordy),
        }
    }

    /// The names of the coordinates.
    pub(super) fn names(&self) -> &'static [&'static str] {
        if self.is_circle() { CIRCLE } else { RECTANGLE }
    }

    fn is_circle(&self) -> bool {
        self.places.len() == CIRCLE.len()
    }

    /// The header that holds from here on. One behind a `#` may be a remark on the `earlier` one.
    pub(super) fn after(self, earlier: Option<Self>) -> Result<Self, BadRow> {
        let Some(earlier) =
            earlier.filter(|it| self.marked && !it.marked && it.names() == self.names())
        else {
            return Ok(self);
        };
        let order = |places: &[usize]| {
            Vec::from_iter(places.iter().map(|a| places.iter().filter(|&b| b < a).count()))
        };
        if order(&self.places) != order(&earlier.places) {
            return Err(BadRow::TwoOrders);
        }
        Ok(if self.width.is_some() { self } else { earlier })
    }

    /// Where the coordinates are in a row, if the header fixes that.
    pub(super) fn places(&self) -> Option<&[usize]> {
        self.width.map(|_| &self.places[..])
    }

    /// The place of the first coordinate, and the one after the last.
    fn span(&self) -> (usize, usize) {
        self.places
            .iter()
            .fold((usize::MAX, 0), |(first, next), &it| (first.min(it), next.max(it + 1)))
    }

    pub(super) fn cells<'a>(&self, row: &'a Row) -> Result<Vec<&'a str>, BadRow> {
        let Some(width) = self.width else {
            return row
                .cells_in_order()
                .map(|cells| self.places.iter().map(|&place| cells[place]).collect());
        };
        // An unquoted `1,000` shifts every number after it.
        if row.cells.iter().skip(width).any(|cell| is_numeric(cell)) {
            return Err(BadRow::MoreNumbers);
        }
        let (first, next) = self.span();
        // In a further column, `007` may well be an id.
        let with_next = self.text_follows || row.cell(next) == "000";
        (first..next + usize::from(with_next)).try_for_each(|place| row.ensure_uncut(place))?;
        Ok(self.places.iter().map(|&place| row.cell(place)).collect())
    }

    /// A name such as `Plot 7` pushes the last coordinate into the next column. That shows only
    /// if it is a column of text, which a later row may be the first to tell.
    pub(super) fn watch_for_shift(&mut self, row: &Row) -> Result<(), Fault> {
        let Some(width) = self.width else { return Ok(()) };
        let (first, next) = self.span();
        if is_numeric(row.cell(next)) {
            let after_text = first > 0 && !is_numeric(row.cell(first - 1));
            let too_long = row.cells.iter().skip(width).any(|cell| !cell.is_empty());
            let could_shift = if row.delimiter == b' ' { after_text } else { too_long };
            // In `Plot, 2,0,0,63,63` only the comma of the name has a space after it.
            if after_text && row.padded == [first]
                || could_shift && too_long && is_numeric(row.cell(width - 1))
            {
                return Err(BadRow::Shifted.on_line(row.line));
            }
            self.doubtful = self.doubtful.or(could_shift.then_some(row.line));
        } else if !row.cell(next).is_empty() || row.delimiter == b' ' {
            self.text_follows = true;
        }
        match self.doubtful {
            Some(line) if self.text_follows => Err(BadRow::Shifted.on_line(line)),
            _ => Ok(()),
        }
    }
}

fn is_columns_label(text: &str) -> bool {
    let text = text.trim_start_matches(['#', ' ']).to_lowercase();
    text.strip_prefix("columns").is_some_and(|rest| rest.trim_start().starts_with(':'))
}

fn has_columns_label(row: &Row) -> bool {
    is_columns_label(&row.filled().take(3).collect::<String>())
}
