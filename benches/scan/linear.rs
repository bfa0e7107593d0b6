//! Rows about `.linear` files: a scan of a converted world against inflating its frames.

// The reader's own tests have the one writer of these files.
#[allow(dead_code)]
#[path = "../../crates/rtp-anvil/tests/anvil/write/linear.rs"]
mod write;

use std::{fs, path::Path};

use anyhow::Result;
use rtp_anvil::{ChunkReader, RegionFile, World};
use tess_rtp_benches::{Contender, Row, Suite};
use zstd_safe::DCtx;

use self::write::Linear;
use crate::{library::scanner, worlds::Subject};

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
            suite.push(if subject.has_targets { cost.at_most(1.5) } else { cost });
        });
    }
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
