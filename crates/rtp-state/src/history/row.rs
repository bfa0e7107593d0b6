//! The bytes of an entry. Numbers are big-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 2 | The length of the whole row |
//! | 8 | Seconds since 1970 |
//! | 3 × 4 | x, y and z |
//! | 5 × (1 + n) | The player, area, dimension, biome and ground, each after its length |
//! | 4 | The CRC-32 of all that |
//! | 2 | The length again, with its bits flipped |
//!
//! The two lengths let a search step over a row without its checksum, and still notice one that was cut short.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rtp_curve::{BlockPos, ColumnPos};

use super::entry::{HistoryEntry, HistoryFilter};
use crate::codec::{Decoder, Encoder, Flaw};

const HEAD: usize = 22;
const NAMES: usize = 5;
const TAIL: usize = 6;
const SHORTEST: usize = HEAD + NAMES + TAIL;
const LONGEST: usize = SHORTEST + NAMES * u8::MAX as usize;
/// Longer rows, which take unusual names, are searched the slow way.
const WINDOW: usize = 256;
/// The start of the year 9999, which every library of dates can show.
const LAST_SECOND: u64 = 253_370_764_800;

pub(super) fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs().min(LAST_SECOND))
}

pub(super) fn encode(entry: &HistoryEntry, out: &mut Encoder) {
    let HistoryEntry { time, player, area, dimension, pos, biome, ground } = entry;
    let names = [player.as_deref().unwrap_or_default(), area, dimension, biome, ground].map(kept);
    let length = (SHORTEST + names.iter().map(|name| name.len()).sum::<usize>()) as u16;
    let start = out.0.len();
    out.u16(length).u64(seconds(*time)).i32(pos.x).i32(pos.y).i32(pos.z);
    for name in names {
        out.u8(name.len() as u8).bytes(name);
    }
    let checksum = crc32fast::hash(&out.0[start..]);
    out.u32(checksum).u16(!length);
}

impl HistoryFilter {
    /// Whether a search of a history that held the entry would find it.
    pub fn matches(&self, entry: &HistoryEntry) -> bool {
        let mut row = Encoder(Vec::new());
        encode(entry, &mut row);
        Row(&row.0).matches(self, self.since.map_or(0, seconds))
    }
}

fn kept(name: &str) -> &[u8] {
    &name.as_bytes()[..name.floor_char_boundary(u8::MAX.into())]
}

/// Bytes that begin and end as a row does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a>(&'a [u8]);

impl<'a> Row<'a> {
    #[inline]
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let length = u16::from_be_bytes(*bytes.first_chunk()?);
        let row =
            bytes.get(..length.into()).filter(|it| (SHORTEST..=LONGEST).contains(&it.len()))?;
        (*row.last_chunk()? == (!length).to_be_bytes()).then_some(Self(row))
    }

    #[inline]
    fn field<const N: usize>(self, at: usize) -> [u8; N] {
        *self.0[at..].first_chunk().expect("a row holds its head")
    }

    #[inline]
    fn name(self, number: usize) -> Option<&'a [u8]> {
        let (mut rest, mut name) = (&self.0[HEAD..], None);
        for _ in 0..=number {
            let length = *rest.split_off_first()?;
            name = rest.split_off(..length.into());
        }
        name
    }

    /// `since` is in seconds, and stands for the filter's own.
    #[inline]
    fn matches(self, filter: &HistoryFilter, since: u64) -> bool {
        let apart =
            |at, centre: i32| u128::from(i32::from_be_bytes(self.field(at)).abs_diff(centre));
        let is = |number, wanted: &Option<String>| {
            wanted.as_ref().is_none_or(|wanted| self.name(number) == Some(kept(wanted)))
        };
        u64::from_be_bytes(self.field(2)) >= since
            && filter.near.is_none_or(|(centre, radius)| {
                apart(10, centre.x).pow(2) + apart(18, centre.z).pow(2) <= u128::from(radius).pow(2)
            })
            && filter.player.as_ref().is_none_or(|wanted| {
                self.name(0).is_some_and(|name| name.eq_ignore_ascii_case(wanted.as_bytes()))
            })
            && is(1, &filter.area)
            && is(2, &filter.dimension)
    }

    /// Returns `None` if the row is damaged.
    pub(super) fn entry(self) -> Option<HistoryEntry> {
        let body = &self.0[..self.0.len() - TAIL];
        let is_whole = crc32fast::hash(body) == u32::from_be_bytes(self.field(body.len()));
        is_whole.then(|| decode(&mut Decoder(&body[2..])).ok())?
    }
}

