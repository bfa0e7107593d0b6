//! When each chunk was last given out, for those who let a chunk come again after a while.

pub(crate) mod contract;
pub(crate) mod file;
pub(crate) mod table;
