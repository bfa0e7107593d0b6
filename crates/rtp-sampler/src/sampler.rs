//! The sampler: an epoch's sequence, filtered by the live table.

use core::iter;
use core::ops::Range;

use rtp_curve::{ChunkPos, Curve, Key, Shape};
use rtp_runtable::RunTable;

use crate::area::{Boundary, check_len, clip};
use crate::epoch::{Epoch, Settings};
use crate::{Cursor, Error, Order};

/// A chunk that was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Candidate {
    /// Its position.
    pub chunk: ChunkPos,
    /// Its key on the sampler's curve.
    pub key: Key,
    /// The phase of the epoch that it belongs to, below [`Sampler::phases`].
    pub phase: u32,
}

/// The outcome of [`Sampler::try_draw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[must_use]
pub enum Draw {
    /// A good chunk that this epoch has not yielded before.
    Found(Candidate),
    /// The steps ran out first. The next draw goes on from there.
    Pending,
    /// The epoch is over, and stays so until the next is started.
    Exhausted,
}

/// Draws the good chunks of an area in a keyed order, each once an epoch.
///
/// A key is good when the sampler's [table](Self::table) does not cover it. Marks never reorder an epoch: they
/// only decide whether a key is yielded or passed over when its turn comes.
///
/// ```
/// use std::collections::HashSet;
///
/// use rtp_sampler::{Sampler, Seed, Shape};
///
/// let mut sampler = Sampler::new(Shape::square((0, 0), 2)?, &mut Seed::new(1))?;
/// let chunks: HashSet<_> = sampler.draws().map(|candidate| candidate.chunk).collect();
/// assert_eq!(chunks.len(), 25);
/// # Ok::<(), rtp_sampler::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    pub(crate) table: RunTable,
    pub(crate) boundary: Boundary,
    pub(crate) epoch: Epoch,
    /// Whether a step can land on a covered key. While it cannot, a draw saves the lookup.
    pub(crate) must_check: bool,
    /// The key that this epoch yielded last. No later step lands on it, so its mark needs no check.
    pub(crate) last_drawn: Option<Key>,
}

impl Sampler {
    pub(crate) fn start(settings: Settings, table: RunTable, boundary: Boundary) -> Self {
        let epoch = Epoch::start(settings, 0, &table);
        Self {
            table,
            boundary,
            epoch,
            must_check: settings.order != Order::Accumulate,
            last_drawn: None,
        }
    }

    /// The next chunk at the [direct](Cursor::Direct) cursor, or `None` when the epoch is over.
    ///
    /// It passes over as many bad keys as it must. Under a time limit, use [`try_draw`](Self::try_draw).
    ///
    /// ```
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut sampler = Sampler::circle((0, 0), 10, &mut Seed::new(1))?;
    /// let chunk = sampler.draw().expect("the circle is not empty").chunk;
    /// assert!(chunk.x.pow(2) + chunk.z.pow(2) <= 100);
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    #[inline]
    pub fn draw(&mut self) -> Option<Candidate> {
        match self.try_draw(Cursor::Direct, u64::MAX) {
            Draw::Found(candidate) => Some(candidate),
            Draw::Pending | Draw::Exhausted => None,
        }
    }

    /// The rest of the epoch, one [`draw`](Self::draw) at a time.
    pub fn draws(&mut self) -> impl Iterator<Item = Candidate> {
        iter::from_fn(|| self.draw())
    }

