//! Spots for players who land together.

pub(crate) mod circle;
pub(crate) mod evenly;
pub(crate) mod finder;
