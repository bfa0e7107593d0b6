//! Lists the blocks and biomes that chunks hold, at any depth.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hashbrown::HashSet;
use rtp_anvil::{Biome, Blocks, Chunk, ChunkReader, Dimension, RegionFile};
use rtp_curve::{ChunkPos, RegionPos};
use rtp_landing::{Block, Id, Rule};
use rtp_state::ChunkSet;

use super::source::AnvilSource;
use crate::error::Error;
use crate::pool::{Job, Pool};
use crate::site::Site;
use crate::verdict::Name;
use crate::worker::Worker;

/// Names beyond these limits are not counted, so that no world can fill the memory with them.
const MAX_NAMES: usize = 1 << 16;
const MAX_NAME_BYTES: usize = 255;

/// The names of the blocks and biomes in some chunks, each with the number of chunks that hold it.
///
/// A scan reports only the names that decided a verdict. A census finds the others too.
///
/// ```
/// use rtp_survey::{Census, ChunkPos, ChunkSet, World};
///
/// # let folder = tempfile::tempdir()?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(16).write(&folder)?;
/// let overworld = World::open(&folder)?.dimension(None)?;
/// let chunks = ChunkSet::from_iter([ChunkPos::new(0, 0), ChunkPos::new(-1, 0)]);
/// let census = Census::take(&overworld, &chunks, 1, |_| false)?;
/// assert!(census.blocks().any(|(name, chunks)| name == "minecraft:bedrock" && chunks == 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Census {
    blocks: BTreeMap<Name, u64>,
    biomes: BTreeMap<Name, u64>,
}

impl Census {
    /// Reads the chunks, and stops early once `is_enough` says so. It is asked after each region
    /// file. What cannot be read is passed over: a scan reports it.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn take(
        dimension: &Dimension,
        chunks: &ChunkSet,
        threads: usize,
        mut is_enough: impl FnMut(&Self) -> bool,
    ) -> Result<Self, Error> {
        let regions: BTreeSet<_> = chunks.iter().map(ChunkPos::region).collect();
        let threads = threads.max(1).min(regions.len());
        let site = Site::new(AnvilSource::new(dimension), Rule::default());
        let mut pool = Pool::start(&site, threads).map_err(Error::Threads)?;
        let mut jobs = regions.iter().map(|&region| RegionCensus {
            dimension: dimension.clone(),
            region,
            chunks: chunks.in_region(region).collect(),
        });
        jobs.by_ref().take(2 * threads).for_each(|job| pool.submit(job));

        let mut census = Self::default();
        for _ in &regions {
            let Some(part) = pool.wait(Duration::MAX) else { break };
            part.blocks().for_each(|(name, chunks)| add(&mut census.blocks, name, chunks));
            part.biomes().for_each(|(name, chunks)| add(&mut census.biomes, name, chunks));
            if is_enough(&census) {
                break;
            }
            jobs.next().into_iter().for_each(|job| pool.submit(job));
        }
        Ok(census)
    }

    /// The blocks, in order of name.
    pub fn blocks(&self) -> impl Iterator<Item = (&str, u64)> + Clone {
        self.blocks.iter().map(|(name, &chunks)| (name.as_str(), chunks))
    }

    /// The biomes, in order of name.
    pub fn biomes(&self) -> impl Iterator<Item = (&str, u64)> + Clone {
        self.biomes.iter().map(|(name, &chunks)| (name.as_str(), chunks))
    }

    fn count(&mut self, chunk: &Chunk) {
        let (mut blocks, mut biomes) = (HashSet::new(), HashSet::new());
        for section in chunk.sections() {
            match section.blocks() {
                Ok(Blocks::Paletted(palette, _)) => {
                    blocks.extend(palette.iter().flatten().map(|state| Id::from(state.name())));
                }
                Ok(Blocks::Numeric(numbers)) => {
                    let mut last = None;
                    for cell in 0..4096 {
                        let block = numbers.get(cell & 15, cell >> 8, cell >> 4 & 15);
                        if last.replace(block) != Some(block) {
                            blocks.insert(Block::legacy(block.id, block.data).id());
                        }
                    }
                }
                Ok(Blocks::Empty) | Err(_) => {}
            }
            for y in (16 * section.y()..).step_by(4).take(4) {
                let steps = || (0..16).step_by(chunk.biome_grain(y));
                let columns = steps().flat_map(|x| steps().map(move |z| (x, z)));
                let found = columns.filter_map(|(x, z)| chunk.biome(x, y, z).ok()?);
                biomes.extend(found.map(|biome| match biome {
                    Biome::Named(name) => Id::from(name),
                    Biome::Numbered(number) => Id::numbered(number),
                }));
            }
        }
        blocks.iter().for_each(|id| add(&mut self.blocks, &id.to_string(), 1));
        biomes.iter().for_each(|id| add(&mut self.biomes, &id.to_string(), 1));
    }
}

fn add(counts: &mut BTreeMap<Name, u64>, name: &str, chunks: u64) {
    if let Some(count) = counts.get_mut(name) {
        *count += chunks;
    } else if counts.len() < MAX_NAMES && name.len() <= MAX_NAME_BYTES {
        counts.insert(name.into(), chunks);
    }
}

struct RegionCensus {
    dimension: Dimension,
    region: RegionPos,
    chunks: HashSet<ChunkPos>,
}

impl Job for RegionCensus {
    type Report = Census;

    fn run(self, _: &mut Worker) -> Census {
        let mut census = Census::default();
        let Ok(Some(file)) = RegionFile::open(&self.dimension, self.region) else { return census };
        let mut reader = ChunkReader::new();
        let mut batch = reader.batch(&file, |chunk| self.chunks.contains(&chunk));
        while let Some(chunk) = batch.next_chunk() {
            chunk.iter().for_each(|chunk| census.count(chunk));
        }
        census
    }
}