    /// The next chunk at a cursor, looking at no more than `max_steps` keys.
    ///
    /// A step is one value of a [`Permutation`](crate::Permutation) and at most two table lookups. Some of
    /// that is done for 32 steps at once, in about a microsecond.
    /// The limit has no effect on which chunks come, or in what order.
    ///
    /// ```
    /// # use rtp_sampler::{Cursor, Draw};
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut sampler = Sampler::circle((0, 0), 10, &mut Seed::new(1))?;
    /// assert_eq!(sampler.try_draw(Cursor::Direct, 0), Draw::Pending);
    /// assert!(matches!(sampler.try_draw(Cursor::Direct, 100), Draw::Found(_)));
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    #[inline]
    pub fn try_draw(&mut self, cursor: Cursor, max_steps: u64) -> Draw {
        if self.table.good_count() == 0 {
            self.epoch.finish(cursor);
        }
        for _ in 0..max_steps {
            let Some((key, phase)) = self.epoch.step(cursor) else { break };
            if self.must_check && !self.is_good(key) {
                continue;
            }
            // The table of a wide shape is exact only to the tile.
            let inside = |chunk: &ChunkPos| {
                self.shape().is_none_or(|shape| shape.contains(chunk.x, chunk.z))
            };
            if let Some(chunk) = self.curve().chunk(key).filter(inside) {
                self.last_drawn = Some(key);
                return Draw::Found(Candidate { chunk, key, phase: phase as u32 });
            }
        }
        if self.steps_left() == 0 { Draw::Exhausted } else { Draw::Pending }
    }

    /// Whether the key is within the table and not covered.
    pub fn is_good(&self, key: Key) -> bool {
        key.get() < self.table.len() && !self.table.contains(key.get())
    }

    /// Marks a key as bad, at once. Returns whether it was good.
    ///
    /// ```
    /// # use rtp_sampler::ChunkPos;
    /// # use rtp_sampler::{Sampler, Seed};
    /// let mut sampler = Sampler::circle((0, 0), 10, &mut Seed::new(1))?;
    /// let lake = ChunkPos::new(3, 4);
    /// assert!(sampler.mark(sampler.curve().key(lake).expect("near the centre")));
    /// assert!(sampler.draws().all(|candidate| candidate.chunk != lake));
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    #[inline]
    pub fn mark(&mut self, key: Key) -> bool {
        let changed = key.get() < self.table.len() && self.table.insert(key.get());
        self.must_check |= changed && self.last_drawn != Some(key);
        changed
    }

    /// Marks a range of keys as bad, and returns how many were good.
    ///
    /// The epoch still steps over each. After marking most of a large area, start the
    /// [next](Self::next_epoch).
    pub fn mark_range(&mut self, keys: Range<u64>) -> u64 {
        let changed = self.table.insert_range(clip(&self.table, keys));
        self.must_check |= changed > 0;
        changed
    }

    /// Makes a key good again, and returns whether it was bad. Keys beyond the table, or covered for lying
    /// outside the sampler's [shape](Self::shape), stay as they are.
    ///
    /// If the key's turn has passed, or it was bad when the epoch started, it may have to wait for the next.
    pub fn unmark(&mut self, key: Key) -> bool {
        key.get() < self.table.len()
            && match &mut self.boundary {
                Boundary::None => true,
                Boundary::Table(outside) => {
                    outside.remove(key.get());
                    true
                }
                Boundary::Shape(_, outside) => !outside.contains(key.get()),
            }
            && self.table.remove(key.get())
    }

    /// [Unmarks](Self::unmark) a range of keys, and returns how many became good.
    pub fn unmark_range(&mut self, keys: Range<u64>) -> u64 {
        let keys = clip(&self.table, keys);
        match &mut self.boundary {
            Boundary::None => {}
            Boundary::Table(outside) => _ = outside.remove_range(keys.clone()),
            Boundary::Shape(_, outside) => {
                return outside.good_runs_in(keys).map(|run| self.table.remove_range(run)).sum();
            }
        }
        self.table.remove_range(keys)
    }

    /// Starts the next epoch, in a new order, over the keys that are good now.
    ///
    /// Chunks drawn before come again unless they were marked. This allocates, and takes time in proportion
    /// to the table's size in memory.
    pub fn next_epoch(&mut self) {
        self.epoch =
            Epoch::start(self.epoch.settings, self.epoch.number.wrapping_add(1), &self.table);
        (self.must_check, self.last_drawn) = (self.order() != Order::Accumulate, None);
    }

