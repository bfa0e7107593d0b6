//! Conversions between coordinates and keys. Every divisor is a constant of the shape, so they
//! compile to shifts, masks and multiplications.

use crate::{
    ChunkCoord, ChunkKey, Coord, Extent, Geometry, LocalCoord, LocalTileId, ResolvedTile, TileBox,
    TileKey,
};

/// A tile count as a type, which lets generic code size an array by it.
#[derive(Clone, Copy, Debug)]
pub struct Len<const N: usize>;

/// The extents of a world and of its chunks. Declare one with [`shape!`](crate::shape).
///
/// Each conversion gives `None` for input that is out of bounds.
///
/// ```
/// use tess_shape::{ChunkCoord, Shape, shape};
///
/// shape! { struct Arena { origin: [-64, -64], size: [128, 128], chunk: [32, 32] } }
///
/// let tile = Arena::resolve([-1, 0]).unwrap();
/// assert_eq!(Arena::chunk_coord(tile.chunk), Some(ChunkCoord::xy(-1, 0)));
/// assert!(Arena::contains([-64, 63]) && !Arena::contains([64, 0]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "declare a shape with `shape!`"
)]
pub trait Shape: 'static {
    /// The checked extents, from which all else follows.
    const GEOMETRY: Geometry;

    /// [`Len`] of [`Self::LOCAL_TILE_COUNT`].
    type Len;

    /// The world's extent in tiles.
    const SIZE: Extent = Self::GEOMETRY.size;
    /// A chunk's extent in tiles.
    const CHUNK: Extent = Self::GEOMETRY.chunk;
    /// The world's extent in chunks.
    const CHUNKS: Extent = Self::GEOMETRY.chunks;
    /// The number of chunks. Keys run from zero to one less.
    const CHUNK_COUNT: u64 = Self::GEOMETRY.chunk_count;
    /// The number of tiles in one chunk.
    const LOCAL_TILE_COUNT: usize = Self::GEOMETRY.local_tile_count;
    /// The number of tiles in the world.
    const TILE_COUNT: u128 = Self::CHUNK_COUNT as u128 * Self::LOCAL_TILE_COUNT as u128;
    /// The box of all tiles.
    const BOUNDS: TileBox = TileBox::new(Self::GEOMETRY.origin, Self::SIZE);

    /// Whether the tile is in bounds.
    #[inline]
    fn contains(tile: impl Into<Coord>) -> bool {
        let [x, y, z] = offset(tile.into().into(), Self::GEOMETRY.origin.into());
        Self::SIZE.holds(x, y, z)
    }

    /// Whether the chunk is in bounds.
    #[inline]
    fn contains_chunk(key: ChunkKey) -> bool {
        key.get() < Self::CHUNK_COUNT
    }

    /// The tile's chunk, and its place in that chunk.
    #[inline]
    fn resolve(tile: impl Into<Coord>) -> Option<ResolvedTile> {
        let [x, y, z] = offset(tile.into().into(), Self::GEOMETRY.origin.into());
        if !Self::SIZE.holds(x, y, z) {
            return None;
        }
        let (x, y, z, chunk) = (x as u64, y as u64, z as u64, Self::CHUNK);
        Some(ResolvedTile {
            chunk: ChunkKey::new(Self::CHUNKS.index(x / chunk.x, y / chunk.y, z / chunk.z)),
            local: LocalTileId::new(chunk.index(x % chunk.x, y % chunk.y, z % chunk.z) as u32),
        })
    }

    /// The position of a chunk's tile: the inverse of [`Self::resolve`].
    #[inline]
    fn coord(chunk: ChunkKey, local: LocalTileId) -> Option<Coord> {
        let Coord { x, y, z } = Self::chunk_bounds(chunk)?.origin();
        let local = Self::local_coord(local)?;
        Some(Coord::new(x + i64::from(local.x), y + i64::from(local.y), z + i64::from(local.z)))
    }

    /// The position of the chunk that holds a tile, in bounds or not.
    #[inline]
    fn chunk_of(tile: impl Into<Coord>) -> ChunkCoord {
        let (Coord { x, y, z }, chunk) = (tile.into(), Self::CHUNK);
        ChunkCoord::new(x >> chunk.x.ilog2(), y >> chunk.y.ilog2(), z >> chunk.z.ilog2())
    }

    /// The key of the chunk at a position counted in chunks.
    #[inline]
    fn chunk_key(chunk: impl Into<ChunkCoord>) -> Option<ChunkKey> {
        let [x, y, z] = offset(chunk.into().into(), Self::chunk_of(Self::GEOMETRY.origin).into());
        Self::CHUNKS
            .holds(x, y, z)
            .then(|| ChunkKey::new(Self::CHUNKS.index(x as u64, y as u64, z as u64)))
    }

    /// The inverse of [`Self::chunk_key`].
    #[inline]
    fn chunk_coord(key: ChunkKey) -> Option<ChunkCoord> {
        let [x, y, z] = Self::CHUNKS.position(key.get());
        let first = Self::chunk_of(Self::GEOMETRY.origin);
        Self::contains_chunk(key).then(|| first + [x as i64, y as i64, z as i64])
    }

    /// The id of the tile at a position within a chunk.
    #[inline]
    fn local_id(local: impl Into<LocalCoord>) -> Option<LocalTileId> {
        let LocalCoord { x, y, z } = local.into();
        Self::CHUNK
            .holds(x.into(), y.into(), z.into())
            .then(|| LocalTileId::new(Self::CHUNK.index(x.into(), y.into(), z.into()) as u32))
    }

    /// The inverse of [`Self::local_id`].
    #[inline]
    fn local_coord(id: LocalTileId) -> Option<LocalCoord> {
        let [x, y, z] = Self::CHUNK.position(id.get().into());
        (id.index() < Self::LOCAL_TILE_COUNT)
            .then_some(LocalCoord::new(x as u32, y as u32, z as u32))
    }

    /// One number for a tile. The tiles of a chunk have consecutive keys.
    #[inline]
    fn tile_key(tile: impl Into<Coord>) -> Option<TileKey> {
        let ResolvedTile { chunk, local } = Self::resolve(tile)?;
        let first = u128::from(chunk.get()) * Self::LOCAL_TILE_COUNT as u128;
        Some(TileKey::new(first + u128::from(local.get())))
    }

    /// The inverse of [`Self::tile_key`].
    #[inline]
    fn tile_coord(key: TileKey) -> Option<Coord> {
        let tiles = Self::LOCAL_TILE_COUNT as u128;
        let chunk = ChunkKey::new(u64::try_from(key.get() / tiles).ok()?);
        Self::coord(chunk, LocalTileId::new((key.get() % tiles) as u32))
    }

    /// The box of a chunk's tiles.
    #[inline]
    fn chunk_bounds(key: ChunkKey) -> Option<TileBox> {
        let (ChunkCoord { x, y, z }, chunk) = (Self::chunk_coord(key)?, Self::CHUNK);
        let origin = Coord::new(x * chunk.x as i64, y * chunk.y as i64, z * chunk.z as i64);
        Some(TileBox::new(origin, chunk))
    }

    /// The chunks that hold a tile of `area`, in key order. What lies out of bounds is left out.
    #[inline]
    fn chunks_in(area: TileBox) -> impl Iterator<Item = ChunkKey> + Clone {
        let area = Self::whole_chunks(area.intersection(Self::BOUNDS));
        let scaled = |tile| Coord::from(<[i64; 3]>::from(Self::chunk_of(tile)));
        TileBox::between(scaled(area.origin()), scaled(area.end()))
            .tiles()
            .filter_map(|Coord { x, y, z }| Self::chunk_key([x, y, z]))
    }

    /// The smallest box of whole chunks that holds `area`, in bounds or not.
    ///
    /// ```
    /// use tess_shape::{Shape, TileBox, shape};
    ///
    /// shape! { struct Plane { chunk: [32, 32] } }
    ///
    /// let level = TileBox::spanning([-10, 0], [99, 49]);
    /// assert_eq!(Plane::whole_chunks(level), TileBox::spanning([-32, 0], [127, 63]));
    /// ```
    #[inline]
    fn whole_chunks(area: TileBox) -> TileBox {
        if area.is_empty() {
            return TileBox::EMPTY;
        }
        let [x, y, z] = <[u64; 3]>::from(Self::CHUNK).map(|extent| extent as i64 - 1);
        let (low, high) = (area.origin(), area.end() - [1, 1, 1]);
        TileBox::spanning(
            [low.x & !x, low.y & !y, low.z & !z],
            [high.x | x, high.y | y, high.z | z],
        )
    }
}

