//! The version of the game that an installed pack was written for.

use std::io;

use serde_json::Value;

use super::source::Source;
use crate::trigger::Trigger;

#[derive(Clone, Copy, Debug)]
pub(super) struct Version {
    pub(super) format: Option<u32>,
    pub(super) stops_later_games: bool,
}

impl Version {
    pub(super) fn read(pack: &mut Source, trigger: &Trigger) -> io::Result<Self> {
        let metadata: Option<Value> =
            pack.text("pack.mcmeta")?.and_then(|text| serde_json::from_str(&text).ok());
        let format = metadata.and_then(|metadata| {
            let pack = &metadata["pack"];
            pack.get("min_format").unwrap_or(&pack["pack_format"]).as_u64()?.try_into().ok()
        });
        // Outside an overlay every game from 1.21 on reads it, and 26.3 has no key `condition`.
        let predicate = pack.text(&format!("data/{trigger}/predicate/has_played.json"))?;
        let stops_later_games = predicate.is_some_and(|text| text.contains("\"condition\""));
        Ok(Self { format, stops_later_games })
    }
}
