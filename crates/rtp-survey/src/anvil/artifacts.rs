//! Finds the artifacts of a stored chunk, by its block entities and its palettes.

use arrayvec::ArrayVec;
use rtp_anvil::limits::MAX_PALETTE;
use rtp_anvil::{Blocks, Chunk, Damage, Indices, NumericBlocks, Palette};
use rtp_curve::BlockPos;
use rtp_landing::{Artifact, Block};

/// A search in one chunk, as [`Terrain::find_artifact`](rtp_landing::Terrain::find_artifact) asks for it.
pub(super) struct ArtifactSearch<'a> {
    pub(super) chunk: Chunk<'a>,
    pub(super) wanted: &'a dyn Fn(Artifact, BlockPos) -> bool,
}

impl<'a> ArtifactSearch<'a> {
    /// `has_numbers` tells that a section is from before 1.13. `block` reads the block at a place.
    pub(super) fn run(
        &self,
        has_numbers: bool,
        block: impl Fn(BlockPos) -> Result<Block<'a>, Damage>,
    ) -> Result<Option<BlockPos>, Damage> {
        let mut has_loot = false;
        for entity in self.chunk.block_entities()? {
            if entity.has_loot_table {
                has_loot = true;
                continue;
            }
            // Old versions and mods have other names for their block entities than for the blocks.
            let artifact = match Artifact::of(entity.id) {
                None => Artifact::of(block(entity.pos)?.id()),
                named => named,
            };
            if artifact.is_some_and(|artifact| (self.wanted)(artifact, entity.pos)) {
                return Ok(Some(entity.pos));
            }
        }
        // Only the block entities tell one chest from another, and they have been asked.
        let counts = |artifact: &Artifact| !has_loot || *artifact != Artifact::Chest;
        let may_count =
            |name: &[u8]| name.is_empty() || Artifact::of(name).is_some_and(|it| counts(&it));
        if !has_numbers && !self.chunk.block_names().any(may_count) {
            return Ok(None);
        }
        for section in self.chunk.sections() {
            let found = match section.blocks()? {
                Blocks::Paletted(palette, indices) => {
                    self.among_states(section.y(), palette, indices, counts)?
                }
                Blocks::Numeric(blocks) => self.among_numbers(section.y(), blocks, counts)?,
                Blocks::Empty => None,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    #[cold]
    fn among_states(
        &self,
        section: i32,
        palette: Palette<'_>,
        indices: Indices<'_>,
        counts: impl Fn(&Artifact) -> bool,
    ) -> Result<Option<BlockPos>, Damage> {
        let mut entries = ArrayVec::<_, MAX_PALETTE>::new();
        for state in palette.iter() {
            entries.push(Artifact::of(state?.name()).filter(&counts));
        }
        if entries.iter().all(Option::is_none) {
            return Ok(None);
        }
        self.each_block(section, |x, y, z| Ok(entries[usize::from(indices.get(x, y, z)?)]))
    }

    fn among_numbers(
        &self,
        section: i32,
        blocks: NumericBlocks<'_>,
        counts: impl Fn(&Artifact) -> bool,
    ) -> Result<Option<BlockPos>, Damage> {
        // A bed, a crafting table, an anvil and concrete powder: all others have a block entity.
        let is_artifact = |id: u8| (id == 26) | (id == 58) | (id == 145) | (id == 252);
        // Folding without an early exit lets the compiler use vector instructions.
        if !blocks.ids().iter().fold(false, |any, &id| any | is_artifact(id)) {
            return Ok(None);
        }
        self.each_block(section, |x, y, z| {
            let block = blocks.get(x, y, z);
            Ok(Artifact::of(Block::legacy(block.id, block.data).id()).filter(&counts))
        })
    }

    #[cold]
    fn each_block(
        &self,
        section: i32,
        artifact: impl Fn(usize, usize, usize) -> Result<Option<Artifact>, Damage>,
    ) -> Result<Option<BlockPos>, Damage> {
        let origin = self.chunk.pos().origin();
        for cell in 0..4096 {
            let (x, y, z) = (cell & 15, cell >> 8, cell >> 4 & 15);
            let at = BlockPos::new(origin.x + x, 16 * section + y, origin.z + z);
            let found = artifact(x as usize, y as usize, z as usize)?;
            if found.is_some_and(|artifact| (self.wanted)(artifact, at)) {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
