//! A world-sized key space against a list of edges, where the tree grows and shrinks by levels.

use alloc::vec::Vec;
use core::ops::Range;

use proptest::prelude::*;

use super::{assert_survives_a_round_trip, seeded, validate};
use crate::{RunTable, node::page_keys, page::PAGE_KEYS};

const LEN: u64 = 15_000_000_000_000;

/// The keys whose state differs from the key before: each run's start and end.
#[derive(Default)]
struct Edges(Vec<u64>);

impl Edges {
    fn set_all(&mut self, ranges: impl Iterator<Item = Range<u64>>, covered: bool) {
        let edges = &mut self.0;
        for keys in ranges.filter(|keys| !keys.is_empty()) {
            let before = edges.partition_point(|&edge| edge < keys.start);
            let through = edges.partition_point(|&edge| edge <= keys.end);
            let ends = [(before, keys.start), (through, keys.end)].into_iter();
            let new = ends.filter(|(edges, _)| (edges % 2 == 1) != covered).map(|(_, key)| key);
            edges.splice(before..through, new);
        }
    }

    fn runs(&self) -> Vec<Range<u64>> {
        self.0.chunks(2).map(|pair| pair[0]..pair[1]).collect()
    }
}

/// `count` ranges of `len` keys, `step` apart and wrapping around the key space.
#[derive(Clone, Debug)]
struct Op {
    first: u64,
    step: u64,
    len: u64,
    count: u64,
    covered: bool,
}

impl Op {
    fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = (0..self.count).map(|at| (self.first + at * self.step) % LEN);
        starts.map(|start| start..LEN.min(start + self.len))
    }
}

fn op() -> impl Strategy<Value = Op> {
    let step = prop_oneof![1..9_000_u64, 1..1_u64 << 32, 1..LEN, LEN - (1 << 32)..LEN];
    let marks = (step, 1..4_u64, 1..700_u64, Just(true));
    let sweeps = (1..LEN, prop_oneof![1..LEN / 200, 1..LEN / 2], 1..6_u64, any::<bool>());
    let sieve = (1..LEN, 1..LEN / 100, 1..300_u64, Just(false));
    (0..LEN, prop_oneof![4 => marks, 2 => sweeps, 1 => sieve])
        .prop_map(|(first, (step, len, count, covered))| Op { first, step, len, count, covered })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_sparse_table_equals_its_edges(ops in prop::collection::vec(op(), 1..20)) {
        let (mut table, mut edges) = (RunTable::new(LEN), Edges::default());
        for op in &ops {
            let edit = if op.covered { RunTable::insert_range } else { RunTable::remove_range };
            op.ranges().for_each(|keys| _ = edit(&mut table, keys));
            edges.set_all(op.ranges(), op.covered);
            validate(&table);
        }
        let runs = edges.runs();
        prop_assert_eq!(&table.runs().collect::<Vec<_>>(), &runs);
        let mut covered = 0;
        for run in runs {
            let rank = run.start - covered;
            prop_assert!(table.contains(run.start) && table.contains(run.end - 1));
            prop_assert_eq!((table.rank(run.start), table.rank(run.end)), (rank, rank));
            prop_assert_eq!(table.select(rank), (run.end < LEN).then_some(run.end));
            prop_assert_eq!(rank.checked_sub(1).and_then(|r| table.select(r)), run.start.checked_sub(1));
            covered += run.end - run.start;
        }
        assert_survives_a_round_trip(&table);
    }
}

#[test]
fn the_tree_shrinks_as_it_grew() {
    let keys: Vec<_> =
        (1..=30_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) % LEN).collect();
    let mut table = RunTable::new(LEN);
    keys.iter().for_each(|&key| assert!(table.insert(key)));
    assert_eq!(validate(&table), 4);
    keys[300..].iter().for_each(|&key| assert!(table.remove(key)));
    assert!(validate(&table) <= 3 && table.heap_size() < 300 * 60);
    keys[..300].iter().for_each(|&key| assert!(table.remove(key)));
    assert_eq!((validate(&table), table.heap_size()), (0, 0));
}

#[test]
fn select_is_exact_around_a_page_where_key_sums_wrap() {
    for start in [(1 << 63) - u64::from(PAGE_KEYS), 1 << 63, page_keys(u64::MAX).start] {
        let mut table = RunTable::new(u64::MAX);
        (0..500).for_each(|at| assert!(table.insert(start + 2 * at)));
        validate(&table);
        assert!(table.tree.entries_from(0).all(|entry| entry.page.is_some()));
        let last = (u64::MAX - 501, u64::MAX - 1);
        for (rank, key) in [(0, 0), (start - 1, start - 1), (start + 499, start + 999), last] {
            assert_eq!((table.select(rank), table.rank(key)), (Some(key), rank));
        }
    }
}
