//! A datapack that hands out spots through `/trigger`.
//!
//! The spots stay in the pack, a page to a function. The world stores only a count of those used,
//! under a hash of the list, and a queue of jobs: one for each player who waits for a chunk.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use rtp_curve::BlockPos;
use rtp_landing::{BlockClass, Rule};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::centre::Centre;
use crate::error::PackError;
use crate::id::GameId;
use crate::release::Release;
use crate::trigger::Trigger;

const TICKS_PER_SECOND: u32 = 20;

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

/// One trigger of a [`Pack`], and the spots that it hands out.
///
/// ```
/// use rtp_game::{BlockPos, PackArea};
///
/// let area = PackArea::new("rtp_nether".parse()?, "the_nether".parse()?)
///     .spots([(BlockPos::new(200, 70, -90), "netherrack".parse()?)]);
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PackArea {
    trigger: Trigger,
    dimension: GameId,
    cooldown_seconds: u32,
    rule: Rule,
    ground: BTreeSet<GameId>,
    spots: Vec<BlockPos>,
}

/// A datapack for one release of the game. The crate's example writes one.
#[derive(Clone, Debug)]
pub struct Pack {
    release: Release,
    areas: Vec<PackArea>,
}

impl Pack {
    /// A pack with a trigger for each area.
    ///
    /// # Errors
    ///
    /// If there is no area, or two have the same trigger.
    pub fn new(
        release: Release,
        areas: impl IntoIterator<Item = PackArea>,
    ) -> Result<Self, PackError> {
        let areas: Vec<_> = areas.into_iter().collect();
        let mut seen = BTreeSet::new();
        if let Some(area) = areas.iter().find(|area| !seen.insert(&area.trigger)) {
            return Err(PackError::SameTrigger(area.trigger.to_string()));
        }
        if areas.is_empty() { Err(PackError::NoArea) } else { Ok(Self { release, areas }) }
    }

    /// The bytes of the zip that goes into a world's `datapacks` folder.
    ///
    /// # Errors
    ///
    /// [`PackError::Zip`] if compression fails.
    pub fn to_zip(&self) -> Result<Vec<u8>, PackError> {
        let write = || -> io::Result<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
            for (path, text) in self.files() {
                zip.start_file(path, options)?;
                zip.write_all(text.as_bytes())?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(PackError::Zip)
    }

    fn files(&self) -> Vec<(String, String)> {
        let (function, block) = (self.release.folder("function"), self.release.folder("block"));
        let description: Vec<_> = self.areas.iter().map(PackArea::description).collect();
        let metadata = self.release.metadata(&description.join("\n"));
        let mut json = vec![("pack.mcmeta".to_owned(), metadata)];
        for hook in ["load", "tick"] {
            let values: Value =
                self.areas.iter().map(|area| format!("{}:{hook}", area.trigger)).collect();
            json.push((
                format!("data/minecraft/tags/{function}/{hook}.json"),
                json!({ "values": values }),
            ));
        }
        let mut functions = Vec::new();
        for area in &self.areas {
            let name = &area.trigger;
            for (tag, blocks) in area.block_tags() {
                json.push((format!("data/{name}/tags/{block}/{tag}.json"), block_tag(&blocks)));
            }
            let file = |(path, text)| (format!("data/{name}/{function}/{path}.mcfunction"), text);
            functions.extend(area.functions().map(file));
        }
        let json = json.into_iter().map(|(path, value)| (path, format!("{value:#}\n")));
        json.chain(functions).collect()
    }
}

impl PackArea {
    /// An area with no spots, the default rule and a cooldown of a minute.
    pub fn new(trigger: Trigger, dimension: GameId) -> Self {
        let (rule, ground) = (Rule::default(), BTreeSet::new());
        Self { trigger, dimension, cooldown_seconds: 60, rule, ground, spots: Vec::new() }
    }

    /// Adds spots: where the feet go, and the block under them.
    #[must_use]
    pub fn spots(mut self, spots: impl IntoIterator<Item = (BlockPos, GameId)>) -> Self {
        for (feet, ground) in spots {
            self.spots.push(feet);
            self.ground.insert(ground);
        }
        self
    }

    /// Sets how long a player waits between teleports.
    #[must_use]
    pub fn cooldown_seconds(mut self, seconds: u32) -> Self {
        self.cooldown_seconds = seconds;
        self
    }

    /// Sets the rule whose blocks the pack tests for before it teleports.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = rule;
        self
    }

    fn description(&self) -> String {
        let Self { trigger, dimension, .. } = self;
        let (count, s) = (self.spots.len(), if self.spots.len() == 1 { "" } else { "s" });
        format!("/trigger {trigger}: {count} safe spot{s} in {dimension}")
    }

    /// Only the spots' own kinds of ground count, so a floor that was built since is noticed.
    /// A name that the game could not have is left out, as it would void its whole tag.
    fn block_tags(&self) -> [(&'static str, BTreeSet<GameId>); 3] {
        let class = |wanted: fn(BlockClass) -> bool| {
            let listed = self.rule.blocks().filter(|&(_, class)| wanted(class));
            listed.flat_map(|(name, _)| GameId::parse(name)).collect()
        };
        [
            ("ground", self.ground.clone()),
            ("free", class(|class| class == BlockClass::Free)),
            ("harmful", class(BlockClass::is_dangerous)),
        ]
    }

    fn functions(&self) -> impl Iterator<Item = (String, String)> {
        let values = [
            ("%name%", self.trigger.as_str().to_owned()),
            ("%dimension%", self.dimension.to_string()),
            ("%batch%", self.batch_id()),
            ("%count%", self.spots.len().to_string()),
            ("%page%", PAGE.to_string()),
            ("%cooldown%", self.cooldown_seconds.saturating_mul(TICKS_PER_SECOND).to_string()),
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
        let radius = i32::from(self.rule.safety_radius());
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
