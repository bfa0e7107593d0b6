//! A datapack that hands out spots through `/trigger`.
//!
//! The spots stay in the pack, a page to a function. The world stores only a count of those used,
//! under a hash of the list, and a queue of jobs: one for each player who waits for a chunk.

mod version;

use std::collections::BTreeSet;
use std::io::{Seek, Write};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tess_rtp::curve::BlockPos;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub(crate) use self::version::Release;
use crate::input::values::TICKS_PER_SECOND;
use crate::output::game::{Centre, GameId};
use crate::output::terminal::counted;

/// Spots to a function. A request copies one page, whatever the size of the pack.
const PAGE: usize = 100;

macro_rules! templates {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("functions/", $name, ".mcfunction")))),*]
    };
}

const TEMPLATES: [(&str, &str); 16] = templates![
    "load",
    "tick",
    "request",
    "admit",
    "too_soon",
    "take",
    "fetch",
    "empty",
    "left",
    "job/each",
    "job/turn",
    "job/poll",
    "job/wait",
    "job/give_up",
    "job/land",
    "job/release",
];

/// The trigger's name, which is also the pack's namespace.
#[derive(Clone, Debug)]
pub(crate) struct Trigger(String);

impl Trigger {
    pub(crate) fn parse(name: &str) -> Result<Self> {
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_');
        ensure!(
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(allowed)
                && name.len() <= 32,
            "expected up to 32 of a-z, 0-9 and _, starting with a letter"
        );
        ensure!(name != "minecraft", "that namespace is the game's own");
        Ok(Self(name.to_owned()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Trigger {
    fn default() -> Self {
        Self("rtp".to_owned())
    }
}

/// The blocks that the pack tests for before it teleports.
#[derive(Debug)]
pub(crate) struct Blocks {
    pub(crate) ground: BTreeSet<GameId>,
    pub(crate) free: BTreeSet<GameId>,
    pub(crate) harmful: BTreeSet<GameId>,
    pub(crate) safety_radius: u8,
}

#[derive(Debug)]
pub(crate) struct Pack {
    pub(crate) trigger: Trigger,
    pub(crate) release: Release,
    pub(crate) dimension: GameId,
    pub(crate) cooldown_seconds: u32,
    pub(crate) blocks: Blocks,
    pub(crate) spots: Vec<BlockPos>,
}

impl Pack {
    pub(crate) fn write_zip(&self, out: impl Write + Seek) -> Result<()> {
        let mut zip = ZipWriter::new(out);
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        for (path, text) in self.files() {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())?;
        }
        zip.finish()?;
        Ok(())
    }

    fn files(&self) -> Vec<(String, String)> {
        let name = self.trigger.as_str();
        let (function, block) = (self.release.folder("function"), self.release.folder("block"));
        let description = format!(
            "/trigger {name}: {} in {}",
            counted(self.spots.len() as u64, "safe spot"),
            self.dimension
        );

        let mut json = vec![("pack.mcmeta".to_owned(), self.release.metadata(&description))];
        for hook in ["load", "tick"] {
            let values = json!({ "values": [format!("{name}:{hook}")] });
            json.push((format!("data/minecraft/tags/{function}/{hook}.json"), values));
        }
        let Blocks { ground, free, harmful, .. } = &self.blocks;
        for (tag, blocks) in [("ground", ground), ("free", free), ("harmful", harmful)] {
            json.push((format!("data/{name}/tags/{block}/{tag}.json"), block_tag(blocks)));
        }

        let json = json.into_iter().map(|(path, value)| (path, format!("{value:#}\n")));
        let functions = self
            .functions()
            .map(|(path, text)| (format!("data/{name}/{function}/{path}.mcfunction"), text));
        json.chain(functions).collect()
    }

    fn functions(&self) -> impl Iterator<Item = (String, String)> {
        let values = [
            ("%name%", self.trigger.as_str().to_owned()),
            ("%dimension%", self.dimension.to_string()),
            ("%batch%", self.batch_id()),
            ("%count%", self.spots.len().to_string()),
            ("%page%", PAGE.to_string()),
            ("%cooldown%", (self.cooldown_seconds * TICKS_PER_SECOND).to_string()),
        ];
        let filled = TEMPLATES.into_iter().map(move |(path, template)| {
            let fill = |text: String, (key, value): &(&str, String)| text.replace(key, value);
            (path.to_owned(), values.iter().fold(template.to_owned(), fill))
        });
        let pages = self.spots.chunks(PAGE).enumerate();
        filled
            .chain([("job/test".to_owned(), self.test_function())])
            .chain(pages.map(|(number, spots)| (format!("spots/{number}"), self.page(spots))))
    }

    /// The same spots get the same id, so installing a pack again does not start it afresh.
    fn batch_id(&self) -> String {
        let mut hash = crc32fast::Hasher::new();
        hash.update(self.dimension.as_str().as_bytes());
        for coordinate in self.spots.iter().flat_map(|spot| [spot.x, spot.y, spot.z]) {
            hash.update(&coordinate.to_be_bytes());
        }
        format!("batch_{:08x}", hash.finalize())
    }

    fn page(&self, spots: &[BlockPos]) -> String {
        let spots: Vec<_> = spots.iter().map(|&spot| format!("\"{}\"", Centre(spot))).collect();
        let name = self.trigger.as_str();
        format!("data modify storage {name}:work page set value [{}]\n", spots.join(","))
    }

    fn test_function(&self) -> String {
        let name = self.trigger.as_str();
        let mut faults = vec![
            format!("unless block ~ ~-1 ~ #{name}:ground"),
            format!("if block ~ ~-1 ~ #{name}:ground[waterlogged=true]"),
            format!("if block ~ ~-1 ~ #{name}:ground[type=bottom]"),
            format!("unless block ~ ~ ~ #{name}:free"),
            "if block ~ ~ ~ minecraft:snow unless block ~ ~ ~ minecraft:snow[layers=1]".to_owned(),
            format!("if block ~ ~ ~ #{name}:free[waterlogged=true]"),
            format!("unless block ~ ~1 ~ #{name}:free"),
            format!("if block ~ ~1 ~ #{name}:free[waterlogged=true]"),
        ];
        let radius = i32::from(self.blocks.safety_radius);
        for y in -1..=2 {
            for z in -radius..=radius {
                for x in -radius..=radius {
                    faults.push(format!("if block ~{x} ~{y} ~{z} #{name}:harmful"));
                }
            }
        }
        let tests: String =
            faults.iter().map(|fault| format!("execute {fault} run return 0\n")).collect();
        format!("# At the spot: returns 1 if it is still safe.\n{tests}return 1\n")
    }
}

/// No entry is required: one block that this version or server lacks would void the whole tag.
fn block_tag(blocks: &BTreeSet<GameId>) -> Value {
    let entry = |id: &GameId| json!({ "id": id.as_str(), "required": false });
    json!({ "values": blocks.iter().map(entry).collect::<Value>() })
}
