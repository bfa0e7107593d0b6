//! What the rule needs to know of a chunk.

use core::ops::Range;

use rtp_curve::{BlockPos, ChunkPos};

use crate::{Artifact, Block, Columns, Id, Layer, Row, Rule};

/// One chunk, wherever it is kept. The [crate's example](crate) implements it.
///
/// `x` and `z` are always from 0 to 15, counted from the chunk's north-west corner, and `y` is
/// always within [`heights`](Self::heights).
pub trait Terrain {
    /// Where the chunk lies.
    fn position(&self) -> ChunkPos;

    /// The heights outside which there is only air. Leaving out the empty sky saves time.
    ///
    /// A chunk that reaches beyond ±2,048, farther than the game allows, is refused.
    fn heights(&self) -> Range<i32>;

    /// The block at a place.
    fn block(&self, x: u8, y: i32, z: u8) -> Block<'_>;

    /// The biome at a place, if the chunk records one.
    fn biome(&self, x: u8, y: i32, z: u8) -> Option<Id<'_>>;

    /// Whether the game has finished generating the chunk. The default is that it has.
    fn is_finished(&self) -> bool {
        true
    }

    /// The ticks that players have spent near the chunk: its `InhabitedTime`. The default is 0.
    fn inhabited_ticks(&self) -> u64 {
        0
    }

    /// The first of the structures that reach into the chunk for which `wanted` is true: the names
    /// in its `structures.References` whose lists are not empty. The default is that there is none.
    fn find_structure(&self, wanted: &dyn Fn(Id<'_>) -> bool) -> Option<Id<'_>> {
        let _ = wanted;
        None
    }

    /// Whether the chest or barrel at a place has a loot table, as a generated one has until it is
    /// opened. The default is that none has.
    fn has_loot_table(&self, x: u8, y: i32, z: u8) -> bool {
        let _ = (x, y, z);
        false
    }

    /// The place in the world of any [`Artifact`] for which `wanted` is true. Chests that
    /// [have a loot table](Self::has_loot_table) are passed over.
    ///
    /// The default looks at every block. A chunk with palettes can answer much faster.
    fn find_artifact(&self, wanted: &dyn Fn(Artifact, BlockPos) -> bool) -> Option<BlockPos> {
        let origin = self.position().origin();
        self.heights().find_map(|y| {
            (0..=u8::MAX).find_map(|column| {
                let (x, z) = (column & 15, column >> 4);
                let artifact = Artifact::of(self.block(x, y, z).id())?;
                let at = BlockPos::new(origin.x | i32::from(x), y, origin.z | i32::from(z));
                let is_loot = artifact == Artifact::Chest && self.has_loot_table(x, y, z);
                (!is_loot && wanted(artifact, at)).then_some(at)
            })
        })
    }

    /// [`Rule::classify_for_layer`] of each [`block`](Self::block) at a height, asked at most once for each
    /// verdict. A chunk with palettes can answer much faster than the default does.
    fn layer(&self, y: i32, rule: &Rule) -> Layer {
        let mut last = None;
        Layer::from_rows(|z| {
            Row::from_fn(|x| {
                let block = self.block(x, y, z);
                match last {
                    Some((same, class)) if same == block => class,
                    _ => last.insert((block, rule.classify_for_layer(block))).1,
                }
            })
        })
    }

    /// Columns that are known to have this one's biome at this height, so that they need not be
    /// asked for. The default knows of none.
    fn same_biome(&self, x: u8, y: i32, z: u8) -> Columns {
        let _ = (x, y, z);
        Columns::NONE
    }
}
