//! The structures under comparison, behind one interface.

use std::{hint::black_box, ops::Range};

use roaring::RoaringBitmap;
use rtp_runtable::RunTable;

pub(crate) trait Model {
    /// The good key of this rank, which exists.
    fn select(&self, rank: u64) -> u64;
    /// Marks a key bad. Returns whether it was good.
    fn mark(&mut self, key: u64) -> bool;
    /// What it holds on the heap.
    fn bytes(&self) -> u64;
    /// A copy to make this many marks in.
    fn copy_for(&self, marks: usize) -> Self;
}

impl Model for RunTable {
    #[inline]
    fn select(&self, rank: u64) -> u64 {
        self.select(rank).expect("a rank below the good count")
    }

    #[inline]
    fn mark(&mut self, key: u64) -> bool {
        self.insert(key)
    }

    fn bytes(&self) -> u64 {
        self.heap_size() as u64
    }

    fn copy_for(&self, _: usize) -> Self {
        self.clone()
    }
}

/// One sorted array of runs with prefix sums.
pub(crate) struct Flat {
    starts: Vec<u64>,
    /// The bad keys before each run, and last in all of them.
    sums: Vec<u64>,
}

impl Flat {
    pub(crate) fn new(runs: impl Iterator<Item = Range<u64>>) -> Self {
        let mut flat = Self { starts: Vec::new(), sums: vec![0] };
        for run in runs {
            flat.sums.push(flat.sums[flat.starts.len()] + run.end - run.start);
            flat.starts.push(run.start);
        }
        flat
    }

    pub(crate) fn run_count(&self) -> u64 {
        self.starts.len() as u64
    }

    fn end(&self, run: usize) -> u64 {
        self.starts[run] + self.sums[run + 1] - self.sums[run]
    }

    /// Select on the same runs with the good count before each one stored, which needs one search.
    pub(crate) fn one_bisect(&self) -> impl Fn(u64) -> u64 {
        let good: Vec<_> = self.starts.iter().zip(&self.sums).map(|(key, bad)| key - bad).collect();
        move |rank| rank + self.sums[good.partition_point(|&good| good <= rank)]
    }
}

impl Model for Flat {
    /// Repeats a binary search until the count of bad keys below the answer settles.
    #[inline]
    fn select(&self, rank: u64) -> u64 {
        let mut bad = 0;
        loop {
            let below = self.sums[self.starts.partition_point(|&start| start <= rank + bad)];
            if below == bad {
                return rank + bad;
            }
            bad = below;
        }
    }

    /// Edits in place, and brings only the sums after the key up to date.
    #[inline]
    fn mark(&mut self, key: u64) -> bool {
        let next = self.starts.partition_point(|&start| start <= key);
        let left_end = next.checked_sub(1).map(|left| self.end(left));
        if left_end.is_some_and(|end| key < end) {
            return false;
        }
        let stale = match (left_end == Some(key), self.starts.get(next) == Some(&(key + 1))) {
            (true, true) => {
                self.starts.remove(next);
                self.sums.remove(next);
                next
            }
            (true, false) => next,
            (false, true) => {
                self.starts[next] = key;
                next + 1
            }
            (false, false) => {
                self.starts.insert(next, key);
                self.sums.insert(next, self.sums[next]);
                next + 1
            }
        };
        self.sums[stale..].iter_mut().for_each(|sum| *sum += 1);
        true
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&*self.starts) + size_of_val(&*self.sums)) as u64
    }

    /// With room to spare, so that no mark pays for a reallocation.
    fn copy_for(&self, marks: usize) -> Self {
        let copy = |source: &[u64]| {
            let mut copy = Vec::with_capacity(source.len() + marks);
            copy.extend_from_slice(source);
            copy
        };
        Self { starts: copy(&self.starts), sums: copy(&self.sums) }
    }
}

/// It holds the good keys, so that its own select gives the answer.
impl Model for RoaringBitmap {
    #[inline]
    fn select(&self, rank: u64) -> u64 {
        self.select(rank as u32).expect("a rank below the good count").into()
    }

    #[inline]
    fn mark(&mut self, key: u64) -> bool {
        self.remove(key as u32)
    }

    /// The heap of a copy, which has no room to spare.
    fn bytes(&self) -> u64 {
        allocation_counter::measure(|| drop(black_box(self.clone()))).bytes_max
    }

    fn copy_for(&self, _: usize) -> Self {
        self.clone()
    }
}
