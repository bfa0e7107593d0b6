#![doc = include_str!("../README.md")]

mod anvil_judge;
mod finding;

pub use anvil_judge::AnvilJudge;
pub use finding::{ColumnFinding, ColumnRefusal, Finding, Name, Refusal, Spot};
