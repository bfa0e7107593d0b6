//! The engine's public face, on real region files and real threads.

mod fixture;
mod ledger;
mod live;
mod picking;
mod spread;
mod state;
