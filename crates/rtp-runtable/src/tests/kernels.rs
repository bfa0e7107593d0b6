//! The kernel that this CPU gets and the portable one, against a plain count.

use proptest::prelude::*;

use super::seeded;
use crate::{
    bitmap::Bits,
    kernel::{Kernel, LANES, Marked, Portable, TOP_BIT, with_kernel},
    run_list::{RunList, list_of},
};

/// Evaluates `$body` with both kernels.
macro_rules! both {
    (|$kernel:ident| $body:expr) => {
        [with_kernel!(|$kernel| $body), {
            let $kernel = Portable;
            $body
        }]
    };
}

fn sorted<T: Ord + core::fmt::Debug, const N: usize>(
    lane: impl Strategy<Value = T>,
) -> impl Strategy<Value = [T; N]> {
    prop::array::uniform(lane).prop_map(|mut lanes: [T; N]| {
        lanes.sort();
        lanes
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn kernels_agree_on_wide_lanes(
        mut lanes in sorted(prop_oneof![1..40_u64, 1..u64::MAX - 100]),
        flip in prop_oneof![Just(0), Just(TOP_BIT)],
        len in 1..=LANES,
        (near, by) in (0..LANES, -1..=1_i64),
    ) {
        let limit = lanes[near].wrapping_add_signed(by);
        lanes[len..].fill(u64::MAX - 50);
        let expected = lanes.iter().rposition(|&lane| lane <= limit).unwrap_or(0);
        let stored = lanes.map(|lane| lane ^ flip);
        prop_assert_eq!(both!(|kernel| kernel.last_u64(&stored, flip, len, limit)), [expected; 2]);
    }

    #[test]
    fn kernels_agree_on_narrow_lanes(
        mut lanes in sorted(prop_oneof![0..40_u16, 0..0x7ffe_u16]),
        (near, by) in (0..LANES, -1..=1_i16),
    ) {
        lanes[0] = 0;
        let limit = lanes[near].saturating_add_signed(by);
        let count = lanes.iter().filter(|&&lane| lane <= limit).count();
        prop_assert_eq!(both!(|kernel| kernel.last_u16(&lanes, limit)), [count - 1; 2]);
    }

    #[test]
    fn kernels_agree_on_lists_whatever_follows_them(
        edges in prop::collection::btree_set(prop_oneof![0..40_u32, 0..=1024_u32, 1000..=1024_u32], 0..60),
        mut window in prop_oneof![any::<[u16; LANES]>(), Just([u16::MAX; LANES])],
    ) {
        let mut bits = Bits::default();
        let edges = alloc::vec::Vec::from_iter(edges);
        edges.as_chunks().0.iter().for_each(|&[start, end]| bits.set(start..end, true));
        let Some(parts) = list_of(&bits, LANES - 1) else { return Ok(()) };
        window.iter_mut().zip(&parts).for_each(|(lane, part)| *lane = part.0);
        let list = RunList { window: &window, len: parts.len(), good: bits.good_count() };

        let near_edges = edges.iter().flat_map(|edge| edge.saturating_sub(2)..edge + 2);
        for key in near_edges.chain([0, 500, 1023]).filter(|&key| key < 1024) {
            let mut below = bits;
            below.set(key..1024, true);
            let rank = below.good_count();
            let places = both!(|kernel| list.place(kernel, key));
            prop_assert_eq!(places.map(|it| (it.is_covered(), it.rank())), [(bits.contains(key), rank); 2]);
            prop_assert!(bits.contains(key) || both!(|kernel| list.select(kernel, rank)) == [key; 2]);

            let (mut lanes, mut len) = (window, list.len);
            let store = |marked: Marked<'_>| {
                let (Marked::Alone(new) | Marked::Joined(new)) = marked;
                lanes[..new.len()].copy_from_slice(new);
                len += usize::from(matches!(marked, Marked::Alone(_)));
            };
            if with_kernel!(|kernel| kernel.cover(list.window, list.len, list.good, key, store)).is_none() {
                continue;
            }
            prop_assert!(len > list.len || lanes[len..] == window[len..]);
            prop_assert!(!bits.contains(key));
            let mut marked = bits;
            marked.set(key..key + 1, true);
            prop_assert!(list_of(&marked, LANES).unwrap().iter().map(|part| &part.0).eq(&lanes[..len]));
        }
    }
}
