//! A set of chunks in a file. Format 1 has runs alone, at 16 bytes each. Format 2 has a bitmap for each region
//! where that is smaller, since the chunks given out lie scattered.

use std::iter;
use std::ops::Range;

use rtp_runtable::{BinConfig, RunTable, config_hash};

use crate::codec::{Decoder, Encoder, Flaw};
use crate::keys::CURVE;

const REGION_KEYS: u64 = 1024;
const WORDS: usize = REGION_KEYS as usize / 64;

/// More runs than this take more room than a bitmap.
const MOST_RUNS: usize = 8;

fn config() -> BinConfig {
    BinConfig::new(32, config_hash(b"tess-rtp-engine regions"))
}

/// It must come last, or in a [block](Encoder::block).
pub(crate) fn encode(table: &RunTable, out: &mut Encoder) {
    let (mut runs, mut rest) = (table.runs().peekable(), Vec::new());
    out.block(|bitmaps| {
        while let Some(first) = runs.next() {
            let (from, base) = (rest.len(), first.start - first.start % REGION_KEYS);
            let later = iter::from_fn(|| runs.next_if(|run| run.end <= base + REGION_KEYS));
            rest.extend(iter::once(first).chain(later));
            if rest.len() - from > MOST_RUNS {
                bitmap(rest.drain(from..)).into_iter().fold(bitmaps.u64(base), Encoder::u64);
            }
        }
    });
    let rest = RunTable::from_runs(table.len(), rest).expect("the runs are in order");
    out.bytes(&rest.to_bytes(config()));
}

/// The runs lie in one region.
fn bitmap(runs: impl Iterator<Item = Range<u64>>) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    runs.flatten().for_each(|key| words[(key % REGION_KEYS / 64) as usize] |= 1 << (key % 64));
    words
}

/// Takes all that is left.
pub(crate) fn decode(input: &mut Decoder<'_>, format: u16) -> Result<RunTable, Flaw> {
    let mut bitmaps = if format == 1 { Decoder(&[]) } else { input.block()? };
    let table = RunTable::from_bytes(std::mem::take(&mut input.0), config());
    let mut table = table.map_err(|error| error.to_string())?;
    if table.len() != CURVE.key_count() {
        return Err("its table is of another length".into());
    }
    let mut words = Vec::with_capacity(bitmaps.0.len() / 8);
    while !bitmaps.0.is_empty() {
        let base = bitmaps.u64()?;
        if base > table.len() - REGION_KEYS {
            return Err("a bitmap lies outside its table".into());
        }
        for first in (base..base + REGION_KEYS).step_by(64) {
            words.push((first, bitmaps.u64()?));
        }
    }
    table.insert_sorted(words.into_iter().flat_map(|(first, mut word)| {
        iter::from_fn(move || {
            let key = (word != 0).then(|| first + u64::from(word.trailing_zeros()))?;
            word &= word - 1;
            Some(key)
        })
    }));
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::empty_table;

    #[test]
    fn scattered_chunks_take_about_a_bit_a_key_and_read_back() {
        let mut table = empty_table();
        table.insert_sorted((5000..200_000).filter(|key: &u64| key.wrapping_mul(*key) % 7 < 2));
        table.insert_range(1000..7000);
        table.insert_range(50_100..52_000);
        table.insert(CURVE.key_count() - 1);
        let mut out = Encoder(Vec::new());
        encode(&table, &mut out);
        assert!(out.0.len() < 200_000 / 7, "{} bytes", out.0.len());
        assert_eq!(decode(&mut Decoder(&out.0), 2).unwrap(), table);

        out.0[4..12].copy_from_slice(&(CURVE.key_count() - 1).to_be_bytes());
        assert!(decode(&mut Decoder(&out.0), 2).unwrap_err().contains("outside"));
    }
}