/// How far `at` lies past `origin`. A difference that wraps is out of bounds in any case.
#[inline]
fn offset(at: [i64; 3], origin: [i64; 3]) -> [i64; 3] {
    [at[0].wrapping_sub(origin[0]), at[1].wrapping_sub(origin[1]), at[2].wrapping_sub(origin[2])]
}

/// Declares a [`Shape`] from a world's `size` and a `chunk`'s size, in tiles, on two or three axes.
///
/// The world starts at zero, or at `origin`. With `chunk` alone it is [vast](Geometry::vast) and
/// centred on zero, which suits a world that is streamed or gets its bounds at run time.
///
/// A shape that breaks a rule of [`Geometry`] is a compile error that names the rule.
///
/// ```
/// tess_shape::shape! {
///     pub struct Island { size: [640, 480], chunk: [32, 32] }
///     pub struct Mine { origin: [-512, -512, -64], size: [1024, 1024, 80], chunk: [16, 16, 16] }
///     pub struct Plane { chunk: [32, 32] }
/// }
/// ```
#[macro_export]
macro_rules! shape {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident { $($geometry:tt)* }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name;

        impl $crate::Shape for $name {
            const GEOMETRY: $crate::Geometry = $crate::__geometry!($($geometry)*);
            type Len = $crate::Len<{ <$name as $crate::Shape>::GEOMETRY.local_tile_count() }>;
        }
    )+};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __geometry {
    ($(origin: $origin:expr,)? size: $size:expr, chunk: $chunk:expr $(,)?) => {
        $crate::Geometry::new(&$size, &$chunk)$(.with_origin(&$origin))?
    };
    (chunk: $chunk:expr $(,)?) => {
        $crate::Geometry::vast(&$chunk)
    };
    ($($other:tt)*) => {
        ::core::compile_error!("write `chunk`, or `size, chunk`, or `origin, size, chunk`, in that order")
    };
}
