//! Shared copies of the few names that findings carry.

use std::fmt::Write;

use hashbrown::HashSet;
use rtp_landing::{Id, Landing};

use crate::finding::{Name, Spot};

/// The biome of a spot in a chunk that records none.
const NO_BIOME: &str = "unknown:unknown";

/// Bounds on what is kept, so that a world of ever new names cannot fill the memory.
const MAX_NAMES: usize = 4096;
const MAX_LENGTH: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Names {
    known: HashSet<Name>,
    text: String,
}

impl Names {
    pub(super) fn intern(&mut self, id: Id<'_>) -> Name {
        self.text.clear();
        write!(self.text, "{id}").expect("writing to a String cannot fail");
        if let Some(name) = self.known.get(self.text.as_str()) {
            return name.clone();
        }
        let name = Name::from(self.text.as_str());
        if self.known.len() < MAX_NAMES && name.len() <= MAX_LENGTH {
            self.known.insert(name.clone());
        }
        name
    }

    pub(super) fn spot(&mut self, landing: Landing<'_>) -> Spot {
        Spot {
            pos: landing.feet,
            biome: self.intern(landing.biome.unwrap_or(NO_BIOME.into())),
            ground: self.intern(landing.ground),
        }
    }
}
