//! What a scan is compared with.

use std::{fs::File, hint::black_box, path::PathBuf};

use anyhow::{Result, ensure};
use fastanvil::{Chunk, HeightMode, JavaChunk, Region};
use libdeflater::Decompressor;
use rtp_anvil::{ChunkReader, Compression, Dimension, RegionFile};

/// Larger than any chunk that the game writes in ordinary play.
const BUFFER: usize = 32 << 20;

/// The floor: libdeflate on chunks that are in memory already, into one reused buffer.
pub(crate) struct Inflater {
    bodies: Vec<Box<[u8]>>,
    decompressor: Decompressor,
    buffer: Vec<u8>,
}

impl Inflater {
    pub(crate) fn load(dimension: &Dimension) -> Result<Self> {
        let (mut reader, mut bodies) = (ChunkReader::new(), Vec::new());
        for region in dimension.regions()? {
            let Some(file) = RegionFile::open(dimension, region)? else { continue };
            for pos in region.chunks() {
                let Some(raw) = reader.read_raw(&file, pos)? else { continue };
                ensure!(
                    raw.compression() == Compression::Zlib,
                    "{}: chunk {pos} is not zlib, so libdeflate is no floor for it",
                    file.path().display()
                );
                bodies.push(raw.body().into());
            }
        }
        Ok(Self { bodies, decompressor: Decompressor::new(), buffer: vec![0; BUFFER] })
    }

    pub(crate) fn chunk_count(&self) -> u64 {
        self.bodies.len() as u64
    }

    pub(crate) fn inflate_all(&mut self) -> usize {
        let Self { bodies, decompressor, buffer } = self;
        let sizes = bodies.iter().map(|body| decompressor.zlib_decompress(body, buffer));
        sizes.sum::<Result<_, _>>().expect("every chunk inflates")
    }
}

/// Reads the top block of one column of each chunk, trusting the heightmap. Returns the number of
/// chunks that it could parse.
pub(crate) fn fastanvil(files: &[PathBuf]) -> u64 {
    let mut parsed = 0;
    for path in files {
        let file = File::open(path).expect("a listed region file opens");
        // It refuses a file of no bytes, which holds no chunks.
        let Ok(mut region) = Region::from_stream(file) else { continue };
        for stored in region.iter().flatten() {
            let Ok(chunk) = JavaChunk::from_bytes(&stored.data) else { continue };
            parsed += 1;
            // Like a scan, it looks no further into an unfinished chunk.
            if chunk.status().ends_with("full") {
                let height = chunk.surface_height(8, 8, HeightMode::Trust);
                black_box(chunk.block(8, height - 1, 8));
            }
        }
    }
    parsed
}
