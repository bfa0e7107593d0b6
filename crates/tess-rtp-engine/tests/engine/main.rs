//! The engine's public face, on real region files and real threads.

mod fixture;
mod live;
mod picking;
mod spread;
mod state;
