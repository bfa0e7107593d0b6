//! Puts slots in the order of their keys, on processors that lack the atomics for a lock.

use alloc::{collections::TryReserveError, vec::Vec};

use super::directory::Directory;
use crate::{ChunkKey, MetaTable, residency::key_of};

pub(super) struct KeyOrder;

impl KeyOrder {
    pub(super) fn new(_slots: usize) -> Result<Self, TryReserveError> {
        Ok(Self)
    }

    pub(super) fn forget(&mut self, _slot: usize) {}

    pub(super) fn append(
        &self,
        slots: impl Iterator<Item = usize>,
        meta: &MetaTable,
        _: &Directory,
        out: &mut Vec<ChunkKey>,
    ) {
        let start = out.len();
        out.extend(slots.map(|slot| key_of(slot, meta)));
        out[start..].sort_unstable();
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        0
    }
}
