#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod centre;
mod error;
mod id;
mod installed;
mod list;
mod message;
mod pack;
mod rcon;
mod release;
mod request;
mod stock;
mod tag;
mod teleport;
mod trigger;
mod typed;

pub use centre::Centre;
pub use error::{AnswerError, InstalledError, PackError, ParseError, TeleportError};
pub use id::GameId;
pub use installed::{Installed, InstalledArea};
pub use message::{Message, MessageText};
pub use pack::{Pack, PackArea};
pub use rcon::{Arrival, Forced, PlannedTeleport, PlayerName, Rcon, RconError};
pub use release::Release;
pub use request::Request;
pub use rtp_curve::BlockPos;
pub use rtp_landing::Rule;
pub use stock::Stock;
pub use tag::PlayerTag;
pub use teleport::Syntax;
pub use trigger::Trigger;
pub use typed::{CommandLog, Typed};
