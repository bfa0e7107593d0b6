//! A value for each height, kept only for the few heights that a walk reaches.

use alloc::vec::Vec;

/// Room that is added beyond a new height, since the next is likely to lie beside it.
const SLACK: i32 = 4;

/// A height that was never written has the default value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Storeys<T> {
    lowest: i32,
    values: Vec<T>,
}

impl<T: Copy + Default> Storeys<T> {
    #[inline]
    pub(crate) fn at(&self, y: i32) -> T {
        self.values.get(y.wrapping_sub(self.lowest) as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, y: i32) -> &mut T {
        if (y - self.lowest) as usize >= self.values.len() {
            self.grow(y);
        }
        &mut self.values[(y - self.lowest) as usize]
    }

    #[inline(never)]
    fn grow(&mut self, y: i32) {
        if self.values.is_empty() {
            self.lowest = y - SLACK;
        }
        if y < self.lowest {
            let added = self.lowest - y + SLACK;
            self.values.splice(..0, core::iter::repeat_n(T::default(), added as usize));
            self.lowest -= added;
        } else {
            self.values.resize((y - self.lowest + 1 + SLACK) as usize, T::default());
        }
    }

    /// The heights that take up memory, with their values.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i32, T)> {
        (self.lowest..).zip(self.values.iter().copied())
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn clear(&mut self) {
        self.values.clear();
    }
}
