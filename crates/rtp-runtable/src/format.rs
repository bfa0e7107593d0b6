//! The `.bin` format, version 5.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{RunError, RunTable, bulk::Builder};

const MAGIC: [u8; 4] = *b"RTPM";
const VERSION: u8 = 5;
const SPIRAL_OF_HILBERT_TILES: u8 = 2;

const HEADER_LEN: usize = 32;
const CONFIG_HASH: Range<usize> = 8..16;
const KEY_COUNT: Range<usize> = 16..24;
const RUN_COUNT: Range<usize> = 24..28;
const CHECKSUM: Range<usize> = 28..32;

/// A hash for [`BinConfig`] that is the same on every platform and in every release: XXH64, seed 0.
///
/// Pass an unambiguous encoding of all the settings that decide which keys are covered.
///
/// ```
/// assert_eq!(rtp_runtable::config_hash(b""), 0xef46_db37_51d8_e999);
/// ```
pub fn config_hash(config: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, config)
}

/// What the keys of a `.bin` file mean. A file is read only with the config that it was written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinConfig {
    tile_edge: u8,
    hash: u64,
}

impl BinConfig {
    /// Keys on the spiral of Hilbert tiles of `tile_edge` chunks (P), covered under the settings
    /// that `hash` stands for. See [`config_hash`].
    ///
    /// # Panics
    /// If `tile_edge` is not 8, 16 or 32.
    #[track_caller]
    pub const fn new(tile_edge: u8, hash: u64) -> Self {
        assert!(matches!(tile_edge, 8 | 16 | 32), "a tile's edge is 8, 16 or 32 chunks");
        Self { tile_edge, hash }
    }
}

