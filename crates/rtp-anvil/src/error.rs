//! Errors that name their place.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use rtp_curve::ChunkPos;

use crate::{Damage, DimensionId};

/// Why a world, a dimension or a whole file could not be read. The message holds path and cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`path` and `cause` mean the same in every variant")]
pub enum Error {
    /// The operating system refused, or the path does not exist.
    #[error("{}: {cause}", Shown(path))]
    Io { path: PathBuf, cause: io::Error },
    /// A `.dat` file or the header of a region file is damaged.
    #[error("{}: {cause}", Shown(path))]
    Damaged { path: PathBuf, cause: Damage },
    /// The path is no world, dimension, `region` or server folder.
    #[error(
        "{}: no Minecraft world here; expected a world, dimension, region or server folder",
        Shown(path)
    )]
    NotAWorld { path: PathBuf },
    /// The path is an `entities` or `poi` folder, whose `.mca` files are not terrain.
    #[error("{}: these files hold no terrain; it is in the region folder beside them", Shown(path))]
    NotTerrain { path: PathBuf },
    /// The world is one of Bedrock Edition.
    #[error("{}: this is a Bedrock Edition world; only Java Edition is supported", Shown(path))]
    Bedrock { path: PathBuf },
    /// Never returned, since `.linear` files are read.
    #[error("{}: the .linear region format is not supported; convert it to .mca", Shown(path))]
    Linear { path: PathBuf },
    /// The region folder holds only `.mcr` files.
    #[error(
        "{}: the .mcr (McRegion) format is not supported; open the world in Minecraft 1.8 or later",
        Shown(path)
    )]
    McRegion { path: PathBuf },
    /// The world has no region folder for the dimension `wanted`, only for those `present`.
    #[error("{}: the world has no dimension {wanted}; {}", Shown(path), Present(present))]
    NoSuchDimension { path: PathBuf, wanted: DimensionId, present: Vec<DimensionId> },
}

impl Error {
    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        match self {
            Self::Io { path, .. }
            | Self::Damaged { path, .. }
            | Self::NotAWorld { path }
            | Self::NotTerrain { path }
            | Self::Bedrock { path }
            | Self::Linear { path }
            | Self::McRegion { path }
            | Self::NoSuchDimension { path, .. } => path,
        }
    }

    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: Damage) -> Self {
        Self::Damaged { path: path.to_owned(), cause }
    }
}

/// One unreadable chunk: its file, its position and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: chunk {pos}: {cause}", Shown(path))]
pub struct ChunkError {
    pub(crate) path: PathBuf,
    pub(crate) pos: ChunkPos,
    pub(crate) cause: Damage,
}

impl ChunkError {
    /// The region file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The chunk that was asked for.
    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// What is wrong with it.
    pub fn cause(&self) -> Damage {
        self.cause
    }
}

/// A path with its control characters escaped, since `server.properties` can put any there.
struct Shown<'a>(&'a Path);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string_lossy().chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }
        })
    }
}

struct Present<'a>(&'a [DimensionId]);

impl fmt::Display for Present<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("it has no region files at all");
        }
        for (i, id) in self.0.iter().enumerate() {
            write!(f, "{}{id}", if i == 0 { "it has " } else { ", " })?;
            if let Some(number) = id.forge_number() {
                write!(f, " (DIM{number})")?;
            }
        }
        Ok(())
    }
}
