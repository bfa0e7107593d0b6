//! A large world of game-written chunks, made by repeating the finished ones of a small world.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use libdeflater::{CompressionLvl, Compressor};
use rtp_anvil::{ChunkReader, RegionFile, World};
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use tess_rtp_demo::{ChunkPos, RegionFolder};

use crate::{library, rtp::Rtp, worlds::Subject};

const CHUNKS: usize = 20_000;
const ZLIB: u8 = 2;

pub(crate) fn measure(suite: &mut Suite, rtp: &Rtp, subject: &Subject) -> Result<()> {
    let (path, chunks) = obtain(&subject.path)?;
    let name = format!("{} finished chunks from {}", Quantity::count(chunks as u64), subject.name);
    let world = Subject { name, path, has_targets: subject.has_targets };
    library::against_peers(suite, &world)?;
    if suite.is_quick() {
        return Ok(());
    }

    let pick = || rtp.on(&world.path, "pick --all --seed 1 --format csv");
    let spots = pick().output()?.lines().count() as u64 - 1;
    let mut pick = pick();
    let [spot] = suite.race_rounds(3, [Contender::self_timed(spots, move || pick.run().wall)]);
    let name = format!("Spots a second of `rtp pick --all`, wall time, {}", world.name);
    suite.push(Row::figure(name, spot.per_second()));
    Ok(())
}

/// Writes the world, unless an earlier run has. Returns its path and its number of chunks.
fn obtain(from: &Path) -> Result<(PathBuf, usize)> {
    let mut finished = finished_chunks(from)?;
    let copies = CHUNKS.div_ceil(finished.len());
    let checksum = finished.iter().fold(0, |sum, (_, nbt)| sum ^ libdeflater::crc32(nbt));
    let folder = Suite::target_dir().join(format!("bench-worlds/repeated-{checksum:08x}-{copies}"));
    // The name of its folder tells the Nether.
    let name = from.file_name().unwrap_or_default();
    if !folder.exists() {
        eprintln!("Repeating {} in {}", from.display(), folder.display());
        let draft = tempfile::tempdir_in(Suite::target_dir())?;
        repeat(&mut finished, copies, &draft.path().join(name).join("region"))
            .with_context(|| format!("cannot repeat {}", from.display()))?;
        fs::rename(draft.keep(), &folder)?;
    }
    Ok((folder.join(name), copies * finished.len()))
}

fn finished_chunks(from: &Path) -> Result<Vec<(ChunkPos, Vec<u8>)>> {
    let dimension = World::open(from)?.dimension(None)?;
    let (mut reader, mut finished) = (ChunkReader::new(), Vec::new());
    for region in dimension.regions()? {
        let Some(file) = RegionFile::open(&dimension, region)? else { continue };
        for pos in region.chunks() {
            let chunk = reader.read(&file, pos)?.filter(|chunk| chunk.is_finished());
            finished.extend(chunk.map(|chunk| (pos, chunk.nbt().to_vec())));
        }
    }
    ensure!(!finished.is_empty(), "{} has no finished chunks", from.display());
    Ok(finished)
}

/// Writes whole copies side by side, so that a chunk keeps its neighbours.
fn repeat(finished: &mut [(ChunkPos, Vec<u8>)], copies: usize, to: &Path) -> Result<()> {
    let regions = finished.iter().map(|(pos, _)| pos.region().x);
    let width = 32 * (regions.clone().max().unwrap_or(0) - regions.min().unwrap_or(0) + 1);

    fs::create_dir_all(to)?;
    let (folder, mut zlib) = (RegionFolder::new(to), Compressor::new(CompressionLvl::default()));
    for copy in 0..copies as i32 {
        for (pos, nbt) in &mut *finished {
            let pos = ChunkPos::new(pos.x + copy * width, pos.z);
            set_x(nbt, pos.x).context("a chunk has no xPos")?;
            let mut body = vec![0; zlib.zlib_compress_bound(nbt.len())];
            let len = zlib.zlib_compress(nbt, &mut body)?;
            folder.write_record(pos, ZLIB, &body[..len])?;
        }
    }
    Ok(())
}

fn set_x(nbt: &mut [u8], x: i32) -> Option<()> {
    const TAG: &[u8] = b"\x03\x00\x04xPos";
    let at = nbt.windows(TAG.len()).position(|bytes| bytes == TAG)? + TAG.len();
    nbt.get_mut(at..at + 4)?.copy_from_slice(&x.to_be_bytes());
    Some(())
}
