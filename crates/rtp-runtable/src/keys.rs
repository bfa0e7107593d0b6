//! Iteration key by key.

use core::{iter::FusedIterator, ops::Range};

use crate::iter::{GoodRuns, Runs};

macro_rules! keys_of {
    ($(#[$doc:meta])* $name:ident, $runs:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use = "iterators are lazy"]
        pub struct $name<'a> {
            run: Range<u64>,
            later: $runs<'a>,
            left: u64,
        }

        impl<'a> $name<'a> {
            pub(crate) fn new(runs: $runs<'a>, count: u64) -> Self {
                Self { run: 0..0, later: runs, left: count }
            }
        }

        impl Iterator for $name<'_> {
            type Item = u64;

            #[inline]
            fn next(&mut self) -> Option<u64> {
                if self.run.is_empty() {
                    self.run = self.later.next()?;
                }
                self.left -= 1;
                self.run.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let left = usize::try_from(self.left).ok();
                (left.unwrap_or(usize::MAX), left)
            }

            fn fold<B, F: FnMut(B, u64) -> B>(self, first: B, step: F) -> B {
                self.run.chain(self.later.flatten()).fold(first, step)
            }
        }

        impl FusedIterator for $name<'_> {}
    };
}

keys_of! {
    /// The covered keys, in order. See [`RunTable::iter`](crate::RunTable::iter).
    Keys, Runs
}

keys_of! {
    /// The good keys, in order. See [`RunTable::good_keys`](crate::RunTable::good_keys).
    GoodKeys, GoodRuns
}
