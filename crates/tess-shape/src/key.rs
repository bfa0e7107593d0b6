//! Single numbers that name a chunk or a tile. Each has a meaning only together with a shape.

macro_rules! key {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(transparent))]
        pub struct $name($raw);

        impl $name {
            /// Wraps a number. Whether it is in bounds is checked where it is used.
            #[inline]
            pub const fn new(value: $raw) -> Self {
                Self(value)
            }

            /// The number.
            #[inline]
            pub const fn get(self) -> $raw {
                self.0
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.fmt(f)
            }
        }

        #[cfg(test)]
        static_assertions::assert_eq_size!($name, $raw);
        #[cfg(test)]
        static_assertions::assert_impl_all!($name: Send, Sync);
    };
}

key! {
    /// A chunk's row-major index in its world, x fastest. It changes with the shape's size, so file
    /// saves by [`ChunkCoord`](crate::ChunkCoord).
    ChunkKey(u64)
}

key! {
    /// A tile's row-major index in its chunk, x fastest.
    LocalTileId(u32)
}

key! {
    /// A tile's index in its world: `chunk key × tiles per chunk + local id`.
    TileKey(u128)
}

impl LocalTileId {
    /// The tile's place in a slice that holds one value for each tile of a chunk.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tile, named by its chunk and its place in that chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ResolvedTile {
    /// The chunk that holds the tile.
    pub chunk: ChunkKey,
    /// The tile within that chunk.
    pub local: LocalTileId,
}
