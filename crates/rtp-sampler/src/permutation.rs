//! A keyed shuffle of `0..len` that takes no memory.

use rand_core::Rng;

/// Four rounds are measurably biased on small sizes, whatever the round function; eight leave a margin.
const ROUNDS: usize = 8;
/// Narrower halves have too few round functions to mix well, so small sizes walk within 64 values.
const MIN_BITS: u32 = 6;

/// The values that are worked out together. Their rounds do not wait for each other, as those of one value do.
pub(crate) const BLOCK: usize = 32;
/// A round takes a multiple of this many values, so that all of it is vector code.
const LANES: usize = 4;

/// A keyed, invertible permutation of `0..len`: a Feistel network over the next power of two, applied again
/// until the value falls below `len`.
///
/// The same length and key give the same permutation on every platform and in every release. It is
/// statistically even, but no cipher.
///
/// ```
/// use rtp_sampler::Permutation;
///
/// let shuffle = Permutation::new(1_000_000, 0x5eed);
/// let value = shuffle.get(42).expect("42 is below the length");
/// assert_eq!(shuffle.index_of(value), Some(42));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permutation {
    len: u64,
    low_bits: u32,
    low_mask: u32,
    high_mask: u32,
    round_keys: [u64; ROUNDS],
}

impl Permutation {
    /// The permutation of `0..len` that `key` chooses.
    pub fn new(len: u64, key: u64) -> Self {
        let bits = (u64::BITS - len.saturating_sub(1).leading_zeros()).max(MIN_BITS);
        let low_bits = bits / 2;
        // The length is part of the key, or lengths of one width would share most of their order.
        let key = derive(key, len);
        Self {
            len,
            low_bits,
            low_mask: u32::MAX >> (32 - low_bits),
            high_mask: u32::MAX >> (32 - (bits - low_bits)),
            round_keys: core::array::from_fn(|round| derive(key, round as u64)),
        }
    }

    /// A permutation of `0..len` keyed by one `u64` from `rng`.
    pub fn from_rng<R: Rng + ?Sized>(len: u64, rng: &mut R) -> Self {
        Self::new(len, rng.next_u64())
    }

    /// The number of values.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value at `index`, or `None` if that is not below the length.
    #[inline]
    pub fn get(&self, index: u64) -> Option<u64> {
        self.walk(index, |mut high, mut low| {
            for &[first, second] in self.round_keys.as_chunks().0 {
                high = high.wrapping_add(scramble(low, first)) & self.high_mask;
                low = low.wrapping_add(scramble(high, second)) & self.low_mask;
            }
            (high, low)
        })
    }

    /// The index of `value`, or `None` if that is not below the length: the inverse of [`get`](Self::get).
    #[inline]
    pub fn index_of(&self, value: u64) -> Option<u64> {
        self.walk(value, |mut high, mut low| {
            for &[first, second] in self.round_keys.as_chunks().0.iter().rev() {
                low = low.wrapping_sub(scramble(high, second)) & self.low_mask;
                high = high.wrapping_sub(scramble(low, first)) & self.high_mask;
            }
            (high, low)
        })
    }

    /// Every value, in order of index. It is about twice as fast as [`get`](Self::get) for each.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        let (mut number, mut values) = (None, [0; BLOCK]);
        (0..self.len).map(move |index| {
            if number.replace(index / BLOCK as u64) != number {
                values = self.block(index / BLOCK as u64);
            }
            values[index as usize % BLOCK]
        })
    }

    pub(crate) fn block_len(&self, number: u64) -> usize {
        (self.len - number * BLOCK as u64).min(BLOCK as u64) as usize
    }

    /// The values from index `number * BLOCK` on, which is below the length. Those past the end mean nothing.
    pub(crate) fn block(&self, number: u64) -> [u64; BLOCK] {
        let mut values = core::array::from_fn(|at| number * BLOCK as u64 + at as u64);
        // The places whose values have yet to walk back below the length, and the halves of those values.
        let mut places: [u8; BLOCK] = core::array::from_fn(|at| at as u8);
        let mut highs = values.map(|value| self.split(value).0);
        let mut lows = values.map(|value| self.split(value).1);
        let mut walking = if self.len == 1 { 0 } else { self.block_len(number) };
        while walking > 0 {
            let padded = walking.next_multiple_of(LANES);
            for &[first, second] in self.round_keys.as_chunks().0 {
                round(&mut highs[..padded], &lows, first, self.high_mask);
                round(&mut lows[..padded], &highs, second, self.low_mask);
            }
            for at in 0..core::mem::take(&mut walking) {
                let value = self.join(highs[at], lows[at]);
                values[usize::from(places[at])] = value;
                (places[walking], highs[walking], lows[walking]) =
                    (places[at], highs[at], lows[at]);
                walking += usize::from(value >= self.len);
            }
        }
        values
    }

    #[inline]
    fn split(&self, value: u64) -> (u32, u32) {
        ((value >> self.low_bits) as u32, value as u32 & self.low_mask)
    }

    #[inline]
    fn join(&self, high: u32, low: u32) -> u64 {
        u64::from(high) << self.low_bits | u64::from(low)
    }

    /// Follows the network's cycle from `start`. It ends, at the latest, back at `start`.
    #[inline]
    fn walk(&self, start: u64, network: impl Fn(u32, u32) -> (u32, u32)) -> Option<u64> {
        if start >= self.len {
            return None;
        }
        if self.len == 1 {
            return Some(0);
        }
        let mut halves = self.split(start);
        loop {
            halves = network(halves.0, halves.1);
            let value = self.join(halves.0, halves.1);
            if value < self.len {
                return Some(value);
            }
        }
    }
}

/// One round for many values.
fn round(halves: &mut [u32], others: &[u32], key: u64, mask: u32) {
    for (half, &other) in halves.iter_mut().zip(others) {
        *half = half.wrapping_add(scramble(other, key)) & mask;
    }
}

/// The round function: add, rotate and XOR, as in the 32-bit `SipRound`.
#[inline]
fn scramble(half: u32, key: u64) -> u32 {
    let (low, high) = (key as u32, (key >> 32) as u32);
    let [mut a, mut b, mut c, mut d] =
        [low, high ^ half, low ^ 0x6c79_6765, (high ^ 0x7465_6462).wrapping_add(half)];
    for _ in 0..2 {
        a = a.wrapping_add(b);
        c = c.wrapping_add(d);
        b = b.rotate_left(5) ^ a;
        d = d.rotate_left(8) ^ c;
        a = a.rotate_left(16).wrapping_add(d);
        c = c.wrapping_add(b);
        d = d.rotate_left(7) ^ a;
        b = b.rotate_left(13) ^ c;
        c = c.rotate_left(16);
    }
    b ^ d
}

/// A key of its own for each `purpose`: that output of the `SplitMix64` generator seeded with `key`.
pub(crate) fn derive(key: u64, purpose: u64) -> u64 {
    let mut mixed = key.wrapping_add(purpose.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
