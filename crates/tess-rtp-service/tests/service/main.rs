//! The service, over real sockets and on real files.

mod fixture;
mod game;
mod generating;
mod history;
mod page;
mod requests;
mod spots;
mod stock;
