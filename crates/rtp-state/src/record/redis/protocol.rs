//! The scripts that run in the server, each one atomic step, with their arguments and answers.
//!
//! The repository's `docs/reference/stored.md` gives the keys.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use redis::{Connection, RedisResult, Script};
use rtp_curve::{ChunkPos, RegionPos};

use crate::chunk_set::ChunkSet;

macro_rules! script {
    ($file:literal) => {
        LazyLock::new(|| {
            Script::new(concat!(include_str!("scripts/common.lua"), include_str!($file)))
        })
    };
}

static OPEN: LazyLock<Script> = script!("scripts/open.lua");
static READ: LazyLock<Script> = script!("scripts/read.lua");
static ADD: LazyLock<Script> = script!("scripts/add.lua");
static RESET: LazyLock<Script> = script!("scripts/reset.lua");
static REPLACE: LazyLock<Script> = script!("scripts/replace.lua");

/// The regions in one answer, so that a large record does not hold the server up.
const PAGE: usize = 1024;

/// Which record a client has met, and when by the server's clock. A reset after that explains another id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) id: String,
    pub(super) met_at: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub(super) dimension: String,
    /// The hash of the world's seed.
    pub(super) seed: Option<u64>,
    pub(super) create: bool,
    pub(super) adopt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opened {
    /// The record that the client has met.
    Same,
    /// One that took its place through a reset.
    Reset,
    /// One that the client has not met.
    Other,
    New,
    Absent,
    Lost,
    OtherWorld,
    Newer,
}

pub(super) fn open(
    connection: &mut Connection,
    opening: &Opening,
    known: &Identity,
) -> RedisResult<(Opened, Identity)> {
    let seed = opening.seed.map(|seed| format!("{seed:016x}")).unwrap_or_default();
    let mut call = OPEN.arg((&opening.dimension, seed, &known.id, known.met_at));
    let (outcome, id, met_at): (String, _, _) =
        call.arg((opening.create, opening.adopt)).invoke(connection)?;
    let opened = match outcome.as_str() {
        "same" => Opened::Same,
        "reset" => Opened::Reset,
        "other" => Opened::Other,
        "new" => Opened::New,
        "absent" => Opened::Absent,
        "lost" => Opened::Lost,
        "other world" => Opened::OtherWorld,
        _ => Opened::Newer,
    };
    Ok((opened, Identity { id, met_at }))
}

/// A record as a client knows it. A script answers `None` if the server's is another, or an older copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    pub(super) dimension: &'a str,
    pub(super) id: &'a str,
    pub(super) version: u64,
}

#[derive(Debug)]
pub(super) struct Page {
    /// Every chunk of the regions that changed.
    pub(super) chunks: Vec<ChunkPos>,
    /// Where the next page begins.
    pub(super) version: u64,
    /// On the last page, the number of chunks in the record.
    pub(super) total: Option<u64>,
}

type Region = (String, u64, Vec<u8>);

pub(super) fn read(connection: &mut Connection, at: Cursor<'_>) -> RedisResult<Option<Page>> {
    let answer: Option<(u64, u64, Vec<[Region; 1]>)> =
        READ.arg((at.dimension, at.id, at.version, PAGE)).invoke(connection)?;
    Ok(answer.map(|(newest, total, regions)| {
        let full = regions.get(PAGE - 1).map(|[(_, version, _)]| *version);
        let chunks = regions.iter().flat_map(|[(name, _, bits)]| chunks_in(name, bits)).collect();
        Page { chunks, version: full.unwrap_or(newest), total: full.is_none().then_some(total) }
    }))
}

/// A name that is not ours gives no chunks, and so shows in the total.
fn chunks_in(name: &str, bits: &[u8]) -> impl Iterator<Item = ChunkPos> {
    let region = name.split_once('.').and_then(|(x, z)| Some((x.parse().ok()?, z.parse().ok()?)));
    let is_set =
        |slot: &usize| bits.get(slot / 8).is_some_and(|byte| byte & (128 >> (slot % 8)) != 0);
    region.into_iter().flat_map(move |(x, z)| {
        (0..RegionPos::CHUNKS).filter(is_set).map(move |slot| RegionPos::new(x, z).chunk(slot))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Adding {
    AllOrNone,
    Merge,
}

/// Returns the versions before and after, which are equal if nothing was added.
pub(super) fn add(
    connection: &mut Connection,
    at: Cursor<'_>,
    chunks: &[ChunkPos],
    adding: Adding,
) -> RedisResult<Option<(u64, u64)>> {
    let mut call = ADD.arg((at.dimension, at.id, at.version, adding == Adding::Merge));
    let mut chunks = chunks.to_vec();
    chunks.sort_unstable_by_key(|chunk| chunk.region());
    for group in chunks.chunk_by(|a, b| a.region() == b.region()) {
        let RegionPos { x, z } = group[0].region();
        let slots: Vec<u8> = group.iter().flat_map(|it| (it.slot() as u16).to_be_bytes()).collect();
        call.arg(format!("{x}.{z}")).arg(slots);
    }
    call.invoke(connection)
}

/// Returns the number of chunks, or `None` if a later release wrote the record.
pub(super) fn reset(
    connection: &mut Connection,
    dimension: Option<&str>,
) -> RedisResult<Option<u64>> {
    RESET.arg(dimension.unwrap_or("*")).invoke(connection)
}

/// The dimensions that have a record, in no order.
pub(super) fn dimensions(connection: &mut Connection) -> RedisResult<Vec<String>> {
    redis::cmd("SMEMBERS").arg("rtp:dimensions").query(connection)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Replaced {
    /// So many chunks are free now.
    Done(u64),
    /// Somebody wrote to the record meanwhile, and it is left as it is.
    Changed,
    Newer,
}

/// Resets a record to what `keep` makes of the chunks that can be read of it.
pub(super) fn replace(
    connection: &mut Connection,
    dimension: &str,
    keep: impl FnOnce(&ChunkSet) -> ChunkSet,
) -> RedisResult<Replaced> {
    let head = format!("rtp:{dimension}:head");
    let (id, version): (Option<String>, Option<String>) =
        redis::cmd("HMGET").arg((head, "id", "version")).query(connection)?;
    let id = id.unwrap_or_default();
    let mut given = ChunkSet::new();
    let mut at = Cursor { dimension, id: &id, version: 0 };
    while let Some(page) = read(connection, at)? {
        given.extend(page.chunks);
        at.version = page.version;
        if page.total.is_some() {
            break;
        }
    }
    let kept = keep(&given);
    let mut bitmaps = BTreeMap::new();
    for chunk in kept.iter() {
        let bits = bitmaps.entry(chunk.region()).or_insert([0_u8; RegionPos::CHUNKS / 8]);
        bits[chunk.slot() / 8] |= 128 >> (chunk.slot() % 8);
    }
    let mut call = REPLACE.arg((dimension, &id, version.as_deref().unwrap_or("0")));
    for (RegionPos { x, z }, bits) in &bitmaps {
        call.arg(format!("{x}.{z}")).arg(&bits[..]);
    }
    Ok(match call.invoke::<String>(connection)?.as_str() {
        "done" => Replaced::Done(given.difference(&kept).len()),
        "changed" => Replaced::Changed,
        _ => Replaced::Newer,
    })
}
