#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod borders;
mod claims;
mod error;
mod exclusions;
mod feed;
mod file;
mod finder;
mod format;
mod formats;
mod found;
mod holdings;
mod json5;
mod land;
mod list;
mod origin;
mod scope;
mod search;
mod source;
mod text;
mod warning;
mod watch;
mod yaml;

pub use borders::Border;
pub use claims::{Claim, Claims};
pub use error::{Error, ErrorKind};
pub use found::Found;
pub use rtp_anvil::World;
pub use rtp_curve::{ColumnPos, Figure};
pub use search::Search;
pub use source::Source;
pub use text::{read_text, read_text_lossy};
pub use warning::Warning;
pub use watch::Watch;
