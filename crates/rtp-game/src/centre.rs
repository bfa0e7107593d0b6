//! Positions as commands take them.

use std::fmt;

use rtp_curve::BlockPos;

/// The middle of a block's floor, shown as `X Y Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Centre(pub(crate) BlockPos);

impl fmt::Display for Centre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlockPos { x, y, z } = self.0;
        write!(f, "{} {y} {}", f64::from(x) + 0.5, f64::from(z) + 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_negative_block_is_nearer_to_zero() {
        assert_eq!(Centre(BlockPos::new(-11, -3, 0)).to_string(), "-10.5 -3 0.5");
        assert_eq!(Centre(BlockPos::new(-1, 64, 29_999_983)).to_string(), "-0.5 64 29999983.5");
    }
}
