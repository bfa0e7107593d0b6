//! The dimension's blocks: all in memory from the start, and saved every few seconds.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use valence::prelude::*;

use crate::teleports::Teleports;
use crate::{region, sections};

const SAVE_EVERY_TICKS: i64 = 100;

#[derive(Resource)]
pub struct Land {
    dimension: Ident<String>,
    regions: PathBuf,
    /// The y of each edited section, by its chunk.
    unsaved: BTreeMap<ChunkPos, BTreeSet<i32>>,
    saves: u64,
}

impl Land {
    pub fn new(dimension: &str, regions: &Path) -> Result<Self> {
        let dimension = Ident::new(dimension)?.into();
        Ok(Self { dimension, regions: regions.into(), unsaved: BTreeMap::new(), saves: 0 })
    }

    /// Returns the block's chunk, unless there is none.
    pub fn set_block(
        &mut self,
        layer: &mut ChunkLayer,
        at: BlockPos,
        state: BlockState,
    ) -> Option<ChunkPos> {
        layer.set_block(at, state)?;
        let chunk = ChunkPos::new(at.x >> 4, at.z >> 4);
        self.unsaved.entry(chunk).or_default().insert(at.y >> 4);
        Some(chunk)
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn saves(&self) -> u64 {
        self.saves
    }
}

pub fn load(
    mut commands: Commands,
    land: Res<Land>,
    server: Res<Server>,
    dimensions: Res<DimensionTypeRegistry>,
    biomes: Res<BiomeRegistry>,
) -> Result<()> {
    let mut layer = LayerBundle::new(land.dimension.clone(), &dimensions, &biomes, &server);
    for at in region::chunks(&land.regions)? {
        let read = || sections::read(&region::read(&land.regions, at)?, &layer.chunk);
        if let Some(chunk) = read().with_context(|| format!("cannot load {at:?}"))? {
            layer.chunk.insert_chunk(at, chunk);
        }
    }
    commands.spawn(layer);
    Ok(())
}

pub fn save(
    mut land: ResMut<Land>,
    mut teleports: NonSendMut<Teleports>,
    layers: Query<&ChunkLayer>,
    server: Res<Server>,
) -> Result<()> {
    if server.current_tick() % SAVE_EVERY_TICKS != 0 {
        return Ok(());
    }
    for (at, edited) in mem::take(&mut land.unsaved) {
        let write = || {
            let mut nbt = region::read(&land.regions, at)?;
            sections::write(&mut nbt, layers.single(), at, &edited)?;
            region::write(&land.regions, at, &nbt)
        };
        write().with_context(|| format!("cannot save {at:?}"))?;
        land.saves += 1;
        teleports.saved(at);
    }
    Ok(())
}
