//! The borders that plugins keep players within.

mod border;
pub(crate) mod chunky;
pub(crate) mod world_border;

pub use self::border::Border;
