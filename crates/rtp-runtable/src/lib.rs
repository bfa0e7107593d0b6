#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod bitmap;
mod bulk;
mod combine;
mod edit;
mod format;
mod iter;
mod kernel;
mod keys;
mod lists;
mod masks;
mod node;
mod page;
mod part;
mod run_list;
mod set;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use bulk::RunError;
pub use format::{BinConfig, BinError, config_hash};
pub use iter::{GoodRuns, Runs};
pub use keys::{GoodKeys, Keys};
pub use table::RunTable;
