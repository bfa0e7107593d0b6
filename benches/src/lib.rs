#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod clock;
mod plot;
mod pool;
mod quantity;
mod race;
mod report;
mod row;
mod scatter;
mod suite;

pub use clock::{WorkerClock, call_time, machine_time, processor_time, wall_time};
pub use plot::{Plot, Series};
pub use quantity::{Quantity, Unit};
pub use race::Contender;
pub use report::Table;
pub use row::Row;
pub use scatter::Scatter;
pub use suite::Suite;
