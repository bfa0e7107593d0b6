//! The one walk over a chunk's NBT. It checks that all is well-formed and notes where things are.
//!
//! Keys come in any order and `DataVersion` is often last, so the walk takes the keys of every
//! version wherever it meets them, and what they mean is decided afterwards.

use rtp_curve::ChunkPos;

use super::section_outline::{Entries, SectionOutline, SectionWalk, Span, Store};
use super::{NEWEST_DATA_VERSION, without_namespace};
use crate::Damage;
use crate::limits::MAX_SECTIONS;
use crate::nbt::{BYTE_ARRAY, COMPOUND, Cursor, INT_ARRAY, LIST, STRING};

const FINISHED: [&[u8]; 3] = [b"full", b"postprocessed", b"fullchunk"];

/// The earlier steps of generation in the newest versions known.
const UNFINISHED: [&[u8]; 13] = [
    b"empty",
    b"structure_starts",
    b"structure_references",
    b"biomes",
    b"noise_biomes",
    b"noise",
    b"terrain",
    b"surface",
    b"carvers",
    b"features",
    b"initialize_light",
    b"light",
    b"spawn",
];

/// Where the parts of one chunk are. The lists are reused from chunk to chunk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(super) facts: Facts,
    /// The sections that hold blocks or biomes, from the bottom up.
    pub(super) sections: Vec<SectionOutline>,
    pub(super) entries: Entries,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    pub(super) version: Option<i32>,
    pub(super) finished: bool,
    pub(super) inhabited_time: Option<i64>,
    pub(super) retrogen: bool,
    /// Whether the chunk lies in a `Level` compound, as before 1.18.
    pub(super) wrapped: bool,
    /// The tag and the bytes of the `Biomes` array of before 1.18.
    pub(super) biomes: Option<(u8, Span)>,
    /// The tag of `structures`, and the length of the NBT from its value on.
    pub(super) structures: Option<(u8, usize)>,
    /// The same for `block_entities`.
    pub(super) block_entities: Option<(u8, usize)>,
    status: Option<Span>,
    populated: Option<bool>,
    x: Option<i32>,
    z: Option<i32>,
    has_sections: bool,
}

impl Outline {
    /// Outlines the chunk that should be at `pos`.
    pub(crate) fn trace(&mut self, nbt: &[u8], pos: ChunkPos) -> Result<(), Damage> {
        self.facts = Facts::default();
        self.sections.clear();
        self.entries.bounds.clear();
        self.entries.block_names.clear();
        let traced = self.fields(nbt, Cursor::root(nbt)?, 1).and_then(|_| self.finish(nbt, pos));
        match traced {
            Err(Damage::MissingTag(_) | Damage::BadTag(_)) => {
                Err(newer_version(nbt).map_or(traced.unwrap_err(), Damage::UnknownFormat))
            }
            traced => traced,
        }
    }

