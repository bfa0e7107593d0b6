#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod bitmap;
mod bulk;
mod edit;
mod format;
mod iter;
mod kernel;
mod lists;
mod node;
mod page;
mod run_list;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use bulk::RunError;
pub use format::{BinConfig, BinError, config_hash};
pub use iter::{GoodRuns, Runs};
pub use table::RunTable;
