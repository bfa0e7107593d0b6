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

macro_rules! each_axis {
    ($name:ident: $operator:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<T: Into<$name>> $operator<T> for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let Self { x, y, z } = other.into();
                Self::new(self.x.$method(x), self.y.$method(y), self.z.$method(z))
            }
        }

        impl<T: Into<$name>> $assign<T> for $name {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

macro_rules! arithmetic {
    ($($name:ident),+) => {$(
        each_axis!($name: Add::add, AddAssign::add_assign);
        each_axis!($name: Sub::sub, SubAssign::sub_assign);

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
