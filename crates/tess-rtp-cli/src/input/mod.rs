//! Files and values that people write.

pub(crate) mod coordinate;
pub(crate) mod exclusions;
pub(crate) mod names;
pub(crate) mod text;
pub(crate) mod values;
