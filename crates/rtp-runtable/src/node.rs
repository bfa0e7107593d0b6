//! A node of the directory, and the edits that keep its counts and its balance.

use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    kernel::{FEW_LANES, Kernel, LANES, Portable, TOP_BIT},
    masks::masks,
    page::{PAGE_KEYS, Page, in_page},
};

const FANOUT: usize = LANES;

/// Neighbours with this many slots between them merge. It leaves room, so that they do not split
/// again at once.
const MERGE_AT: usize = FANOUT * 3 / 4;

/// What a slot of a node holds. Leaves hold runs and pages, and all lie at one depth.
#[derive(Clone, Debug)]
pub(crate) enum Link {
    /// As many covered keys in a row as the slot counts.
    Run,
    Page(Box<Page>),
    Node(Box<Node>),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) len: usize,
    /// The first key of each slot, then `u64::MAX`, which is no key.
    pub(crate) starts: [u64; FANOUT],
    /// The [level](Self::level) of each slot, with [`TOP_BIT`] flipped. Select searches these as they
    /// stand, and sums of covered keys follow from them.
    levels: [u64; FANOUT],
    /// The covered keys in all slots.
    total: u64,
    /// The slots past the end of this are runs, so that a leaf of runs pays for no links.
    pub(crate) links: Vec<Link>,
}

/// A run or a page, as found in the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) page: Option<&'a Page>,
}

/// The keys of the page that holds `key`.
#[inline(always)]
pub(crate) fn page_keys(key: u64) -> Range<u64> {
    let start = key - key % u64::from(PAGE_KEYS);
    start..start.saturating_add(PAGE_KEYS.into())
}

impl Node {
    pub(crate) fn new() -> Box<Self> {
        let (starts, levels) = ([u64::MAX; FANOUT], [u64::MAX ^ TOP_BIT; FANOUT]);
        Box::new(Self { len: 0, starts, levels, total: 0, links: Vec::new() })
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    /// The good keys before `slot`, if the keys before this node all count as good.
    #[inline(always)]
    pub(crate) fn level(&self, slot: usize) -> u64 {
        self.levels[slot] ^ TOP_BIT
    }

    /// The covered keys in the slots before `slot`; from `len` on, in all of them.
    #[inline(always)]
    pub(crate) fn covered_before(&self, slot: usize) -> u64 {
        if slot < self.len { self.starts[slot].wrapping_sub(self.level(slot)) } else { self.total }
    }

    /// Sets the start of `slot`, and the covered keys before it.
    fn place(&mut self, slot: usize, start: u64, covered_before: u64) {
        self.starts[slot] = start;
        self.levels[slot] = start.wrapping_sub(covered_before) ^ TOP_BIT;
    }

    /// Gives the slots from `first` on a start and a level above any that is searched for.
    fn clear_from(&mut self, first: usize) {
        (first..FANOUT).for_each(|slot| self.place(slot, u64::MAX, self.total));
    }

    #[inline(always)]
    pub(crate) fn weight(&self, slot: usize) -> u64 {
        self.covered_before(slot + 1) - self.covered_before(slot)
    }

    #[inline(always)]
    pub(crate) fn link(&self, slot: usize) -> &Link {
        self.links.get(slot).unwrap_or(&Link::Run)
    }

    /// The last slot that starts at or before `key`, or else the first.
    #[inline(always)]
    pub(crate) fn slot_of(&self, kernel: impl Kernel, key: u64) -> usize {
        kernel.last_u64(&self.starts, 0, self.len, key.min(u64::MAX - 1))
    }

    /// [`slot_of`](Self::slot_of) for a key that is likely to be in a page.
    #[inline(always)]
    pub(crate) fn slot_of_page(&self, kernel: impl Kernel, key: u64) -> usize {
        match self.expected_page(key) {
            Some((slot, _)) => slot,
            None => self.slot_of(kernel, key),
        }
    }

    /// The page of `key` and its slot, if it is in this node and where it is [expected](Self::guess_slot).
    #[inline(always)]
    pub(crate) fn expected_page(&self, key: u64) -> Option<(usize, &Page)> {
        let slot = self.guess_slot(key);
        let Some(Link::Page(page)) = self.links.get(slot) else { return None };
        (self.starts[slot] == page_keys(key).start).then_some((slot, page))
    }

    /// On known land one page follows another, and counting them saves a search.
    #[inline(always)]
    fn guess_slot(&self, key: u64) -> usize {
        (key.wrapping_sub(self.starts[0]) / u64::from(PAGE_KEYS)) as usize % FANOUT
    }

    /// The last slot whose level is at most `rank`, or else the first.
    #[inline(always)]
    pub(crate) fn slot_of_rank(&self, kernel: impl Kernel, rank: u64) -> usize {
        kernel.last_u64(&self.levels, TOP_BIT, self.len, rank)
    }

    #[inline(always)]
    pub(crate) fn entry(&self, slot: usize) -> Entry<'_> {
        let start = self.starts[slot];
        match self.link(slot) {
            Link::Page(page) => Entry { start, end: page_keys(start).end, page: Some(page) },
            _ => Entry { start, end: start + self.weight(slot), page: None },
        }
    }

