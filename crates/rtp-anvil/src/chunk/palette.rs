//! Palettes of block states, read one entry at a time.

use std::fmt;

use super::section_outline::Container;
use crate::Damage;
use crate::nbt::{COMPOUND, Cursor, STRING};

/// The block states that occur in a section. An entry is read only when it is asked for.
#[derive(Clone, Copy)]
pub struct Palette<'a> {
    nbt: &'a [u8],
    bounds: &'a [u32],
    tag: u8,
}

impl<'a> Palette<'a> {
    #[inline]
    pub(super) fn new(nbt: &'a [u8], entries: &'a [u32], of: Container) -> Result<Self, Damage> {
        if of.len == 0 {
            return Err(Damage::MissingTag("palette"));
        }
        let bounds = &entries[of.first as usize..][..=of.len.into()];
        // A name below 256 bytes opens with a zero, as no valid compound does. See `encoded`.
        let names = || of.tag == STRING && bounds.windows(2).all(|two| two[1] - two[0] < 2 + 256);
        if of.tag != COMPOUND && !names() {
            return Err(Damage::UnknownPaletteEntry);
        }
        Ok(Self { nbt, bounds, tag: of.tag })
    }

    /// The number of entries: at least 1, and at most [`MAX_PALETTE`](crate::limits::MAX_PALETTE).
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "a palette is never empty")]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Reads one entry.
    ///
    /// # Errors
    /// If the index lies beyond the palette, or the entry has an unknown form.
    #[inline]
    pub fn get(&self, index: usize) -> Result<BlockState<'a>, Damage> {
        let mut entry = Cursor(self.encoded(index).ok_or(Damage::IndexBeyondPalette)?);
        if self.tag == STRING {
            return Ok(BlockState { name: entry.string()?, properties: &[] });
        }
        BlockState::from_fields(entry).ok_or(Damage::UnknownPaletteEntry)
    }

    /// Reads each entry in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<BlockState<'a>, Damage>> + use<'a> {
        let palette = *self;
        (0..self.len()).map(move |index| palette.get(index))
    }

    /// An entry's bytes, unread, or `None` beyond the palette.
    ///
    /// They are a cheap key for a cache of what was made of [`get`](Self::get): the same state may
    /// be written in several ways, but the same bytes always give the same answer.
    #[inline]
    pub fn encoded(&self, index: usize) -> Option<&'a [u8]> {
        let &[start, end] = self.bounds.get(index..)?.first_chunk()?;
        Some(&self.nbt[start as usize..end as usize])
    }
}

impl fmt::Debug for Palette<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A block's name and properties, as the bytes in the file. Those of the game are ASCII.
#[derive(Clone, Copy)]
pub struct BlockState<'a> {
    name: &'a [u8],
    /// The fields of a compound, all of them strings, without its closing byte.
    properties: &'a [u8],
}

impl<'a> BlockState<'a> {
    /// Reads `{Name, Properties}`, or from 26.3 `{id, properties}` or `{"": name}`.
    ///
    /// Any other key is refused: it might be where a later version says `waterlogged`.
    #[inline]
    fn from_fields(mut entry: Cursor<'a>) -> Option<Self> {
        let (mut name, mut properties) = (None, &[][..]);
        loop {
            if entry.enter(STRING, b"Name")
                || entry.enter(STRING, b"id")
                || entry.enter(STRING, b"")
            {
                name = Some(entry.string().ok()?);
            } else if entry.enter(COMPOUND, b"Properties") || entry.enter(COMPOUND, b"properties") {
                let fields = entry.0;
                while let Some((tag, _)) = entry.field().ok()? {
                    entry.string().ok().filter(|_| tag == STRING)?;
                }
                properties = &fields[..fields.len() - entry.0.len() - 1];
            } else {
                return entry.field().ok()?.is_none().then_some(Self { name: name?, properties });
            }
        }
    }

    /// The name as it is stored, such as `minecraft:stone`.
    #[inline]
    pub fn name(&self) -> &'a [u8] {
        self.name
    }

    /// Whether no property is stored, so that the block is in its default state.
    ///
    /// From 26.3 the game leaves the properties out for every default state, and that of corals,
    /// sea pickles and conduits is waterlogged.
    #[inline]
    pub fn is_default_state(&self) -> bool {
        self.properties.is_empty()
    }

    /// The stored properties, as keys and values.
    #[inline]
    pub fn properties(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + Clone + use<'a> {
        let mut fields = Cursor(self.properties);
        std::iter::from_fn(move || Some((fields.field().ok()??.1, fields.string().ok()?)))
    }

    /// The value of a property, if it is stored.
    #[inline]
    pub fn property(&self, key: &str) -> Option<&'a [u8]> {
        self.properties().find(|&(found, _)| found == key.as_bytes()).map(|(_, value)| value)
    }
}

/// Writes `name[key=value,…]`, with all but printable ASCII escaped.
impl fmt::Display for BlockState<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name.escape_ascii())?;
        for (i, (key, value)) in self.properties().enumerate() {
            let before = if i == 0 { '[' } else { ',' };
            write!(f, "{before}{}={}", key.escape_ascii(), value.escape_ascii())?;
        }
        if self.is_default_state() { Ok(()) } else { f.write_str("]") }
    }
}

impl fmt::Debug for BlockState<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
