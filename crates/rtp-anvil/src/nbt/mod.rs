//! A borrowing walker over NBT, the game's binary tree format. It builds nothing.
//!
//! A compound is a row of fields (tag byte, name, value) closed by a zero byte. A list is a tag
//! byte, a count and that many values. Numbers are big-endian. Strings are modified UTF-8, which
//! equals UTF-8 for every name that matters here, so they are compared as bytes.

mod compound;
mod document;

pub use compound::Compound;
pub use document::NbtReader;

use crate::limits::MAX_DEPTH;

pub(crate) const END: u8 = 0;
pub(crate) const BYTE: u8 = 1;
pub(crate) const SHORT: u8 = 2;
pub(crate) const INT: u8 = 3;
pub(crate) const LONG: u8 = 4;
pub(crate) const FLOAT: u8 = 5;
pub(crate) const DOUBLE: u8 = 6;
pub(crate) const BYTE_ARRAY: u8 = 7;
pub(crate) const STRING: u8 = 8;
pub(crate) const LIST: u8 = 9;
pub(crate) const COMPOUND: u8 = 10;
pub(crate) const INT_ARRAY: u8 = 11;
pub(crate) const LONG_ARRAY: u8 = 12;

/// The size of a number, by its tag.
const WIDTH: [u8; 7] = [0, 1, 2, 4, 8, 4, 8];

/// How bytes fail to be NBT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NbtError {
    /// The data does not open with a compound.
    #[error("the data is not NBT")]
    NoRoot,
    /// The data ends inside a value, or a length is negative or reaches past the end.
    #[error("the NBT is cut short, or a length in it reaches past its end")]
    Truncated,
    /// A tag byte names no type.
    #[error("the NBT holds a tag of unknown type")]
    UnknownTag,
    /// Lists and compounds nest deeper than [`MAX_DEPTH`].
    #[error("the NBT nests deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
}

/// The bytes that are still to be read.
///
/// Functions that are not inlined take and return it by value, which keeps it in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a>(pub(crate) &'a [u8]);

impl<'a> Cursor<'a> {
    /// A cursor at the first field of the root compound.
    pub(crate) fn root(bytes: &'a [u8]) -> Result<Self, NbtError> {
        let mut cursor = Self(bytes);
        match cursor.field()? {
            Some((COMPOUND, _)) => Ok(cursor),
            _ => Err(NbtError::NoRoot),
        }
    }

    #[inline]
    fn fixed<const N: usize>(&mut self) -> Result<[u8; N], NbtError> {
        let (head, rest) = self.0.split_first_chunk().ok_or(NbtError::Truncated)?;
        self.0 = rest;
        Ok(*head)
    }