/// Why bytes are not the `.bin` file that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BinError {
    /// The file does not start with `RTPM`.
    #[error("not a run table: it does not start with \"RTPM\"")]
    Magic,
    /// The file is of another version of the format.
    #[error("format version {found}, but only version {VERSION} can be read")]
    Version {
        /// The file's version.
        found: u8,
    },
    /// The keys lie on another curve.
    #[error("the keys lie on unknown curve {found}")]
    Curve {
        /// The file's curve.
        found: u8,
    },
    /// The keys lie on tiles of another size.
    #[error("written for tiles of {found} chunks, not {expected}")]
    TileEdge {
        /// The file's edge.
        found: u8,
        /// The reader's edge.
        expected: u8,
    },
    /// The key width is neither 4 nor 8.
    #[error("keys of {found} bytes, not 4 or 8")]
    KeyWidth {
        /// The file's width.
        found: u8,
    },
    /// The file was written under other settings.
    #[error("written under other settings: config hash {found:016x}, not {expected:016x}")]
    ConfigHash {
        /// The file's hash.
        found: u64,
        /// The reader's hash.
        expected: u64,
    },
    /// The file ends before its header or its last run does.
    #[error("cut short: {found} bytes of {expected}")]
    Truncated {
        /// The file's size.
        found: u64,
        /// The size of the header or, if that is whole, the size that it gives.
        expected: u64,
    },
    /// The file goes on after its last run.
    #[error("too long: {found} bytes, not {expected}")]
    TrailingBytes {
        /// The file's size.
        found: u64,
        /// The size that the header gives.
        expected: u64,
    },
    /// The contents do not match the checksum.
    #[error("damaged: the checksum does not match")]
    Checksum,
    /// Runs overlap, or overflow the key space.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl RunTable {
    /// The table as a `.bin` file. Equal tables give equal bytes.
    ///
    /// | Offset | Bytes | Field, big-endian |
    /// |---|---|---|
    /// | 0 | 4 | `RTPM` |
    /// | 4 | 1 | version: 5 |
    /// | 5 | 1 | curve: 2, the spiral of Hilbert tiles |
    /// | 6 | 1 | the tile's edge, P |
    /// | 7 | 1 | key width W: 4 if `len` is below 2³², else 8 |
    /// | 8 | 8 | config hash |
    /// | 16 | 8 | `len` |
    /// | 24 | 4 | the number of runs |
    /// | 28 | 4 | CRC-32 of all the other bytes |
    /// | 32 | 2W each | the covered runs in order: start, then length |
    ///
    /// # Panics
    /// If there are 2³² runs or more, which would make a file of 64 GiB.
    pub fn to_bytes(&self, config: BinConfig) -> Vec<u8> {
        let width: u8 = if u32::try_from(self.len()).is_ok() { 4 } else { 8 };
        let mut bytes = Vec::from(MAGIC);
        bytes.extend([VERSION, SPIRAL_OF_HILBERT_TILES, config.tile_edge, width]);
        bytes.resize(HEADER_LEN, 0);
        for run in self.runs() {
            for field in [run.start, run.end - run.start] {
                match width {
                    4 => bytes.extend((field as u32).to_be_bytes()),
                    _ => bytes.extend(field.to_be_bytes()),
                }
            }
        }
        let runs = (bytes.len() - HEADER_LEN) / (2 * usize::from(width));
        let runs = u32::try_from(runs).expect("a .bin file holds fewer than 2^32 runs");
        bytes[CONFIG_HASH].copy_from_slice(&config.hash.to_be_bytes());
        bytes[KEY_COUNT].copy_from_slice(&self.len().to_be_bytes());
        bytes[RUN_COUNT].copy_from_slice(&runs.to_be_bytes());
        let checksum = checksum(&bytes);
        bytes[CHECKSUM].copy_from_slice(&checksum.to_be_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote with the same `config`.
    ///
    /// Any bytes are safe to pass: time and memory follow their length, not what they claim.
    ///
    /// # Errors
    /// The first fault found, in the order of [`BinError`]'s variants; but a cut header is
    /// [`Truncated`](BinError::Truncated) as soon as its magic is right.
    pub fn from_bytes(bytes: &[u8], config: BinConfig) -> Result<Self, BinError> {
        let width = check_header(bytes, config)?;
        if u64::from(checksum(bytes)) != big_endian(&bytes[CHECKSUM]) {
            return Err(BinError::Checksum);
        }
        let len = big_endian(&bytes[KEY_COUNT]);
        let mut builder = Builder::new(len);
        for record in bytes[HEADER_LEN..].chunks_exact(2 * width) {
            let (start, length) = (big_endian(&record[..width]), big_endian(&record[width..]));
            builder.push(start..start.checked_add(length).ok_or_else(|| builder.overflow())?)?;
        }
        let mut table = Self::new(len);
        table.tree = builder.finish();
        Ok(table)
    }
}

/// Checks the header's fields and the file's size. Returns the key width.
fn check_header(bytes: &[u8], config: BinConfig) -> Result<usize, BinError> {
    let size = bytes.len() as u64;
    if bytes.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
        return Err(BinError::Magic);
    }
    let Some(&[_, _, _, _, version, curve, tile_edge, width, ..]) =
        bytes.first_chunk::<HEADER_LEN>()
    else {
        return Err(BinError::Truncated { found: size, expected: HEADER_LEN as u64 });
    };
    let hash = big_endian(&bytes[CONFIG_HASH]);
    let expected = HEADER_LEN as u64 + big_endian(&bytes[RUN_COUNT]) * 2 * u64::from(width);
    if version != VERSION {
        Err(BinError::Version { found: version })
    } else if curve != SPIRAL_OF_HILBERT_TILES {
        Err(BinError::Curve { found: curve })
    } else if tile_edge != config.tile_edge {
        Err(BinError::TileEdge { found: tile_edge, expected: config.tile_edge })
    } else if !matches!(width, 4 | 8) {
        Err(BinError::KeyWidth { found: width })
    } else if hash != config.hash {
        Err(BinError::ConfigHash { found: hash, expected: config.hash })
    } else if size < expected {
        Err(BinError::Truncated { found: size, expected })
    } else if size > expected {
        Err(BinError::TrailingBytes { found: size, expected })
    } else {
        Ok(width.into())
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn checksum(file: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    crc.update(&file[..CHECKSUM.start]);
    crc.update(&file[CHECKSUM.end..]);
    crc.finalize()
}
