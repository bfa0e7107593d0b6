//! The even sampler's state and its draws.

use alloc::collections::VecDeque;
use core::iter;
use core::ops::Range;

use chacha20::ChaCha12Rng;
use rand_core::Rng;
use rtp_curve::{ChunkPos, Curve, Key};
use rtp_runtable::RunTable;

use super::gap::{Gap, is_within};
use crate::area::clip;
use crate::{Candidate, Draw, Error, Nearby};

/// The bounds of the number of draws whose usage may still be open. Between them it is a sixteenth of all so far.
const FEWEST_OPEN: u64 = 16;
const MOST_OPEN: u64 = 16_384;
/// From this square of the gap down it is half of all: an open draw then shuts out only its neighbours.
const NARROW_GAP: u64 = 10;
/// An unused draw keeps others away by the gap over the root of this: far enough that an ocean costs few draws,
/// and near enough that its coast stays in reach.
const UNUSED_DIVISOR: u64 = 9;

/// What became of a draw of an [`EvenSampler`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Usage {
    /// It was given out, so later draws keep away from it.
    Used,
    /// It was of no use, such as a chunk of water.
    Unused,
    /// The caller cannot tell yet.
    Undecided,
}

/// Draws the good chunks of an area, each once and each far from those in use, with no grid.
///
/// It tries chunks at random, by the `ChaCha12` stream cipher, and yields those that keep a *gap* to every chunk
/// in use. The gap shrinks as the area fills, until the last chunks come in a plain shuffle.
///
/// ```
/// use rtp_sampler::{Curve, EvenSampler, RunTable, Seed};
///
/// // One region file of 32×32 chunks.
/// let mut sampler = EvenSampler::builder(Curve::REGIONS, RunTable::new(1024)).build(&mut Seed::new(1))?;
/// let first: Vec<_> = sampler.draws().take(16).map(|candidate| candidate.chunk).collect();
/// for (at, a) in first.iter().enumerate() {
///     assert!(first[..at].iter().all(|b| (a.x - b.x).pow(2) + (a.z - b.z).pow(2) >= 25));
/// }
/// assert_eq!(sampler.draws().count(), 1024 - 16);
/// # Ok::<(), rtp_sampler::Error>(())
/// ```
#[derive(Debug)]
pub struct EvenSampler {
    cipher: ChaCha12Rng,
    /// Covers what is marked or drawn.
    table: RunTable,
    /// The same without the marks, which so cannot change what is tried.
    untried: RunTable,
    /// The chunks in use, and the draws in `open`.
    used: Nearby,
    unused: Nearby,
    /// The draws whose usage has not been asked for, oldest first.
    open: VecDeque<Key>,
    is_asking: bool,
    gap: Gap,
    drawn: u64,
    /// How many of the area's chunks are in use.
    inside: u64,
    /// The share of the area that the first gap reckons with, once a chunk is in use.
    room: f64,
}

impl EvenSampler {
    pub(super) fn start(
        cipher: ChaCha12Rng,
        table: RunTable,
        used: Nearby,
        inside: u64,
        room: f64,
    ) -> Self {
        let (untried, unused) = (table.clone(), Nearby::new(used.curve()));
        let (open, is_asking, gap) = Default::default();
        let mut sampler = Self {
            cipher,
            table,
            untried,
            used,
            unused,
            open,
            is_asking,
            gap,
            drawn: 0,
            inside,
            room,
        };
        sampler.widen_gap();
        sampler
    }

    /// The next chunk, or `None` if no good one is left. Every draw counts as used.
    pub fn draw(&mut self) -> Option<Candidate> {
        match self.try_draw(u64::MAX, |_| Usage::Used) {
            Draw::Found(candidate) => Some(candidate),
            Draw::Pending | Draw::Exhausted => None,
        }
    }

    /// All that are left, one [`draw`](Self::draw) at a time.
    pub fn draws(&mut self) -> impl Iterator<Item = Candidate> {
        iter::from_fn(|| self.draw())
    }

    /// The next chunk within `max_steps` tries, for a caller who finds some draws to be of no use.
    ///
    /// `usage` is asked about each draw in order, a fixed number of draws later, which grows from 8 to 16,384.
    /// So that many can be examined at once, and the sequence is the same however soon the answers are known.
    /// [`Usage::Undecided`] gives [`Draw::Pending`], and the question comes again. It is also asked about marked
    /// chunks that were passed over.
    ///
    /// ```
    /// # use rtp_sampler::{Curve, Draw, EvenSampler, Usage, Key, RunTable, Seed};
    /// let mut sampler = EvenSampler::builder(Curve::REGIONS, RunTable::new(1024)).build(&mut Seed::new(1))?;
    /// let is_land = |key: Key| key.get() < 512;
    /// let mut land = 0;
    /// while land < 50 {
    ///     let draw = sampler.try_draw(100, |key| if is_land(key) { Usage::Used } else { Usage::Unused });
    ///     land += u32::from(matches!(draw, Draw::Found(found) if is_land(found.key)));
    /// }
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    pub fn try_draw(&mut self, max_steps: u64, mut usage: impl FnMut(Key) -> Usage) -> Draw {
        if self.table.good_count() == 0 {
            return Draw::Exhausted;
        }
        for _ in 0..max_steps {
            if let Some(key) = self.next_question() {
                match usage(key) {
                    Usage::Undecided => break,
                    usage => self.answer(key, usage == Usage::Used),
                }
                continue;
            }
            let Some((key, chunk)) = self.try_one() else { continue };
            if self.table.insert(key.get()) {
                return Draw::Found(Candidate { chunk, key, phase: 0 });
            }
        }
        Draw::Pending
    }

