//! Why a row of an exclusion file is refused.

use super::coordinate::BadCoordinate;
use crate::error::{ErrorKind, Fault};

/// Far more than any table needs. The cells of a row take many times the memory of its text.
pub(super) const MAX_ROW_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BadRow {
    #[error("the row is longer than {} MiB", MAX_ROW_BYTES >> 20)]
    TooLong,
    #[error("a quote is not closed, and hides the rows below it")]
    OpenQuote,
    #[error("this is a row of totals and no rectangle; delete it")]
    Totals,
    #[error("expected a rectangle, as x1,z1,x2,z2")]
    OnlyTitle,
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("{column} `{cell:.40}` {cause}")]
    Coordinate { column: &'static str, cell: String, cause: BadCoordinate },
    #[error("radius `{0:.40}` is negative")]
    NegativeRadius(String),
    #[error("dimension `{0:.40}` is none of overworld, nether, end and NAMESPACE:NAME")]
    Dimension(String),
    #[error(
        "this could be a header that orders the columns, or a remark; \
         write it as `# columns: …`, or reword it"
    )]
    HeaderOrRemark,
    #[error("this is a selection of MCA Selector; give the file to --claims")]
    Selection,
    #[error(
        "the rows read both as corners in blocks and as a selection of MCA Selector; \
         give a selection to --claims, or add the header x1,z1,x2,z2"
    )]
    CornersOrSelection,
    #[error("this orders the columns unlike the header above; delete the line, or its #")]
    TwoOrders,
    #[error("there are more numbers than the header has columns")]
    MoreNumbers,
    #[error(
        "the numbers could belong to other columns; \
         put a name that holds the delimiter in quotes, and write no thousands separators"
    )]
    Shifted,
    #[error(
        "`{0}` could be one number or two; \
         write numbers without thousands separators or leading zeros"
    )]
    CutNumber(String),
    #[error(
        "expected four numbers, or a header that names each of x1, z1, x2 and z2 once, or x, z and radius"
    )]
    NoNumbers,
    #[error(
        "expected four numbers side by side (x1,z1,x2,z2) but found {0}; \
         with other columns, add a header that names these four"
    )]
    NotFourNumbers(usize),
}

impl BadRow {
    pub(super) fn on_line(self, line: u64) -> Fault {
        let kind = if self == Self::TooLong { ErrorKind::OverLimit } else { ErrorKind::Malformed };
        Fault::new(kind, self).on_line(line)
    }
}
