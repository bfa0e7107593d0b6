//! The datapack's names.

pub(crate) use tess_rtp::game::{Release, Trigger};
