#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod cause;
mod columns;

pub use cause::Cause;
pub use columns::Columns;
