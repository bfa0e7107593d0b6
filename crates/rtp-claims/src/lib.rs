#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod error;
mod exclusions;
mod text;

pub use error::{Error, ErrorKind};
pub use exclusions::ExclusionFile;
pub use rtp_curve::Rect;
pub use text::read_text;
