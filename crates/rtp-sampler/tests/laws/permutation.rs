use std::collections::BTreeMap;

use proptest::prelude::*;
use rtp_sampler::Permutation;

use crate::{config, unevenness};

#[test]
fn every_small_size_is_a_bijection() {
    for len in (0..=300).chain([1_023, 1_024, 1_025, 4_097]) {
        let permutation = Permutation::new(len, len);
        let mut values: Vec<u64> = permutation.iter().collect();
        values.sort_unstable();
        assert!(values.into_iter().eq(0..len), "length {len}");
        assert_eq!((permutation.get(len), permutation.index_of(len)), (None, None));
    }
}

/// The distance between two values is where too few rounds show; each value alone is even regardless.
#[test]
fn values_and_their_distances_pass_chi_square_from_2_to_64() {
    for len in 2..=64 {
        let (mut values, mut distances) = (vec![0; len as usize], vec![0; len as usize]);
        for key in 0..120 * len {
            let permutation = Permutation::new(len, key);
            let [first, second] = [0, 1].map(|index| permutation.get(index).unwrap());
            values[first as usize] += 1;
            distances[((second + len - first) % len) as usize] += 1;
        }
        assert!(unevenness(&values) < 4.0, "values of length {len}");
        assert!(len == 2 || unevenness(&distances[1..]) < 4.0, "distances of length {len}");
    }
}

#[test]
fn all_orders_of_five_values_are_equally_likely() {
    let mut counts = BTreeMap::<Vec<u64>, u32>::new();
    for key in 0..4_000 {
        *counts.entry(Permutation::new(5, key).iter().collect()).or_default() += 1;
    }
    assert_eq!(counts.len(), 120);
    assert!(unevenness(&counts.into_values().collect::<Vec<_>>()) < 4.0);
}

#[test]
fn values_are_pinned() {
    assert_eq!(Permutation::new(10, 1).iter().collect::<Vec<_>>(), [8, 3, 0, 6, 5, 1, 2, 9, 4, 7]);
    assert_eq!(
        [1 << 20, 1 << 45, u64::MAX].map(|len| Permutation::new(len, 1).get(7).unwrap()),
        [323_959, 22_193_523_571_527, 2_323_250_834_763_915_503]
    );
}

proptest! {
    #![proptest_config(config(3_000))]

    #[test]
    fn index_of_inverts_get_at_any_size(len: u64, shift in 0..64_u32, key: u64, index: u64) {
        let len = (len >> shift).max(1);
        let permutation = Permutation::new(len, key);
        let value = permutation.get(index % len).unwrap();
        prop_assert!(value < len);
        prop_assert_eq!(permutation.index_of(value), Some(index % len));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn iteration_from_either_end_gives_what_get_does(len: u64, shift in 0..64_u32, key: u64) {
        let permutation = Permutation::new(len >> shift, key);
        let one_by_one = || (0..len >> shift).map(|index| permutation.get(index).unwrap());
        prop_assert!(permutation.iter().take(70).eq(one_by_one().take(70)));
        prop_assert!(permutation.iter().rev().take(70).eq(one_by_one().rev().take(70)));
    }
}
