//! The header and checksum around every save, and the numbers inside.

use alloc::{string::String, vec::Vec};

use super::LoadError;
use crate::{Extent, Storable, TileBox};

const MAGIC: [u8; 8] = *b"TESSTILE";
const VERSION: u16 = 1;
/// The magic, the version, the kind and the length.
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;
/// The most of a foreign schema's text that an error keeps.
const MAX_QUOTED_BYTES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Page = 1,
    World = 2,
}

pub(super) struct Writer(Vec<u8>);

impl Writer {
    /// Starts a save whose contents will take `body_bytes`.
    pub(super) fn new(kind: Kind, schema: &str, chunk: Extent, body_bytes: usize) -> Self {
        let len = HEADER_BYTES + 4 + schema.len() + 24 + body_bytes + CHECKSUM_BYTES;
        let mut writer = Self(Vec::with_capacity(len));
        writer.put(MAGIC);
        writer.put([VERSION, kind as u16]);
        writer.put(len as u64);
        writer.put(schema.len() as u32);
        writer.0.extend_from_slice(schema.as_bytes());
        writer.put(<[u64; 3]>::from(chunk));
        writer
    }

    /// Appends `len` zeros, to be overwritten.
    pub(super) fn append(&mut self, len: usize) -> &mut [u8] {
        let start = self.0.len();
        self.0.resize(start + len, 0);
        &mut self.0[start..]
    }

    pub(super) fn put<V: Storable>(&mut self, value: V) {
        value.write(self.append(V::BYTES));
    }

    pub(super) fn put_box(&mut self, tiles: TileBox) {
        self.put(<[i64; 3]>::from(tiles.origin()));
        self.put(<[u64; 3]>::from(tiles.extent()));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.put(crc32fast::hash(&self.0));
        self.0
    }
}

/// The bytes that have not been read yet.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Checks that `bytes` are a whole save of this kind, schema and chunk extent.
    pub(super) fn new(
        bytes: &'a [u8],
        kind: Kind,
        schema: String,
        chunk: Extent,
    ) -> Result<Self, LoadError> {
        let (saved_kind, mut reader) = Self::unwrap(bytes)?;
        match (saved_kind, kind) {
            (1, Kind::Page) | (2, Kind::World) => {}
            (1, Kind::World) => return Err(LoadError::NotAWorld),
            (2, Kind::Page) => return Err(LoadError::NotAPage),
            _ => return Err(LoadError::Malformed("it holds neither a page nor a world")),
        }
        let len = reader.get::<u32>()? as usize;
        let saved = reader.take(len)?;
        if saved != schema.as_bytes() {
            let saved = String::from_utf8_lossy(&saved[..len.min(MAX_QUOTED_BYTES)]).into();
            return Err(LoadError::OtherSchema { saved, expected: schema });
        }
        let saved = Extent::from(reader.get::<[u64; 3]>()?);
        if saved != chunk {
            return Err(LoadError::OtherChunkExtent { saved, expected: chunk });
        }
        Ok(reader)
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
        let mut reader = Self(&checked[MAGIC.len()..]);
        let ([version, kind], expected) = (reader.get::<[u16; 2]>()?, reader.get()?);
        if version != VERSION {
            Err(LoadError::OtherVersion(version))
        } else if found != expected {
            Err(LoadError::Length { expected, found })
        } else if crc32fast::hash(checked) != u32::from_le_bytes(checksum) {
            Err(LoadError::Checksum)
        } else {
            Ok((kind, reader))
        }
    }

    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8], LoadError> {
        self.0.split_off(..len).ok_or(LoadError::Malformed("its contents end early"))
    }

    pub(super) fn get<V: Storable>(&mut self) -> Result<V, LoadError> {
        V::read(self.take(V::BYTES)?).ok_or(LoadError::Malformed("a number is out of range"))
    }

    pub(super) fn get_box(&mut self) -> Result<TileBox, LoadError> {
        Ok(TileBox::new(self.get::<[i64; 3]>()?.into(), self.get::<[u64; 3]>()?.into()))
    }

    /// Checks that exactly `count` records of `bytes` each are left.
    pub(super) fn expect(&self, count: u64, bytes: usize) -> Result<(), LoadError> {
        let matches = count.checked_mul(bytes as u64) == Some(self.0.len() as u64);
        matches.then_some(()).ok_or(LoadError::Malformed("its length does not match its chunks"))
    }
}
