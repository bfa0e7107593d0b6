//! The operations on whole sets, against roaring.

use alloc::vec::Vec;

use proptest::prelude::*;
use roaring::RoaringBitmap;

use super::{seeded, validate};
use crate::{RunTable, page::PAGE_KEYS};

/// Keys with a step between them: runs, bitmaps, lists and lone keys, around the edges of bins and pages.
#[derive(Clone, Debug)]
struct Comb {
    first: u32,
    step: usize,
    count: usize,
}

impl Comb {
    fn keys(&self) -> impl DoubleEndedIterator<Item = u32> + use<> {
        (self.first..u32::MAX).step_by(self.step).take(self.count).collect::<Vec<_>>().into_iter()
    }
}

#[derive(Clone, Debug)]
enum Op {
    Sorted(Comb),
    Reversed(Comb),
    Run(u32, u32),
    Union(Vec<Op>),
    Intersection(Vec<Op>),
    Difference(Vec<Op>),
}

fn key() -> impl Strategy<Value = u32> {
    let near_a_page =
        (0..4_u32, 0..2100_u32).prop_map(|(page, by)| (page * PAGE_KEYS + by).saturating_sub(1050));
    prop_oneof![3 => near_a_page, 1 => (0..4_u32).prop_map(|page| page * PAGE_KEYS), 1 => 0..4 * PAGE_KEYS]
}

fn mark() -> impl Strategy<Value = Op> {
    let comb = || {
        (
            key(),
            prop_oneof![1..4_usize, 4..90_usize, 900..9000_usize],
            prop_oneof![0..12_usize, 0..700_usize],
        )
            .prop_map(|(first, step, count)| Comb {
                first,
                step,
                count: count.min(100_000 / step),
            })
    };
    prop_oneof![
        3 => comb().prop_map(Op::Sorted),
        1 => comb().prop_map(Op::Reversed),
        2 => (key(), key()).prop_map(|(start, end)| Op::Run(start, end)),
    ]
}

fn op() -> impl Strategy<Value = Op> {
    let other = || prop::collection::vec(mark(), 0..6);
    prop_oneof![
        mark(),
        other().prop_map(Op::Union),
        other().prop_map(Op::Intersection),
        other().prop_map(Op::Difference),
    ]
}

fn after(ops: &[Op]) -> (RunTable, RoaringBitmap) {
    let (mut ours, mut theirs) = (RunTable::default(), RoaringBitmap::new());
    for op in ops {
        match op {
            Op::Sorted(comb) => {
                ours.grow(comb.keys().last().map_or(0, |last| u64::from(last) + 1));
                let new = comb.keys().filter(|key| theirs.insert(*key)).count();
                assert_eq!(ours.insert_sorted(comb.keys().map(u64::from)), new as u64);
            }
            Op::Reversed(comb) => {
                ours.extend(comb.keys().rev().map(u64::from));
                theirs.extend(comb.keys());
            }
            &Op::Run(start, end) => {
                ours.extend(Some(u64::from(start)..u64::from(end)));
                theirs.insert_range(start..end);
            }
            Op::Union(ops) => {
                let other = after(ops);
                (ours, theirs) = (&ours | &other.0, theirs | other.1);
            }
            Op::Intersection(ops) => {
                let other = after(ops);
                (ours, theirs) = (ours & &other.0, theirs & other.1);
            }
            Op::Difference(ops) => {
                let other = after(ops);
                ours -= other.0;
                theirs -= other.1;
            }
        }
        validate(&ours);
        assert_eq!(ours.covered_count(), theirs.len());
    }
    (ours, theirs)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn set_operations_agree_with_roaring(ops in prop::collection::vec(op(), 1..12)) {
        let (ours, theirs) = after(&ops);
        prop_assert!(ours.iter().eq(theirs.iter().map(u64::from)));
        prop_assert_eq!(ours.iter().size_hint().1, Some(theirs.len() as usize));
        let good = (0..ours.len()).filter(|key| !theirs.contains(*key as u32));
        prop_assert_eq!(ours.good_keys().fold(0, |sum, key| sum ^ key), good.fold(0, |sum, key| sum ^ key));
        prop_assert!(ours.iter().collect::<RunTable>().runs().eq(ours.runs()));
    }
}

#[test]
fn set_operations_reach_the_last_key() {
    let last: RunTable = (u64::MAX - 3000..u64::MAX).step_by(2).collect();
    let all = RunTable::full(u64::MAX);
    assert_eq!((&all & &last).covered_count(), 1500);
    assert_eq!((&all - &last).good_count(), 1500);
    assert_eq!((&all - &last) | last, all);
}

#[test]
#[should_panic = "key 10 is outside a table of 10 keys"]
fn a_batch_may_not_leave_the_table() {
    RunTable::new(10).insert_sorted([9, 10]);
}
