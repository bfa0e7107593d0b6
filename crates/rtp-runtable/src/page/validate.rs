//! The invariants of a page.

use super::*;
use crate::{lists::SPARE_RUNS, run_list::WINDOW};

impl Page {
    pub(crate) fn validate(&self) {
        assert_eq!(self.bitmaps.len(), self.is_bitmap.count_ones() as usize);

        assert!(self.lists.heap_size() / 4 <= self.lists.run_count() + WINDOW + 2 * SPARE_RUNS);
        for bin in 0..BINS {
            let bits = self.load(bin);
            assert_eq!(self.good.share(bin), bits.good_count() as usize);
            assert_eq!(self.has_bitmap(bin), wants_bitmap(bits.run_count(), self.has_bitmap(bin)));
            match self.bin(bin) {
                Bin::List(list) => assert_eq!(list.len, bits.run_count()),
                Bin::Bitmap(bitmap) => {
                    assert_eq!((*bitmap, self.lists.list(bin).len), (Bitmap::new(bits), 0));
                }
            }
        }
    }
}
