//! Region files, read and written by none of rtp's code. This release of valence cannot write them.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use valence::prelude::{ChunkPos, Compound};

const SECTOR: u64 = 4096;
const ZLIB: u8 = 2;

/// The chunk's file, and where its place is in the header.
fn locate(folder: &Path, at: ChunkPos) -> (PathBuf, u64) {
    let slot = (at.x & 31) + 32 * (at.z & 31);
    (folder.join(format!("r.{}.{}.mca", at.x >> 5, at.z >> 5)), 4 * slot as u64)
}

pub fn chunks(folder: &Path) -> Result<Vec<ChunkPos>> {
    let mut chunks = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let ["r", x, z, "mca"] = name.split('.').collect::<Vec<_>>()[..] else { continue };
        let corner = ChunkPos::new(32 * x.parse::<i32>()?, 32 * z.parse::<i32>()?);
        let mut header = Vec::new();
        File::open(entry.path())?.take(SECTOR).read_to_end(&mut header)?;
        let slots = (0..).zip(header.chunks(4)).filter(|(_, place)| *place != [0; 4]);
        chunks.extend(slots.map(|(it, _)| ChunkPos::new(corner.x + it % 32, corner.z + it / 32)));
    }
    Ok(chunks)
}

pub fn read(folder: &Path, at: ChunkPos) -> Result<Compound> {
    let (path, slot) = locate(folder, at);
    let mut file = File::open(path)?;
    let mut place = [0; 4];
    file.seek(SeekFrom::Start(slot))?;
    file.read_exact(&mut place)?;
    let mut head = [0; 5];
    file.seek(SeekFrom::Start(u64::from(u32::from_be_bytes(place) >> 8) * SECTOR))?;
    file.read_exact(&mut head)?;
    ensure!(head[4] == ZLIB, "it is not compressed with zlib");
    let mut bytes = Vec::new();
    ZlibDecoder::new(file).read_to_end(&mut bytes)?;
    Ok(Compound::from_binary(&mut bytes.as_slice())?.0)
}

/// As in the game, the chunk goes into free sectors before the header names them.
pub fn write(folder: &Path, at: ChunkPos, nbt: &Compound) -> Result<()> {
    let mut plain = Vec::new();
    nbt.to_binary(&mut plain, "")?;
    let mut encoder = ZlibEncoder::new(vec![ZLIB], Compression::fast());
    encoder.write_all(&plain)?;
    let body = encoder.finish()?;
    let mut stored = [&u32::try_from(body.len())?.to_be_bytes()[..], &body].concat();
    let sectors = u8::try_from(stored.len().div_ceil(SECTOR as usize))?;
    stored.resize(usize::from(sectors) * SECTOR as usize, 0);

    let (path, slot) = locate(folder, at);
    let mut file = File::options().write(true).open(path)?;
    let first = file.metadata()?.len().div_ceil(SECTOR);
    let place = (u32::try_from(first)? << 8 | u32::from(sectors)).to_be_bytes();
    let time = u32::try_from(UNIX_EPOCH.elapsed()?.as_secs())?.to_be_bytes();
    for (offset, bytes) in [(first * SECTOR, &stored[..]), (slot, &place), (SECTOR + slot, &time)] {
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)?;
    }
    Ok(())
}
