//! What was drawn last, within a number of bytes.

use std::hash::Hash;

use lru::LruCache;

/// What the map itself takes for an entry, beyond the key and the value.
const OVERHEAD: usize = 48;

#[derive(Debug)]
pub(super) struct Cache<K: Hash + Eq, V> {
    entries: LruCache<K, (V, usize)>,
    bytes: usize,
    budget: usize,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub(super) fn new(budget: usize) -> Self {
        Self { entries: LruCache::unbounded(), bytes: 0, budget }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn get(&mut self, key: &K) -> Option<&V> {
        self.entries.get(key).map(|(value, _)| value)
    }

    /// `bytes` is what the value holds on the heap.
    pub(super) fn put(&mut self, key: K, value: V, bytes: usize) {
        let bytes = bytes + size_of::<(K, V)>() + OVERHEAD;
        self.bytes += bytes;
        self.bytes -= self.entries.put(key, (value, bytes)).map_or(0, |(_, bytes)| bytes);
        while self.bytes > self.budget
            && let Some((_, (_, bytes))) = self.entries.pop_lru()
        {
            self.bytes -= bytes;
        }
    }
}
