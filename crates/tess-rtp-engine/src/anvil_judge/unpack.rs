//! From packed palette indices straight to a layer of classes.

use std::array;

use rtp_anvil::{Damage, Indices};
use rtp_landing::{BlockClass, Layer};

use super::classes::PADDED;

/// The layer at height `y` of a section. `classes` is `Unknown` beyond the palette.
#[inline]
pub(super) fn layer(
    indices: Indices<'_>,
    y: usize,
    classes: &[BlockClass],
) -> Result<Layer, Damage> {
    let longs = indices.unchecked_longs();
    let padded = classes.first_chunk().expect("the classes are padded");
    let layer = match (indices.bits(), indices.spans_longs()) {
        (0, _) => return Ok(Layer::filled(classes[0])),
        (4, _) => narrow::<4, 16>(longs, y, padded),
        (5, false) => narrow::<5, 12>(longs, y, padded),
        (6, false) => narrow::<6, 10>(longs, y, padded),
        _ => return checked(indices, y, classes),
    };
    // An index beyond the palette has come out as an unknown block, and only this tells them apart.
    if layer.of(BlockClass::Unknown).is_empty() { Ok(layer) } else { checked(indices, y, classes) }
}

/// The plain way, for any width and packing.
#[inline(never)]
pub(super) fn checked(
    indices: Indices<'_>,
    y: usize,
    classes: &[BlockClass],
) -> Result<Layer, Damage> {
    let mut unpacked = [0; 256];
    indices.layer(y, &mut unpacked)?;
    let rows = unpacked.as_chunks::<16>().0;
    Ok(Layer::from_rows(|z| rows[usize::from(z)].map(|index| classes[usize::from(index)])))
}

/// For `PER` indices of `BITS` bits in each long, the widths of nearly all sections.
#[inline(always)]
fn narrow<const BITS: usize, const PER: usize>(
    longs: &[[u8; 8]],
    y: usize,
    classes: &[BlockClass; PADDED],
) -> Layer {
    let (first, mask) = (256 * y, (1 << BITS) - 1);
    let longs = &longs[first / PER..=(first + 255) / PER];
    let used = u64::MAX >> (64 - BITS * PER);

    // Most layers of air or rock are one index repeated.
    let index = u64::from_be_bytes(longs[0]) & mask;
    let repeated = u64::from_ne_bytes((index * (used / mask)).to_be_bytes());
    if longs.iter().fold(0, |differs, &long| differs | u64::from_ne_bytes(long) ^ repeated) == 0 {
        return Layer::filled(classes[index as usize]);
    }

    // The indices from one cell on, of which at least eight are whole.
    let from = |cell: usize| {
        let (long, skipped) = (cell / PER, cell % PER);
        let low = (u64::from_be_bytes(longs[long]) & used) >> (skipped * BITS);
        if PER % 8 == 0 {
            return low;
        }
        let next = longs.get(long + 1).map_or(0, |&long| u64::from_be_bytes(long));
        low | next << ((PER - skipped) * BITS)
    };
    Layer::from_rows(|z| {
        let cell = first % PER + 16 * usize::from(z);
        let halves = [from(cell), from(cell + 8)];
        array::from_fn(|x| classes[(halves[x / 8] >> (x % 8 * BITS) & mask) as usize])
    })
}
