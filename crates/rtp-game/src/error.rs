//! What can go wrong.

use std::io;

use thiserror::Error;

/// Text that cannot stand in a command.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// Not an id of a block, biome or dimension.
    #[error("`{0}` is not of the form NAME or NAMESPACE:NAME, in letters, digits and _")]
    Id(String),
    /// Not a name for a trigger.
    #[error("expected up to 32 of a-z, 0-9 and _, starting with a letter")]
    Trigger,
    /// A trigger named `minecraft`.
    #[error("that namespace is the game's own")]
    ReservedTrigger,
    /// Not a release that a pack can be written for.
    #[error("expected a release from {oldest} to {newest}, such as 1.21.4")]
    Release {
        /// The first release that is known.
        oldest: &'static str,
        /// The last release that is known.
        newest: &'static str,
    },
}

/// Why a pack cannot be made.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PackError {
    /// The pack was given no area.
    #[error("a datapack needs an area")]
    NoArea,
    /// Two areas would overwrite each other's functions.
    #[error("two areas have the trigger `{0}`")]
    SameTrigger(String),
    /// The zip could not be put together.
    #[error("cannot make the zip")]
    Zip(#[source] io::Error),
}
