//! The big-endian values that state files are made of.

/// What is wrong with a file's contents.
pub(crate) type Flaw = String;

pub(crate) const CUT: &str = "it is cut short";

pub(crate) struct Encoder(pub(crate) Vec<u8>);

pub(crate) struct Decoder<'a>(pub(crate) &'a [u8]);

macro_rules! big_endian {
    ($($int:ident)*) => {
        impl Encoder {
            $(pub(crate) fn $int(&mut self, value: $int) -> &mut Self {
                self.bytes(&value.to_be_bytes())
            })*
        }

        impl Decoder<'_> {
            $(#[inline] pub(crate) fn $int(&mut self) -> Result<$int, Flaw> {
                self.bytes().map($int::from_be_bytes)
            })*
        }
    };
}

big_endian!(u8 u16 u32 i32 u64);

impl Encoder {
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// Writes what `encode` writes, after its length.
    pub(crate) fn block(&mut self, encode: impl FnOnce(&mut Self)) {
        let start = self.u32(0).0.len();
        encode(self);
        let length = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(crate) fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(CUT)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub(crate) fn text(&mut self, length: usize) -> Result<&'a str, Flaw> {
        let bytes = self.0.split_off(..length).ok_or(CUT)?;
        str::from_utf8(bytes).map_err(|_| "a name is not UTF-8".into())
    }

    pub(crate) fn block(&mut self) -> Result<Self, Flaw> {
        let length = self.u32()? as usize;
        Ok(Self(self.0.split_off(..length).ok_or(CUT)?))
    }
}
