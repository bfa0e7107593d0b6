//! Passes over one field of a whole dense or bounded world.
//!
//! A field's arrays lie a page apart, and the processor's prefetcher starts afresh at each. Reading
//! one value of each cache line of several arrays first lets their misses overlap. On 4096 × 4096
//! tiles with two `u16` fields, that took the time of a sweep from 2.4 to 1.3 times that of a
//! contiguous array.

use core::hint::black_box;

use crate::{
    AllResident, Field, Has, PageColumns, PagedShape, Schema, World, layout::PageLen,
    offsets::MIN_WORLD_BYTES,
};

const CACHE_LINE: usize = 64;
/// How many pages are read ahead together.
const GROUP: usize = 8;
/// A group of longer arrays would not fit in a first-level cache.
const MAX_COLUMN_BYTES: usize = 4096;

impl<S: PagedShape, F: Schema, R: AllResident> World<S, F, R> {
    /// The field `T` of each chunk, in key order. In a large world this reads ahead, which makes it
    /// faster than taking the column of each of [`Self::pages`].
    #[inline]
    pub fn sweep<T: Field>(&self) -> impl Iterator<Item = &[T::Value]>
    where
        F: Has<T>,
    {
        let chunks = self.grid().count();
        self.pages.chunks(GROUP).flat_map(move |group| {
            Self::read_ahead::<T>(group, chunks);
            group.iter().map(S::Len::column::<F, T>)
        })
    }

    /// [`Self::sweep`], to write. It marks nothing dirty.
    #[inline]
    pub fn sweep_mut<T: Field>(&mut self) -> impl Iterator<Item = &mut [T::Value]>
    where
        F: Has<T>,
    {
        if !<F as Has<T>>::IS_TRANSIENT {
            self.states.iter_mut().for_each(|state| state.note_pass());
        }
        let chunks = self.grid().count();
        self.pages.chunks_mut(GROUP).flat_map(move |group| {
            Self::read_ahead::<T>(group, chunks);
            group.iter_mut().map(S::Len::column_mut::<F, T>)
        })
    }

    #[inline]
    fn read_ahead<T: Field>(group: &[PageColumns<S, F>], chunks: u64)
    where
        F: Has<T>,
    {
        let value_bytes = size_of::<T::Value>();
        let pays = F::FIELD_COUNT > 1
            && u128::from(chunks) * Self::PAGE_BYTE_SIZE as u128 >= MIN_WORLD_BYTES
            && (1..=CACHE_LINE).contains(&value_bytes)
            && value_bytes * S::LOCAL_TILE_COUNT <= MAX_COLUMN_BYTES;
        if pays {
            for tile in (0..S::LOCAL_TILE_COUNT).step_by(CACHE_LINE / value_bytes) {
                for page in group {
                    black_box(S::Len::column::<F, T>(page)[tile]);
                }
            }
        }
    }
}
