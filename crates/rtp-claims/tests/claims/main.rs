//! Searches of small made-up servers.

mod bad_input;
mod borders;
#[cfg(feature = "sqlite")]
mod databases;
mod formats;
mod homes;
mod options;
mod refresh;
mod server;
mod worlds;
#[cfg(feature = "sqlite")]
mod writer;
