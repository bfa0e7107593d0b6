//! A chunk that tests draw by hand.

use std::ops::{Range, RangeBounds};

use rtp_landing::{Block, Cause, ChunkPos, Columns, Id, Judge, Rule, Terrain};

/// By default at the origin, so that its own coordinates are the world's.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) position: ChunkPos,
    pub(crate) bottom: i32,
    /// By `[y - bottom][z][x]`.
    pub(crate) blocks: Vec<[[Block<'static>; 16]; 16]>,
    /// By `[z / 4][x / 4]`.
    pub(crate) biomes: [[Option<&'static str>; 4]; 4],
    pub(crate) finished: bool,
    pub(crate) inhabited: u64,
    pub(crate) structures: Vec<&'static str>,
    /// The places that have a loot table.
    pub(crate) loot: Vec<(u8, i32, u8)>,
}

impl Grid {
    pub(crate) fn air(heights: Range<i32>) -> Self {
        Self {
            position: ChunkPos::new(0, 0),
            bottom: heights.start,
            blocks: vec![[[Block::new("air"); 16]; 16]; heights.len()],
            biomes: [[Some("plains"); 4]; 4],
            finished: true,
            inhabited: 0,
            structures: Vec::new(),
            loot: Vec::new(),
        }
    }

    /// Level grass, with the feet at 64.
    pub(crate) fn meadow() -> Self {
        Self::air(48..80).layers(..63, "stone").layer(63, "grass_block[snowy=false]")
    }

    /// Rock under a bedrock roof, with a cavern from 40 to 49.
    pub(crate) fn cavern() -> Self {
        Self::air(16..144)
            .layers(..123, "netherrack")
            .layers(123..128, "bedrock")
            .layers(40..50, "air")
    }

    pub(crate) fn fill_where(
        mut self,
        block: Block<'static>,
        inside: impl Fn(u8, i32, u8) -> bool,
    ) -> Self {
        for (y, layer) in (self.bottom..).zip(&mut self.blocks) {
            for (x, z) in columns().filter(|&(x, z)| inside(x, y, z)) {
                layer[usize::from(z)][usize::from(x)] = block;
            }
        }
        self
    }

    pub(crate) fn fill(
        self,
        xs: impl RangeBounds<u8>,
        ys: impl RangeBounds<i32>,
        zs: impl RangeBounds<u8>,
        state: &'static str,
    ) -> Self {
        self.fill_where(Block::parse(state), |x, y, z| {
            ys.contains(&y) && xs.contains(&x) && zs.contains(&z)
        })
    }

    pub(crate) fn layers(mut self, ys: impl RangeBounds<i32>, state: &'static str) -> Self {
        let layers = (self.bottom..).zip(&mut self.blocks).filter(|(y, _)| ys.contains(y));
        layers.for_each(|(_, layer)| *layer = [[Block::parse(state); 16]; 16]);
        self
    }

    pub(crate) fn layer(self, y: i32, state: &'static str) -> Self {
        self.layers(y..=y, state)
    }

    pub(crate) fn set(mut self, x: u8, y: i32, z: u8, state: &'static str) -> Self {
        self.blocks[(y - self.bottom) as usize][usize::from(z)][usize::from(x)] =
            Block::parse(state);
        self
    }

    pub(crate) fn biome(mut self, name: &'static str) -> Self {
        self.biomes = [[Some(name); 4]; 4];
        self
    }

    /// The chunk's spot.
    pub(crate) fn spot(&self, rule: &Rule) -> Result<(i32, i32, i32), Cause> {
        let verdict = Judge::new().judge(rule, self, Columns::ALL);
        verdict.map(|spot| (spot.feet.x, spot.feet.y, spot.feet.z)).map_err(|refusal| refusal.cause)
    }

    /// The height of the chunk's spot.
    pub(crate) fn feet(&self, rule: &Rule) -> Result<i32, Cause> {
        self.spot(rule).map(|(_, y, _)| y)
    }

    /// The height of the spot in column 8, 8.
    pub(crate) fn centre(&self, rule: &Rule) -> Result<i32, Cause> {
        let verdict = Judge::new().explain(rule, self, 8, 8);
        verdict.map(|spot| spot.feet.y).map_err(|refusal| refusal.cause)
    }
}

/// Panics if it is asked about a place that it does not have, as a host's chunk might.
impl Terrain for Grid {
    fn position(&self) -> ChunkPos {
        self.position
    }

    fn heights(&self) -> Range<i32> {
        self.bottom..self.bottom + self.blocks.len() as i32
    }

    fn block(&self, x: u8, y: i32, z: u8) -> Block<'_> {
        self.blocks[(y - self.bottom) as usize][usize::from(z)][usize::from(x)]
    }

    fn biome(&self, x: u8, y: i32, z: u8) -> Option<Id<'_>> {
        assert!(self.heights().contains(&y));
        self.biomes[usize::from(z / 4)][usize::from(x / 4)].map(Id::from)
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn inhabited_ticks(&self) -> u64 {
        self.inhabited
    }

    fn find_structure(&self, wanted: &dyn Fn(Id<'_>) -> bool) -> Option<Id<'_>> {
        self.structures.iter().map(|&name| Id::from(name)).find(|&name| wanted(name))
    }

    fn has_loot_table(&self, x: u8, y: i32, z: u8) -> bool {
        self.loot.contains(&(x, y, z))
    }
}

/// Every column, row by row.
pub(crate) fn columns() -> impl Iterator<Item = (u8, u8)> + Clone {
    (0..16).flat_map(|z| (0..16).map(move |x| (x, z)))
}

pub(crate) fn nether() -> Rule {
    Rule::builder().roof(Rule::NETHER_ROOF).build().unwrap()
}

pub(crate) fn built_land_too() -> Rule {
    Rule::builder().allow_built(true).build().unwrap()
}