    /// Adds a wrapping `delta` to the weight of `slot`.
    #[inline(always)]
    pub(crate) fn add(&mut self, slot: usize, delta: u64) {
        self.add_before(slot + 1, delta);
    }

    /// Adds a wrapping `delta` to the covered keys before `slot`, and before all later ones.
    #[inline(always)]
    fn add_before(&mut self, slot: usize, delta: u64) {
        // Flipping the top bit adds 2⁶³, so a wrapping sum can ignore it.
        let (few, rest) = self.levels.split_at_mut(FEW_LANES);
        for (level, mask) in few.iter_mut().zip(masks!([u64; FANOUT], 0, slot)) {
            *level = level.wrapping_add(delta.wrapping_neg() & mask);
        }
        if self.len > FEW_LANES {
            let later = masks!([u64; FANOUT - FEW_LANES], 0, slot.saturating_sub(FEW_LANES));
            for (level, mask) in rest.iter_mut().zip(later) {
                *level = level.wrapping_add(delta.wrapping_neg() & mask);
            }
        }
        self.total = self.total.wrapping_add(delta);
    }

    /// [`Page::cover_quickly`], if the page is in this node, where it is expected.
    #[inline(always)]
    pub(crate) fn cover_quickly(&mut self, kernel: impl Kernel, key: u64) -> bool {
        let slot = self.guess_slot(key);
        let Some(Link::Page(page)) = self.links.get_mut(slot) else { return false };
        let done = self.starts[slot] == page_keys(key).start
            && page.cover_quickly(kernel, in_page(key..key + 1).start);
        if done {
            self.add(slot, 1);
        }
        done
    }

    /// Takes over the start and weight of the child in `slot`, after a change to it.
    fn refresh(&mut self, slot: usize) {
        if let Link::Node(child) = self.link(slot) {
            let (start, total) = (child.starts[0], child.total());
            self.place(slot, start, self.covered_before(slot));
            self.add(slot, total.wrapping_sub(self.weight(slot)));
        }
    }

    /// Opens a slot in a node that has room.
    fn put(&mut self, slot: usize, start: u64, weight: u64, link: Link) {
        self.starts.copy_within(slot..self.len, slot + 1);
        self.levels.copy_within(slot..self.len, slot + 1);
        self.place(slot, start, self.covered_before(slot));
        self.len += 1;
        if self.len == FEW_LANES + 1 {
            self.clear_from(self.len);
        }
        self.add(slot, weight);
        if slot < self.links.len() || !matches!(link, Link::Run) {
            self.links.reserve_exact(1 + slot.saturating_sub(self.links.len()));
            self.links.resize(self.links.len().max(slot), Link::Run);
            self.links.insert(slot, link);
        }
    }

    pub(crate) fn put_child(&mut self, slot: usize, child: Box<Self>) {
        self.put(slot, child.starts[0], child.total(), Link::Node(child));
    }

