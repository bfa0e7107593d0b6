//! Files and values that people write.

pub(crate) mod foreign;
pub(crate) mod names;
pub(crate) mod secret;
pub(crate) mod values;
