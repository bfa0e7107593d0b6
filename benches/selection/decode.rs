//! Key to position, against `fast_hilbert` on a square of the same size.

use std::hint::black_box;

use fast_hilbert::{h2xy, xy2h};
use rtp_curve::{Curve, Key};
use tess_rtp_benches::{Row, Suite};

use crate::{
    comparison::least,
    inputs::{POOL, lookups, random_below},
    radius::radius_name,
};

pub(crate) fn measure(suite: &mut Suite, radius: u32) {
    let curve = black_box(Curve::REGIONS);
    let len = curve.keys_within(radius);
    let order = black_box((len - 1).ilog2() as u8 / 2 + 1);
    let keys = random_below(len, POOL);

    // The curves differ, so each is checked against its own inverse.
    let chunk = |key| curve.chunk(Key::new(key)).expect("a key of the curve");
    for &key in &keys {
        let (x, z) = h2xy::<u32>(key, order);
        assert_eq!((curve.key(chunk(key)), xy2h(x, z, order)), (Some(Key::new(key)), key));
    }

    let both = |x: u32, z: u32| u64::from(x) << 32 | u64::from(z);
    let ours = lookups(&keys, |key| {
        let chunk = chunk(key);
        both(chunk.x.cast_unsigned(), chunk.z.cast_unsigned())
    });
    let wide = lookups(&keys, |key| {
        let (x, z) = h2xy::<u32>(key, order);
        both(x, z)
    });
    let narrow = lookups(&keys, |key| {
        let (x, z) = h2xy::<u16>(key as u32, order);
        both(x.into(), z.into())
    });
    // It gets the faster of its integer types, where the keys fit both.
    let [ours, theirs] = if u32::try_from(len).is_ok() {
        let [ours, wide, narrow] = suite.race([ours, wide, narrow]);
        [ours, least(wide, narrow)]
    } else {
        suite.race([ours, wide])
    };
    let name = format!("Key to position, {}", radius_name(radius));
    suite.push(Row::speedup(name, ours, "fast_hilbert", theirs).at_least(1.5));
}
