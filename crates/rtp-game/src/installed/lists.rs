//! The spots of a pack: from its manifest, or from the functions that rtp 0.1.0 wrote.

use std::io::{self, Error};

use serde::Deserialize;

use super::source::Source;
use crate::list::{MANIFEST, MANIFEST_FORMAT, Manifest, Numbered, SpotList};
use crate::trigger::Trigger;

/// The list of each area. Somebody else's pack has none.
pub(super) fn read(pack: &mut Source) -> io::Result<Vec<SpotList>> {
    let lists = match pack.text(MANIFEST)? {
        Some(text) => {
            from_manifest(&text).map_err(|cause| Error::other(format!("{MANIFEST}: {cause}")))?
        }
        None => from_functions(pack)?.into_iter().collect(),
    };
    if lists.iter().all(SpotList::is_sound) {
        Ok(lists)
    } else {
        Err(Error::other("the numbering of its spots is damaged"))
    }
}

fn from_manifest(text: &str) -> io::Result<Vec<SpotList>> {
    #[derive(Deserialize)]
    struct Head {
        format: u32,
    }
    match serde_json::from_str::<Head>(text)?.format {
        1..=MANIFEST_FORMAT => Ok(serde_json::from_str::<Manifest>(text)?.areas),
        format => Err(Error::other(format!("format {format} is of a newer rtp"))),
    }
}

/// Such a pack has one area. Its `take` names the batch, the count and the dimension, and
/// `spots/0` and so on hold the spots in order.
fn from_functions(pack: &mut Source) -> io::Result<Option<SpotList>> {
    for folder in ["function", "functions"] {
        // Another pack's files may be anything, so up to here nothing is an error.
        let hook = pack.text(&format!("data/minecraft/tags/{folder}/load.json")).ok().flatten();
        let name =
            hook.as_deref().and_then(|hook| hook.split_once(":load\"")?.0.rsplit('"').next());
        let Some(Ok(trigger)) = name.map(Trigger::parse) else { continue };
        let path = |name: &str| format!("data/{trigger}/{folder}/{name}.mcfunction");
        let Some(take) = pack.text(&path("take"))? else { continue };
        let Some(batch) = between(&take, &format!("storage {trigger}:state used."), "\n") else {
            continue;
        };

        let damaged = |name: &str| Error::other(format!("{} is missing or changed", path(name)));
        let count = between(&take, ".var matches ", "..").and_then(|count| count.parse().ok());
        let (last, dimension): (u32, _) =
            count.zip(between(&take, "dimension:\"", "\"")).ok_or_else(|| damaged("take"))?;
        let mut spots = Vec::new();
        for page in 0..last.div_ceil(100) {
            let name = format!("spots/{page}");
            let found = pack.text(&path(&name))?.and_then(|text| page_of(&text, page * 100));
            let whole = |found: &Vec<_>| found.len() as u32 == (last - page * 100).min(100);
            spots.extend(found.filter(whole).ok_or_else(|| damaged(&name))?);
        }
        let (batch, dimension) = (batch.trim().to_owned(), dimension.to_owned());
        return Ok(Some(SpotList {
            trigger: trigger.to_string(),
            name: None,
            dimension,
            batch,
            last,
            spots,
            places: Vec::new(),
        }));
    }
    Ok(None)
}

/// A page ends in a list of centres: `["-10.5 64 3.5",…]`.
fn page_of(text: &str, before: u32) -> Option<Vec<Numbered>> {
    let centres: Vec<&str> = serde_json::from_str(text.split_once("set value ")?.1).ok()?;
    let spot = |(centre, offset): (&str, u32)| {
        let mut blocks = centre.split(' ').map(|it| Some(it.parse::<f64>().ok()?.floor() as i32));
        Some(Numbered(before + offset, blocks.next()??, blocks.next()??, blocks.next()??))
    };
    centres.into_iter().zip(1..=101).map(spot).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
