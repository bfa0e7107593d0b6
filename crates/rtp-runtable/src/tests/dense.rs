//! A few pages against a plain set, where bins and pages change form.

use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::ops::Range;

use proptest::prelude::*;

use super::{assert_survives_a_round_trip, seeded, validate};
use crate::{RunTable, edit::MAX_LOOSE, kernel::Portable, page::PAGE_KEYS};

const PAGE: usize = PAGE_KEYS as usize;

/// One key short of three pages, which is how the last pages of the largest table end.
const KEYS: usize = 3 * PAGE - 1;

#[derive(Clone, Debug)]
enum Op {
    Keys { first: usize, step: usize, count: usize, covered: bool },
    Range { keys: Range<usize>, covered: bool },
    Union(Vec<Op>),
}

/// Mostly near a few edges of words, bins and pages, so that operations meet.
fn key() -> impl Strategy<Value = usize> {
    let edges = vec![0, 64, 1024, 2048, PAGE - 1024, PAGE, PAGE + 1024, 2 * PAGE, KEYS];
    let offset = prop_oneof![Just(0), -3..3_isize, -200..200_isize];
    let near = (prop::sample::select(edges), offset)
        .prop_map(|(edge, by): (usize, _)| edge.saturating_add_signed(by).min(KEYS));
    prop_oneof![5 => near, 1 => 0..KEYS]
}

fn edit() -> impl Strategy<Value = Op> {
    let step = prop_oneof![3 => 1..8_usize, 1 => 8..1100_usize];
    let count = prop_oneof![1..3_usize, 1..12_usize, 1..150_usize];
    prop_oneof![
        4 => (key(), step, count, any::<bool>())
            .prop_map(|(first, step, count, covered)| Op::Keys { first, step, count, covered }),
        1 => (key(), key(), any::<bool>())
            .prop_map(|(a, b, covered)| Op::Range { keys: a.min(b)..a.max(b), covered }),
        2 => (key(), prop_oneof![0..20_usize, 0..200_usize], any::<bool>())
            .prop_map(|(a, len, covered)| Op::Range { keys: a..KEYS.min(a + len), covered }),
    ]
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    let union = prop::collection::vec(edit(), 0..8).prop_map(Op::Union);
    prop::collection::vec(prop_oneof![15 => edit(), 1 => union], 1..50)
}

/// A table and a set, which stands for the table's last `KEYS` keys. All before them are good.
struct Pair {
    table: RunTable,
    set: Vec<bool>,
    base: u64,
}

impl Pair {
    fn after(base: u64, ops: &[Op]) -> Self {
        let table = RunTable::new(base + KEYS as u64);
        let mut pair = Self { table, set: vec![false; KEYS], base };
        for op in ops {
            pair.apply(op);
            validate(&pair.table);
        }
        pair
    }

    fn keys(&self, keys: &Range<usize>) -> Range<u64> {
        self.base + keys.start as u64..self.base + keys.end as u64
    }

    fn apply(&mut self, op: &Op) {
        match *op {
            Op::Keys { first, step, count, covered } => {
                let edit = if covered { RunTable::insert } else { RunTable::remove };
                for at in (first..KEYS).step_by(step).take(count) {
                    let key = self.base + at as u64;
                    // Some keys take the way of a CPU with no vector kernel.
                    let changed = if at % 3 == 0 {
                        self.table.tree.set_key(Portable, key, covered)
                    } else {
                        edit(&mut self.table, key)
                    };
                    assert_eq!(changed, self.set[at] != covered);
                    self.set[at] = covered;
                }
            }
            Op::Range { ref keys, covered } => {
                let edit = if covered { RunTable::insert_range } else { RunTable::remove_range };
                let changes = self.set[keys.clone()].iter().filter(|&&was| was != covered).count();
                let range = self.keys(keys);
                assert_eq!(edit(&mut self.table, range), changes as u64);
                self.set[keys.clone()].fill(covered);
            }
            Op::Union(ref ops) => {
                let other = Self::after(self.base, ops);
                self.table.union_with(&other.table);
                self.set.iter_mut().zip(other.set).for_each(|(ours, theirs)| *ours |= theirs);
            }
        }
    }

    fn runs_of_set(&self, keys: Range<usize>, covered: bool) -> Vec<Range<u64>> {
        let (mut start, mut runs) = (keys.start, Vec::new());
        for alike in self.set[keys].chunk_by(|a, b| a == b) {
            if alike[0] == covered {
                runs.push(self.keys(&(start..start + alike.len())));
            }
            start += alike.len();
        }
        runs
    }
}