    #[inline]
    fn take(&mut self, len: usize) -> Result<&'a [u8], NbtError> {
        let (head, rest) = self.0.split_at_checked(len).ok_or(NbtError::Truncated)?;
        self.0 = rest;
        Ok(head)
    }

    #[inline]
    pub(crate) fn int(&mut self) -> Result<i32, NbtError> {
        self.fixed().map(i32::from_be_bytes)
    }

    /// A negative count reads as more than two billion, which no buffer within the limits holds.
    #[inline]
    fn count(&mut self) -> Result<usize, NbtError> {
        Ok(u32::from_be_bytes(self.fixed()?) as usize)
    }

    #[inline]
    pub(crate) fn string(&mut self) -> Result<&'a [u8], NbtError> {
        let len = u16::from_be_bytes(self.fixed()?);
        self.take(len.into())
    }

    /// The bytes of an array whose elements have this width.
    #[inline]
    pub(crate) fn array(&mut self, width: usize) -> Result<&'a [u8], NbtError> {
        let count = self.count()?;
        self.take(count.saturating_mul(width))
    }

    /// The tag and the count of a list's elements.
    #[inline]
    pub(crate) fn list(&mut self) -> Result<(u8, usize), NbtError> {
        let [tag] = self.fixed()?;
        let count = self.count()?;
        if count > self.0.len() { Err(NbtError::Truncated) } else { Ok((tag, count)) }
    }

    /// The tag and the name of the next field, or `None` once past the end of the compound.
    #[inline]
    pub(crate) fn field(&mut self) -> Result<Option<(u8, &'a [u8])>, NbtError> {
        match self.fixed()? {
            [END] => Ok(None),
            [tag] => Ok(Some((tag, self.string()?))),
        }
    }

    /// Steps to the value of the next field if it has this tag and name.
    ///
    /// Faster than [`field`](Self::field): the step is a constant, so it waits for no load.
    #[inline(always)]
    pub(crate) fn enter<const N: usize>(&mut self, tag: u8, name: &[u8; N]) -> bool {
        if let Some((head, rest)) = self.0.split_first_chunk()
            && let Some((found, rest)) = rest.split_first_chunk()
            && *head == [tag, 0, N as u8]
            && found == name
        {
            self.0 = rest;
            return true;
        }
        false
    }

    /// A whole number of any width, or `None` without a step if the tag is of another type.
    #[inline(always)]
    pub(crate) fn integer(&mut self, tag: u8) -> Result<Option<i64>, NbtError> {
        Ok(Some(match tag {
            BYTE => i8::from_be_bytes(self.fixed()?).into(),
            SHORT => i16::from_be_bytes(self.fixed()?).into(),
            INT => i32::from_be_bytes(self.fixed()?).into(),
            LONG => i64::from_be_bytes(self.fixed()?),
            _ => return Ok(None),
        }))
    }

    /// Steps over a value that has `depth` lists and compounds around it.
    #[inline(always)]
    pub(crate) fn skip(&mut self, tag: u8, depth: u32) -> Result<(), NbtError> {
        if tag == STRING {
            self.string()?;
        } else if let BYTE..=DOUBLE = tag {
            self.take(WIDTH[usize::from(tag)].into())?;
        } else {
            *self = self.past_container(tag, depth)?;
        }
        Ok(())
    }

    /// Steps over the remaining fields of a compound, which is the `depth`th container.
    #[inline(always)]
    pub(crate) fn skip_fields(&mut self, depth: u32) -> Result<(), NbtError> {
        while let Some((tag, _)) = self.field()? {
            self.skip(tag, depth)?;
        }
        Ok(())
    }

    /// As [`skip_fields`](Self::skip_fields), but fastest over ints with names of one letter. A
    /// chunk can hold hundreds of scheduled ticks, and each has five.
    #[inline(always)]
    fn skip_record(&mut self, depth: u32) -> Result<(), NbtError> {
        loop {
            while let Some((field, rest)) = self.0.split_first_chunk()
                && u64::from_le_bytes(*field) & 0xff_ffff
                    == u64::from_le_bytes([INT, 0, 1, 0, 0, 0, 0, 0])
            {
                self.0 = rest;
            }
            let Some((tag, _)) = self.field()? else { return Ok(()) };
            self.skip(tag, depth)?;
        }
    }

    fn past_container(mut self, tag: u8, depth: u32) -> Result<Self, NbtError> {
        match tag {
            BYTE_ARRAY => _ = self.array(1)?,
            INT_ARRAY => _ = self.array(4)?,
            LONG_ARRAY => _ = self.array(8)?,
            COMPOUND | LIST if depth >= MAX_DEPTH => return Err(NbtError::TooDeep),
            COMPOUND => self.skip_fields(depth + 1)?,
            LIST => match self.list()? {
                (_, 0) => {}
                (tag @ BYTE..=DOUBLE, count) => {
                    self.take(count.saturating_mul(WIDTH[usize::from(tag)].into()))?;
                }
                (COMPOUND, count) if depth + 1 < MAX_DEPTH => {
                    for _ in 0..count {
                        self.skip_record(depth + 2)?;
                    }
                }
                // Each chunk has lists with one list for each section, nearly all of them empty.
                (LIST, count) if depth + 1 < MAX_DEPTH => {
                    for _ in 0..count {
                        match self.0 {
                            [_, 0, 0, 0, 0, rest @ ..] => self.0 = rest,
                            _ => self.skip(LIST, depth + 1)?,
                        }
                    }
                }
                (tag, count) => {
                    for _ in 0..count {
                        self.skip(tag, depth + 1)?;
                    }
                }
            },
            _ => return Err(NbtError::UnknownTag),
        }
        Ok(self)
    }
}
