#![doc = include_str!("../README.md")]

mod finding;

pub use finding::{ColumnFinding, ColumnRefusal, Finding, Name, Refusal, Spot};
