//! The height of a dimension's roof, from a few of its chunks.
//!
//! Neither a dimension's name nor its type tells for sure: plugins and datapacks put a roof over an
//! Overworld, and raise that of the Nether.

use rtp_curve::RegionPos;

use crate::{Blocks, Chunk, ChunkReader, Damage, Dimension, Error, RegionFile, Section};

/// The lowest bedrock in the roof of the game's own Nether.
const NETHER_ROOF: i32 = 123;

/// The game's roof is a full layer of bedrock over this many ragged ones.
const RAGGED_LAYERS: i32 = 4;

/// A layer of 256 blocks is closed if this many are bedrock. Players break holes.
const CLOSED: u16 = 240;

const MOST_REGIONS: usize = 8;
const SAMPLES_PER_REGION: usize = 4;
/// Most chunks of a young world are unfinished.
const TRIES_PER_SAMPLE: usize = 8;

impl Dimension {
    /// The height of the lowest bedrock in the dimension's roof, or `None` if it lies under a sky.
    ///
    /// It reads four chunks of the region nearest the origin. If they differ from what the dimension's
    /// [type](Self::has_ceiling) leads one to expect, it reads up to eight regions, and where most chunks
    /// have a roof gives the lowest. A type with a ceiling that the blocks do not show has the Nether's.
    ///
    /// ```
    /// # use tess_rtp_demo::{Chunk, ChunkPos, RegionFolder};
    /// # let world = tempfile::tempdir()?;
    /// let mine = Chunk::new(ChunkPos::new(0, 0)).fill(.., 0..40, .., "stone").fill(.., 90..92, .., "bedrock");
    /// RegionFolder::new(world.path().join("region")).write([mine])?;
    /// assert_eq!(rtp_anvil::World::open(&world)?.dimension(None)?.roof()?, Some(90));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`has_ceiling`](Self::has_ceiling), unless the blocks show a roof. Damaged chunks are
    /// passed over.
    pub fn roof(&self) -> Result<Option<i32>, Error> {
        let by_type = self.has_ceiling().map(|has_one| has_one.then_some(NETHER_ROOF));
        let expected = by_type.as_ref().ok().copied().flatten();
        let mut regions = self.regions().unwrap_or_default();
        regions.sort_by_key(|pos| (2 * pos.x + 1).abs().max((2 * pos.z + 1).abs()));

        let (mut reader, mut seen) = (ChunkReader::new(), Vec::new());
        for &region in regions.iter().take(MOST_REGIONS) {
            self.sample(region, &mut reader, expected.is_some(), &mut seen);
            if !seen.is_empty() && seen.iter().all(|&roof| roof == expected) {
                break;
            }
        }
        let roofs = seen.iter().flatten().copied();
        if 2 * roofs.clone().count() > seen.len() { Ok(roofs.min()) } else { by_type }
    }

    /// Adds the roofs of a few finished chunks, spread over a region, to `seen`.
    fn sample(
        &self,
        region: RegionPos,
        reader: &mut ChunkReader,
        has_ceiling: bool,
        seen: &mut Vec<Option<i32>>,
    ) {
        let Ok(Some(file)) = RegionFile::open(self, region) else { return };
        let chunks: Vec<_> = file.entries().map(|(pos, _)| pos).collect();
        for part in chunks.chunks(chunks.len().div_ceil(SAMPLES_PER_REGION).max(1)) {
            // An odd step does not stay in one column of the region.
            let mut tries = part.iter().step_by(part.len().div_ceil(TRIES_PER_SAMPLE) | 1);
            seen.extend(tries.find_map(|&pos| {
                let chunk = reader.read(&file, pos).ok().flatten().filter(Chunk::is_finished)?;
                roof_of(chunk, has_ceiling).ok()
            }));
        }
    }
}

fn roof_of(chunk: Chunk<'_>, has_ceiling: bool) -> Result<Option<i32>, Damage> {
    let filled = || chunk.sections().filter(|section| !is_air(section));
    let (Some(lowest), Some(highest)) = (filled().next(), filled().next_back()) else {
        return Ok(None);
    };
    let (bottom, top) = (16 * lowest.y(), 16 * highest.y() + 15);
    // Bedrock with much land above it is the floor of an old world that has been extended downward.
    let least = if has_ceiling { bottom } else { top - (top - bottom) / 4 }.max(bottom + 16);
    let mut layers = (bottom..=top).rev().map(|y| Ok::<_, Damage>((y, bedrock_at(chunk, y)?)));
    let closed = loop {
        match layers.next().transpose()? {
            Some((y, CLOSED..)) if y >= least => break y,
            Some((y, _)) if y >= least => {}
            _ => return Ok(None),
        }
    };
    let mut roof = closed;
    while let Some((y, 1..)) = layers.next().transpose()? {
        roof = y;
    }
    // Paper can flatten the roof's bedrock. The rock that takes its place is still roof.
    let roof = if has_ceiling { roof.min(closed - RAGGED_LAYERS) } else { roof };
    Ok((roof > bottom).then_some(roof))
}

fn is_air(section: &Section<'_>) -> bool {
    match section.blocks() {
        Ok(Blocks::Empty) => true,
        Ok(Blocks::Paletted(palette, _)) => {
            palette.iter().all(|state| state.is_ok_and(|state| state.name().ends_with(b":air")))
        }
        Ok(Blocks::Numeric(_)) | Err(_) => false,
    }
}

/// How many blocks of a layer are bedrock.
fn bedrock_at(chunk: Chunk<'_>, y: i32) -> Result<u16, Damage> {
    let within = (y & 15) as usize;
    let count = match chunk.section(y >> 4).map_or(Ok(Blocks::Empty), |it| it.blocks())? {
        Blocks::Empty => 0,
        Blocks::Numeric(blocks) => {
            (0..256).filter(|i| blocks.get(i % 16, within, i / 16).id == 7).count()
        }
        Blocks::Paletted(palette, indices) => {
            let mut names = palette.iter().map(|state| state.map(|state| state.name()));
            let bedrock =
                names.position(|name| matches!(name, Ok(b"minecraft:bedrock" | b"bedrock")));
            let Some(bedrock) = bedrock else { return Ok(0) };
            let mut layer = [0; 256];
            indices.layer(within, &mut layer)?;
            layer.iter().filter(|&&index| usize::from(index) == bedrock).count()
        }
    };
    Ok(count as u16)
}
