//! Versions and generations. A wrapped or saturated counter would make something stale look fresh,
//! so they panic instead: at one step a nanosecond, after 584 years.

use core::num::NonZeroU64;

macro_rules! version {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(transparent))]
        pub struct $name(pub(crate) u64);

        impl $name {
            /// The number. It starts at zero when the chunk becomes resident.
            #[inline]
            pub const fn get(self) -> u64 {
                self.0
            }

            #[inline]
            pub(crate) fn advance(&mut self) {
                self.0 = self.0.checked_add(1).expect("a version never wraps");
            }
        }

        #[cfg(test)]
        static_assertions::assert_eq_size!($name, u64);
    };
}

version! {
    /// Counts the marked changes to a chunk's tiles. A write that marks nothing is not counted.
    ContentVersion
}

version! {
    /// Counts the changes to how a chunk's tiles connect, and the rebuilds that follow.
    TopologyVersion
}

/// Names the deltas that a chunk's tiles have gone through. Unlike the other versions it is saved
/// with them, and goes back when they do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DeltaVersion {
    /// How many there were, modulo 2³².
    pub count: u32,
    /// A checksum of them all, which tells two histories of one length apart.
    pub digest: u32,
}

/// Counts up each time a chunk is made resident. A world never gives the same generation twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResidencyGeneration(NonZeroU64);

#[cfg(test)]
static_assertions::assert_eq_size!(Option<ResidencyGeneration>, u64);

impl ResidencyGeneration {
    /// Generation 1.
    pub const FIRST: Self = Self(NonZeroU64::MIN);

    /// The generation after this one.
    ///
    /// # Panics
    ///
    /// After `u64::MAX` generations.
    #[inline]
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0.checked_add(1).expect("a generation never wraps"))
    }

    /// The number, which is never zero.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "never wraps")]
    fn versions_never_wrap() {
        ContentVersion(u64::MAX).advance();
    }

    #[test]
    #[should_panic(expected = "never wraps")]
    fn generations_never_wrap() {
        let _ = ResidencyGeneration(NonZeroU64::MAX).next();
    }
}
