//! A datapack that hands out spots through `/trigger`.
//!
//! The spots stay in the pack, numbered, and the world stores only the number of the last one
//! used. Players wait in a queue of tickets. While anybody waits, an area loads the chunk of its
//! next spot, tests the spot and gives it to the first in the queue, so one who leaves wastes none.
//! A teleport needs no macro and no `return`, so every release runs the same functions.

mod area;
mod lookup;
mod safety;
mod template;

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub use self::area::PackArea;
use crate::error::PackError;
use crate::id::GameId;
use crate::list::{MANIFEST, MANIFEST_FORMAT, Manifest, SpotList};
use crate::release::Release;
use crate::trigger::Trigger;

/// A player who has been in the world for this many ticks, or has ever left it, is not new.
const PLAYED_TICKS: u32 = 100;

/// A datapack for one release of the game.
///
/// ```
/// use rtp_game::{GameId, Pack, PackArea, Release};
///
/// let near = PackArea::new("rtp_near".parse()?, GameId::overworld());
/// let far = PackArea::new("rtp_far".parse()?, GameId::overworld());
/// let zip = Pack::new(Release::named("1.20.1")?, [near, far])?.alias("rtp".parse()?).to_zip()?;
/// assert!(zip.starts_with(b"PK"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pack {
    release: Release,
    areas: Vec<PackArea>,
    alias: Option<Trigger>,
}

impl Pack {
    /// The most spots of all areas together. The game parses every one of them at each reload.
    pub const MAX_SPOTS: usize = 1_000_000;

    /// A pack with a trigger for each area.
    ///
    /// # Errors
    ///
    /// If there is no area, two have the same trigger or both take new players, or the spots are
    /// more than [`MAX_SPOTS`](Self::MAX_SPOTS).
    pub fn new(
        release: Release,
        areas: impl IntoIterator<Item = PackArea>,
    ) -> Result<Self, PackError> {
        let areas: Vec<_> = areas.into_iter().collect();
        let mut seen = BTreeSet::new();
        if let Some(area) = areas.iter().find(|area| !seen.insert(&area.trigger)) {
            return Err(PackError::SameTrigger(area.trigger.to_string()));
        }
        if areas.iter().filter(|area| area.first_join).count() > 1 {
            return Err(PackError::SeveralFirstJoins);
        }
        match areas.iter().map(PackArea::len).sum() {
            _ if areas.is_empty() => Err(PackError::NoArea),
            0..=Self::MAX_SPOTS => Ok(Self { release, areas, alias: None }),
            spots => Err(PackError::TooManySpots { spots, limit: Self::MAX_SPOTS }),
        }
    }

    /// Makes `function NAME:send` lead to the first area, unless an area has that trigger.
    pub fn alias(self, name: Trigger) -> Self {
        let is_free = self.areas.iter().all(|area| area.trigger != name);
        Self { alias: is_free.then_some(name), ..self }
    }

    /// The bytes of the zip that goes into a world's `datapacks` folder.
    ///
    /// # Errors
    ///
    /// [`PackError::Zip`] if compression fails.
    pub fn to_zip(&self) -> Result<Vec<u8>, PackError> {
        self.write().map_err(PackError::Zip)
    }

    fn write(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let mut add = |(path, text): (String, String)| {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())
        };
        let areas = self.areas.iter().map(PackArea::list).collect();
        let manifest = Manifest { format: MANIFEST_FORMAT, areas };
        self.common_files().into_iter().try_for_each(&mut add)?;
        add((MANIFEST.to_owned(), serde_json::to_string(&manifest)? + "\n"))?;
        for (area, list) in self.areas.iter().zip(&manifest.areas) {
            self.area_files(area, list).into_iter().try_for_each(&mut add)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn common_files(&self) -> Vec<(String, String)> {
        let describe = |area: &PackArea| {
            let (count, s) = (area.len(), if area.len() == 1 { "" } else { "s" });
            format!("/trigger {}: {count} safe spot{s} in {}", area.trigger, area.dimension)
        };
        let description = self.areas.iter().map(describe).collect::<Vec<_>>().join("\n");
        let mut files = vec![json_file("pack.mcmeta", &self.release.metadata(&description))];
        for hook in ["load", "tick"] {
            let values: Value =
                self.areas.iter().map(|area| format!("{}:{hook}", area.trigger)).collect();
            let path =
                format!("data/minecraft/tags/{}/{hook}.json", self.release.folder("function"));
            files.push(json_file(&path, &json!({ "values": values })));
        }
        if let Some(alias) = &self.alias {
            let call = format!("function {}:send\n", self.areas[0].trigger);
            files.push((self.function_path(alias, "send"), call));
        }
        files
    }

    fn area_files(&self, area: &PackArea, list: &SpotList) -> Vec<(String, String)> {
        let name = &area.trigger;
        let mut files = Vec::new();
        for (tag, blocks) in safety::block_tags(area) {
            let path = format!("data/{name}/tags/{}/{tag}.json", self.release.folder("block"));
            files.push(json_file(&path, &block_tag(&blocks)));
        }
        if area.first_join {
            for (predicate, statistic, least) in
                [("has_played", "play_time", PLAYED_TICKS), ("has_left", "leave_game", 1)]
            {
                let path =
                    format!("data/{name}/{}/{predicate}.json", self.release.folder("predicate"));
                files.push(json_file(&path, &self.release.statistic_predicate(statistic, least)));
            }
        }
        let functions = template::functions(area, self.release)
            .into_iter()
            .chain(safety::functions(area))
            .chain(lookup::functions(name, &list.spots));
        files.extend(functions.map(|(path, text)| (self.function_path(name, &path), text)));
        files
    }

    fn function_path(&self, namespace: &Trigger, name: &str) -> String {
        format!("data/{namespace}/{}/{name}.mcfunction", self.release.folder("function"))
    }
}

fn json_file(path: &str, value: &Value) -> (String, String) {
    (path.to_owned(), format!("{value:#}\n"))
}

/// No entry is required: one block that this version or server lacks would void the whole tag.
fn block_tag(blocks: &BTreeSet<GameId>) -> Value {
    let entry = |id: &GameId| json!({ "id": id.as_str(), "required": false });
    json!({ "values": blocks.iter().map(entry).collect::<Value>() })
}
