//! Sets of 32 categories, whose meanings are the caller's.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

macro_rules! mask {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(transparent))]
        pub struct $name(u32);

        impl $name {
            /// No category.
            pub const NONE: Self = Self(0);
            /// All 32 categories.
            pub const ALL: Self = Self(u32::MAX);

            /// The category with this index alone.
            ///
            /// # Panics
            ///
            /// If `index` is 32 or more.
            #[inline]
            #[track_caller]
            pub const fn bit(index: u32) -> Self {
                assert!(index < u32::BITS, "a mask has bits 0 to 31");
                Self(1 << index)
            }

            /// The categories whose bits are set.
            #[inline]
            pub const fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            /// One bit for each category.
            #[inline]
            pub const fn bits(self) -> u32 {
                self.0
            }

            /// Whether there is no category.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every category of `other` is here.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any category of `other` is here.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The same as `|`, for constants.
            #[inline]
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                self.union(other)
            }
        }

        impl BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl BitAnd for $name {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitAndAssign for $name {
            #[inline]
            fn bitand_assign(&mut self, other: Self) {
                self.0 &= other.0;
            }
        }

        impl Not for $name {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({:#b})", stringify!($name), self.0)
            }
        }

        #[cfg(test)]
        static_assertions::assert_eq_size!($name, u32);
        #[cfg(test)]
        static_assertions::assert_impl_all!($name: Send, Sync);
    };
}

mask! {
    /// The kinds of derived state that a chunk's edits have outdated: its mesh, its light, its paths.
    ///
    /// ```
    /// use tess_meta::DirtyMask;
    ///
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    /// const LIGHT: DirtyMask = DirtyMask::bit(1);
    /// assert!((MESH | LIGHT).contains(LIGHT) && !MESH.intersects(LIGHT));
    /// ```
    DirtyMask
}

mask! {
    /// The kinds of work that keep a chunk awake: fire, fluids, machines.
    ActiveMask
}
