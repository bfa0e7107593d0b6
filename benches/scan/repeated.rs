//! A large world of game-written chunks, made by repeating the finished ones of a small world.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use libdeflater::{CompressionLvl, Compressor};
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use tess_rtp_demo::{ChunkPos, RegionFolder};

use crate::{
    library,
    rtp::Rtp,
    tiles::{finished_chunks, move_to},
    worlds::Subject,
};

const CHUNKS: usize = 20_000;
const ZLIB: u8 = 2;

pub(crate) fn measure(suite: &mut Suite, rtp: &Rtp, subject: &Subject) -> Result<()> {
    let (path, chunks) = obtain(&subject.path)?;
    let name = format!("{} finished chunks from {}", Quantity::count(chunks as u64), subject.name);
    let most_cost = if subject.is_nether { 1.3 } else { 1.15 };
    let world = Subject { name, path, is_nether: subject.is_nether, most_cost };
    library::against_peers(suite, &world)?;
    library::buildings(suite, &world, chunks as u64);
    if suite.is_quick() {
        return Ok(());
    }

    let pick = || rtp.on(&world.path, "pick --all --seed 1 --format csv");
    let spots = pick().output()?.lines().count() as u64 - 1;
    let mut timed = pick();
    let [spot] = suite.race_rounds(3, [Contender::self_timed(spots, move || timed.run().wall)]);
    let name = format!("Spots a second of `rtp pick --all`, wall time, {}", world.name);
    suite.push(Row::figure(name, spot.per_second()));

    let (mut pick, mut scan) = (pick(), rtp.on(&world.path, "scan"));
    let name = format!("A spot of `rtp pick --all`, {}", world.name);
    suite.group(|suite| {
        let contenders = [
            Contender::self_timed(spots, || pick.run().time),
            Contender::self_timed(chunks as u64, || scan.run().time),
        ];
        let [spot, chunk] = suite.race_rounds(3, contenders);
        let row = Row::cost(&name, spot, "a chunk of `rtp scan`", chunk);
        suite.push(row.at_most(if world.is_nether { 5.0 } else { 2.5 }));
    });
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

/// Writes whole copies side by side, so that a chunk keeps its neighbours.
fn repeat(finished: &mut [(ChunkPos, Vec<u8>)], copies: usize, to: &Path) -> Result<()> {
    let regions = finished.iter().map(|(pos, _)| pos.region().x);
    let width = 32 * (regions.clone().max().unwrap_or(0) - regions.min().unwrap_or(0) + 1);

    fs::create_dir_all(to)?;
    let (folder, mut zlib) = (RegionFolder::new(to), Compressor::new(CompressionLvl::default()));
    for copy in 0..copies as i32 {
        for (pos, nbt) in &mut *finished {
            let pos = ChunkPos::new(pos.x + copy * width, pos.z);
            move_to(nbt, pos)?;
            let mut body = vec![0; zlib.zlib_compress_bound(nbt.len())];
            let len = zlib.zlib_compress(nbt, &mut body)?;
            folder.write_record(pos, ZLIB, &body[..len])?;
        }
    }
    Ok(())
}
