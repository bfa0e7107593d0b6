//! The classes of stored blocks, remembered from chunk to chunk.

use hashbrown::HashMap;
use rtp_anvil::{BlockState, Damage, NumericBlock, NumericBlocks, Palette};
use rtp_landing::{Block, BlockClass, Layer, Row, Rule};

/// Bounds on the cache, so that a world of ever new states cannot fill the memory.
const MAX_STATES: usize = 8192;
const MAX_ENTRY_BYTES: usize = 512;

/// All of it holds for one rule only.
#[derive(Debug, Default)]
pub(super) struct Classes {
    /// By the bytes of a palette entry, which spares reading its properties.
    states: HashMap<Box<[u8]>, BlockClass>,
    /// By `id << 4 | data`. Empty until a chunk from before 1.13 is met.
    numeric: Vec<Option<BlockClass>>,
}

impl Classes {
    /// The class of a palette's entry.
    #[inline]
    pub(super) fn of_entry(
        &mut self,
        palette: Palette<'_>,
        index: usize,
        rule: &Rule,
    ) -> Result<BlockClass, Damage> {
        match palette.encoded(index).and_then(|bytes| self.states.get(bytes)) {
            Some(&class) => Ok(class),
            None => self.learn_entry(palette, index, rule),
        }
    }

    #[cold]
    fn learn_entry(
        &mut self,
        palette: Palette<'_>,
        index: usize,
        rule: &Rule,
    ) -> Result<BlockClass, Damage> {
        let class = rule.classify_for_layer(block(palette.get(index)?));
        if self.states.len() == MAX_STATES {
            self.states.clear();
        }
        let bytes = palette.encoded(index).filter(|bytes| bytes.len() <= MAX_ENTRY_BYTES);
        self.states.extend(bytes.map(|bytes| (bytes.into(), class)));
        Ok(class)
    }

    /// The layer at height `y` of a section from before 1.13.
    #[inline(never)]
    pub(super) fn of_numeric(&mut self, blocks: NumericBlocks<'_>, y: usize, rule: &Rule) -> Layer {
        self.numeric.resize(1 << 16, None);
        let known = &mut self.numeric[..1 << 16];
        let mut class = |x: u8, z: u8| {
            let NumericBlock { id, data } = blocks.get(x.into(), y, z.into());
            known[usize::from(id << 4 | u16::from(data))]
                .unwrap_or_else(|| learn_numeric(known, id, data, rule))
        };
        // Many rows repeat the one before, and the layers of the sky are all such rows.
        let ids = blocks.ids().as_chunks::<16>().0;
        let (data, add) =
            (blocks.data().as_chunks::<8>().0, blocks.add().map(|add| add.as_chunks::<8>().0));
        let mut last = None;
        Layer::from_rows(|z| {
            let at = 16 * y + usize::from(z);
            let stored = (ids[at], data[at], add.map(|add| add[at]));
            match last {
                Some((same, row)) if same == stored => row,
                _ => last.insert((stored, Row::from_fn(|x| class(x, z)))).1,
            }
        })
    }
}

#[cold]
fn learn_numeric(known: &mut [Option<BlockClass>], id: u16, data: u8, rule: &Rule) -> BlockClass {
    *known[usize::from(id << 4 | u16::from(data))].insert(rule.classify(Block::legacy(id, data)))
}

pub(super) fn block(state: BlockState<'_>) -> Block<'_> {
    state.properties().fold(Block::new(state.name()), |block, (key, value)| block.with(key, value))
}
