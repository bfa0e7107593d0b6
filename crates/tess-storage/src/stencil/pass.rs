//! Runs a stencil over the chunks of a world.

use core::{any::TypeId, fmt};

use super::{
    Edge, Halo, Stencil, Window, gather::gather, padded::Padded, readers::for_each_reader,
};
use crate::{
    ChunkKey, DirtyMask, Extent, Field, Has, Marks, PageMut, PagedShape, Residency, TileBox, World,
};

/// One run of a [`Stencil`] over a world, from [`Stencil::over`].
///
/// A rule sees the values as they were before the pass, even if it writes the field that it reads.
#[must_use = "a pass does nothing until it is given a rule"]
pub struct Pass<'a, S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize = 1> {
    stencil: &'a mut Stencil<T, RADIUS>,
    world: &'a mut World<S, F, R>,
    /// Whether the stencil's slots have been chosen.
    chosen: bool,
    mask: DirtyMask,
}

impl<T: Field, const RADIUS: usize> Stencil<T, RADIUS> {
    /// Starts a pass over every resident chunk of `world`.
    pub fn over<'a, S: PagedShape, F: Has<T>, R: Residency>(
        &'a mut self,
        world: &'a mut World<S, F, R>,
    ) -> Pass<'a, S, F, R, T, RADIUS> {
        Pass { stencil: self, world, chosen: false, mask: DirtyMask::NONE }
    }

    fn add_readers<S: PagedShape, F: Has<T>, R: Residency>(
        &mut self,
        world: &World<S, F, R>,
        tiles: TileBox,
    ) {
        let wraps = matches!(self.edge, Edge::Wrap);
        for_each_reader::<S, RADIUS>(tiles, world.grid(), wraps, |chunk| {
            self.slots.extend(world.residency.slot_at::<S>(chunk));
        });
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize>
    Pass<'_, S, F, R, T, RADIUS>
{
    const LEN: usize = Padded::<S, RADIUS>::LEN;

    /// Runs instead over each chunk that has a dirty bit of `mask`, and over those of its neighbours
    /// that can see its dirty bounds. So the result is that of a pass over all, with no seam.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Lamp: u8 = 0; Light: u8 = 0; }
    /// # schema! { struct Ground { lamp: Lamp; transient { light: Light } } }
    /// const LIGHT: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// *world.edit::<Lamp>([15, 3], LIGHT).unwrap() = 9;
    ///
    /// let mut lamps = Stencil::<Lamp>::new(Edge::Value(0));
    /// lamps.over(&mut world).dirty(LIGHT).map::<Light>(|lamp| lamp.neighbours().sum());
    /// assert_eq!(world[(Light, [16, 3])], 9); // in the next chunk
    /// ```
    pub fn dirty(mut self, mask: DirtyMask) -> Self {
        self.stencil.slots.clear();
        let Self { stencil, world, .. } = &mut self;
        for meta in world.meta.dirty_slots(mask).filter_map(|slot| world.meta.get(slot)) {
            let Some(chunk) = S::chunk_bounds(meta.key()) else { continue };
            let tiles = meta.dirty_bounds().intersection(chunk);
            stencil.add_readers(world, if tiles.is_empty() { chunk } else { tiles });
        }
        self.settle()
    }

    /// Runs instead over these chunks, such as the active ones, and over all their neighbours.
    pub fn around(self, chunks: impl IntoIterator<Item = ChunkKey>) -> Self {
        self.stencil.slots.clear();
        for tiles in chunks.into_iter().filter_map(S::chunk_bounds) {
            self.stencil.add_readers(self.world, tiles);
        }
        self.settle()
    }

    /// Runs instead over just these chunks. What their neighbours computed from them stays as it
    /// was; [`Self::dirty`] and [`Self::around`] leave no such seam.
    pub fn only(self, chunks: impl IntoIterator<Item = ChunkKey>) -> Self {
        let slots = &mut self.stencil.slots;
        slots.clear();
        slots.extend(chunks.into_iter().filter_map(|key| self.world.slot(key)));
        self.settle()
    }

    /// Takes each of the stencil's slots once.
    fn settle(self) -> Self {
        self.stencil.slots.sort_unstable();
        self.stencil.slots.dedup();
        Self { chosen: true, ..self }
    }

    /// Marks the whole of each chunk of the pass dirty. [`Self::for_each`] can mark more exactly.
    pub fn marking(self, mask: DirtyMask) -> Self {
        Self { mask: self.mask | mask, ..self }
    }

    /// Sets the field `U` of each tile to what `rule` gives for the tile's [`Window`].
    #[inline]
    pub fn map<U: Field>(self, mut rule: impl FnMut(Window<'_, S, T::Value, RADIUS>) -> U::Value)
    where
        F: Has<U>,
    {
        let in_place = TypeId::of::<T>() == TypeId::of::<U>();
        self.run(in_place, |halo, mut page, _| halo.map_into(page.column_mut::<U>(), &mut rule));
    }

    /// Calls `edit` with each chunk's [`Halo`] and page, and applies the [`Marks`] that it notes.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world[(Terrain, [15, 3])] = 1;
    ///
    /// // Grass spreads, and only the chunks where it did are marked.
    /// let mut grass = Stencil::<Terrain>::new(Edge::Value(0));
    /// grass.over(&mut world).for_each(|halo, mut page, marks| {
    ///     let before = page.columns_mut().terrain;
    ///     halo.map_into(page.column_mut::<Terrain>(), |tile| tile.neighbours().fold(tile.value(), u8::max));
    ///     if page.columns_mut().terrain != before {
    ///         marks.mark_dirty(MESH, page.bounds());
    ///     }
    /// });
    /// assert_eq!(world.dirty_chunks(MESH).len(), 2);
    /// ```
    #[inline]
    pub fn for_each(
        self,
        edit: impl FnMut(Halo<'_, S, T::Value, RADIUS>, PageMut<'_, S, F>, &mut Marks),
    ) {
        self.run(true, edit);
    }

    /// If `edit` may write `T`, a chunk waits until the halos that read it have been copied. The
    /// halos go round in a ring that is just long enough for that, and so stay in the cache.
    #[inline]
    fn run(
        mut self,
        writes_source: bool,
        mut edit: impl FnMut(Halo<'_, S, T::Value, RADIUS>, PageMut<'_, S, F>, &mut Marks),
    ) {
        let count = self.choose();
        let lead = if writes_source { self.reach().min(count.saturating_sub(1)) } else { 0 };
        self.stencil.make_room::<S>(lead + 1);
        let Self { stencil: Stencil { edge, halos, slots }, world, mask, .. } = self;
        let mut ring = (0..lead + 1).map(|place| place * Self::LEN).cycle();
        let mut next = ring.next().unwrap_or(0);
        for step in 0..count + lead {
            if let Some(&slot) = slots.get(step) {
                gather::<S, F, R, T, RADIUS>(world, slot, *edge, &mut halos[next..]);
            }
            // The oldest halo is the next to be overwritten.
            next = ring.next().unwrap_or(0);
            if let Some(place) = step.checked_sub(lead) {
                world.edit_slot(slots[place], |page, marks| {
                    marks.mark_dirty(mask, page.bounds());
                    edit(Halo::new(&halos[next..], page.bounds().origin()), page, marks);
                });
            }
        }
    }

    /// How many slots past a chunk its last neighbour may lie.
    fn reach(&self) -> usize {
        if R::EVICTS || matches!(self.stencil.edge, Edge::Wrap) {
            return usize::MAX;
        }
        let Extent { x, y, z } = self.world.grid().chunks;
        (1 + x + if z > 1 { x * y } else { 0 }) as usize
    }

    /// Returns the number of chunks in the pass.
    fn choose(&mut self) -> usize {
        let (world, slots) = (&*self.world, &mut self.stencil.slots);
        if !self.chosen {
            slots.clear();
            slots.extend((0..world.pages.len()).filter(|&slot| world.occupant(slot).is_some()));
        }
        slots.len()
    }
}

#[cfg(feature = "rayon")]
impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize>
    Pass<'_, S, F, R, T, RADIUS>
where
    crate::PageColumns<S, F>: Send + Sync,
    T::Value: Send + Sync,
{
    /// [`Self::map`], split over rayon's threads. Needs the feature `rayon`.
    pub fn par_map<U: Field>(
        self,
        rule: impl Fn(Window<'_, S, T::Value, RADIUS>) -> U::Value + Sync,
    ) where
        F: Has<U>,
    {
        self.par_for_each(|halo, mut page, _| halo.map_into(page.column_mut::<U>(), &rule));
    }

    /// [`Self::for_each`], split over rayon's threads. Needs the feature `rayon`.
    pub fn par_for_each(
        mut self,
        edit: impl Fn(Halo<'_, S, T::Value, RADIUS>, PageMut<'_, S, F>, &mut Marks) + Sync,
    ) {
        use rayon::prelude::*;

        let count = self.choose();
        self.stencil.make_room::<S>(count);
        let Self { stencil: Stencil { edge, halos, slots }, world, mask, .. } = self;
        let (source, edge) = (&*world, *edge);
        let copies = slots.par_iter().zip(halos.par_chunks_exact_mut(Self::LEN));
        copies.for_each(|(&slot, halo)| gather::<S, F, R, T, RADIUS>(source, slot, edge, halo));
        world.par_edit_slots(slots.iter().copied(), |place, page, marks| {
            marks.mark_dirty(mask, page.bounds());
            edit(Halo::new(&halos[place * Self::LEN..], page.bounds().origin()), page, marks);
        });
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize> fmt::Debug
    for Pass<'_, S, F, R, T, RADIUS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pass").field("stencil", &self.stencil).finish_non_exhaustive()
    }
}
