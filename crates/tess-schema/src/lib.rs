#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod field;
#[doc(hidden)]
pub mod probe;
mod schema;

pub use field::{Field, Value};
pub use schema::{Columns, Has, Schema};
