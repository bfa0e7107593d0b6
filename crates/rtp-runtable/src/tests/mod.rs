//! Model tests: operations drive a table and a reference, and then the table's invariants are checked.

extern crate std;

mod against_roaring;
mod dense;
mod kernels;
mod sparse;

use alloc::vec::Vec;

use proptest::test_runner::{Config, RngSeed};

use crate::{
    BinConfig, RunTable,
    edit::{MAX_LOOSE, SPARSE_PAGE},
    kernel::{FEW_LANES, LANES},
    node::{Link, Node, page_keys},
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// Checks the counts under `node`, and returns its height.
fn validate_node(node: &Node) -> usize {
    assert!(node.len > 0 && node.links.len() <= node.len && node.covered_before(0) == 0);
    assert!(node.starts[node.len..].iter().all(|&start| start == u64::MAX));
    let searched = if node.len <= FEW_LANES { FEW_LANES } else { LANES };
    assert!((node.len..searched).all(|slot| node.level(slot) == u64::MAX - node.total()));
    let heights = (0..node.len).map(|slot| match node.link(slot) {
        Link::Run => {
            assert!(node.weight(slot) > 0);
            1
        }
        Link::Page(page) => {
            page.validate();
            assert!(page.has_more_than(SPARSE_PAGE));
            assert_eq!(node.weight(slot), page.covered_count().into());
            assert_eq!(node.starts[slot], page_keys(node.starts[slot]).start);
            1
        }
        Link::Node(child) => {
            assert_eq!((node.starts[slot], node.weight(slot)), (child.starts[0], child.total()));
            validate_node(child) + 1
        }
    });
    let heights: Vec<_> = heights.collect();
    assert!(heights.iter().all(|&height| height == heights[0]));
    heights[0]
}

/// Checks every invariant of `table`, and returns the height of its tree.
fn validate(table: &RunTable) -> usize {
    let entries: Vec<_> = table.tree.entries_from(0).collect();
    for [left, right] in entries.array_windows() {
        let may_touch = left.page.is_some() || right.page.is_some();
        assert!(left.end < right.start || may_touch && left.end == right.start);
    }
    for crowd in entries.windows(MAX_LOOSE + 1) {
        assert_ne!(page_keys(crowd[0].end - 1), page_keys(crowd[MAX_LOOSE].start));
    }
    table.tree.root.as_deref().map_or(0, validate_node)
}

fn assert_survives_a_round_trip(table: &RunTable) {
    let config = BinConfig::new(32, 7);
    let read = RunTable::from_bytes(&table.to_bytes(config), config).unwrap();
    validate(&read);
    assert_eq!(&read, table);
}
