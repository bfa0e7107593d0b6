//! The one way in which making a world can fail.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

/// A world needs more memory than can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllocError {
    pub(crate) pages: u64,
    pub(crate) page_byte_size: usize,
}

impl fmt::Display for AllocError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pages, page_byte_size } = self;
        write!(f, "cannot allocate a world of {pages} pages of {page_byte_size} bytes each")
    }
}

impl core::error::Error for AllocError {}

/// `Vec::with_capacity` that reports a failure instead of aborting.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `vec![value; len]` that reports a failure instead of aborting.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, TryReserveError> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}
