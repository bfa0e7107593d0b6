//! Judging every chunk of an area.

mod region;
mod report;
mod run;
mod summary;

pub(crate) use region::Scope;
pub use report::{Outcome, RegionReport};
pub(crate) use run::scan;
pub use summary::{BiomeCount, Summary};
