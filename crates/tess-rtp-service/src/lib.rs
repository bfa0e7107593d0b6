#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod area;
mod area_game;
mod areas;
mod builder;
mod error;
mod game;
mod handle;
mod history_keeper;
mod http;
mod metrics;
mod notice;
mod page;
mod refusal;
mod roster;
mod service;
mod threads;
mod token;
mod worker;

pub use area::ServedArea;
pub use area_game::PlayerCommand;
pub use builder::ServiceBuilder;
pub use error::Error;
pub use notice::Notice;
pub use roster::Reloader;
pub use service::Service;
pub use threads::Stopper;
pub use token::Token;
