//! What can go wrong.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

/// Text that cannot stand in a command.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// Not an id of a block, biome or dimension.
    #[error("`{0}` is not of the form NAME or NAMESPACE:NAME, in letters, digits and _")]
    Id(String),
    /// Not a player's name or UUID.
    #[error("a player is a UUID, or a name of up to 16 letters, digits and _")]
    Player,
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
    /// Not a tag that a selector can name.
    #[error(
        "expected a tag of 1 to {limit} characters, with no line end, tab or control character"
    )]
    Tag {
        /// The most characters.
        limit: usize,
    },
    /// Not a count of levels or items that a player could have.
    #[error("a price is from 1 to {limit} levels or items")]
    Price {
        /// The highest count.
        limit: u32,
    },
    /// Not one command.
    #[error(
        "expected one command of up to {limit} characters, with no line end or tab in it and no \\ \
         at its end; for several, write a function and give `function NAME`"
    )]
    Command {
        /// The most characters.
        limit: usize,
    },
    /// A message that is too long.
    #[error("a message may have at most {limit} characters")]
    LongMessage {
        /// The most characters.
        limit: usize,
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
    /// A new player would be sent more than once.
    #[error("only one area of a pack can have first_join")]
    SeveralFirstJoins,
    /// A player who has died would be sent more than once.
    #[error("only one area of a pack can have on_respawn")]
    SeveralRespawns,
    /// The trigger that would lead back is in use.
    #[error("the way back needs the trigger `{0}`, which an area has; give that area another")]
    BackTrigger(String),
    /// A price names a vanilla item that the release lacks.
    #[error("the price is in {item}, and Minecraft {release} has no such item")]
    UnknownItem {
        /// The item's id.
        item: String,
        /// The release's name.
        release: &'static str,
    },
    /// An area under a roof has places.
    #[error(
        "a datapack cannot find safe spots in new land under a roof; `rtp serve --generate` can"
    )]
    Roof,
    /// An area with places has a way out that leads beyond the land that is generated.
    #[error(
        "in new land a datapack can test a way out of at most {limit} blocks; `rtp serve \
         --generate` can test any"
    )]
    LongWayOut {
        /// The longest way out.
        limit: u16,
    },
    /// The areas have too many spots together.
    #[error("a pack holds at most {limit} spots, and this one would have {spots}")]
    TooManySpots {
        /// The spots of all areas.
        spots: usize,
        /// The most that a pack holds.
        limit: usize,
    },
    /// The zip could not be put together.
    #[error("cannot make the zip")]
    Zip(#[source] io::Error),
}

/// Why an installed pack, or what the game saved of it, cannot be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstalledError {
    /// A pack or a storage file is damaged or cannot be opened.
    #[error("{}: {cause}", path.display())]
    Unreadable {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Two packs overwrite each other's functions.
    #[error("{} and {} both have /trigger {trigger}; remove one", paths[0].display(), paths[1].display())]
    SameTrigger {
        /// The trigger.
        trigger: String,
        /// The two packs.
        paths: [PathBuf; 2],
    },
}

/// Why a version of the game has no command for a teleport.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TeleportError {
    /// The dimension, which is not the Overworld.
    #[error("before Minecraft 1.13 no command can send a player to {0}")]
    OtherDimension(String),
}

/// An answer that the game does not give to the command that was sent.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("the server answered `{command}` with {answer:?}")]
pub struct AnswerError {
    command: String,
    answer: String,
}

impl AnswerError {
    pub(crate) fn new(command: &str, answer: &str) -> Self {
        Self { command: command.to_owned(), answer: answer.chars().take(200).collect() }
    }
}
