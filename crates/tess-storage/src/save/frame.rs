//! The header and checksum around every save, and the numbers inside.

use alloc::vec::Vec;

use super::{LoadError, fields::Layout};
use crate::{
    ActiveMask, DeltaVersion, DirtyMask, Extent, Storable, StorableSchema, TileBox,
    page_state::SavedMarks,
};

const MAGIC: [u8; 8] = *b"TESSTILE";
const VERSION: u16 = 2;
/// The magic, the version, the kind and the length.
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;
pub(super) const POSITION_BYTES: usize = 24;
pub(super) const BOX_BYTES: usize = 48;
/// Both masks, the entity count, the dirty bounds and, from version 2, the delta version.
pub(super) const fn marks_bytes(version: u16) -> usize {
    12 + BOX_BYTES + if version >= 2 { 8 } else { 0 }
}
pub(super) const MARKS_BYTES: usize = marks_bytes(VERSION);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Page = 1,
    World = 2,
}

pub(super) struct Writer<'a>(pub(super) &'a mut Vec<u8>);

impl<'a> Writer<'a> {
    /// Replaces `out` by the start of a save whose contents will take `body_bytes`.
    pub(super) fn new(
        out: &'a mut Vec<u8>,
        kind: Kind,
        schema: &str,
        chunk: Extent,
        body_bytes: usize,
    ) -> Self {
        let len = HEADER_BYTES + 4 + schema.len() + 24 + body_bytes + CHECKSUM_BYTES;
        out.clear();
        out.reserve_exact(len);
        let mut writer = Self(out);
        writer.put(MAGIC);
        writer.put([VERSION, kind as u16]);
        writer.put(len as u64);
        writer.put(schema.len() as u32);
        writer.0.extend_from_slice(schema.as_bytes());
        writer.put(<[u64; 3]>::from(chunk));
        writer
    }

    pub(super) fn put<V: Storable>(&mut self, value: V) {
        let start = self.0.len();
        self.0.resize(start + V::BYTES, 0);
        value.write(&mut self.0[start..]);
    }

    pub(super) fn put_box(&mut self, tiles: TileBox) {
        self.put(<[i64; 3]>::from(tiles.origin()));
        self.put(<[u64; 3]>::from(tiles.extent()));
    }

    pub(super) fn put_marks(&mut self, marks: SavedMarks) {
        self.put([marks.dirty.bits(), marks.active.bits(), marks.entities]);
        self.put_box(marks.bounds);
        self.put([marks.version.count, marks.version.digest]);
    }

    pub(super) fn finish(mut self) {
        self.put(crc32fast::hash(self.0));
    }
}

pub(super) struct Reader<'a> {
    /// The bytes that have not been read yet.
    rest: &'a [u8],
    pub(super) version: u16,
}

impl<'a> Reader<'a> {
    /// Checks that `bytes` are a whole save of this kind and chunk extent, whose fields `F` can take.
    /// `schema` is the text of `F`.
    pub(super) fn new<F: StorableSchema>(
        bytes: &'a [u8],
        kind: Kind,
        schema: &str,
        chunk: Extent,
    ) -> Result<(Self, Layout), LoadError> {
        let (saved_kind, mut reader) = Self::unwrap(bytes)?;
        match (saved_kind, kind) {
            (1, Kind::Page) | (2, Kind::World) => {}
            (1, Kind::World) => return Err(LoadError::NotAWorld),
            (2, Kind::Page) => return Err(LoadError::NotAPage),
            _ => return Err(LoadError::Malformed("it holds neither a page nor a world")),
        }
        let len = reader.get::<u32>()? as usize;
        let layout = Layout::of::<F>(reader.take(len)?, schema)?;
        let saved = Extent::from(reader.get::<[u64; 3]>()?);
        if saved != chunk {
            return Err(LoadError::OtherChunkExtent { saved, expected: chunk });
        }
        Ok((reader, layout))
    }

    /// Checks the header and the checksum. Returns the kind, and what lies between the two.
    fn unwrap(bytes: &'a [u8]) -> Result<(u16, Self), LoadError> {
        if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(LoadError::OtherFormat);
        }
        let found = bytes.len() as u64;
        let parts = bytes.split_last_chunk().filter(|(rest, _)| rest.len() >= HEADER_BYTES);
        let Some((checked, &checksum)) = parts else {
            return Err(LoadError::Length {
                expected: (HEADER_BYTES + CHECKSUM_BYTES) as u64,
                found,
            });
        };
        let mut reader = Self { rest: &checked[MAGIC.len()..], version: VERSION };
        let ([version, kind], expected) = (reader.get::<[u16; 2]>()?, reader.get()?);
        if !(1..=VERSION).contains(&version) {
            Err(LoadError::OtherVersion(version))
        } else if found != expected {
            Err(LoadError::Length { expected, found })
        } else if crc32fast::hash(checked) != u32::from_le_bytes(checksum) {
            Err(LoadError::Checksum)
        } else {
            Ok((kind, Self { version, ..reader }))
        }
    }

    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8], LoadError> {
        self.rest.split_off(..len).ok_or(LoadError::Malformed("its contents end early"))
    }

    pub(super) fn get<V: Storable>(&mut self) -> Result<V, LoadError> {
        V::read(self.take(V::BYTES)?).ok_or(LoadError::Malformed("a number is out of range"))
    }

    pub(super) fn get_box(&mut self) -> Result<TileBox, LoadError> {
        Ok(TileBox::new(self.get::<[i64; 3]>()?.into(), self.get::<[u64; 3]>()?.into()))
    }

    pub(super) fn get_marks(&mut self) -> Result<SavedMarks, LoadError> {
        let ([dirty, active, entities], bounds) = (self.get()?, self.get_box()?);
        let [count, digest] = if self.version >= 2 { self.get()? } else { [0; 2] };
        let (dirty, active) = (DirtyMask::from_bits(dirty), ActiveMask::from_bits(active));
        Ok(SavedMarks { dirty, active, entities, bounds, version: DeltaVersion { count, digest } })
    }

    /// Checks that exactly `count` records of `bytes` each are left.
    pub(super) fn expect(&self, count: u64, bytes: usize) -> Result<(), LoadError> {
        let matches = count.checked_mul(bytes as u64) == Some(self.rest.len() as u64);
        matches.then_some(()).ok_or(LoadError::Malformed("its length does not match its chunks"))
    }
}
