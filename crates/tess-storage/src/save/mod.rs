//! Pages and worlds as bytes. `docs/reference/storage-format.md` describes the format.

pub(crate) mod columns;
mod error;
pub(crate) mod fields;
mod frame;
pub(crate) mod page;
#[cfg(feature = "serde")]
mod with_serde;
mod world;

pub use error::LoadError;
