#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod centre;
mod error;
mod id;
mod pack;
mod rcon;
mod release;
mod trigger;

pub use centre::Centre;
pub use error::{PackError, ParseError};
pub use id::GameId;
pub use pack::{Pack, PackArea};
pub use rcon::{Rcon, RconError};
pub use release::Release;
pub use rtp_curve::BlockPos;
pub use rtp_landing::Rule;
pub use trigger::Trigger;
