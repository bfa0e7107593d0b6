//! Servers and clients on loopback, for the tests and benchmarks of the service. They panic on any fault.
#![forbid(unsafe_code)]

mod process;
mod rcon;
mod redis;

pub use rcon::{Quirks, RconServer};
pub use redis::Redis;
