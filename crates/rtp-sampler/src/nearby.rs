//! A set of chunks that can tell whether one of them is near a place.

mod patches;

use alloc::vec::Vec;
use core::ops::Range;

use rtp_curve::{ChunkPos, Curve, Key, Rect};
use rtp_runtable::RunTable;

use self::patches::{Found, Patches};
use crate::area::clip;

/// The tiles of every curve fit in a square of this many bits a side.
const TILE_BITS: u32 = 20;
/// Added to a tile's coordinates, so that none is negative.
const TILE_OFFSET: i32 = 1 << (TILE_BITS - 1);
/// A square with no more occupied tiles than this is not split further.
const FEW_TILES: u64 = 4;

/// A set of chunks, searchable by distance.
///
/// It is a run table and a list of the tiles in use, so making one from a table costs a step for each such
/// tile, however many chunks they hold. The land around a chunk that is added later becomes a bitmap.
///
/// ```
/// use rtp_sampler::{ChunkPos, Curve, Nearby};
///
/// let mut bases = Nearby::new(Curve::REGIONS);
/// bases.insert(Curve::REGIONS.key(ChunkPos::new(3, 4)).expect("near the centre"));
/// assert!(bases.any_nearer(ChunkPos::new(0, 0), 26));
/// assert!(!bases.any_nearer(ChunkPos::new(0, 0), 25));
/// ```
#[derive(Clone, Debug)]
pub struct Nearby {
    curve: Curve,
    /// Covers the members that are in no patch. Any aligned square within a tile is one range of keys.
    chunks: RunTable,
    patches: Patches,
    /// Covers at least the tiles with a member, in Z-order: any aligned square of tiles is one range.
    tiles: RunTable,
}

impl Nearby {
    /// The empty set.
    pub fn new(curve: Curve) -> Self {
        Self::from_table(curve, RunTable::new(0))
    }

    /// The set of the keys that `table` covers. Those beyond the curve are never near.
    pub fn from_table(curve: Curve, mut table: RunTable) -> Self {
        table.grow(curve.key_count());
        let tiles = RunTable::new(1 << (2 * TILE_BITS));
        let mut set = Self { curve, chunks: table, patches: Patches::new(curve), tiles };
        let (mut from, end) = (0, curve.key_count());
        while let Some(run) = set.chunks.runs_in(from..end).next() {
            from = run.end.next_multiple_of(curve.edge().area());
            set.note_tiles(run);
        }
        set
    }

    /// Adds a chunk. Returns whether it is new, which one beyond the curve never is.
    pub fn insert(&mut self, key: Key) -> bool {
        let Some(chunk) = self.curve.chunk(key) else { return false };
        if let Some(added) = self.patches.set(chunk, true) {
            return added;
        }
        self.note_tiles(key.get()..key.get() + 1);
        if !self.patches.add(chunk) {
            return self.chunks.insert(key.get());
        }
        if self.chunks.covered_count() > 0 {
            let keys = self.patch_keys(key);
            let known = self.chunks.runs_in(keys.clone()).flatten();
            let known = known.filter_map(|key| self.curve.chunk(Key::new(key)));
            if known.map(|chunk| self.patches.set(chunk, true)).count() > 0 {
                self.chunks.remove_range(keys);
            }
        }
        self.patches.set(chunk, true) == Some(true)
    }

    /// Takes a chunk out. Returns whether it was there.
    pub fn remove(&mut self, key: Key) -> bool {
        let patched = self.curve.chunk(key).and_then(|chunk| self.patches.set(chunk, false));
        patched.unwrap_or_else(|| key.get() < self.chunks.len() && self.chunks.remove(key.get()))
    }

