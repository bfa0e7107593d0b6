#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod declare;
mod field;
#[doc(hidden)]
pub mod probe;
mod saved;
mod schema;
mod storable;

pub use field::{Field, Value};
pub use saved::{FieldVisitor, StorableSchema};
pub use schema::{Columns, Has, Schema};
pub use storable::Storable;
