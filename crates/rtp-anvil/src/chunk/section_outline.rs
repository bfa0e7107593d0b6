//! The walk over a chunk's sections, which is most of the walk over a chunk.

use crate::Damage;
use crate::limits::{MAX_ALL_PALETTES, MAX_PALETTE};
use crate::nbt::{BYTE, BYTE_ARRAY, COMPOUND, Cursor, LIST, LONG_ARRAY, NbtError, STRING};

/// Some bytes of the chunk's NBT. The size limit keeps offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    /// The place of `bytes`, which end where the cursor stands in NBT of length `total`.
    #[inline(always)]
    pub(super) fn before(cursor: Cursor<'_>, bytes: &[u8], total: usize) -> Self {
        Self { start: (total - cursor.0.len() - bytes.len()) as u32, len: bytes.len() as u32 }
    }

    #[inline]
    pub(super) fn of(self, nbt: &[u8]) -> &[u8] {
        &nbt[self.start as usize..][..self.len as usize]
    }
}

/// The entries of all the palettes of a chunk.
#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// For each palette, where each entry starts and where the last one ends.
    pub(super) bounds: Vec<u32>,
    /// Empty for an entry that has no name in a known form.
    pub(super) block_names: Vec<Span>,
}

/// A palette and its packed indices. Either is empty if it is absent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Container {
    /// The tag of the palette's entries.
    pub(super) tag: u8,
    pub(super) len: u16,
    /// Where the palette's `len + 1` bounds start among those of all entries.
    pub(super) first: u32,
    pub(super) data: Span,
}

/// How a section keeps its blocks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Store {
    Absent,
    Paletted(Container),
    Numeric { ids: Span, data: Span, add: Span },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SectionOutline {
    pub(super) y: i32,
    pub(super) blocks: Store,
    pub(super) biomes: Option<Container>,
}

/// A short section, against which the next is compared before it is walked.
///
/// Most sections are sky, or belong to a chunk with no terrain yet, and differ only in their Y.
struct Pattern<'a> {
    before_y: &'a [u8],
    after_y: &'a [u8],
    section: SectionOutline,
}

impl<'a> Pattern<'a> {
    /// A longer section holds an array, and is unlikely to come twice.
    const MAX_LEN: usize = 512;

    /// Steps over a section with the same bytes, which can share this one's palettes and arrays.
    #[inline(always)]
    fn repeat(&self, cursor: &mut Cursor<'a>) -> Option<SectionOutline> {
        let (y, rest) = cursor.0.strip_prefix(self.before_y)?.split_first()?;
        cursor.0 = rest.strip_prefix(self.after_y)?;
        Some(SectionOutline { y: y.cast_signed().into(), ..self.section })
    }
}

pub(super) struct SectionWalk<'o> {
    total: usize,
    entries: &'o mut Entries,
    /// The depth of a section's own compound.
    depth: u32,
}

impl<'o> SectionWalk<'o> {
    pub(super) fn new(total: usize, entries: &'o mut Entries, list_depth: u32) -> Self {
        Self { total, entries, depth: list_depth + 1 }
    }

