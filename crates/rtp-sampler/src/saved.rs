//! A sampler as bytes: a header, the live table, and the epoch's domain. `docs/rust/selection.md` has the layout.

use alloc::vec::Vec;

use rtp_curve::{ChunkPos, Curve, Outline, Shape, TileEdge};
use rtp_runtable::{BinConfig, BinError, RunTable, config_hash};

use crate::area::{Boundary, check_len};
use crate::epoch::{Epoch, Settings};
use crate::{Order, Sampler, Stride};

const MAGIC: [u8; 4] = *b"RTPS";
/// It stands for the sequence too: a change to the permutation or to an order needs a new version.
const VERSION: u8 = 1;
/// The same, with the table that the sampler was made from before the live one. Others still write version 1.
const VERSION_WITH_AREA: u8 = 2;
/// The header without the hash that ends it.
const FIELDS_LEN: usize = 77;

/// Why bytes are not a saved [`Sampler`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes do not start with `RTPS`.
    #[error("not a saved sampler: it does not start with \"RTPS\"")]
    Magic,
    /// The bytes are of another version of the format.
    #[error(
        "format version {found}, but only versions {VERSION} and {VERSION_WITH_AREA} can be read"
    )]
    Version {
        /// The version of the bytes.
        found: u8,
    },
    /// The bytes end too early.
    #[error("cut short")]
    Truncated,
    /// The header does not match its hash.
    #[error("damaged: the header does not match its hash")]
    Checksum,
    /// The bytes are intact, but no sampler could have written them.
    #[error("it holds an impossible {field}")]
    Invalid {
        /// What is impossible, in words.
        field: &'static str,
    },
    /// One of the tables cannot be read.
    #[error("one of its tables cannot be read")]
    Table(#[from] BinError),
}

impl Sampler {
    /// Everything that [`from_bytes`](Self::from_bytes) needs to go on exactly from here.
    ///
    /// The bytes include the key, so whoever reads them can tell every later draw.
    ///
    /// ```
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut sampler = Sampler::circle((0, 0), 10, &mut Seed::new(1))?;
    /// sampler.draw();
    /// let mut resumed = Sampler::from_bytes(&sampler.to_bytes())?;
    /// assert!(resumed.draws().eq(sampler.draws()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let Settings { curve, order, stride, key } = self.epoch.settings;
        let order = match order {
            Order::Accumulate => 0,
            Order::Reject => 1,
            Order::Lattice => 2,
        };
        let (stride, stride_chunks) = match stride {
            Stride::Adaptive => (0, 0),
            Stride::Resolution(chunks) => (1, chunks),
            Stride::UniqueRadius(chunks) => (2, chunks),
        };
        let outline = match self.shape().map(Shape::outline) {
            None => 0,
            Some(Outline::Circle) => 1,
            Some(Outline::Square) => 2,
            Some(_) => u8::MAX,
        };
        let shape = self.shape().map_or([0; 4], |shape| {
            let (x, z) = shape.center();
            [x.cast_unsigned(), z.cast_unsigned(), shape.radius(), shape.inner_radius()]
        });
        let config = bin_config(curve.edge(), key);
        let table = self.table.to_bytes(config);
        let [direct, backlog] = self.epoch.taken();

        let area = match &self.boundary {
            Boundary::Table(outside) if outside.covered_count() > 0 => {
                Some(outside.to_bytes(config))
            }
            _ => None,
        };
        let version = if area.is_some() { VERSION_WITH_AREA } else { VERSION };

