//! The server's side: chunks in memory, saves, and a check of landings that shares no code with the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::Path;

use tess_rtp::demo::{Chunk, DemoWorld, Error, RegionFolder, Terrain};
use tess_rtp::engine::{BlockPos, ChunkPos};

pub(crate) struct LiveWorld {
    terrain: Terrain,
    regions: RegionFolder,
    edited: BTreeMap<ChunkPos, Chunk>,
    unsaved: BTreeSet<ChunkPos>,
    saves: u32,
}

impl LiveWorld {
    pub(crate) fn generate(folder: &Path, radius: u32) -> Result<Self, Error> {
        let demo = DemoWorld::new(DemoWorld::DEFAULT_SEED).radius(radius);
        demo.write(folder)?;
        let (terrain, regions) = (demo.terrain(), RegionFolder::new(folder.join("region")));
        Ok(Self { terrain, regions, edited: BTreeMap::new(), unsaved: BTreeSet::new(), saves: 0 })
    }

    fn chunk(&self, pos: ChunkPos) -> Chunk {
        self.edited.get(&pos).cloned().unwrap_or_else(|| self.terrain.chunk(pos))
    }

    /// Turns the ground under `feet` to lava, in memory only.
    pub(crate) fn pour_lava(&mut self, feet: BlockPos) {
        let chunk = self.chunk(feet.chunk()).set(feet.x & 15, feet.y - 1, feet.z & 15, "lava");
        self.edited.insert(feet.chunk(), chunk);
        self.unsaved.insert(feet.chunk());
    }

    /// Writes the edited chunks, and returns them.
    pub(crate) fn save(&mut self) -> Result<BTreeSet<ChunkPos>, Error> {
        self.saves += 1;
        let chunks = self.unsaved.iter().map(|pos| &self.edited[pos]);
        self.regions.timestamp(1_800_000_000 + self.saves).write(chunks)?;
        Ok(mem::take(&mut self.unsaved))
    }

    /// Says what would hurt a player whose feet are in this block.
    pub(crate) fn check(&self, feet: BlockPos) -> Result<(), String> {
        const GROUND: [&str; 8] =
            ["grass_block", "dirt", "sand", "sandstone", "gravel", "stone", "basalt", "snow_block"];
        const FREE: [&str; 7] =
            ["air", "short_grass", "fern", "dandelion", "poppy", "dead_bush", "snow"];
        const HARMFUL: [&str; 5] =
            ["lava", "magma_block", "powder_snow", "cactus", "sweet_berry_bush"];

        let chunk = self.chunk(feet.chunk());
        let block = |dx, dy, dz| {
            let state =
                chunk.block(feet.x + dx, feet.y + dy, feet.z + dz).trim_start_matches("minecraft:");
            state.split_once('[').map_or(state, |(name, _)| name)
        };
        let mut around = (-1..=2).flat_map(|dy| (0..9).map(move |at| (at % 3 - 1, dy, at / 3 - 1)));
        let fault = Some(block(0, -1, 0))
            .filter(|ground| !GROUND.contains(ground))
            .or_else(|| {
                [block(0, 0, 0), block(0, 1, 0)].into_iter().find(|body| !FREE.contains(body))
            })
            .or_else(|| {
                around.find_map(|(x, y, z)| Some(block(x, y, z)).filter(|b| HARMFUL.contains(b)))
            });
        fault.map_or(Ok(()), |block| Err(format!("{feet} is unsafe because of {block}")))
    }
}
