//! Sums, multiples and the order of positions. Overflow does what it does for `i64`.

use core::{
    cmp::Ordering,
    ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign},
};

use crate::{ChunkCoord, Coord, LocalCoord};

macro_rules! row_major_order {
    ($($name:ident),+) => {$(
        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                (self.z, self.y, self.x).cmp(&(other.z, other.y, other.x))
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    )+};
}

row_major_order!(Coord, ChunkCoord, LocalCoord);

// No blanket over `Into`, which would clash with a user's own `impl Add<Direction> for Coord`.
macro_rules! add_and_sub {
    ($name:ident: $($other:ty),+) => {$(
        add_and_sub!($name, $other, Add::add, AddAssign::add_assign);
        add_and_sub!($name, $other, Sub::sub, SubAssign::sub_assign);
    )+};
    ($name:ident, $other:ty, $operator:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl $operator<$other> for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: $other) -> Self {
                let Self { x, y, z } = other.into();
                Self::new(self.x.$method(x), self.y.$method(y), self.z.$method(z))
            }
        }

        impl $assign<$other> for $name {
            #[inline]
            fn $assign_method(&mut self, other: $other) {
                *self = self.$method(other);
            }
        }
    };
}

macro_rules! arithmetic {
    ($($name:ident),+) => {$(
        add_and_sub!($name: $name, [i64; 2], [i64; 3]);
        add_and_sub!($name: (i64, i64), (i64, i64, i64), (i32, i32), (i32, i32, i32));

        impl Mul<i64> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self::new(self.x * factor, self.y * factor, self.z * factor)
            }
        }

        impl MulAssign<i64> for $name {
            #[inline]
            fn mul_assign(&mut self, factor: i64) {
                *self = *self * factor;
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::new(-self.x, -self.y, -self.z)
            }
        }
    )+};
}

arithmetic!(Coord, ChunkCoord);
