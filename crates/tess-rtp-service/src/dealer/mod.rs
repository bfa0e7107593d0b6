//! The dealer: the thread that owns one dimension's record, and the engines of its areas.

mod ledger;
mod recheck;
mod rounds;
mod supply;

pub(crate) use ledger::Ledger;
pub(crate) use rounds::Dealer;
pub(crate) use supply::Supply;