    /// Closes `slots`, and drops all that they hold.
    fn close(&mut self, slots: Range<usize>) {
        if slots.is_empty() {
            return;
        }
        let len = self.len - slots.len();
        let weight = self.covered_before(slots.end) - self.covered_before(slots.start);
        self.starts.copy_within(slots.end.., slots.start);
        self.levels.copy_within(slots.end.., slots.start);
        self.clear_from(len);
        self.add_before(slots.start, weight.wrapping_neg());
        self.len = len;
        let linked = self.links.len();
        self.links.drain(slots.start.min(linked)..slots.end.min(linked));
        while self.links.pop_if(|link| matches!(link, Link::Run)).is_some() {}
        self.links.shrink_to_fit();
    }

    /// Moves the slots from `first` on to the end of `other`.
    fn move_to(&mut self, first: usize, other: &mut Self) {
        for slot in first..self.len {
            let link = self.links.get_mut(slot).map_or(Link::Run, |l| mem::replace(l, Link::Run));
            other.put(other.len, self.starts[slot], self.weight(slot), link);
        }
        self.close(first..self.len);
    }

    /// Adds an entry below this node. Returns the new right neighbour, if the node had to split.
    pub(crate) fn insert(
        &mut self,
        start: u64,
        weight: u64,
        link: Link,
        is_last: bool,
    ) -> Option<Box<Self>> {
        let slot = self.slot_of(Portable, start);
        let (slot, start, weight, link) = match self.links.get_mut(slot) {
            Some(Link::Node(child)) => {
                let split = child.insert(start, weight, link, is_last && slot + 1 == self.len);
                self.refresh(slot);
                let split = split?;
                (slot + 1, split.starts[0], split.total(), Link::Node(split))
            }
            _ => (slot + usize::from(self.starts[slot] < start), start, weight, link),
        };
        if self.len < FANOUT {
            self.put(slot, start, weight, link);
            return None;
        }
        // Appending to the tree leaves full nodes behind, not half-empty ones.
        let kept = if is_last && slot == FANOUT { FANOUT } else { FANOUT / 2 };
        let mut right = Self::new();
        self.move_to(kept, &mut right);
        match slot.checked_sub(kept) {
            Some(slot) => right.put(slot, start, weight, link),
            None => self.put(slot, start, weight, link),
        }
        Some(right)
    }

    /// Drops the entries that start in `keys`. Only the two children at its ends are entered.
    pub(crate) fn remove(&mut self, keys: &Range<u64>) {
        let (first, last) =
            (self.slot_of(Portable, keys.start), self.slot_of(Portable, keys.end - 1));
        if !matches!(self.link(0), Link::Node(_)) {
            let first = first + usize::from(self.starts[first] < keys.start);
            return self.close(first..last + usize::from(self.starts[last] < keys.end));
        }
        if first < last {
            self.remove_below(last, keys);
            self.close(first + 1..last);
        }
        self.remove_below(first, keys);
        (first.saturating_sub(1)..first + 2).rev().for_each(|slot| self.merge_with_next(slot));
    }

    fn remove_below(&mut self, slot: usize, keys: &Range<u64>) {
        if let Link::Node(child) = &mut self.links[slot] {
            child.remove(keys);
            if child.len == 0 { self.close(slot..slot + 1) } else { self.refresh(slot) }
        }
    }

    fn merge_with_next(&mut self, slot: usize) {
        if let Some([Link::Node(left), Link::Node(right)]) = self.links.get_mut(slot..slot + 2)
            && left.len + right.len <= MERGE_AT
        {
            let seam = left.len;
            right.move_to(0, left);
            // Children that were cousins are neighbours now.
            left.merge_with_next(seam - 1);
            self.close(slot + 1..slot + 2);
            self.refresh(slot);
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        for link in &mut self.links {
            match link {
                Link::Run => {}
                Link::Page(page) => page.shrink_to_fit(),
                Link::Node(node) => node.shrink_to_fit(),
            }
        }
    }

    pub(crate) fn heap_size(&self) -> usize {
        let below = self.links.iter().map(|link| match link {
            Link::Run => 0,
            Link::Page(page) => page.heap_size(),
            Link::Node(node) => node.heap_size(),
        });
        size_of::<Self>() + self.links.capacity() * size_of::<Link>() + below.sum::<usize>()
    }
}
