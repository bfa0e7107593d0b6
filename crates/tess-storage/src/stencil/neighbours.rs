//! The values around a tile, in loops that the compiler unrolls.

use core::marker::PhantomData;

use super::padded::Padded;
use crate::Shape;

pub(super) struct Neighbours<'a, S, V, const RADIUS: usize> {
    /// From the lowest neighbour to the highest.
    values: &'a [V],
    given: usize,
    shape: PhantomData<fn() -> S>,
}

impl<'a, S: Shape, V, const RADIUS: usize> Neighbours<'a, S, V, RADIUS> {
    const SIDE: usize = 2 * RADIUS + 1;
    const LAYERS: usize = 2 * Padded::<S, RADIUS>::MARGIN[2] + 1;
    const COUNT: usize = Self::SIDE * Self::SIDE * Self::LAYERS - 1;

    /// The first indices, worked out ahead: a short loop body is what gets the loop unrolled.
    const INDICES: [usize; 124] = {
        let (mut indices, mut neighbour) = ([0; 124], 0);
        while neighbour < indices.len() {
            indices[neighbour] = Self::index(neighbour);
            neighbour += 1;
        }
        indices
    };

    const fn index(neighbour: usize) -> usize {
        let (at, side) = (neighbour + (neighbour >= Self::COUNT / 2) as usize, Self::SIDE);
        Padded::<S, RADIUS>::index([at % side, at / side % side, at / side / side])
    }

    #[inline(always)]
    pub(super) fn new(values: &'a [V]) -> Self {
        Self { values, given: 0, shape: PhantomData }
    }
}

impl<S: Shape, V: Copy, const RADIUS: usize> Iterator for Neighbours<'_, S, V, RADIUS> {
    type Item = V;

    #[inline(always)]
    fn next(&mut self) -> Option<V> {
        if self.given >= Self::COUNT {
            return None;
        }
        let indices = &Self::INDICES;
        let index = if Self::COUNT <= indices.len() {
            indices[self.given]
        } else {
            Self::index(self.given)
        };
        self.given += 1;
        Some(self.values[index])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (Self::COUNT - self.given, Some(Self::COUNT - self.given))
    }
}

impl<S: Shape, V: Copy, const RADIUS: usize> ExactSizeIterator for Neighbours<'_, S, V, RADIUS> {}

impl<S, V, const RADIUS: usize> Clone for Neighbours<'_, S, V, RADIUS> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
