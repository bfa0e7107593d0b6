//! What keeps a pack harmless in a game that it was not written for.
//!
//! A game only logs a function or a tag that it cannot read. But a predicate or a dialog can keep
//! it from starting, so those lie in overlays, which only the formats that they name look into.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::files::{self, Files};
use crate::trigger::Trigger;

/// The overlay for the pack's own format.
pub(super) const OWN: &str = "own_version";
const PREDICATES: &str = "predicates";
const LATER: &str = "later_versions";
/// The format of 1.20.2, the first with overlays.
const FIRST_OVERLAYS: u32 = 18;
/// The last format without a minor number.
const LAST_WHOLE: u32 = 81;
/// A player who has been in the world for this many ticks, or has ever left it, is not new.
const PLAYED_TICKS: u32 = 100;

/// Adds `pack.mcmeta`, the predicates of the area that takes new players, and `NAME:version`, which
/// tells of a game of another format.
pub(super) fn add(files: &mut Files, name: &Trigger, greeter: Option<&Trigger>, description: &str) {
    let release = files.release;
    let format = release.format();
    let has_overlays = format >= FIRST_OVERLAYS;
    let notice = format!(
        "say The datapack of /trigger {name} was written for Minecraft {}, and this game is \
         another version. Write it again with rtp datapack.\n",
        release.name()
    );
    let silence = "# The pack was written for this version of the game.\n".to_owned();
    let (overlay, formats, base_text, overlay_text) = if has_overlays {
        (OWN, format..=format, notice.clone(), silence)
    } else {
        (LATER, FIRST_OVERLAYS..=i32::MAX as u32, silence, notice.clone())
    };
    let mut overlays = vec![entry(overlay, formats)];
    let folder = release.folder("function");
    files.text(format!("data/{name}/{folder}/version.mcfunction"), base_text);
    files.text(format!("{overlay}/data/{name}/{folder}/version.mcfunction"), overlay_text);

    // A game on the other side of 1.21 finds nothing else.
    let other = if folder == "function" { "functions" } else { "function" };
    files.text(format!("data/{name}/{other}/version.mcfunction"), notice);
    let hook = files::tag([format!("{name}:version")]);
    files.json(format!("data/minecraft/tags/{other}/load.json"), &hook);

    if let Some(greeter) = greeter {
        // Without overlays the folder is `predicates`, which no game from 1.21 on reads.
        let root = if has_overlays { format!("{PREDICATES}/data") } else { "data".to_owned() };
        overlays.extend(has_overlays.then(|| entry(PREDICATES, release.predicate_formats())));
        for (predicate, statistic, least) in
            [("has_played", "play_time", PLAYED_TICKS), ("has_left", "leave_game", 1)]
        {
            let path = format!("{root}/{greeter}/{}/{predicate}.json", release.folder("predicate"));
            files.json(path, &release.statistic_predicate(statistic, least));
        }
    }

    // A bare number stands for every minor version of that format.
    let pack = if format <= LAST_WHOLE {
        json!({ "description": description, "pack_format": format })
    } else {
        json!({ "description": description, "min_format": format, "max_format": format })
    };
    files.json("pack.mcmeta", &json!({ "pack": pack, "overlays": { "entries": overlays } }));
}

/// Games from 1.21.9 want `formats` exactly where an older game could read the entry.
fn entry(directory: &str, formats: RangeInclusive<u32>) -> Value {
    let (min, max) = formats.into_inner();
    let mut entry = json!({ "directory": directory, "min_format": min, "max_format": max });
    if min <= LAST_WHOLE {
        entry["formats"] = json!([min, max]);
    }
    entry
}
