#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "criterion")]
mod estimates;
mod quantity;
mod race;
mod report;
mod row;
mod suite;

#[cfg(feature = "criterion")]
pub use estimates::Routine;
pub use quantity::{Quantity, Unit};
pub use race::Contender;
pub use report::{Plot, Report, Series, Table};
pub use row::{Row, Target};
pub use suite::{Mode, REPORT_DIR_VAR, Suite};
