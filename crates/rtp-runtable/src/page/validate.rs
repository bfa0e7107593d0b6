//! The invariants of a page.

use super::*;

impl Page {
    pub(crate) fn validate(&self) {
        assert_eq!(self.bitmaps.len(), self.is_bitmap.count_ones() as usize);
        assert_eq!(self.good.total(), (0..BINS).map(|bin| self.good.share(bin)).sum());
        self.lists.validate();
        for bin in 0..BINS {
            let (bits, list) = (self.load(bin), self.list(bin));
            assert_eq!(self.good.share(bin), bits.good_count());
            if let Bin::Bitmap(bitmap) = self.bin(bin) {
                assert_eq!((*bitmap, list.len), (Bitmap::new(bits), 0));
                assert!(2 * bits.run_count() > BACK_TO_LIST);
            } else {
                let parts = list_of(&bits, MAX_LIST).unwrap().into_iter().map(|part| part.0);
                assert!(parts.eq(list.window[..list.len].iter().copied()));
            }
        }
    }
}
