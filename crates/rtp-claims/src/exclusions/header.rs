//! Headers: which cells of a row are the coordinates, and the signs that they have shifted.

use super::error::BadRow;
use super::row::{Row, is_numeric};
use crate::error::Fault;

pub(super) const COLUMNS: [&str; 4] = ["x1", "z1", "x2", "z2"];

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
    /// Where each of [`COLUMNS`] is: in the row, or without a width, among its four numbers.
    places: [usize; 4],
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
            Some(bare) if marked && bare.width == Some(COLUMNS.len()) => {
                Some(Self { width: None, ..bare })
            }
            None if marked => Self::from_comment(row),
            header => header,
        };
        header.filter(|_| !row.swallowed_rows())
    }

    fn new(places: [usize; 4], width: Option<usize>, marked: bool) -> Self {
        Self { places, width, marked, text_follows: false, doubtful: None }
    }

    fn from_cells(row: &Row, marked: bool) -> Option<Self> {
        if row.filled().any(is_numeric) {
            return None;
        }
        // Between spaces, the `#` and `columns:` of a comment are cells, but head no column.
        let is_lead = |cell: &String| cell == "#" || cell.ends_with(':');
        let lead = row.cells.iter().rposition(is_lead).filter(|_| marked && row.delimiter == b' ');
        let cells = &row.cells[lead.map_or(0, |last| last + 1)..];
        let places = places_of(cells.iter().map(|cell| column_named(cell)))?;
        let width = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        let header = Self::new(places, Some(width), marked);
        let next = cells.get(header.span().1).map(|cell| cell.to_lowercase()).unwrap_or_default();
        Some(Self { text_follows: TEXT_HEADINGS.contains(&next.trim_end_matches('s')), ..header })
    }

    /// A comment in which the four names follow each other, whatever separates them.
    fn from_comment(row: &Row) -> Option<Self> {
        if row.numbers() >= 3 {
            return None;
        }
        let words = row.filled().flat_map(|cell| cell.split(|c: char| !c.is_alphanumeric()));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        let mut columns = Vec::new();
        while let Some(word) = words.next() {
            let with_next = words.peek().and_then(|next| column_named(&format!("{word}{next}")));
            words.next_if(|_| with_next.is_some());
            columns.push(with_next.or_else(|| column_named(word)));
        }
        let places = columns.windows(4).find_map(|four| places_of(four.iter().copied()))?;
        Some(Self::new(places, None, true))
    }

    /// The header that holds from here on. One behind a `#` may be a remark on the `earlier` one.
    pub(super) fn after(self, earlier: Option<Self>) -> Result<Self, BadRow> {
        let Some(earlier) = earlier.filter(|it| self.marked && !it.marked) else { return Ok(self) };
        let order = |places: [usize; 4]| places.map(|a| places.iter().filter(|&&b| b < a).count());
        if order(self.places) != order(earlier.places) {
            return Err(BadRow::TwoOrders);
        }
        Ok(if self.width.is_some() { self } else { earlier })
    }

    /// Where the coordinates are in a row, if the header fixes that.
    pub(super) fn places(&self) -> Option<[usize; 4]> {
        self.width.map(|_| self.places)
    }

    /// The place of the first coordinate, and the one after the last.
    fn span(&self) -> (usize, usize) {
        let [a, b, c, d] = self.places;
        (a.min(b).min(c).min(d), a.max(b).max(c).max(d) + 1)
    }

    pub(super) fn cells<'a>(&self, row: &'a Row) -> Result<[&'a str; 4], BadRow> {
        let Some(width) = self.width else {
            return row.cells_in_order().map(|cells| self.places.map(|place| cells[place]));
        };
        // An unquoted `1,000` shifts every number after it.
        if row.cells.iter().skip(width).any(|cell| is_numeric(cell)) {
            return Err(BadRow::MoreNumbers);
        }
        let (first, next) = self.span();
        // In a further column, `007` may well be an id.
        let with_next = self.text_follows || row.cell(next) == "000";
        (first..next + usize::from(with_next)).try_for_each(|place| row.ensure_uncut(place))?;
        Ok(self.places.map(|place| row.cell(place)))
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

/// Where each of [`COLUMNS`] is, if each is there once.
fn places_of(columns: impl Iterator<Item = Option<usize>>) -> Option<[usize; 4]> {
    let mut places = [None; 4];
    for (place, column) in columns.enumerate() {
        if column.is_some_and(|column| places[column].replace(place).is_some()) {
            return None;
        }
    }
    Some([places[0]?, places[1]?, places[2]?, places[3]?])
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
