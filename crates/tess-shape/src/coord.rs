//! Positions and sizes along three axes. A 2D world is the layer `z = 0`.

macro_rules! triple {
    ($(#[$doc:meta])* $name:ident($axis:ty), flat z = $flat:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name {
            /// The axis that varies fastest in memory.
            pub x: $axis,
            /// The second axis.
            pub y: $axis,
            #[doc = concat!("The axis that varies slowest; ", $flat, " in 2D.")]
            pub z: $axis,
        }

        impl $name {
            /// From three axes.
            #[inline]
            pub const fn new(x: $axis, y: $axis, z: $axis) -> Self {
                Self { x, y, z }
            }

            #[doc = concat!("From two axes, with `z` = ", $flat, ".")]
            #[inline]
            pub const fn xy(x: $axis, y: $axis) -> Self {
                Self { x, y, z: $flat }
            }
        }

        impl From<[$axis; 2]> for $name {
            #[inline]
            fn from([x, y]: [$axis; 2]) -> Self {
                Self::xy(x, y)
            }
        }

        impl From<[$axis; 3]> for $name {
            #[inline]
            fn from([x, y, z]: [$axis; 3]) -> Self {
                Self::new(x, y, z)
            }
        }

        impl From<$name> for [$axis; 3] {
            #[inline]
            fn from($name { x, y, z }: $name) -> Self {
                [x, y, z]
            }
        }
    };
}

triple! {
    /// The position of a tile. Signed, so that a step off the edge is out of bounds and no overflow.
    Coord(i64), flat z = 0
}

triple! {
    /// The position of a chunk, counted in chunks. Negatives are out of bounds.
    ChunkCoord(i64), flat z = 0
}

triple! {
    /// The position of a tile within its chunk.
    LocalCoord(u32), flat z = 0
}

triple! {
    /// A size along each axis.
    Extent(u64), flat z = 1
}

impl Extent {
    /// Whether the position lies in `0..self` on each axis. No axis may exceed `i64::MAX`.
    #[inline]
    pub(crate) const fn holds(self, x: i64, y: i64, z: i64) -> bool {
        // The cast sends negatives above `i64::MAX`, so one comparison checks both ends.
        ((x as u64) < self.x) & ((y as u64) < self.y) & ((z as u64) < self.z)
    }

    /// The row-major index of a position within this extent.
    #[inline]
    pub(crate) const fn index(self, x: u64, y: u64, z: u64) -> u64 {
        x + self.x * (y + self.y * z)
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub(crate) const fn position(self, index: u64) -> [u64; 3] {
        [index % self.x, index / self.x % self.y, index / self.x / self.y]
    }
}
