#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod canvas;
mod error;
mod kind;
mod land;
mod map;
mod margins;
mod outline;
mod view;

pub use error::Error;
pub use map::Map;
