use rtp_curve::{CenterOutOfRange, Curve, ShapeError};

/// Why a sampler cannot take an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shape makes no sense.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// No curve can be centred on the shape.
    #[error(transparent)]
    Center(#[from] CenterOutOfRange),
    /// Part of the shape has no keys.
    #[error("the shape reaches more than {} chunks from the curve's centre", Curve::REACH)]
    OutOfReach,
    /// The table has keys that the curve has not.
    #[error("the table has {table} keys, but the curve only {curve}")]
    TableTooLong {
        /// The table's length.
        table: u64,
        /// The curve's number of keys.
        curve: u64,
    },
    /// The mean or the deviation is out of range, or not a number.
    #[error("the mean must be 0 or more and the deviation above 0, and both at most 2^32")]
    Distribution,
}