    /// Takes out a range of keys, and returns how many were there.
    pub fn remove_range(&mut self, keys: Range<u64>) -> u64 {
        let keys = clip(&self.chunks, keys);
        let area = self.patches.area();
        let starts: Vec<u64> = if (keys.end - keys.start) / area <= self.patches.len() as u64 {
            (keys.start / area..keys.end.div_ceil(area)).map(|patch| patch * area).collect()
        } else {
            let corners = self.patches.corners().filter_map(|corner| self.curve.key(corner));
            corners.map(|key| self.patch_keys(key).start).collect()
        };
        let mut removed = self.chunks.remove_range(keys.clone());
        for start in starts {
            let part = start.max(keys.start)..(start + area).min(keys.end);
            let is_whole = part == (start..start + area);
            let mut chunks = part.filter_map(|key| self.curve.chunk(Key::new(key)));
            removed += match is_whole {
                true => chunks.next().map_or(0, |chunk| self.patches.drop(chunk)),
                false => chunks.filter_map(|it| self.patches.set(it, false)).map(u64::from).sum(),
            };
        }
        removed
    }

    /// The keys of the patch that would hold `key`.
    fn patch_keys(&self, key: Key) -> Range<u64> {
        let start = key.get() - key.get() % self.patches.area();
        start..start + self.patches.area()
    }

    /// The curve that the keys belong to.
    pub fn curve(&self) -> Curve {
        self.curve
    }

    /// Whether there is no chunk.
    pub fn is_empty(&self) -> bool {
        self.chunks.covered_count() + self.patches.members() == 0
    }

    /// The bytes on the heap.
    pub fn heap_size(&self) -> usize {
        self.chunks.heap_size() + self.patches.heap_size() + self.tiles.heap_size()
    }

    /// Whether the square of some member's distance from `chunk` is less than `squared`.
    #[inline]
    pub fn any_nearer(&self, chunk: ChunkPos, squared: u64) -> bool {
        let reach = squared.saturating_sub(1).isqrt() as u32;
        self.any(chunk, reach, |chunks| chunks.squared_distance(chunk.x, chunk.z) < squared)
    }

    /// Whether some member passes `is_near`, for a distance of the caller's own.
    ///
    /// `is_near` is asked about rectangles of chunks, and must hold for each that has a near chunk in it. No
    /// near chunk may lie more than `reach` from `around` on either axis.
    #[inline]
    pub fn any(&self, around: ChunkPos, reach: u32, is_near: impl Fn(Rect) -> bool) -> bool {
        if self.is_empty() {
            return false;
        }
        let (center, edge) = (self.curve.center(), self.curve.edge().chunks());
        // Squares this wide hold few members where those are `reach` apart, and at most 3×3 of them are needed.
        let shift = reach.clamp(4, 1 << 22).next_power_of_two().ilog2();
        let (tile_shift, limit) = (edge.ilog2(), i64::from(Curve::REACH + edge));
        let span = |at: i32, center: i32| {
            let (at, reach) = (i64::from(at) - i64::from(center), i64::from(reach));
            [at - reach, at, at + reach].map(|it| it.clamp(-limit, limit) as i32)
        };
        let (xs, zs) = (span(around.x, center.x), span(around.z, center.z));
        if shift <= tile_shift {
            let corner = |at: usize| (center.x + xs[at], center.z + zs[at]);
            match self.patches.search(Rect::new(corner(0), corner(2)), &is_near) {
                Found::Gaps if self.chunks.covered_count() > 0 => {}
                found => return found == Found::Member,
            }
        }
        let shift = shift.min(tile_shift + TILE_BITS - 1);
        let ([west, x, east], [north, z, south]) = (xs.map(|x| x >> shift), zs.map(|z| z >> shift));
        let search = |x: i32, z: i32| {
            if shift <= tile_shift {
                self.in_square(x << shift, z << shift, shift, &is_near)
            } else {
                self.in_tiles(x << shift, z << shift, shift, &is_near)
            }
        };
        // The chunk's own square is the likeliest to end the search.
        search(x, z)
            || (north..=south).any(|row| {
                (west..=east).any(|column| (column, row) != (x, z) && search(column, row))
            })
    }

