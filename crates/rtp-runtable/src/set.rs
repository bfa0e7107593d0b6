//! The table as a set of its covered keys: iteration, the standard traits and the operators.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Range, Sub, SubAssign};

use crate::{
    keys::{GoodKeys, Keys},
    table::RunTable,
};

impl RunTable {
    /// The covered keys, in order.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let table: RunTable = [7, 2, 3].into_iter().collect();
    /// assert!(table.iter().eq([2, 3, 7]));
    /// assert!(table.good_keys().eq([0, 1, 4, 5, 6]));
    /// ```
    pub fn iter(&self) -> Keys<'_> {
        Keys::new(self.runs(), self.covered_count())
    }

    /// The good keys, in order.
    pub fn good_keys(&self) -> GoodKeys<'_> {
        GoodKeys::new(self.good_runs(), self.good_count())
    }

    /// Covers a batch of keys, and returns how many of them were good. Any order gives the same table, but
    /// only a sorted batch is quicker than [`insert`](Self::insert).
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table = RunTable::new(1 << 20);
    /// assert_eq!(table.insert_sorted((0..1000).map(|n| n * n)), 1000);
    /// ```
    ///
    /// # Panics
    /// If a key is `len` or more. The keys before it are then covered.
    #[track_caller]
    pub fn insert_sorted(&mut self, keys: impl IntoIterator<Item = u64>) -> u64 {
        let (before, len, mut outside) = (self.covered_count(), self.len(), None);
        self.tree.insert_all(keys.into_iter().take_while(|&key| {
            if key >= len {
                outside = Some(key);
            }
            key < len
        }));
        if let Some(key) = outside {
            self.check_key(key);
        }
        self.covered_count() - before
    }

    /// Covers every key that `other` covers, after [growing](Self::grow) to its `len`. It is also `|=`.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let a = RunTable::from_runs(20, [0..5, 18..19])?;
    /// let b = RunTable::from_runs(20, [4..8, 15..16])?;
    /// assert!((&a | &b).runs().eq([0..8, 15..16, 18..19]));
    /// assert!((&a & &b).iter().eq([4]));
    /// assert!((a - &b).runs().eq([0..4, 18..19]));
    /// # Ok::<(), rtp_runtable::RunError>(())
    /// ```
    pub fn union_with(&mut self, other: &Self) {
        self.grow(other.len());
        self.tree.union_with(&other.tree);
    }

    /// Makes good every key that `other` does not cover. The table keeps its `len`. It is also `&=`.
    pub fn intersect_with(&mut self, other: &Self) {
        self.tree.intersect_with(&other.tree);
    }

    /// Makes good every key that `other` covers. The table keeps its `len`. It is also `-=`.
    pub fn difference_with(&mut self, other: &Self) {
        self.tree.difference_with(&other.tree);
    }
}

impl<'a> IntoIterator for &'a RunTable {
    type Item = u64;
    type IntoIter = Keys<'a>;

    fn into_iter(self) -> Keys<'a> {
        self.iter()
    }
}

/// Covers the keys, as [`insert_sorted`](RunTable::insert_sorted) does, and grows the table to hold them.
///
/// # Panics
/// On `u64::MAX`, which no table holds.
impl Extend<u64> for RunTable {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, keys: I) {
        // Grown as they come, so that an iterator that panics leaves no key outside the table.
        let Self { len, tree } = self;
        tree.insert_all(keys.into_iter().inspect(|&key| {
            *len = key.checked_add(1).expect("u64::MAX is outside every table").max(*len);
        }));
    }
}

/// A table that covers the keys, and ends after the last.
impl FromIterator<u64> for RunTable {
    fn from_iter<I: IntoIterator<Item = u64>>(keys: I) -> Self {
        let mut table = Self::default();
        table.extend(keys);
        table
    }
}

/// Covers the runs, in any order, and grows the table to hold them. Empty ones are skipped.
impl Extend<Range<u64>> for RunTable {
    fn extend<I: IntoIterator<Item = Range<u64>>>(&mut self, runs: I) {
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            self.grow(run.end);
            self.insert_range(run);
        }
    }
}

/// A table that covers the runs, and ends after the last.
impl FromIterator<Range<u64>> for RunTable {
    fn from_iter<I: IntoIterator<Item = Range<u64>>>(runs: I) -> Self {
        let mut table = Self::default();
        table.extend(runs);
        table
    }
}

macro_rules! operator {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident, $method:ident) => {
        operator!(for &RunTable, $Operator $operate, $Assign $assign, $method);
        operator!(for RunTable, $Operator $operate, $Assign $assign, $method);
    };
    (for $Other:ty, $Operator:ident $operate:ident, $Assign:ident $assign:ident, $method:ident) => {
        impl $Assign<$Other> for RunTable {
            fn $assign(&mut self, other: $Other) {
                self.$method(&other);
            }
        }

        impl $Operator<$Other> for RunTable {
            type Output = RunTable;

            fn $operate(mut self, other: $Other) -> RunTable {
                self.$assign(other);
                self
            }
        }

        impl $Operator<$Other> for &RunTable {
            type Output = RunTable;

            fn $operate(self, other: $Other) -> RunTable {
                self.clone().$operate(other)
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, union_with);
operator!(BitAnd bitand, BitAndAssign bitand_assign, intersect_with);
operator!(Sub sub, SubAssign sub_assign, difference_with);
