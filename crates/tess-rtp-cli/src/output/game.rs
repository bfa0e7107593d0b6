//! Positions and names as the game's commands take them.

pub(crate) use tess_rtp::game::{Centre, GameId};
