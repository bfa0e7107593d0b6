//! Rows about `.linear` files: a scan of a converted world against inflating its frames, and a pick
//! against a scan.

// The reader's own tests have the one writer of these files.
#[allow(dead_code)]
#[path = "../../crates/rtp-anvil/tests/anvil/write/linear.rs"]
mod write;

use std::{fs, path::Path};

use anyhow::Result;
use rtp_anvil::{ChunkReader, RegionFile, RegionPos, World};
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use zstd_safe::DCtx;

use self::write::Linear;
use crate::{
    library::scanner,
    rtp::Rtp,
    tiles::{Tiling, finished_chunks},
    worlds::Subject,
};

pub(crate) fn against_zstd(suite: &mut Suite, subject: &Subject) -> Result<()> {
    for (number, version) in [(1, Linear::V1), (2, Linear::V2(8))] {
        let folder = tempfile::tempdir()?;
        // The name of its folder tells the Nether.
        let world = folder.path().join(subject.path.file_name().unwrap_or_default());
        let Converted { frames, chunks, largest } = convert(&subject.path, &world, version)?;

        // The floor: frames that are in memory already, each in one call, into one reused buffer.
        let (mut zstd, mut buffer) = (DCtx::create(), vec![0; largest]);
        let mut inflate_all = || {
            let sizes = frames.iter().map(|frame| zstd.decompress(&mut buffer[..], frame));
            sizes.sum::<Result<usize, _>>().expect("every frame inflates")
        };
        let name = format!("One-thread scan of .linear {number}, per chunk: {}", subject.name);
        suite.group(|suite| {
            let [ours, floor] =
                suite.race([scanner(&world, chunks), Contender::new(chunks, &mut inflate_all)]);
            let cost = Row::cost(&name, ours, "zstd, inflating only", floor);
            suite.push(if subject.is_nether { cost } else { cost.at_most(1.5) });
        });
    }
    Ok(())
}

/// A frame of `.linear` 1 is a whole region, so a pick cannot cost much less than a scan.
pub(crate) fn pick(suite: &mut Suite, rtp: &Rtp, subject: &Subject) -> Result<()> {
    let world = tempfile::tempdir_in(Suite::target_dir())?;
    fs::create_dir(world.path().join("region"))?;
    let tiling = Tiling::new(finished_chunks(&subject.path)?);
    for region in (0..36).map(|n| RegionPos::new(n % 6 - 3, n / 6 - 3)) {
        let name = format!("region/r.{}.{}.linear", region.x, region.z);
        fs::write(world.path().join(name), Linear::V1.file(&tiling.region(region)?))?;
    }
    drop(tiling);
    // A child's peak memory starts from its parent's, which these frames have raised. Linux can reset it.
    _ = fs::write("/proc/self/clear_refs", "5");

    let pick = || rtp.on(&world, "pick -n 400 --seed 1 --threads 2");
    let name = format!("`rtp pick -n 400`, 36 regions of .linear 1 from {}", subject.name);
    suite.group(|suite| {
        let scan = rtp.on(&world, "scan --threads 2");
        let [pick, scan] = suite.race_rounds(2, [pick().contender(), scan.contender()]);
        suite.push(Row::cost(&name, pick, "`rtp scan`", scan).at_most(1.5));
    });
    let peak = Quantity::mebibytes(pick().run().peak);
    suite.push(Row::figure(format!("Peak memory of {name}"), peak).at_most(128.0));
    Ok(())
}

#[derive(Default)]
struct Converted {
    frames: Vec<Vec<u8>>,
    chunks: u64,
    /// The most that a frame inflates to.
    largest: usize,
}

fn convert(from: &Path, to: &Path, version: Linear) -> Result<Converted> {
    let dimension = World::open(from)?.dimension(None)?;
    let (mut reader, mut converted) = (ChunkReader::new(), Converted::default());
    fs::create_dir_all(to.join("region"))?;
    for region in dimension.regions()? {
        let Some(file) = RegionFile::open(&dimension, region)? else { continue };
        let mut chunks = Vec::new();
        for pos in region.chunks() {
            chunks.extend(reader.read(&file, pos)?.map(|chunk| (pos.slot(), chunk.nbt().to_vec())));
        }
        let name = format!("region/r.{}.{}.linear", region.x, region.z);
        fs::write(to.join(name), version.file(&chunks))?;
        converted.chunks += chunks.len() as u64;
        for frame in version.frames(&chunks).into_iter().flatten() {
            converted.largest = converted.largest.max(frame.len());
            converted.frames.push(version.zstd(&frame));
        }
    }
    Ok(converted)
}
