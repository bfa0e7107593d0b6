//! A set of a chunk's 256 columns. The rule works on whole layers of blocks in this form.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use rtp_curve::{ChunkPos, Rect};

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
pub struct Columns(
    /// Four rows to a word: column `x`, `z` is bit `16 * z + x` of the 256.
    pub(crate) [u64; 4],
);

const WEST_EDGE: u64 = 0x0001_0001_0001_0001;
const EAST_EDGE: u64 = WEST_EDGE << 15;

impl Columns {
    /// The whole chunk.
    pub const ALL: Self = Self([u64::MAX; 4]);
    /// No column.
    pub const NONE: Self = Self([0; 4]);
    /// The columns along the chunk's four edges.
    pub(crate) const RIM: Self = {
        let sides = WEST_EDGE | EAST_EDGE;
        Self([sides | 0xFFFF, sides, sides, sides | 0xFFFF << 48])
    };

    /// The columns for whose `x` and `z` the function is true.
    pub fn from_fn(mut contains: impl FnMut(u8, u8) -> bool) -> Self {
        let mut set = Self::NONE;
        for bit in 0..=u8::MAX {
            set.0[usize::from(bit >> 6)] |= u64::from(contains(bit & 15, bit >> 4)) << (bit & 63);
        }
        set
    }

    /// The square of this side whose north-west column is `x`, `z`, cut off at the chunk's edge.
    #[inline]
    pub const fn square(x: u8, z: u8, side: u8) -> Self {
        let side = if side < 16 { side } else { 16 };
        let row = (((1 << side) - 1) << (x & 15)) & 0xFFFF;
        let (mut set, mut z, end) = (Self::NONE, z & 15, (z & 15) + side);
        while z < end && z < 16 {
            set.0[z as usize >> 2] |= row << (16 * (z & 3));
            z += 1;
        }
        set
    }

    /// The columns of a chunk that lie in a rectangle of the world's columns.
    #[inline]
    pub fn of_rect(chunk: ChunkPos, rect: Rect) -> Self {
        let all = Rect::columns_of(chunk);
        match rect.intersection(all) {
            None => Self::NONE,
            Some(part) if part == all => Self::ALL,
            Some(part) => {
                let row = ((1 << part.width()) - 1) << (part.min_x() & 15);
                let mut set = Self::NONE;
                for z in part.min_z() & 15..=part.max_z() & 15 {
                    set.0[z as usize >> 2] |= row << (16 * (z & 3));
                }
                set
            }
        }
    }

    /// Adds a column.
    #[inline]
    pub const fn insert(&mut self, x: u8, z: u8) {
        let (word, bit) = place(x, z);
        self.0[word] |= bit;
    }

    /// Takes a column out.
    #[inline]
    pub const fn remove(&mut self, x: u8, z: u8) {
        let (word, bit) = place(x, z);
        self.0[word] &= !bit;
    }

    /// Whether the column is in the set.
    #[inline]
    pub const fn contains(&self, x: u8, z: u8) -> bool {
        let (word, bit) = place(x, z);
        self.0[word] & bit != 0
    }

    /// Whether the set has no column.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The number of columns.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The columns at least `margin` from the chunk's edge, for a margin below 8.
    #[inline]
    pub(crate) fn inset(margin: u8) -> Self {
        const INSETS: [Columns; 8] = {
            let (mut insets, mut margin) = ([Columns::NONE; 8], 0);
            while margin < 8 {
                insets[margin as usize] = Columns::square(margin, margin, 16 - 2 * margin);
                margin += 1;
            }
            insets
        };
        INSETS[usize::from(margin)]
    }

    /// The column farthest from the chunk's edge; of several, the first row by row.
    pub(crate) fn innermost(self) -> Option<(u8, u8)> {
        if self.is_empty() {
            return None;
        }
        let inner = (0..8).rev().map(|m| self & Self::inset(m)).find(|set| !set.is_empty())?;
        let word = inner.0.iter().position(|&word| word != 0)?;
        let bit = word as u8 * 64 + inner.0[word].trailing_zeros() as u8;
        Some((bit & 15, bit >> 4))
    }

    /// The set with its neighbours to the east and west.
    #[inline]
    fn widened(self) -> Self {
        Self(self.0.map(|word| word | (word & !EAST_EDGE) << 1 | (word & !WEST_EDGE) >> 1))
    }

    /// The set with its neighbours to the north and south.
    #[inline]
    fn lengthened(self) -> Self {
        let [a, b, c, d] = self.0;
        let spread = |north: u64, own: u64, south: u64| {
            own | own << 16 | north >> 48 | own >> 16 | south << 48
        };
        Self([spread(0, a, b), spread(a, b, c), spread(b, c, d), spread(c, d, 0)])
    }

    /// The set with the columns that share a side with one of its own.
    #[inline]
    pub(crate) fn with_neighbours(self) -> Self {
        self.widened() | self.lengthened()
    }

    /// The columns of `floor` that are joined to this part of it by their sides.
    #[inline]
    pub(crate) fn spread_over(mut self, floor: Self) -> Self {
        loop {
            let wider = self.with_neighbours() & floor;
            if (wider - self).is_empty() {
                return self;
            }
            self = wider;
        }
    }

    /// The columns of the next chunk, one step along x or z, that share a side with one of these.
    #[inline]
    pub(crate) fn across(self, side: (i32, i32)) -> Self {
        Self(match side {
            (..=-1, _) => self.0.map(|word| (word & WEST_EDGE) << 15),
            (1.., _) => self.0.map(|word| (word & EAST_EDGE) >> 15),
            (_, ..=-1) => [0, 0, 0, self.0[0] << 48],
            _ => [self.0[3] >> 48, 0, 0, 0],
        })
    }

    /// The union of the squares of this radius around each column.
    #[inline]
    pub(crate) fn grown(self, radius: u8) -> Self {
        (0..radius).fold(self, |set, _| set.widened().lengthened())
    }

    /// The centres of the 3×3 squares that lie wholly in the set.
    #[inline]
    pub(crate) fn shrunk(self) -> Self {
        Self::inset(1) - (!self).grown(1)
    }
}

/// The word and the bit of a column.
const fn place(x: u8, z: u8) -> (usize, u64) {
    ((z as usize & 15) >> 2, 1 << ((z & 3) * 16 + (x & 15)))
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $operator for Columns {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $bits;
                let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
                Self([word(a, e), word(b, f), word(c, g), word(d, h)])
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
        for z in 0..16 {
            let row = (self.0[z / 4] >> (z % 4 * 16)) as u16;
            rows.entry(&format_args!("{:016b}", row.reverse_bits()));
        }
        rows.finish()
    }
}
