//! What generating is doing, and why it does not.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use rtp_game::RconError;
use serde::Serialize;
use tess_rtp_engine::Rect;

use crate::error::Error;

/// What ends a round.
#[derive(Debug)]
pub(super) enum Halt {
    /// The console has logged why.
    Unreachable,
    /// The game's answer, which is not worth asking for again at once.
    Refused(String),
    Stopped(String),
}

impl Halt {
    pub(super) fn because(cause: impl Display) -> Self {
        Self::Stopped(cause.to_string())
    }
}

impl From<RconError> for Halt {
    fn from(error: RconError) -> Self {
        if error.is_answer() { Self::Refused(error.to_string()) } else { Self::Unreachable }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::because(error)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    /// No area is short of spots.
    #[default]
    Idle,
    Working,
    /// For a save, for the game to rest, or for the players to leave.
    Waiting,
    Stopped,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct GeneratingStatus {
    pub(super) state: State,
    pub(super) reason: Option<String>,
    pub(super) bytes: u64,
    pub(super) limit: u64,
    pub(super) islands: Vec<IslandStatus>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct IslandStatus {
    area: String,
    dimension: String,
    min_x: i32,
    min_z: i32,
    max_x: i32,
    max_z: i32,
}

impl IslandStatus {
    pub(super) fn new(area: &str, dimension: &str, blocks: Rect) -> Self {
        Self {
            area: area.to_owned(),
            dimension: dimension.to_owned(),
            min_x: blocks.min_x(),
            min_z: blocks.min_z(),
            max_x: blocks.max_x(),
            max_z: blocks.max_z(),
        }
    }
}

/// The generator's last word, for other threads.
#[derive(Clone, Debug, Default)]
pub(in crate::game) struct Progress(Arc<Mutex<GeneratingStatus>>);

impl Progress {
    pub(in crate::game) fn status(&self) -> GeneratingStatus {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn publish(&self, status: GeneratingStatus) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = status;
    }
}
