//! The service, over real sockets and on real files.

mod fixture;
mod game;
mod requests;
mod spots;