    /// Walks the root compound, at depth 1, or `Level`, at depth 2.
    fn fields<'a>(
        &mut self,
        nbt: &[u8],
        mut cursor: Cursor<'a>,
        depth: u32,
    ) -> Result<Cursor<'a>, Damage> {
        while let Some((tag, name)) = cursor.field()? {
            let facts = &mut self.facts;
            match (name, tag) {
                (b"DataVersion", _) if depth == 1 => {
                    facts.version = Some(int(&mut cursor, tag, "DataVersion")?);
                }
                (b"xPos", _) => facts.x = Some(int(&mut cursor, tag, "xPos")?),
                (b"zPos", _) => facts.z = Some(int(&mut cursor, tag, "zPos")?),
                (b"TerrainPopulated", _) => {
                    facts.populated = Some(int(&mut cursor, tag, "TerrainPopulated")? != 0);
                }
                (b"InhabitedTime", _) => {
                    let ticks = cursor.integer(tag)?.ok_or(Damage::BadTag("InhabitedTime"))?;
                    facts.inhabited_time = Some(ticks);
                }
                (b"Status" | b"status", STRING) => {
                    let status = cursor.string()?;
                    facts.status = Some(Span::before(cursor, status, nbt.len()));
                }
                (b"Biomes", BYTE_ARRAY | INT_ARRAY) => {
                    let ids = cursor.array(if tag == BYTE_ARRAY { 1 } else { 4 })?;
                    facts.biomes = Some((tag, Span::before(cursor, ids, nbt.len())));
                }
                (b"sections" | b"Sections", LIST) => cursor = self.list(nbt, cursor, depth + 1)?,
                (b"Level", COMPOUND) if depth == 1 => {
                    facts.wrapped = true;
                    cursor = self.fields(nbt, cursor, 2)?;
                }
                (b"structures" | b"Structures", _) => {
                    facts.structures = Some((tag, cursor.0.len()));
                    cursor.skip(tag, depth)?;
                }
                (b"block_entities" | b"TileEntities", _) => {
                    facts.block_entities = Some((tag, cursor.0.len()));
                    cursor.skip(tag, depth)?;
                }
                (b"below_zero_retrogen" | b"retrogen", _) => {
                    facts.retrogen = true;
                    cursor.skip(tag, depth)?;
                }
                (b"Status" | b"status", _) => return Err(Damage::BadTag("Status")),
                (b"Biomes", _) => return Err(Damage::BadTag("Biomes")),
                (b"sections" | b"Sections", _) => return Err(Damage::BadTag("sections")),
                _ => cursor.skip(tag, depth)?,
            }
        }
        Ok(cursor)
    }

    /// Walks the list of sections.
    fn list<'a>(
        &mut self,
        nbt: &[u8],
        mut cursor: Cursor<'a>,
        depth: u32,
    ) -> Result<Cursor<'a>, Damage> {
        let (tag, count) = cursor.list()?;
        if count > MAX_SECTIONS {
            return Err(Damage::TooManySections);
        }
        if self.facts.has_sections || (count > 0 && tag != COMPOUND) {
            return Err(Damage::BadTag("sections"));
        }
        self.facts.has_sections = true;
        SectionWalk::new(nbt.len(), &mut self.entries, depth).run(cursor, count, &mut self.sections)
    }

    fn finish(&mut self, nbt: &[u8], pos: ChunkPos) -> Result<(), Damage> {
        let facts = &mut self.facts;
        let claimed = ChunkPos::new(facts.x.unwrap_or(pos.x), facts.z.unwrap_or(pos.z));
        if claimed != pos {
            return Err(Damage::Misplaced(claimed));
        }

        let status = facts.status.map(|status| without_namespace(status.of(nbt)));
        facts.finished = match status {
            Some(status) => FINISHED.contains(&status),
            None => facts.populated.ok_or(Damage::MissingTag("Status"))?,
        };
        if facts.finished && !facts.has_sections && !facts.wrapped {
            return Err(Damage::MissingTag("sections"));
        }

        if !self.sections.is_sorted_by(|lower, upper| lower.y < upper.y) {
            self.sections.sort_unstable_by_key(|section| section.y);
            if let Some(pair) = self.sections.windows(2).find(|pair| pair[0].y == pair[1].y) {
                return Err(Damage::DuplicateSection(pair[0].y));
            }
        }

        // Under a renamed key blocks would read as air, so a newer chunk must show all it should.
        if let Some(version) = facts.version.filter(|&v| v > NEWEST_DATA_VERSION) {
            let whole = |section: &SectionOutline| {
                matches!(section.blocks, Store::Paletted(_)) && section.biomes.is_some()
            };
            let known = if facts.finished {
                !self.sections.is_empty() && self.sections.iter().all(whole)
            } else {
                status.is_some_and(|status| UNFINISHED.contains(&status))
            };
            if !known {
                return Err(Damage::UnknownFormat(version));
            }
        }
        Ok(())
    }
}

/// Whether the first tag of a chunk is a `Status` of an earlier step of generation. The game writes
/// it first, and Paper does not. The NBT may be cut short after it.
pub(crate) fn opens_unfinished(nbt: &[u8]) -> bool {
    let Ok(mut cursor) = Cursor::root(nbt) else { return false };
    cursor.enter(COMPOUND, b"Level");
    (cursor.enter(STRING, b"Status") || cursor.enter(STRING, b"status"))
        && cursor.string().is_ok_and(|status| UNFINISHED.contains(&without_namespace(status)))
}

fn int(cursor: &mut Cursor<'_>, tag: u8, name: &'static str) -> Result<i32, Damage> {
    cursor.integer(tag)?.and_then(|value| value.try_into().ok()).ok_or(Damage::BadTag(name))
}

/// The `DataVersion` of a chunk whose walk failed, if it is newer than any known.
#[cold]
fn newer_version(nbt: &[u8]) -> Option<i32> {
    let version = crate::nbt::Compound::root(nbt).ok()?.integer("DataVersion").ok()??;
    i32::try_from(version).ok().filter(|&version| version > NEWEST_DATA_VERSION)
}