    /// Walks `count` sections, and keeps those that hold more than light.
    pub(super) fn run<'a>(
        mut self,
        mut cursor: Cursor<'a>,
        count: usize,
        sections: &mut Vec<SectionOutline>,
    ) -> Result<Cursor<'a>, Damage> {
        let mut last: Option<Pattern<'a>> = None;
        for _ in 0..count {
            if let Some(section) = last.as_ref().and_then(|last| last.repeat(&mut cursor)) {
                sections.push(section);
                continue;
            }
            let (start, mut after_y) = (cursor.0, None);
            let section = self.section(&mut cursor, &mut after_y)?;
            sections.extend(section);
            let bytes = &start[..start.len() - cursor.0.len()];
            last = section.zip(after_y).filter(|_| bytes.len() <= Pattern::MAX_LEN).map(
                |(section, after_y)| {
                    let y = start.len() - after_y - 1;
                    Pattern { before_y: &bytes[..y], after_y: &bytes[y + 1..], section }
                },
            );
        }
        Ok(cursor)
    }

    /// Walks one section. If its Y is one byte, `after_y` gets the length of the NBT after that.
    #[inline(always)]
    fn section(
        &mut self,
        cursor: &mut Cursor<'_>,
        after_y: &mut Option<usize>,
    ) -> Result<Option<SectionOutline>, Damage> {
        let (mut y, mut paletted, mut biomes) = (None, None, None);
        let [mut ids, mut data, mut add] = [None; 3];
        loop {
            if cursor.enter(COMPOUND, b"block_states") {
                paletted = Some(self.container::<true>(cursor)?);
            } else if cursor.enter(COMPOUND, b"biomes") {
                biomes = Some(self.container::<false>(cursor)?);
            } else if cursor.enter(BYTE, b"Y") {
                y = cursor.integer(BYTE)?;
                *after_y = Some(cursor.0.len());
            } else {
                let Some((tag, name)) = cursor.field()? else { break };
                match (name, tag) {
                    (b"Palette", LIST) => {
                        self.palette::<true>(cursor, paletted.get_or_insert_default())?;
                    }
                    (b"BlockStates", LONG_ARRAY) => {
                        paletted.get_or_insert_default().data = self.array(cursor, 8)?;
                    }
                    (b"Blocks", BYTE_ARRAY) => ids = Some(self.array(cursor, 1)?),
                    (b"Data", BYTE_ARRAY) => data = Some(self.array(cursor, 1)?),
                    (b"Add", BYTE_ARRAY) => add = Some(self.array(cursor, 1)?),
                    (b"Y", _) => {
                        y = Some(cursor.integer(tag)?.ok_or(Damage::BadTag("Y"))?);
                        *after_y = None;
                    }
                    // Mods that widen the ids of 1.12 leave `Blocks` in place, with other contents.
                    (b"Palette" | b"Blocks16" | b"Add2", _) => return Err(Damage::ModdedFormat),
                    (b"block_states", _) => return Err(Damage::BadTag("block_states")),
                    (b"biomes", _) => return Err(Damage::BadTag("biomes")),
                    (b"BlockStates", _) => return Err(Damage::BadTag("BlockStates")),
                    (b"Blocks" | b"Data" | b"Add", _) => return Err(Damage::BadTag("Blocks")),
                    (_, BYTE_ARRAY) => _ = cursor.array(1)?,
                    _ => cursor.skip(tag, self.depth)?,
                }
            }
        }

        let blocks = match paletted {
            Some(container) => Store::Paletted(container),
            None if ids.or(data).or(add).is_some() => {
                let [ids, data, add] = [ids, data, add].map(Option::unwrap_or_default);
                Store::Numeric { ids, data, add }
            }
            None if biomes.is_some() => Store::Absent,
            None => return Ok(None),
        };
        let y = i8::try_from(y.ok_or(Damage::MissingTag("Y"))?).or(Err(Damage::BadTag("Y")))?;
        Ok(Some(SectionOutline { y: y.into(), blocks, biomes }))
    }

    /// Walks `block_states` or `biomes`.
    #[inline(always)]
    fn container<const BLOCKS: bool>(
        &mut self,
        cursor: &mut Cursor<'_>,
    ) -> Result<Container, Damage> {
        let mut container = Container::default();
        loop {
            if cursor.enter(LIST, b"palette") {
                self.palette::<BLOCKS>(cursor, &mut container)?;
            } else if cursor.enter(LONG_ARRAY, b"data") {
                container.data = self.array(cursor, 8)?;
            } else {
                match cursor.field()? {
                    None => return Ok(container),
                    Some((_, b"data")) => return Err(Damage::BadTag("data")),
                    Some((tag, _)) => cursor.skip(tag, self.depth + 1)?,
                }
            }
        }
    }

    #[inline(always)]
    fn palette<const BLOCKS: bool>(
        &mut self,
        cursor: &mut Cursor<'_>,
        into: &mut Container,
    ) -> Result<(), Damage> {
        let (tag, count) = cursor.list()?;
        let first = self.entries.bounds.len();
        if count > MAX_PALETTE || first + count > MAX_ALL_PALETTES {
            return Err(Damage::PaletteTooLong);
        }
        (into.tag, into.len, into.first) = (tag, count as u16, first as u32);
        for _ in 0..count {
            self.entries.bounds.push((self.total - cursor.0.len()) as u32);
            let name = match tag {
                COMPOUND => self.block_state(cursor)?,
                STRING => self.string(cursor)?,
                _ => cursor.skip(tag, self.depth + 2).map(|()| Span::default())?,
            };
            if BLOCKS {
                self.entries.block_names.push(name);
            }
        }
        self.entries.bounds.push((self.total - cursor.0.len()) as u32);
        Ok(())
    }

    /// Steps over any compound, and fastest over `{Properties, Name}` in either order. Returns the name.
    #[inline(always)]
    fn block_state(&self, cursor: &mut Cursor<'_>) -> Result<Span, NbtError> {
        let (depth, mut name) = (self.depth + 3, Span::default());
        if cursor.enter(COMPOUND, b"Properties") {
            cursor.skip_fields(depth + 1)?;
        }
        if cursor.enter(STRING, b"Name") {
            name = self.string(cursor)?;
        }
        if cursor.enter(COMPOUND, b"Properties") {
            cursor.skip_fields(depth + 1)?;
        }
        while let Some(field @ (tag, _)) = cursor.field()? {
            match field {
                (STRING, b"Name" | b"id" | b"") => name = self.string(cursor)?,
                _ => cursor.skip(tag, depth)?,
            }
        }
        Ok(name)
    }

    #[inline(always)]
    fn string(&self, cursor: &mut Cursor<'_>) -> Result<Span, NbtError> {
        let bytes = cursor.string()?;
        Ok(Span::before(*cursor, bytes, self.total))
    }

    #[inline(always)]
    fn array(&self, cursor: &mut Cursor<'_>, width: usize) -> Result<Span, NbtError> {
        let bytes = cursor.array(width)?;
        Ok(Span::before(*cursor, bytes, self.total))
    }
}
