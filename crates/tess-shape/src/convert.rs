//! Positions and sizes from arrays, tuples and mint's types.
//!
//! `[i32; N]` converts by reference only. With a second conversion from arrays of integers, the
//! compiler would take every bare `[x, y]` for `i32`, and `[1 << 40, 0]` would overflow.

use crate::{ChunkCoord, Coord, Extent, LocalCoord};

/// Conversions to `$name` from types that `$pattern` takes apart into the arguments of `$make`.
macro_rules! from {
    ($name:ident::$make:ident $axes:tt: $($source:ty => $pattern:pat),+) => {$(
        impl From<$source> for $name {
            #[inline]
            fn from($pattern: $source) -> Self {
                from!(@widen $make $axes)
            }
        }
    )+};
    (@widen $make:ident($($axis:ident),+)) => { Self::$make($($axis.into()),+) };
}

macro_rules! same_width {
    ($($name:ident($axis:ty)),+) => {$(
        from!($name::xy(x, y): [$axis; 2] => [x, y], ($axis, $axis) => (x, y));
        from!($name::new(x, y, z): [$axis; 3] => [x, y, z], ($axis, $axis, $axis) => (x, y, z));

        impl From<$name> for [$axis; 3] {
            #[inline]
            fn from($name { x, y, z }: $name) -> Self {
                [x, y, z]
            }
        }

        impl From<$name> for ($axis, $axis, $axis) {
            #[inline]
            fn from($name { x, y, z }: $name) -> Self {
                (x, y, z)
            }
        }

        #[cfg(feature = "mint")]
        impl From<$name> for mint::Vector3<$axis> {
            #[inline]
            fn from($name { x, y, z }: $name) -> Self {
                Self { x, y, z }
            }
        }

        #[cfg(feature = "mint")]
        impl From<$name> for mint::Point3<$axis> {
            #[inline]
            fn from($name { x, y, z }: $name) -> Self {
                Self { x, y, z }
            }
        }
    )+};
}

same_width!(Coord(i64), ChunkCoord(i64), LocalCoord(u32), Extent(u64));

from!(Coord::xy(x, y): &[i32; 2] => &[x, y], (i32, i32) => (x, y));
from!(Coord::new(x, y, z): &[i32; 3] => &[x, y, z], (i32, i32, i32) => (x, y, z));
from!(ChunkCoord::xy(x, y): &[i32; 2] => &[x, y], (i32, i32) => (x, y));
from!(ChunkCoord::new(x, y, z): &[i32; 3] => &[x, y, z], (i32, i32, i32) => (x, y, z));

#[cfg(feature = "mint")]
mod from_mint {
    use mint::{Point2, Point3, Vector2, Vector3};

    use crate::{ChunkCoord, Coord, Extent, LocalCoord};

    macro_rules! from_mint {
        ($($name:ident($($axis:ty),+)),+) => {$($(
            from!($name::xy(x, y):
                Point2<$axis> => Point2 { x, y }, Vector2<$axis> => Vector2 { x, y });
            from!($name::new(x, y, z):
                Point3<$axis> => Point3 { x, y, z }, Vector3<$axis> => Vector3 { x, y, z });
        )+)+};
    }

    from_mint!(Coord(i32, i64), ChunkCoord(i32, i64), LocalCoord(u32), Extent(u32, u64));
}
