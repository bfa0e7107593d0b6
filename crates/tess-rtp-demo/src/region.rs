use std::{
    borrow::Borrow,
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use libdeflater::{CompressionLvl, Compressor};
use rtp_curve::{ChunkPos, RegionPos};

use crate::{Chunk, Error};

const SECTOR: usize = 4096;
const HEADER: usize = 2 * SECTOR;
const ZLIB: u8 = 2;

/// Writes chunks into a folder of region files, creating the folder and the files as needed.
///
/// A chunk that is there already is replaced and the others are kept. This is for making test
/// worlds: it takes no lock, so do not point it at a world that matters.
///
/// ```
/// use tess_rtp_demo::{Chunk, ChunkPos, RegionFolder};
///
/// let folder = tempfile::tempdir()?;
/// RegionFolder::new(folder.path()).write([Chunk::new(ChunkPos::new(-1, 32))])?;
/// assert!(folder.path().join("r.-1.1.mca").is_file());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RegionFolder {
    path: PathBuf,
    timestamp: u32,
}

/// A chunk as a region file holds it.
pub(crate) struct Record {
    pos: ChunkPos,
    compression: u8,
    body: Vec<u8>,
}

impl RegionFolder {
    /// The folder that holds the `.mca` files, such as `world/region`. Chunks are stamped with
    /// 1,700,000,000, a second in November 2023, so that equal worlds have equal bytes.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), timestamp: 1_700_000_000 }
    }

    /// The same folder, stamping what it writes with these seconds since 1970.
    pub fn timestamp(&self, seconds: u32) -> Self {
        Self { path: self.path.clone(), timestamp: seconds }
    }

    /// Writes chunks, compressed with zlib.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or a compressed chunk is larger than 255 sectors of 4 KiB.
    pub fn write(&self, chunks: impl IntoIterator<Item: Borrow<Chunk>>) -> Result<(), Error> {
        let mut compressor = compressor();
        let mut files: BTreeMap<RegionPos, Vec<Record>> = BTreeMap::new();
        for chunk in chunks {
            let record = Record::new(chunk.borrow(), &mut compressor);
            files.entry(record.pos.region()).or_default().push(record);
        }
        files.iter().try_for_each(|(&region, records)| self.append(region, records))
    }

    /// Writes any bytes as a chunk's body, after its length and this compression byte: 1 for gzip,
    /// 2 for zlib, 3 for none, 4 for LZ4.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    pub fn write_record(&self, pos: ChunkPos, compression: u8, body: &[u8]) -> Result<(), Error> {
        self.append(pos.region(), &[Record { pos, compression, body: body.to_vec() }])
    }

    pub(crate) fn append(&self, region: RegionPos, records: &[Record]) -> Result<(), Error> {
        fs::create_dir_all(&self.path).map_err(Error::writing(&self.path))?;
        let path = self.path.join(format!("r.{}.{}.mca", region.x, region.z));
        append(&path, records, self.timestamp).map_err(Error::writing(&path))
    }
}

impl Record {
    pub(crate) fn new(chunk: &Chunk, compressor: &mut Compressor) -> Self {
        let nbt = chunk.to_nbt();
        let mut body = vec![0; compressor.zlib_compress_bound(nbt.len())];
        let size = compressor.zlib_compress(&nbt, &mut body).expect("the bound is enough");
        body.truncate(size);
        body.shrink_to_fit();
        Self { pos: chunk.pos(), compression: ZLIB, body }
    }
}

/// The fastest level that compresses; even so it is the largest cost of a generated chunk.
pub(crate) fn compressor() -> Compressor {
    Compressor::new(CompressionLvl::new(1).expect("1 is a level"))
}

/// Adds records at the end of a file and then points its header at them, so that a reader sees
/// each chunk's old record or its new one.
fn append(path: &Path, records: &[Record], timestamp: u32) -> io::Result<()> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let mut header = Vec::new();
    (&mut file).take(HEADER as u64).read_to_end(&mut header)?;
    header.resize(HEADER, 0);
    let first_free = file.metadata()?.len().max(HEADER as u64).div_ceil(SECTOR as u64);

    let mut sectors = Vec::with_capacity(records.len() * 2 * SECTOR);
    for Record { pos, compression, body } in records {
        let offset = first_free + (sectors.len() / SECTOR) as u64;
        let count = (5 + body.len()).div_ceil(SECTOR);
        let (Ok(location), Ok(count)) = (u32::try_from(offset << 8), u8::try_from(count)) else {
            return Err(io::Error::other(format!("chunk {pos} is too large for a region file")));
        };
        sectors.extend((body.len() as u32 + 1).to_be_bytes());
        sectors.push(*compression);
        sectors.extend(body);
        sectors.resize(sectors.len().next_multiple_of(SECTOR), 0);

        let entries = header.as_chunks_mut().0;
        entries[pos.slot()] = (location | u32::from(count)).to_be_bytes();
        entries[RegionPos::CHUNKS + pos.slot()] = timestamp.to_be_bytes();
    }
    file.seek(SeekFrom::Start(first_free * SECTOR as u64))?;
    file.write_all(&sectors)?;
    file.rewind()?;
    file.write_all(&header)
}
