//! Who was sent where, and when.

mod entry;
mod row;
mod store;

pub use entry::{HistoryEntry, HistoryFilter};
pub use store::History;
