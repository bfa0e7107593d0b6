//! The public face of the directory: the key space and its bounds.

use core::{fmt, ops::Range};

use crate::{GoodRuns, RunError, Runs, bulk::Builder, kernel::with_kernel, tree::Tree};

/// A set of covered keys in `0..len`, with rank and select over the good keys: those not covered.
///
/// A key outside `0..len` is neither covered nor good. A method that would have to call it one or
/// the other panics, as indexing a slice does, and leaves the table as it was.
///
/// Two tables are equal if they have the same `len` and cover the same keys.
///
/// ```
/// use rtp_runtable::RunTable;
///
/// let mut table = RunTable::new(10);
/// table.insert_range(2..6);
/// assert_eq!((table.covered_count(), table.good_count()), (4, 6));
/// assert!(table.good_runs().eq([0..2, 6..10]));
/// ```
#[derive(Clone, Default)]
pub struct RunTable {
    pub(crate) len: u64,
    pub(crate) tree: Tree,
}

impl RunTable {
    /// A table of `len` keys, all good. It allocates nothing.
    pub const fn new(len: u64) -> Self {
        Self { len, tree: Tree::new() }
    }

    /// A table of `len` keys, all covered.
    pub fn full(len: u64) -> Self {
        let mut table = Self::new(len);
        table.tree.insert_run(0..len);
        table
    }

    /// A table of `len` keys that covers `runs`, built in one pass.
    ///
    /// The runs must be in order. They may touch, and may be empty.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let table = RunTable::from_runs(100, [3..5, 5..9, 40..50])?;
    /// assert!(table.runs().eq([3..9, 40..50]));
    /// # Ok::<(), rtp_runtable::RunError>(())
    /// ```
    ///
    /// # Errors
    /// If a run is reversed, starts before the end of an earlier one, or ends past `len`.
    pub fn from_runs(
        len: u64,
        runs: impl IntoIterator<Item = Range<u64>>,
    ) -> Result<Self, RunError> {
        let mut builder = Builder::new(len);
        runs.into_iter().try_for_each(|run| builder.push(run))?;
        Ok(Self { len, tree: builder.finish() })
    }

    /// The size of the key space: covered and good keys together.
    #[expect(clippy::len_without_is_empty, reason = "it could mean no keys, or none covered")]
    #[inline]
    pub const fn len(&self) -> u64 {
        self.len
    }

    /// Extends the key space to at least `len` keys. The new keys are good.
    pub fn grow(&mut self, len: u64) {
        self.len = self.len.max(len);
    }

    /// The number of covered keys.
    #[inline]
    pub fn covered_count(&self) -> u64 {
        self.tree.covered_count()
    }

    /// The number of good keys.
    #[inline]
    pub fn good_count(&self) -> u64 {
        self.len - self.covered_count()
    }

    /// Exactly the bytes that the table holds from the allocator. It visits the whole directory.
    pub fn heap_size(&self) -> usize {
        self.tree.heap_size()
    }

