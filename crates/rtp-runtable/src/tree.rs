//! The directory: a B+tree of disjoint runs and pages that counts the covered keys under each branch.

use alloc::boxed::Box;
use core::{mem, ops::Range};

use arrayvec::ArrayVec;

use crate::{
    kernel::{Kernel, LANES, Portable},
    node::{Entry, Link, Node, page_keys},
    page::{PAGE_KEYS, Page, in_page},
};

/// A level takes 16 times the inserts of the one below, so that 2⁶⁴ of them do not reach this.
const MAX_HEIGHT: usize = 24;

/// No node of a tree is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(crate) root: Option<Box<Node>>,
}

impl Tree {
    pub(crate) const fn new() -> Self {
        Self { root: None }
    }

    #[inline]
    pub(crate) fn covered_count(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.total())
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.root.as_ref().map_or(0, |root| root.heap_size())
    }

    /// The last entry that starts at or before `key`, and the count of covered keys before it.
    #[inline(always)]
    pub(crate) fn floor(&self, kernel: impl Kernel, key: u64) -> Option<(Entry<'_>, u64)> {
        let (mut node, mut covered) = (self.root.as_deref()?, 0);
        loop {
            let slot = node.slot_of(kernel, key);
            covered += node.covered_before(slot);
            match node.link(slot) {
                Link::Node(child) => node = child,
                _ => return (node.starts[slot] <= key).then(|| (node.entry(slot), covered)),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, kernel: impl Kernel, key: u64) -> bool {
        if let Some(root) = &self.root
            && let Some((_, page)) = root.expected_page(key)
        {
            return page.contains(kernel, in_page(key..key + 1).start);
        }
        match self.floor(kernel, key) {
            Some((Entry { start, end, page: Some(page) }, _)) if key < end => {
                page.contains(kernel, (key - start) as u32)
            }
            entry => entry.is_some_and(|(entry, _)| key < entry.end),
        }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, kernel: impl Kernel, key: u64) -> u64 {
        let Some((entry, covered_before)) = self.floor(kernel, key) else { return key };
        let offset = key - entry.start;
        let good_in_entry = match entry.page {
            Some(page) if offset < PAGE_KEYS.into() => page.rank(kernel, offset as u32).into(),
            Some(page) => offset - u64::from(page.covered_count()),
            None => key.saturating_sub(entry.end),
        };
        entry.start - covered_before + good_in_entry
    }

    /// The good key of this rank, which exists.
    #[inline(always)]
    pub(crate) fn select(&self, kernel: impl Kernel, rank: u64) -> u64 {
        let Some(mut node) = self.root.as_deref() else { return rank };
        // The answer if nothing from `node` on were covered.
        let mut key = rank;
        loop {
            let slot = node.slot_of_rank(kernel, key);
            // For a key before the node this wraps, to more than a page has.
            let (start, offset) = (node.starts[slot], key.wrapping_sub(node.level(slot)));
            if let Some(Link::Page(page)) = node.links.get(slot)
                && offset < page.good_count().into()
            {
                return start + u64::from(page.select(kernel, offset as u32));
            }
            key = start.wrapping_add(offset);
            let Some(Link::Node(child)) = node.links.get(slot) else {
                return key + if key < start { 0 } else { node.weight(slot) };
            };
            node = child;
        }
    }

    /// The entries from the last one that starts at or before `key`, or else from the first.
    pub(crate) fn entries_from(&self, key: u64) -> Entries<'_> {
        let mut entries = Entries { tree: self, leaf: None, slot: 0, next_leaf: None };
        let mut below = self.root.as_deref();
        while let Some(node) = below.take() {
            (entries.leaf, entries.slot) = (Some(node), node.slot_of(Portable, key));
            if let Link::Node(child) = node.link(entries.slot) {
                let next = node.starts[..node.len].get(entries.slot + 1);
                entries.next_leaf = next.copied().or(entries.next_leaf);
                below = Some(child);
            }
        }
        entries
    }

    /// Edits the page that holds `key`, if there is one. `edit` returns the covered keys that it added.
    #[inline(always)]
    pub(crate) fn edit_page(
        &mut self,
        kernel: impl Kernel,
        key: u64,
        edit: impl FnOnce(&mut Page) -> i32,
    ) -> Option<i32> {
        let mut path = ArrayVec::<u8, MAX_HEIGHT>::new();
        let mut node = self.root.as_deref_mut()?;
        let page = loop {
            let is_leaf = !matches!(node.link(0), Link::Node(_));
            let slot =
                if is_leaf { node.slot_of_page(kernel, key) } else { node.slot_of(kernel, key) };
            path.push(slot as u8);
            match node.links.get_mut(slot)? {
                Link::Node(child) => node = child,
                Link::Page(page) if node.starts[slot] == page_keys(key).start => break page,
                _ => return None,
            }
        };
        let delta = edit(page);

        let mut below = self.root.as_deref_mut().filter(|_| delta != 0);
        for &slot in &path {
            let (Some(node), slot) = (below.take(), usize::from(slot) % LANES) else { break };
            node.add(slot, i64::from(delta).cast_unsigned());
            if let Link::Node(child) = &mut node.links[slot] {
                below = Some(child);
            }
        }
        Some(delta)
    }

    /// Adds a run that overlaps no entry. An empty one is no entry.
    pub(crate) fn insert_run(&mut self, run: Range<u64>) {
        if !run.is_empty() {
            self.insert(run.start, run.end - run.start, Link::Run);
        }
    }

    /// Adds a page that overlaps no entry.
    pub(crate) fn insert_page(&mut self, start: u64, page: Box<Page>) {
        self.insert(start, page.covered_count().into(), Link::Page(page));
    }

    fn insert(&mut self, start: u64, weight: u64, link: Link) {
        let root = self.root.get_or_insert_with(Node::new);
        if let Some(right) = root.insert(start, weight, link, true) {
            let left = mem::replace(root, Node::new());
            root.put_child(0, left);
            root.put_child(1, right);
        }
    }

    /// Drops the entries that start in `keys`, which are not empty.
    pub(crate) fn remove(&mut self, keys: Range<u64>) {
        let Some(mut root) = self.root.take() else { return };
        root.remove(&keys);
        while root.len == 1
            && let Some(Link::Node(child)) = root.links.pop_if(|l| matches!(l, Link::Node(_)))
        {
            root = child;
        }
        self.root = (root.len > 0).then_some(root);
    }
}

/// Finds each leaf from the root, so that it needs no stack.
#[derive(Clone, Debug)]
pub(crate) struct Entries<'a> {
    tree: &'a Tree,
    leaf: Option<&'a Node>,
    slot: usize,
    /// The first key of the leaf after this one.
    next_leaf: Option<u64>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        if self.slot == self.leaf?.len {
            *self = self.tree.entries_from(self.next_leaf?);
        }
        self.slot += 1;
        Some(self.leaf?.entry(self.slot - 1))
    }
}
