//! A set of a chunk's 256 columns. The rule works on whole layers of blocks in this form.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};
use core::{array, fmt};

/// A set of the 16×16 columns of one chunk.
///
/// `x` and `z` count from the chunk's north-west corner, and are taken modulo 16.
///
/// ```
/// use rtp_landing::Columns;
///
/// let mut west = Columns::from_fn(|x, _z| x < 8);
/// west.remove(0, 0);
/// assert!(west.contains(7, 15) && !west.contains(8, 15));
/// assert_eq!(west.len(), 127);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Columns([u16; 16]);

impl Columns {
    /// The whole chunk.
    pub const ALL: Self = Self([u16::MAX; 16]);
    /// No column.
    pub const NONE: Self = Self([0; 16]);

    /// The columns for whose `x` and `z` the function is true.
    pub fn from_fn(mut contains: impl FnMut(u8, u8) -> bool) -> Self {
        Self(array::from_fn(|z| {
            (0..16).fold(0, |row, x| row | u16::from(contains(x, z as u8)) << x)
        }))
    }

    /// Adds a column.
    #[inline]
    pub const fn insert(&mut self, x: u8, z: u8) {
        self.0[z as usize & 15] |= 1 << (x & 15);
    }

    /// Takes a column out.
    #[inline]
    pub const fn remove(&mut self, x: u8, z: u8) {
        self.0[z as usize & 15] &= !(1 << (x & 15));
    }

    /// Whether the column is in the set.
    #[inline]
    pub const fn contains(&self, x: u8, z: u8) -> bool {
        self.0[z as usize & 15] >> (x & 15) & 1 == 1
    }

    /// Whether the set has no column.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// The number of columns.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $row:expr) => {
        impl $operator for Columns {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|z| {
                    let ($a, $b) = (self.0[z], other.0[z]);
                    $row
                }))
            }
        }

        impl $assign for Columns {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Columns {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

/// Draws the set, north up.
impl fmt::Debug for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Columns ")?;
        let mut rows = f.debug_list();
        for row in self.0 {
            rows.entry(&format_args!("{:016b}", row.reverse_bits()));
        }
        rows.finish()
    }
}
