//! Between a chunk's NBT and valence's blocks. Valence's own reader fails on a section that holds only light.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use valence::nbt::{List, Value, compound};
use valence::prelude::*;

const BLOCKS: usize = 4096;
const DATA_VERSION: i32 = 3465;

/// `None` if the game has not finished the chunk.
pub fn read(nbt: &Compound, layer: &ChunkLayer) -> Result<Option<UnloadedChunk>> {
    ensure!(nbt.get("DataVersion") == Some(&Value::Int(DATA_VERSION)), "it is not of 1.20.1");
    if nbt.get("Status") != Some(&Value::String("minecraft:full".into())) {
        return Ok(None);
    }
    let Some(Value::List(List::Compound(sections))) = nbt.get("sections") else {
        bail!("it has no sections");
    };
    let mut chunk = UnloadedChunk::with_height(layer.height());
    for section in sections {
        let Some(Value::Compound(blocks)) = section.get("block_states") else { continue };
        let Some(Value::List(List::Compound(palette))) = blocks.get("palette") else {
            bail!("a section has no palette");
        };
        let palette = palette.iter().map(read_state).collect::<Result<Vec<_>>>()?;
        let level = u32::try_from(y_of(section)? - (layer.min_y() >> 4))?;
        let Some(Value::LongArray(longs)) = blocks.get("data") else {
            chunk.fill_block_state_section(level, palette[0]);
            continue;
        };
        let bits = bits(palette.len());
        for index in 0..BLOCKS {
            let long = longs[index / (64 / bits)].cast_unsigned();
            let entry = long >> (index % (64 / bits) * bits) & ((1 << bits) - 1);
            let [x, y, z] = position(level, index);
            chunk.set_block_state(x, y, z, palette[entry as usize]);
        }
    }
    Ok(Some(chunk))
}

/// Puts the blocks that these sections have in memory into the chunk's NBT.
pub fn write(
    nbt: &mut Compound,
    layer: &ChunkLayer,
    at: ChunkPos,
    edited: &BTreeSet<i32>,
) -> Result<()> {
    let chunk = layer.chunk(at).context("it is not loaded")?;
    // They would be stale, and the game computes them where they are missing.
    nbt.remove("Heightmaps");
    let Some(Value::List(List::Compound(sections))) = nbt.get_mut("sections") else {
        bail!("it has no sections");
    };
    for section in sections {
        let y = y_of(section)?;
        if edited.contains(&y) {
            let level = u32::try_from(y - (layer.min_y() >> 4))?;
            section.insert("block_states", write_blocks(chunk, level));
        }
    }
    Ok(())
}

fn write_blocks(chunk: &LoadedChunk, level: u32) -> Compound {
    let positions = (0..BLOCKS).map(|index| position(level, index));
    let states: Vec<_> = positions.map(|[x, y, z]| chunk.block_state(x, y, z)).collect();
    let palette = Vec::from_iter(states.iter().copied().collect::<BTreeSet<_>>());
    let mut blocks = compound! {
        "palette" => List::Compound(palette.iter().copied().map(write_state).collect()),
    };
    if palette.len() > 1 {
        let bits = bits(palette.len());
        let entry = |state| palette.partition_point(|other| other < state) as i64;
        let longs = states.chunks(64 / bits);
        let longs = longs.map(|run| run.iter().rev().fold(0, |long, it| long << bits | entry(it)));
        blocks.insert("data", Value::LongArray(longs.collect()));
    }
    blocks
}

fn read_state(nbt: &Compound) -> Result<BlockState> {
    let Some(Value::String(name)) = nbt.get("Name") else { bail!("a block has no name") };
    let kind = BlockKind::from_str(name.trim_start_matches("minecraft:"));
    let mut state = kind.with_context(|| format!("{name} is unknown"))?.to_state();
    let Some(Value::Compound(properties)) = nbt.get("Properties") else { return Ok(state) };
    for (key, value) in properties {
        let Value::String(value) = value else { bail!("{key} of {name} is no text") };
        let known = PropName::from_str(key).zip(PropValue::from_str(value));
        let (key, value) = known.with_context(|| format!("{key}={value} is unknown"))?;
        state = state.set(key, value);
    }
    Ok(state)
}

fn write_state(state: BlockState) -> Compound {
    let kind = state.to_kind();
    let mut nbt = compound! { "Name" => format!("minecraft:{}", kind.to_str()) };
    let property = |key: &PropName| Some((key.to_str().into(), state.get(*key)?.to_str().into()));
    let properties: Compound = kind.props().iter().filter_map(property).collect();
    if !properties.is_empty() {
        nbt.insert("Properties", properties);
    }
    nbt
}

fn y_of(section: &Compound) -> Result<i32> {
    let Some(Value::Byte(y)) = section.get("Y") else { bail!("a section has no Y") };
    Ok((*y).into())
}

fn bits(palette: usize) -> usize {
    palette.next_power_of_two().ilog2().max(4) as usize
}

/// Within the chunk, of a block of the section that is `level` above the lowest.
fn position(level: u32, index: usize) -> [u32; 3] {
    let index = index as u32;
    [index & 15, 16 * level + (index >> 8), index >> 4 & 15]
}
