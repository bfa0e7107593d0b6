#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "criterion")]
mod estimates;
mod plot;
mod quantity;
mod race;
mod report;
mod row;
mod scatter;
mod suite;

#[cfg(feature = "criterion")]
pub use estimates::Routine;
pub use plot::{Plot, Series};
pub use quantity::{Quantity, Unit};
pub use race::Contender;
pub use report::Table;
pub use row::Row;
pub use scatter::Scatter;
pub use suite::Suite;
