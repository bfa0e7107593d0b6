//! The kernel that this CPU gets and the portable one, against a plain count.

use proptest::prelude::*;

use super::seeded;
use crate::kernel::{Kernel, LANES, Portable, TOP_BIT, with_kernel};

/// Evaluates `$body` with both kernels.
macro_rules! both {
    (|$kernel:ident| $body:expr) => {
        [with_kernel!(|$kernel| $body), {
            let $kernel = Portable;
            $body
        }]
    };
}

fn sorted<T: Ord + core::fmt::Debug>(
    lane: impl Strategy<Value = T>,
) -> impl Strategy<Value = [T; LANES]> {
    prop::array::uniform32(lane).prop_map(|mut lanes| {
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
        split in any::<u16>(),
    ) {
        lanes[0] = 0;
        let limit = lanes[near].saturating_add_signed(by);
        let count = lanes.iter().filter(|&&lane| lane <= limit).count();
        prop_assert_eq!(both!(|kernel| kernel.last_u16(&lanes, limit)), [count - 1; 2]);

        lanes[LANES - 1] = 0x7fff;
        let (limit, count) = (u32::from(limit), count.min(LANES - 1));
        let high = lanes.map(|lane| u32::from(lane) << 16);
        let halves = lanes.map(|lane| u32::from(lane & split) << 16 | u32::from(lane & !split));
        prop_assert_eq!(both!(|kernel| kernel.count_u32(&high, limit << 16)), [count; 2]);
        prop_assert_eq!(both!(|kernel| kernel.count_sums(&halves, limit)), [count; 2]);
    }
}
