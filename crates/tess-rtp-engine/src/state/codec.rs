//! The big-endian values that state files are made of.

use rtp_runtable::{BinConfig, RunTable, config_hash};

use crate::keys::CURVE;
use crate::source::Version;

/// What is wrong with a file's contents.
pub(super) type Flaw = String;

pub(super) const CUT: &str = "it is cut short";

fn table_config() -> BinConfig {
    BinConfig::new(32, config_hash(b"tess-rtp-engine regions"))
}

pub(super) struct Encoder(pub(super) Vec<u8>);

pub(super) struct Decoder<'a>(pub(super) &'a [u8]);

macro_rules! big_endian {
    ($($int:ident)*) => {
        impl Encoder {
            $(pub(super) fn $int(&mut self, value: $int) -> &mut Self {
                self.bytes(&value.to_be_bytes())
            })*
        }

        impl Decoder<'_> {
            $(pub(super) fn $int(&mut self) -> Result<$int, Flaw> {
                self.bytes().map($int::from_be_bytes)
            })*
        }
    };
}

big_endian!(u8 u16 u32 i32 u64);

impl Encoder {
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub(super) fn version(&mut self, version: Version) -> &mut Self {
        self.u64(version.revision).u64(version.digest).u8(version.settled.into())
    }

    /// Must come last.
    pub(super) fn table(&mut self, table: &RunTable) {
        self.bytes(&table.to_bytes(table_config()));
    }
}

impl<'a> Decoder<'a> {
    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(CUT)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub(super) fn text(&mut self, length: usize) -> Result<&'a str, Flaw> {
        let bytes = self.0.split_off(..length).ok_or(CUT)?;
        str::from_utf8(bytes).map_err(|_| "a name is not UTF-8".into())
    }

    pub(super) fn version(&mut self) -> Result<Version, Flaw> {
        Ok(Version { revision: self.u64()?, digest: self.u64()?, settled: self.u8()? != 0 })
    }

    /// Takes all that is left.
    pub(super) fn table(&mut self) -> Result<RunTable, Flaw> {
        let table = RunTable::from_bytes(std::mem::take(&mut self.0), table_config());
        match table.map_err(|error| error.to_string())? {
            table if table.len() == CURVE.key_count() => Ok(table),
            _ => Err("its table is of another length".into()),
        }
    }
}
