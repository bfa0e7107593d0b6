#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod config;
mod error;
mod file;
mod foreign;
mod import;
mod install;
mod key;
mod keys;
mod layer;
mod layers;
mod names;
mod options;
#[cfg(test)]
mod reference;
mod secret;
mod suggest;
mod template;
mod values;

pub use config::Config;
pub use error::Error;
pub use foreign::flag_for;
pub use import::{Imported, import};
pub use install::{Change, Proposal};
pub use key::{Command, Key, Kind, Topic};
pub use keys::TOPICS;
pub use layer::Flags;
pub use layers::Layers;
pub use options::{
    DatapackOptions, HistoryOptions, MapOptions, Options, PickOptions, ReportFormat, ServeOptions,
    SpotFormat,
};
pub use secret::read_secret;
pub use suggest::suggest_blocks;
pub use template::template;
pub use values::{parse_block, parse_seed};
