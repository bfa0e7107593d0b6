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
mod homes;
mod land;
mod list;
mod origin;
mod scope;
mod search;
mod source;
mod syntax;
mod warning;
mod watch;
mod worlds;

pub use borders::Border;
pub use claims::{Claim, Claims};
pub use error::{Error, ErrorKind};
pub use found::Found;
pub use rtp_anvil::World;
pub use rtp_curve::{ColumnPos, Figure};
pub use search::Search;
pub use source::{ParseSourceError, Source};
pub use syntax::text::{read_text, read_text_lossy};
pub use warning::Warning;
pub use watch::Watch;
