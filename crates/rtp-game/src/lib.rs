#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod centre;
mod command;
mod error;
mod id;
mod installed;
mod list;
mod message;
mod pack;
mod price;
mod rcon;
mod release;
mod request;
mod stock;
mod tag;
mod teleport;
mod text;
mod trigger;
mod typed;

pub use command::GameCommand;
pub use error::{AnswerError, InstalledError, PackError, ParseError, TeleportError};
pub use id::GameId;
pub use installed::{Installed, InstalledArea};
pub use message::Message;
pub use pack::{Pack, PackArea, PlaceFate};
pub use price::Price;
pub use rcon::{Arrival, Forced, PlannedTeleport, PlayerName, Rcon, RconError};
pub use release::Release;
pub use request::Request;
pub use rtp_curve::{BlockPos, ChunkPos};
pub use stock::Stock;
pub use tag::PlayerTag;
pub use teleport::Syntax;
pub use text::MessageText;
pub use trigger::Trigger;
pub use typed::{CommandLog, Typed};
