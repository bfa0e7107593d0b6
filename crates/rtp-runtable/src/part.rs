//! The two bytes that a run list is made of.

/// A covered run of up to this many keys is one part.
pub(crate) const SHORT: u16 = 32;

/// The low bits of a part, which give its length.
pub(crate) const CODE: u16 = 63;

/// What one more good key before a part adds to it.
pub(crate) const LEVEL_STEP: u16 = CODE + 1;

/// Vectors compare signed numbers, which are in the order of unsigned ones with this bit flipped.
pub(crate) const SIGN: u16 = 1 << 15;

/// Covered keys in a row: a run, or half of one.
///
/// The ten high bits are its *level*, the good keys before it in its bin, with [`SIGN`] flipped. The low
/// six give a length of 1 to 32, or a multiple of 32 up to 1,024. A run of another length is two parts
/// of one level. Most runs lie on a coast and are short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Part(pub(crate) u16);

impl Part {
    /// A run of at most [`SHORT`] keys.
    #[inline(always)]
    pub(crate) fn short(level: u32, len: u32) -> Self {
        Self((level as u16 * LEVEL_STEP + len as u16) ^ SIGN)
    }

    /// The parts of a run: none if it is empty, and at most two.
    #[inline(always)]
    pub(crate) fn of_run(level: u32, len: u32) -> impl Iterator<Item = Self> {
        let (blocks, rest) = (len / u32::from(SHORT), len % u32::from(SHORT));
        let long = (blocks > 0).then(|| Self::short(level, u32::from(SHORT) - 1 + blocks));
        long.into_iter().chain((rest > 0).then(|| Self::short(level, rest)))
    }

    #[inline(always)]
    pub(crate) fn level(self) -> u32 {
        ((self.0 ^ SIGN) / LEVEL_STEP).into()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        let code = self.0 & CODE;
        (code + code.saturating_sub(SHORT) * (SHORT - 1)).into()
    }
}

#[test]
fn every_run_of_a_bin_is_one_or_two_parts_of_its_level_and_length() {
    for (level, len) in (1..=1024).flat_map(|len| [(0, len), (1024 - len, len)]) {
        let parts = || Part::of_run(level, len);
        assert!(parts().all(|part| part.level() == level));
        assert_eq!(parts().map(Part::len).sum::<u32>(), len);
        assert_eq!(parts().count(), 1 + usize::from(len > 32 && len % 32 > 0));
    }
}