    /// Gives back the room that scattered marks have made for more of their kind.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table: RunTable = (0..200).map(|n| n * 300).collect();
    /// (0..20).for_each(|n| _ = table.insert(n * 3_000 + 100));
    /// let roomy = table.heap_size();
    /// table.shrink_to_fit();
    /// assert!(table.heap_size() < roomy);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        if let Some(root) = &mut self.tree.root {
            root.shrink_to_fit();
        }
    }

    /// Whether `key` is covered.
    ///
    /// # Panics
    /// If `key >= len`.
    #[track_caller]
    pub fn contains(&self, key: u64) -> bool {
        self.check_key(key);
        with_kernel!(|kernel| self.tree.contains(kernel, key))
    }

    /// The number of good keys below `key`. On a good key it is the inverse of [`select`](Self::select).
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let table = RunTable::from_runs(10, [2..6, 8..9])?;
    /// assert_eq!([0, 4, 7, 10].map(|key| table.rank(key)), [0, 2, 3, 5]);
    /// # Ok::<(), rtp_runtable::RunError>(())
    /// ```
    ///
    /// # Panics
    /// If `key > len`.
    #[track_caller]
    pub fn rank(&self, key: u64) -> u64 {
        self.check_range(&(0..key));
        with_kernel!(|kernel| self.tree.rank(kernel, key))
    }

    /// The good key with `rank` good keys below it, or `None` if there are too few.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table = RunTable::new(5);
    /// table.insert_range(1..4);
    /// assert_eq!([0, 1, 2].map(|rank| table.select(rank)), [Some(0), Some(4), None]);
    /// ```
    #[inline]
    pub fn select(&self, rank: u64) -> Option<u64> {
        (rank < self.good_count()).then(|| with_kernel!(|kernel| self.tree.select(kernel, rank)))
    }

    /// Covers `key`. Returns whether it was good.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table = RunTable::new(10);
    /// assert!(table.insert(3));
    /// assert!(!table.insert(3));
    /// assert!(table.contains(3));
    /// ```
    ///
    /// # Panics
    /// If `key >= len`.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, key: u64) -> bool {
        self.check_key(key);
        with_kernel!(|kernel| self.tree.cover(kernel, key))
    }

    /// Makes `key` good. Returns whether it was covered.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table = RunTable::full(10);
    /// assert!(table.remove(3));
    /// assert!(table.runs().eq([0..3, 4..10]));
    /// ```
    ///
    /// # Panics
    /// If `key >= len`.
    #[track_caller]
    pub fn remove(&mut self, key: u64) -> bool {
        self.check_key(key);
        with_kernel!(|kernel| self.tree.set_key(kernel, key, false))
    }

    /// Covers `keys`. Returns how many of them were good.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let mut table = RunTable::new(100);
    /// assert_eq!(table.insert_range(10..20), 10);
    /// assert_eq!(table.insert_range(15..25), 5);
    /// ```
    ///
    /// # Panics
    /// If `keys` is reversed or ends past `len`.
    #[track_caller]
    pub fn insert_range(&mut self, keys: Range<u64>) -> u64 {
        self.set_range(keys, true)
    }

    /// Makes `keys` good. Returns how many of them were covered.
    ///
    /// # Panics
    /// If `keys` is reversed or ends past `len`.
    #[track_caller]
    pub fn remove_range(&mut self, keys: Range<u64>) -> u64 {
        self.set_range(keys, false)
    }

    #[track_caller]
    fn set_range(&mut self, keys: Range<u64>, covered: bool) -> u64 {
        self.check_range(&keys);
        let before = self.covered_count();
        self.tree.set_range(keys, covered);
        before.abs_diff(self.covered_count())
    }

    /// The maximal runs of covered keys, in order.
    pub fn runs(&self) -> Runs<'_> {
        self.runs_in(0..self.len)
    }

    /// The runs of covered keys, cut to `keys`, which may reach past `len`.
    ///
    /// ```
    /// # use rtp_runtable::RunTable;
    /// let table = RunTable::from_runs(100, [0..20, 30..40, 90..100])?;
    /// assert!(table.runs_in(10..35).eq([10..20, 30..35]));
    /// assert!(table.good_runs_in(10..500).eq([20..30, 40..90]));
    /// # Ok::<(), rtp_runtable::RunError>(())
    /// ```
    pub fn runs_in(&self, keys: Range<u64>) -> Runs<'_> {
        Runs::new(&self.tree, keys.start..keys.end.min(self.len))
    }

    /// The maximal runs of good keys, in order.
    pub fn good_runs(&self) -> GoodRuns<'_> {
        GoodRuns::between(self.runs())
    }

    /// The runs of good keys, cut to `keys`, which may reach past `len`.
    pub fn good_runs_in(&self, keys: Range<u64>) -> GoodRuns<'_> {
        GoodRuns::between(self.runs_in(keys))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn check_key(&self, key: u64) {
        let len = self.len;
        assert!(key < len, "key {key} is outside a table of {len} keys");
    }

    #[inline]
    #[track_caller]
    fn check_range(&self, &Range { start, end }: &Range<u64>) {
        let len = self.len;
        assert!(start <= end && end <= len, "{start}..{end} is no range in a table of {len} keys");
    }
}

impl PartialEq for RunTable {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len
            && self.covered_count() == other.covered_count()
            && self.runs().eq(other.runs())
    }
}

impl Eq for RunTable {}

impl fmt::Debug for RunTable {
    /// Shows the first runs only: there can be millions.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = fmt::from_fn(|f| {
            let (mut runs, mut list) = (self.runs(), f.debug_list());
            list.entries(runs.by_ref().take(16));
            if runs.next().is_some() { list.finish_non_exhaustive() } else { list.finish() }
        });
        f.debug_struct("RunTable")
            .field("len", &self.len)
            .field("covered_count", &self.covered_count())
            .field("runs", &runs)
            .finish()
    }
}
