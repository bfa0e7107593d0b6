//! Blocks, biomes and the loading of chunks.

use super::game::{Block, Game, Place};

impl Game {
    pub(crate) fn block_at(&self, at: Block) -> &'static str {
        let plain = if at[1] < 64 { "minecraft:grass_block" } else { "minecraft:air" };
        let made = || self.land.map_or(plain, |land| land.block(at));
        self.blocks.get(&at).copied().unwrap_or_else(made)
    }

    pub(super) fn biome_at(&self, [x, _, z]: Block) -> &'static str {
        self.land.map_or("minecraft:plains", |land| land.biome(x, z))
    }

    /// What `execute if loaded` asks.
    pub(super) fn is_loaded(&self, place: &Place) -> bool {
        self.forced.get(&place.chunk()).is_some_and(|&ready| ready <= self.time)
    }

    /// A forced chunk is there at once, and the 5×5 around it once it has loaded.
    pub(super) fn is_readable(&self, place: &Place) -> bool {
        let [x, _, z] = place.block();
        self.forced.iter().any(|((dimension, forced_x, forced_z), &ready)| {
            let reach = if ready <= self.time { 2 } else { 0 };
            let away = (forced_x - (x >> 4)).abs().max((forced_z - (z >> 4)).abs());
            *dimension == place.dimension && away <= reach
        })
    }

    pub(super) fn force(&mut self, place: &Place) -> Option<i32> {
        let chunk = place.chunk();
        if self.forced.contains_key(&chunk) {
            return None;
        }
        *self.loads.entry(self.time).or_default() += 1;
        let is_new = self.land.is_some() && !self.generated.contains_key(&[chunk.1, chunk.2]);
        if is_new {
            self.generated.insert([chunk.1, chunk.2], self.time);
        }
        let ticks = if is_new { self.generate_ticks } else { self.load_ticks };
        self.forced.insert(chunk, self.time + ticks);
        Some(1)
    }

    /// The height map `motion_blocking_no_leaves`.
    pub(super) fn surface(&self, [x, _, z]: Block) -> i32 {
        let built = self.blocks.range([x, i32::MIN, i32::MIN]..=[x, i32::MAX, i32::MAX]);
        let built = built.filter(|(at, _)| at[2] == z).map(|(at, _)| at[1] + 1);
        let sky = built.fold(self.land.map_or(64, |land| land.sky(x, z)), i32::max);
        let lets_through = |block: &str| {
            let ends = ["air", "_leaves", "short_grass", "_bush", "powder_snow", "]"];
            ends.iter().any(|end| block.ends_with(end))
        };
        (-64..sky).rfind(|&y| !lets_through(self.block_at([x, y, z]))).map_or(-64, |y| y + 1)
    }

    /// `locate biome`: the distance to the nearest. Here, caves are under every place.
    pub(super) fn locate(&self, place: &Place, tag: &str) -> i32 {
        assert!(
            self.has_biome(tag, "minecraft:dripstone_caves"),
            "a search that may find nothing stalls the game"
        );
        if self.has_biome(tag, self.biome_at(place.block())) { 0 } else { 192 }
    }

    /// Vanilla's tags count as empty.
    pub(super) fn has_biome(&self, tag: &str, biome: &str) -> bool {
        let members = self.resource(&tag[1..], |pack| &pack.biome_tags);
        let own_tags =
            members.iter().filter(|it| it.starts_with('#') && !it.contains("minecraft:"));
        members.contains(biome) || own_tags.into_iter().any(|inner| self.has_biome(inner, biome))
    }
}
