#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod borders;
mod claims;
mod error;
mod exclusions;
mod file;
mod finder;
mod format;
mod formats;
mod found;
mod json5;
mod land;
mod list;
mod load;
mod scope;
mod search;
mod source;
mod text;
mod warning;
mod yaml;

pub use borders::Border;
pub use claims::{Claim, Claims};
pub use error::{Error, ErrorKind};
pub use found::Found;
pub use rtp_anvil::{Dimension, DimensionId, World};
pub use rtp_curve::{ColumnPos, Figure, Rect};
pub use search::Search;
pub use source::Source;
pub use text::read_text;
pub use warning::Warning;
