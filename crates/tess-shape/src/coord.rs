//! Positions and sizes along three axes. A 2D world is the layer `z = 0`.

macro_rules! triple {
    ($(#[$doc:meta])* $name:ident($axis:ty), flat z = $flat:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "[{}, {}, {}]", self.x, self.y, self.z)
            }
        }

        impl Default for $name {
            #[doc = concat!("`x` and `y` are 0, and `z` is ", $flat, ", as in any 2D value.")]
            #[inline]
            fn default() -> Self {
                Self::xy(0, 0)
            }
        }
    };
}

triple! {
    /// The position of a tile. Positions are ordered as tiles are visited: by `z`, then `y`, then `x`.
    ///
    /// ```
    /// use tess_shape::Coord;
    ///
    /// let player = Coord::xy(-3, 8);
    /// assert_eq!(player + [1, 0], Coord::xy(-2, 8));
    /// assert_eq!((player - Coord::xy(1, 2)) * 2, Coord::xy(-8, 12));
    /// assert!(Coord::xy(9, 0) < Coord::xy(0, 1));
    ///
    /// // An array of `i32` converts by reference, so that a bare `[1 << 40, 0]` is one of `i64`.
    /// let cell: [i32; 2] = [-3, 8];
    /// assert_eq!([Coord::from(&cell), Coord::from((cell[0], cell[1]))], [player; 2]);
    /// ```
    Coord(i64), flat z = 0
}

triple! {
    /// The position of a chunk, counted in chunks. Chunk `[0, 0]` starts at tile `[0, 0]`.
    ChunkCoord(i64), flat z = 0
}

triple! {
    /// The position of a tile within its chunk.
    LocalCoord(u32), flat z = 0
}

triple! {
    /// A size along each axis.
    ///
    /// ```
    /// use tess_shape::Extent;
    ///
    /// assert_eq!(Extent { x: 4, y: 3, ..Extent::default() }, Extent::new(4, 3, 1));
    /// ```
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
