#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod area;
mod builder;
mod error;
mod game;
mod handle;
mod http;
mod metrics;
mod notice;
mod refusal;
mod service;
mod token;
mod worker;

pub use area::ServedArea;
pub use builder::ServiceBuilder;
pub use error::Error;
pub use notice::Notice;
pub use service::{Service, Stopper};
pub use token::Token;