        let mut bytes = Vec::from(MAGIC);
        bytes.extend([version, curve.edge().chunks() as u8, order, stride, outline]);
        bytes.extend([curve.center().x, curve.center().z].map(i32::to_be_bytes).as_flattened());
        bytes.extend(stride_chunks.to_be_bytes());
        bytes.extend(shape.map(u32::to_be_bytes).as_flattened());
        bytes.extend(
            [key, self.epoch.number, direct, backlog, table.len() as u64]
                .map(u64::to_be_bytes)
                .as_flattened(),
        );
        bytes.extend(config_hash(&bytes).to_be_bytes());
        if let Some(area) = area {
            bytes.extend((area.len() as u64).to_be_bytes());
            bytes.extend(area);
        }
        bytes.extend(table);
        bytes.extend(self.epoch.domain.to_bytes(config));
        bytes
    }

    /// Resumes a sampler that [`to_bytes`](Self::to_bytes) saved, on this or any other platform.
    ///
    /// # Errors
    ///
    /// If the bytes are cut, damaged, of another version or something else altogether.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ResumeError> {
        let (mut reader, version) = Reader::past_version(bytes)?;
        let [edge, order, stride, outline] = reader.bytes()?;
        let center = ChunkPos::new(reader.i32()?, reader.i32()?);
        let stride_chunks = reader.u32()?;
        let (shape_center, radius, inner_radius) =
            ((reader.i32()?, reader.i32()?), reader.u32()?, reader.u32()?);
        let (key, number) = (reader.u64()?, reader.u64()?);
        let (taken, table_len) = ([reader.u64()?, reader.u64()?], reader.u64()?);
        if reader.u64()? != config_hash(&bytes[..FIELDS_LEN]) {
            return Err(ResumeError::Checksum);
        }

        let edge = TileEdge::new(edge.into()).ok_or(invalid("tile edge"))?;
        let curve = Curve::new(center, edge).map_err(|_| invalid("centre"))?;
        let order = match order {
            0 => Order::Accumulate,
            1 => Order::Reject,
            2 => Order::Lattice,
            _ => return Err(invalid("order")),
        };
        let stride = match stride {
            0 => Stride::Adaptive,
            1 => Stride::Resolution(stride_chunks),
            2 => Stride::UniqueRadius(stride_chunks),
            _ => return Err(invalid("stride")),
        };
        let outline = match outline {
            0 => None,
            1 => Some(Outline::Circle),
            2 => Some(Outline::Square),
            _ => return Err(invalid("shape")),
        };
        let boundary = |outline| {
            let shape = Shape::new(outline, shape_center, radius)?.with_hole(inner_radius)?;
            Boundary::of_shape(curve, shape)
        };
        let boundary = outline.map(boundary).transpose().map_err(|_| invalid("shape"))?;

        let config = bin_config(edge, key);
        let boundary = match (boundary, version) {
            (None, VERSION) => Boundary::None,
            (Some(shape), VERSION) => shape,
            (None, _) => {
                let len = reader.u64()?;
                Boundary::Table(RunTable::from_bytes(reader.slice(len)?, config)?)
            }
            (Some(_), _) => return Err(invalid("shape")),
        };
        let table = RunTable::from_bytes(reader.slice(table_len)?, config)?;
        let domain = RunTable::from_bytes(reader.0, config)?;
        let settings = Settings { curve, order, stride, key };
        check_len(curve, &table).map_err(|_| invalid("table length"))?;
        let area_fits = !matches!(&boundary, Boundary::Table(area) if area.len() != table.len());
        if !area_fits || domain.len() != settings.domain_len(&table) {
            return Err(invalid("table length"));
        }
        let epoch = Epoch::resume(settings, number, domain, taken).ok_or(invalid("cursor"))?;
        Ok(Self { table, boundary, epoch, must_check: true, last_drawn: None })
    }
}

/// Ties the tables to their sampler, so that those of another are refused.
fn bin_config(edge: TileEdge, key: u64) -> BinConfig {
    BinConfig::new(edge.chunks() as u8, config_hash(&key.to_be_bytes()))
}

fn invalid(field: &'static str) -> ResumeError {
    ResumeError::Invalid { field }
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn past_version(bytes: &'a [u8]) -> Result<(Self, u8), ResumeError> {
        if bytes.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(ResumeError::Magic);
        }
        let mut reader = Self(bytes);
        match reader.bytes()? {
            [_, _, _, _, version @ (VERSION | VERSION_WITH_AREA)] => Ok((reader, version)),
            [.., found] => Err(ResumeError::Version { found }),
        }
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], ResumeError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(ResumeError::Truncated)?;
        self.0 = rest;
        Ok(*bytes)
    }

    fn slice(&mut self, len: u64) -> Result<&'a [u8], ResumeError> {
        let parts = usize::try_from(len).ok().and_then(|len| self.0.split_at_checked(len));
        let (slice, rest) = parts.ok_or(ResumeError::Truncated)?;
        self.0 = rest;
        Ok(slice)
    }

    fn i32(&mut self) -> Result<i32, ResumeError> {
        self.bytes().map(i32::from_be_bytes)
    }

    fn u32(&mut self) -> Result<u32, ResumeError> {
        self.bytes().map(u32::from_be_bytes)
    }

    fn u64(&mut self) -> Result<u64, ResumeError> {
        self.bytes().map(u64::from_be_bytes)
    }
}
