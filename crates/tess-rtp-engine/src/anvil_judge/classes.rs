//! The classes of stored blocks, remembered from chunk to chunk.

use hashbrown::HashMap;
use rtp_anvil::{BlockState, Damage, NumericBlock, Palette};
use rtp_landing::{Block, BlockClass, Rule};

/// Bounds on the cache, so that a world of ever new states cannot fill the memory.
const MAX_STATES: usize = 8192;
const MAX_ENTRY_BYTES: usize = 512;

/// A palette's classes are padded to this length, so that narrow indices need no bounds check.
pub(super) const PADDED: usize = 64;

/// All of it holds for one rule only.
#[derive(Debug, Default)]
pub(super) struct Classes {
    /// By the bytes of a palette entry, which spares reading its properties.
    states: HashMap<Box<[u8]>, BlockClass>,
    /// By `id << 4 | data`. Empty until a chunk from before 1.13 is met.
    numeric: Vec<Option<BlockClass>>,
    /// The palettes of the last even and the last odd section: a search stays near one height.
    palettes: [Classified; 2],
}

#[derive(Debug, Default)]
struct Classified {
    section: Option<i32>,
    classes: Vec<BlockClass>,
}

impl Classes {
    pub(super) fn begin_chunk(&mut self) {
        self.palettes.iter_mut().for_each(|palette| palette.section = None);
    }

    /// The class of each entry in a section's palette, then `Unknown` up to [`PADDED`].
    pub(super) fn of_palette(
        &mut self,
        section: i32,
        palette: Palette<'_>,
        rule: &Rule,
    ) -> Result<&[BlockClass], Damage> {
        let Classified { section: held, classes } = &mut self.palettes[section as usize & 1];
        if *held != Some(section) {
            *held = None;
            classes.clear();
            classes.resize(palette.len().max(PADDED), BlockClass::Unknown);
            for (index, class) in classes[..palette.len()].iter_mut().enumerate() {
                *class = of_entry(&mut self.states, palette, index, rule)?;
            }
            *held = Some(section);
        }
        Ok(classes)
    }

    /// The class of a palette's first entry.
    pub(super) fn of_first(
        &mut self,
        palette: Palette<'_>,
        rule: &Rule,
    ) -> Result<BlockClass, Damage> {
        of_entry(&mut self.states, palette, 0, rule)
    }

    /// Gives the class of a block from before 1.13.
    pub(super) fn of_numeric(&mut self, rule: &Rule) -> impl FnMut(NumericBlock) -> BlockClass {
        self.numeric.resize(1 << 16, None);
        move |NumericBlock { id, data }| {
            let known = &mut self.numeric[usize::from(id << 4 | u16::from(data))];
            *known.get_or_insert_with(|| rule.classify(Block::legacy(id, data)))
        }
    }
}

#[inline]
fn of_entry(
    states: &mut HashMap<Box<[u8]>, BlockClass>,
    palette: Palette<'_>,
    index: usize,
    rule: &Rule,
) -> Result<BlockClass, Damage> {
    let bytes = palette.encoded(index).ok_or(Damage::IndexBeyondPalette)?;
    if let Some(&class) = states.get(bytes) {
        return Ok(class);
    }
    let class = rule.classify(block(palette.get(index)?));
    if bytes.len() <= MAX_ENTRY_BYTES {
        if states.len() == MAX_STATES {
            states.clear();
        }
        states.insert(bytes.into(), class);
    }
    Ok(class)
}

pub(super) fn block(state: BlockState<'_>) -> Block<'_> {
    state.properties().fold(Block::new(state.name()), |block, (key, value)| block.with(key, value))
}