fn decode(input: &mut Decoder<'_>) -> Result<HistoryEntry, Flaw> {
    let time = UNIX_EPOCH + Duration::from_secs(input.u64()?.min(LAST_SECOND));
    let pos = BlockPos::new(input.i32()?, input.i32()?, input.i32()?);
    let mut name = || input.u8().and_then(|length| input.text(length.into())).map(str::to_owned);
    Ok(HistoryEntry {
        time,
        pos,
        player: Some(name()?).filter(|name| !name.is_empty()),
        area: name()?,
        dimension: name()?,
        biome: name()?,
        ground: name()?,
    })
}

/// Rules out nearly all rows that do not match, from their first bytes alone and in a few instructions.
#[derive(Clone, Copy, Debug)]
struct Sieve {
    since: u64,
    /// The least x, and how much greater it may be.
    x: (i32, u32),
    /// The bits that the player's length and first 15 bytes must have, but for that of a letter's case.
    mask: u128,
    bits: u128,
}

impl Sieve {
    fn new(filter: &HistoryFilter, since: u64) -> Self {
        let around = |(centre, radius): (ColumnPos, u32)| {
            (centre.x.saturating_sub_unsigned(radius), radius.saturating_mul(2))
        };
        let mut sieve =
            Self { since, x: filter.near.map_or((0, u32::MAX), around), mask: 0, bits: 0 };
        let name = filter
            .player
            .iter()
            .flat_map(|name| [name.len() as u8].into_iter().chain(name.bytes()));
        for (at, byte) in name.take(16).enumerate() {
            sieve.mask |= 0xdf << (8 * at);
            sieve.bits |= u128::from(byte & 0xdf) << (8 * at);
        }
        sieve
    }

    /// Steps over the whole rows that it rules out. A million rows pass through this loop.
    #[inline(never)]
    fn skip(self, bytes: &[u8]) -> &[u8] {
        let mut at = 0;
        while let Some(window) = bytes.get(at..).and_then(<[u8]>::first_chunk::<WINDOW>) {
            let (row, length) = (Row(window), u16::from_be_bytes([window[0], window[1]]));
            let end = usize::from(length).wrapping_sub(2);
            let is_row = (SHORTEST - 2..WINDOW - 1).contains(&end)
                && row.field(end) == (!length).to_be_bytes();
            let may_match = u128::from_le_bytes(row.field(HEAD)) & self.mask == self.bits
                && i32::from_be_bytes(row.field(10)).wrapping_sub(self.x.0).cast_unsigned()
                    <= self.x.1
                && u64::from_be_bytes(row.field(2)) >= self.since;
            if !is_row || may_match {
                break;
            }
            at += usize::from(length);
        }
        &bytes[at..]
    }
}

/// The rows that match, in order, and the number of stretches of bytes that are no row.
pub(super) fn search<'a>(
    mut bytes: &'a [u8],
    filter: &HistoryFilter,
    since: u64,
) -> (Vec<Row<'a>>, u64) {
    let (mut found, mut damaged) = (Vec::new(), 0);
    let sieve = Sieve::new(filter, since);
    while !bytes.is_empty() {
        bytes = sieve.skip(bytes);
        if let Some(row) = Row::at_start_of(bytes) {
            bytes = &bytes[row.0.len()..];
            if row.matches(filter, since) {
                found.push(row);
            }
        } else if !bytes.is_empty() {
            damaged += 1;
            let is_row =
                |at: &usize| Row::at_start_of(&bytes[*at..]).and_then(Row::entry).is_some();
            bytes = &bytes[(1..bytes.len()).find(is_row).unwrap_or(bytes.len())..];
        }
    }
    (found, damaged)
}
