//! The tiles of a box, one by one.

use core::hint::cold_path;

use crate::Coord;

/// Three counters, where nested `flat_map`s would test six optional ranges at each step of a `for`.
#[derive(Clone)]
pub(crate) struct Tiles {
    origin: Coord,
    end: Coord,
    /// The next tile, or the end of the row that was given last.
    next: Coord,
}

impl Tiles {
    /// `end` is above `origin` on all axes, or both are zero.
    #[inline]
    pub(crate) fn new(origin: Coord, end: Coord) -> Self {
        Self { origin, end, next: origin }
    }

    /// Moves to the start of the next row, if there is one.
    #[inline]
    fn next_row(&mut self) -> Option<()> {
        if self.next.y + 1 < self.end.y {
            self.next.y += 1;
        } else if self.next.z + 1 < self.end.z {
            (self.next.y, self.next.z) = (self.origin.y, self.next.z + 1);
        } else {
            return None;
        }
        self.next.x = self.origin.x;
        Some(())
    }

    fn remaining(&self) -> Option<usize> {
        let Self { origin, end, next } = *self;
        let count = |from: i64, to: i64| usize::try_from(to.abs_diff(from)).ok();
        let layers = count(next.z, end.z)?.saturating_sub(1);
        let rows = layers.checked_mul(count(origin.y, end.y)?)?;
        let rows = rows.checked_add(count(next.y, end.y)?.saturating_sub(1))?;
        rows.checked_mul(count(origin.x, end.x)?)?.checked_add(count(next.x, end.x)?)
    }
}

impl Iterator for Tiles {
    type Item = Coord;

    #[inline]
    fn next(&mut self) -> Option<Coord> {
        loop {
            if self.next.x < self.end.x {
                let tile = self.next;
                self.next.x += 1;
                return Some(tile);
            }
            cold_path();
            self.next_row()?;
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining();
        (remaining.unwrap_or(usize::MAX), remaining)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Coord) -> B>(mut self, mut folded: B, mut step: F) -> B {
        loop {
            let Coord { x, y, z } = self.next;
            folded = (x..self.end.x).fold(folded, |folded, x| step(folded, Coord::new(x, y, z)));
            if self.next_row().is_none() {
                return folded;
            }
        }
    }
}