    /// Starts the next epoch over another table, which replaces the marks and the shape, if there was one.
    ///
    /// The epoch's number only ever rises, so going back to an earlier area does not replay its order.
    ///
    /// # Errors
    ///
    /// If the table is longer than the curve. The sampler is then unchanged.
    pub fn replace_table(&mut self, table: RunTable) -> Result<(), Error> {
        check_len(self.curve(), &table)?;
        if !matches!(self.boundary, Boundary::None) {
            self.boundary = Boundary::Table(table.clone());
        }
        self.table = table;
        self.next_epoch();
        Ok(())
    }

    /// Starts the next epoch over another shape, larger or not. Marks within the old area carry over.
    ///
    /// For a sampler made from a table, the old area is what that table left good, unless the table
    /// [is marks](crate::SamplerBuilder::table_is_marks).
    ///
    /// ```
    /// use rtp_sampler::{Curve, Key, Sampler, Seed, Shape, exact_area_table};
    ///
    /// let table = exact_area_table(Curve::REGIONS, &Shape::square((0, 0), 1)?);
    /// let mut sampler = Sampler::builder(Curve::REGIONS, table).build(&mut Seed::new(1))?;
    /// sampler.mark(Key::new(0));
    /// sampler.expand_to(Shape::square((0, 0), 2)?)?;
    /// assert_eq!(sampler.draws().count(), 25 - 1);
    /// # Ok::<(), rtp_sampler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the shape goes beyond the curve. The sampler is then unchanged.
    pub fn expand_to(&mut self, shape: Shape) -> Result<(), Error> {
        self.move_to(Boundary::of_shape(self.curve(), shape)?);
        Ok(())
    }

    /// [`expand_to`](Self::expand_to) the keys that a table leaves good, such as those of any figure.
    ///
    /// # Errors
    ///
    /// If the table is longer than the curve. The sampler is then unchanged.
    pub fn expand_to_table(&mut self, table: RunTable) -> Result<(), Error> {
        check_len(self.curve(), &table)?;
        self.move_to(Boundary::Table(table));
        Ok(())
    }

    fn move_to(&mut self, boundary: Boundary) {
        let mut table = boundary.outside().cloned().unwrap_or(RunTable::new(0));
        let mut carry_over = |keys| {
            for run in self.table.runs_in(keys) {
                table.insert_range(clip(&table, run));
            }
        };
        match self.boundary.outside() {
            Some(outside) => outside.good_runs().for_each(carry_over),
            None => carry_over(0..self.table.len()),
        }
        (self.table, self.boundary) = (table, boundary);
        self.next_epoch();
    }

    /// The live table: the keys that are marked or outside the area.
    pub fn table(&self) -> &RunTable {
        &self.table
    }

    /// The bytes on the heap: the live table, what the epoch froze of it, and the area's own table.
    pub fn heap_size(&self) -> usize {
        let boundary = self.boundary.outside().map_or(0, RunTable::heap_size);
        self.table.heap_size() + self.epoch.domain.heap_size() + boundary
    }

    /// The curve that the keys belong to.
    pub fn curve(&self) -> Curve {
        self.epoch.settings.curve
    }

    /// The shape, unless the area was given as a table.
    pub fn shape(&self) -> Option<Shape> {
        match self.boundary {
            Boundary::Shape(shape, _) => Some(shape),
            Boundary::None | Boundary::Table(_) => None,
        }
    }

    /// The order of draws.
    pub fn order(&self) -> Order {
        self.epoch.settings.order
    }

    /// The epoch's number, from 0.
    pub fn epoch(&self) -> u64 {
        self.epoch.number
    }

    /// The number of phases in this epoch: the stride for `Accumulate`, 1 for `Reject` and P² for `Lattice`.
    pub fn phases(&self) -> u32 {
        self.epoch.phases() as u32
    }

    /// The keys that this epoch has yet to look at: an upper bound on the draws that are left.
    pub fn steps_left(&self) -> u64 {
        self.epoch.steps_left()
    }
}
