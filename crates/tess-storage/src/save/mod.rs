//! Pages and worlds as bytes. `docs/storage-format.md` describes the format.

mod columns;
mod error;
mod frame;
mod page;
#[cfg(feature = "serde")]
mod with_serde;
mod world;

pub use error::LoadError;
