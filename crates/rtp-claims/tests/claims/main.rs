//! Searches of small made-up servers.

mod bad_input;
mod borders;
mod formats;
mod options;
mod refresh;
mod server;