    /// The square of `1 << shift` chunks a side whose corner is this far from the curve's centre.
    #[inline]
    fn square(&self, x: i32, z: i32, shift: u32) -> Rect {
        let (center, last) = (self.curve.center(), (1 << shift) - 1);
        Rect::new((center.x + x, center.z + z), (center.x + x + last, center.z + z + last))
    }

    /// Searches the table in an aligned square that is no larger than a tile.
    #[inline]
    fn in_square(&self, x: i32, z: i32, shift: u32, is_near: &impl Fn(Rect) -> bool) -> bool {
        let square = self.square(x, z, shift);
        let corner = is_near(square).then(|| ChunkPos::new(square.min_x(), square.min_z()));
        let Some(key) = corner.and_then(|corner| self.curve.key(corner)) else { return false };
        let start = key.get() >> (2 * shift) << (2 * shift);
        let members = self.chunks.runs_in(start..start + (1 << (2 * shift))).flatten();
        members
            .filter_map(|key| self.curve.chunk(Key::new(key)))
            .any(|at| is_near(Rect::cell(at.x, at.z)))
    }

    /// Searches an aligned square of several tiles.
    fn in_tiles(&self, x: i32, z: i32, shift: u32, is_near: &impl Fn(Rect) -> bool) -> bool {
        if !is_near(self.square(x, z, shift)) {
            return false;
        }
        let tile_shift = self.curve.edge().chunks().ilog2();
        let (start, count) =
            (z_order(x >> tile_shift, z >> tile_shift), 1 << (2 * (shift - tile_shift)));
        let in_use = || count - (self.tiles.rank(start + count) - self.tiles.rank(start));
        if count > FEW_TILES && in_use() > FEW_TILES {
            let half = 1 << (shift - 1);
            let quarters = [(x, z), (x + half, z), (x, z + half), (x + half, z + half)];
            return quarters.into_iter().any(|(x, z)| self.in_tiles(x, z, shift - 1, is_near));
        }
        self.tiles.runs_in(start..start + count).flatten().any(|tile| {
            let [x, z] =
                [tile, tile >> 1].map(|bits| (even_bits(bits) - TILE_OFFSET) << tile_shift);
            let tile = self.square(x, z, tile_shift);
            is_near(tile)
                && (self.patches.search(tile, is_near) == Found::Member
                    || (self.chunks.covered_count() > 0
                        && self.in_square(x, z, tile_shift, is_near)))
        })
    }

    fn note_tiles(&mut self, keys: Range<u64>) {
        let (center, edge) = (self.curve.center(), self.curve.edge());
        let shift = edge.chunks().ilog2();
        for tile in keys.start >> (2 * shift)..keys.end.div_ceil(edge.area()) {
            if let Some(ChunkPos { x, z }) = self.curve.tile_origin(Key::new(tile * edge.area())) {
                self.tiles.insert(z_order((x - center.x) >> shift, (z - center.z) >> shift));
            }
        }
    }
}

/// The masks that part the bits of a number, step by step, until there is a zero between every two.
const SPREAD: [u64; 6] = [
    0x0000_0000_ffff_ffff,
    0x0000_ffff_0000_ffff,
    0x00ff_00ff_00ff_00ff,
    0x0f0f_0f0f_0f0f_0f0f,
    0x3333_3333_3333_3333,
    0x5555_5555_5555_5555,
];

/// The bits of a tile's two coordinates in turn.
fn z_order(x: i32, z: i32) -> u64 {
    let spread = |at: i32| {
        (1..6).fold((at + TILE_OFFSET) as u64, |bits, step| {
            (bits | bits << (32 >> step)) & SPREAD[step]
        })
    };
    spread(x) | spread(z) << 1
}

/// Every second bit, closed up.
fn even_bits(bits: u64) -> i32 {
    (1..6)
        .rev()
        .fold(bits & SPREAD[5], |bits, step| (bits | bits >> (32 >> step)) & SPREAD[step - 1])
        as i32
}
