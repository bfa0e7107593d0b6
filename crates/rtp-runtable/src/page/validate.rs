//! The invariants of a page.

use super::*;

impl Page {
    pub(crate) fn validate(&self) {
        assert_eq!(self.bitmaps.len(), self.is_bitmap.count_ones() as usize);
        assert_eq!((self.good.before(0), self.listed.before(0)), (0, 0));
        assert!(self.runs.len() <= self.listed.before(BINS) + WINDOW + 2 * SPARE_RUNS);
        for bin in 0..BINS {
            let bits = self.load(bin);
            assert_eq!(self.good.of(bin), bits.good_count() as usize);
            assert_eq!(self.has_bitmap(bin), wants_bitmap(bits.run_count(), self.has_bitmap(bin)));
            match self.bin(bin) {
                Bin::List(list) => assert_eq!(list.len, bits.run_count()),
                Bin::Bitmap(bitmap) => {
                    assert_eq!((*bitmap, self.listed.of(bin)), (Bitmap::new(bits), 0));
                }
            }
        }
    }

    pub(crate) fn run_count(&self) -> usize {
        self.count_runs()
    }
}