    /// The draw whose usage must be known before there can be another, if there is one.
    /// Questions come in rows, so that draws do too, and several of them share a file.
    fn next_question(&mut self) -> Option<Key> {
        let divisor = if self.gap.squared() <= NARROW_GAP { 2 } else { 16 };
        let most = (self.drawn / divisor).clamp(FEWEST_OPEN, MOST_OPEN);
        self.is_asking = self.open.len() as u64 >= if self.is_asking { most / 2 } else { most };
        self.open.front().copied().filter(|_| self.is_asking && !self.gap.is_closed())
    }

    fn answer(&mut self, key: Key, used: bool) {
        self.open.pop_front();
        self.gap.answered(used);
        if !used {
            self.used.remove(key);
            self.unused.insert(key);
            self.inside = self.inside.saturating_sub(1);
        }
    }

    fn try_one(&mut self) -> Option<(Key, ChunkPos)> {
        // Scaling 64 random bits to at most 2⁴⁵ keys is biased by less than 2⁻¹⁹.
        let rank =
            (u128::from(self.cipher.next_u64()) * u128::from(self.untried.good_count())) >> 64;
        let key = Key::new(self.untried.select(rank as u64)?);
        let chunk = self.curve().chunk(key)?;
        if !self.gap.is_closed() {
            let squared = self.gap.squared();
            let crowded = is_within(&self.used, chunk, squared);
            if crowded || is_within(&self.unused, chunk, squared / UNUSED_DIVISOR) {
                self.gap.failed(crowded);
                return None;
            }
            self.gap.drew();
            self.open.push_back(key);
        }
        self.untried.insert(key.get());
        self.used.insert(key);
        self.drawn += 1;
        self.inside += 1;
        Some((key, chunk))
    }

    /// Marks a range of keys as bad, and returns how many were good. It only deletes them from the sequence.
    pub fn mark_range(&mut self, keys: Range<u64>) -> u64 {
        let keys = clip(&self.table, keys);
        if self.gap.is_hurried {
            self.untried.insert_range(keys.clone());
        }
        self.table.insert_range(keys)
    }

    /// In a hurry, marked chunks are not even tried, and the gap shrinks after 6 tries for each draw in place of up
    /// to 48. The draws are then less even, and their sequence depends on when the marks came. Starting to hurry
    /// costs a pass over the table.
    pub fn hurry(&mut self, is_hurried: bool) {
        let starts = is_hurried && !self.gap.is_hurried;
        self.gap.is_hurried = is_hurried;
        if starts && self.untried.good_count() != self.table.good_count() {
            self.untried.union_with(&self.table);
            self.widen_gap();
        }
    }

    /// Makes a range of keys good again, even if they were drawn or in use, and returns how many were not.
    /// After much has come back, call [`widen_gap`](Self::widen_gap).
    pub fn unmark_range(&mut self, keys: Range<u64>) -> u64 {
        let keys = clip(&self.table, keys);
        self.untried.remove_range(keys.clone());
        self.inside = self.inside.saturating_sub(self.used.remove_range(keys.clone()));
        self.table.remove_range(keys)
    }

    /// Reports a chunk that was given out by other means. It is not drawn, and later draws keep away from it.
    pub fn take(&mut self, key: Key) {
        self.used.insert(key);
        if key.get() < self.table.len() {
            self.table.insert(key.get());
            self.inside += u64::from(self.untried.insert(key.get()));
        }
    }

    /// Goes on with another sampler's area and chunks in use, keyed from this one's cipher.
    pub(super) fn continue_as(
        &mut self,
        build: impl FnOnce(&mut ChaCha12Rng) -> Result<Self, Error>,
    ) -> Result<(), Error> {
        *self = Self { drawn: self.drawn, ..build(&mut self.cipher)? };
        Ok(())
    }

    /// Starts the gap again from the size of the area and the number of its chunks in use.
    pub fn widen_gap(&mut self) {
        let room = if self.inside == 0 { 1.0 } else { self.room };
        self.gap.reset(room * (self.untried.good_count() + self.inside) as f64, self.inside);
        self.unused = Nearby::new(self.curve());
    }

    /// The keys that are marked, drawn, in use or outside the area.
    pub fn table(&self) -> &RunTable {
        &self.table
    }

    /// The curve that the keys belong to.
    pub fn curve(&self) -> Curve {
        self.used.curve()
    }

    /// The bytes on the heap.
    pub fn heap_size(&self) -> usize {
        let tables = self.table.heap_size() + self.untried.heap_size();
        tables
            + self.used.heap_size()
            + self.unused.heap_size()
            + self.open.capacity() * size_of::<Key>()
    }
}
