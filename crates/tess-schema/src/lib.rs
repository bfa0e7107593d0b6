#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod field;
#[doc(hidden)]
pub mod probe;
mod schema;
mod storable;

pub use field::{Field, Value};
#[doc(hidden)]
pub use schema::FieldVisitor;
pub use schema::{Columns, Has, Schema, StorableSchema};
pub use storable::Storable;