fn base() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), Just(1 << 43), Just(u64::MAX - KEYS as u64)]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_table_equals_a_plain_set(base in base(), ops in ops(), a in key(), b in key()) {
        let pair = Pair::after(base, &ops);
        let table = &pair.table;
        let runs = pair.runs_of_set(0..KEYS, true);
        prop_assert_eq!(&table.runs().collect::<Vec<_>>(), &runs);
        prop_assert_eq!(table.covered_count(), runs.iter().map(|run| run.end - run.start).sum::<u64>());

        let part = a.min(b)..a.max(b);
        let covered: Vec<_> = table.runs_in(pair.keys(&part)).collect();
        let good: Vec<_> = table.good_runs_in(pair.keys(&part)).collect();
        prop_assert_eq!(covered, pair.runs_of_set(part.clone(), true));
        prop_assert_eq!(good, pair.runs_of_set(part, false));
        assert_survives_a_round_trip(table);
    }

    #[test]
    fn select_inverts_rank(base in base(), ops in ops()) {
        let Pair { table, set, .. } = Pair::after(base, &ops);
        let mut rank = base;
        for (at, &covered) in set.iter().enumerate() {
            // Every key at the edge of a run, and a sample of the rest.
            let edge = set.get(at + 1) != Some(&covered) || set[at.saturating_sub(1)] != covered;
            if edge || at % 61 == 0 || (at + 1) % 1024 < 2 {
                let key = base + at as u64;
                prop_assert_eq!((table.contains(key), table.rank(key)), (covered, rank));
                prop_assert!(covered || table.select(rank) == Some(key));
                prop_assert_eq!(table.tree.rank(Portable, key), rank);
                prop_assert!(covered || table.tree.select(Portable, rank) == key);
            }
            rank += u64::from(!covered);
        }
        prop_assert_eq!((table.rank(table.len()), table.good_count()), (rank, rank));
        prop_assert_eq!(table.select(rank), None);
    }
}

#[test]
fn a_page_of_bitmaps_answers_for_every_key() {
    let covered = |key: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).count_ones() < 31;
    let mut table = RunTable::new(KEYS as u64);
    (0..table.len()).filter(|&key| covered(key)).for_each(|key| assert!(table.insert(key)));
    validate(&table);
    for (rank, key) in (0..).zip((0..table.len()).filter(|&key| !covered(key))) {
        assert_eq!((table.select(rank), table.rank(key)), (Some(key), rank));
    }
}

#[test]
fn a_long_run_can_crowd_the_page_that_it_ends_in() {
    let marks = (1..=MAX_LOOSE as u64).map(|n| 2 * PAGE as u64 + 10 * n).map(|key| key..key + 1);
    let mut table = RunTable::from_runs(KEYS as u64, marks).unwrap();
    table.insert_range(5..2 * PAGE as u64 + 5);
    validate(&table);
    assert!(table.tree.entries_from(0).map(|entry| entry.page.is_some()).eq([false, true]));
}

#[test]
fn a_page_whose_lists_all_fill_up_and_drain_stays_exact() {
    let key = |n: u64| n % 64 * 1024 + n / 64 * 11 % 40 * 25 + n % 7;
    let (mut table, mut set) = (RunTable::new(PAGE as u64), BTreeSet::new());
    for covered in [true, false] {
        let edit = if covered { RunTable::insert } else { RunTable::remove };
        for n in 0..64 * 40 {
            assert!(edit(&mut table, key(n)));
            _ = if covered { set.insert(key(n)) } else { set.remove(&key(n)) };
            if n % 37 == 0 {
                validate(&table);
                assert!(table.iter().eq(set.iter().copied()));
            }
        }
    }
    assert_eq!(table.heap_size(), 0);
}

#[test]
fn a_page_dissolves_when_the_first_keys_of_its_bins_join_its_runs() {
    let edges = || (1..=MAX_LOOSE as u64 / 2 + 1).map(|bin| bin * 1024);
    let halves = edges().flat_map(|edge| [edge - 5..edge, edge + 1..edge + 5]);
    let mut table = RunTable::from_runs(PAGE as u64, halves).unwrap();
    table.remove_range(0..1500);
    edges().skip(1).for_each(|edge| assert!(table.insert(edge)));
    validate(&table);
    assert!(table.tree.entries_from(0).all(|entry| entry.page.is_none()));
}
