//! Recording what an edit changed, and taking it back.

use alloc::{vec, vec::Vec};
use core::{fmt, marker::PhantomData, ops::Range};

use crate::{
    Absent, ChunkCoord, DirtyMask, LoadError, PagedShape, Residency, StorableSchema, TileBox,
    World,
    dirty_tiles::local_rows,
    save::columns::{self, Runs},
};

/// The tiles that an edit changed, before and after it, from [`World::record`].
pub struct Undo<S, F> {
    changes: Vec<Change>,
    world: PhantomData<fn() -> (S, F)>,
}

#[derive(Clone)]
struct Change {
    chunk: ChunkCoord,
    runs: Vec<Range<usize>>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl<S, F> Undo<S, F> {
    /// How many tiles changed.
    pub fn tile_count(&self) -> usize {
        self.changes.iter().map(|change| columns::tile_count(&change.runs)).sum()
    }

    /// The chunks that hold them.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = ChunkCoord> + Clone {
        self.changes.iter().map(|change| change.chunk)
    }
}

impl<S, F> Clone for Undo<S, F> {
    fn clone(&self) -> Self {
        Self { changes: self.changes.clone(), world: PhantomData }
    }
}

impl<S, F> fmt::Debug for Undo<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Undo").field("tiles", &self.tile_count()).finish_non_exhaustive()
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// Runs `edit`, and returns how it changed the saved fields within `tiles`, by any kind of write.
    /// What it changes elsewhere, or in a chunk that it evicts, is not recorded.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let brush = TileBox::spanning([10, 10], [19, 19]);
    /// let stroke = world.record(brush, |world| world.view_mut::<Terrain>(brush).fill(3))?;
    ///
    /// let redo = world.undo(&stroke, MESH)?;
    /// assert_eq!(world[(Terrain, [19, 19])], 0);
    /// world.undo(&redo, MESH)?;
    /// assert_eq!(world[(Terrain, [19, 19])], 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a tile of the box is in bounds and not resident. Then `edit` is not run.
    pub fn record(
        &mut self,
        tiles: TileBox,
        edit: impl FnOnce(&mut Self),
    ) -> Result<Undo<S, F>, Absent> {
        let (tiles, mut parts) = (tiles.intersection(self.bounds()), Vec::new());
        for key in S::chunks_in(tiles) {
            let page = self.chunk(key).ok_or(Absent::Missing)?;
            let runs: Vec<_> = local_rows::<S>(tiles.intersection(page.bounds())).collect();
            let before = self.encoded(self.slot(key).ok_or(Absent::Missing)?, &runs);
            parts.push(Change { chunk: page.coord(), runs, before, after: Vec::new() });
        }
        edit(self);

        let widths = columns::widths::<F>();
        let changes = parts.into_iter().filter_map(|part| {
            let after = self.encoded(self.resident_slot(part.chunk).ok()?, &part.runs);
            (after != part.before).then(|| Change { after, ..part }.narrowed(&widths))
        });
        Ok(Undo { changes: changes.collect(), world: PhantomData })
    }

    /// Puts the tiles back as they were before an edit, and marks them dirty with `mask`. Returns
    /// what undoes this in turn.
    ///
    /// # Errors
    ///
    /// If a chunk is not resident, or a tile is not as the edit left it: undo later edits of it
    /// first. The world is then unchanged.
    pub fn undo(&mut self, undo: &Undo<S, F>, mask: DirtyMask) -> Result<Undo<S, F>, LoadError> {
        for Change { chunk, runs, after, .. } in &undo.changes {
            if self.encoded(self.resident_slot(*chunk)?, runs) != *after {
                return Err(LoadError::ChangedSince(*chunk));
            }
        }
        let mut redo = undo.clone();
        for Change { chunk, runs, before, after } in &mut redo.changes {
            self.write_runs(self.resident_slot(*chunk)?, runs, before, mask)
                .map_err(|field| LoadError::InvalidValue { field, chunk: *chunk })?;
            core::mem::swap(before, after);
        }
        Ok(redo)
    }

    fn encoded(&self, slot: usize, runs: &Runs) -> Vec<u8> {
        let mut bytes = Vec::new();
        columns::encode::<S, F>(&self.pages[slot], runs, &mut bytes);
        bytes
    }
}

impl Change {
    /// Without the tiles that are the same before and after. `widths` are those of the fields.
    fn narrowed(self, widths: &[usize]) -> Self {
        let count = columns::tile_count(&self.runs);
        // Each tile's place among the tiles, and among the bytes, field after field.
        let values = || {
            let starts = widths.iter().scan(0, |end, &width| {
                *end += width * count;
                Some((*end - width * count, width))
            });
            starts.flat_map(|(start, width)| {
                (0..count).map(move |tile| (tile, start + tile * width..start + (tile + 1) * width))
            })
        };
        let mut differs = vec![false; count];
        values().for_each(|(tile, at)| differs[tile] |= self.before[at.clone()] != self.after[at]);

        let mut narrow = Self { chunk: self.chunk, runs: vec![], before: vec![], after: vec![] };
        for (_, at) in values().filter(|&(tile, _)| differs[tile]) {
            narrow.before.extend_from_slice(&self.before[at.clone()]);
            narrow.after.extend_from_slice(&self.after[at]);
        }
        let ids = self.runs.into_iter().flatten().zip(differs);
        for (id, _) in ids.filter(|&(_, differs)| differs) {
            match narrow.runs.last_mut() {
                Some(last) if last.end == id => last.end += 1,
                _ => narrow.runs.push(id..id + 1),
            }
        }
        narrow
    }
}
