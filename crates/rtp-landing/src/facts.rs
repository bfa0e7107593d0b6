//! The vanilla blocks and biomes.

#[rustfmt::skip]
pub(crate) mod biomes;
#[rustfmt::skip]
pub(crate) mod blocks;
mod states;

pub(crate) use states::States;

/// The names of the vanilla blocks of every version, with their namespace, in ascending order.
pub fn vanilla_blocks() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    blocks::BLOCKS.iter().map(|&(name, ..)| name)
}

/// The names of the vanilla biomes from 1.13 on, with their namespace, in ascending order.
pub fn vanilla_biomes() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    biomes::BIOMES.iter().copied()
}

pub(crate) fn legacy_block(id: u16, data: u8) -> Option<&'static str> {
    let row = find(blocks::BY_ID_AND_DATA, (id, data)).or_else(|| find(blocks::BY_ID, id))?;
    Some(blocks::BLOCKS[usize::from(row)].0)
}

fn find<K: Ord + Copy, V: Copy>(sorted: &[(K, V)], key: K) -> Option<V> {
    sorted.binary_search_by_key(&key, |&(key, _)| key).ok().map(|at| sorted[at].1)
}
