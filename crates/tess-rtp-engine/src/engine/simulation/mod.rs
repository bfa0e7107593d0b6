//! The engine under a fake clock, with workers that the tests hold back, reorder and break.

mod cases;
mod host;
mod load;
mod rig;
mod storm;
mod ways_out;
mod world;
