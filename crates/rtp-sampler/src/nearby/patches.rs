//! Small squares of chunks as bitmaps, which are several times quicker to search and to edit than a run table.

use hashbrown::HashMap;
use rtp_curve::{ChunkPos, Curve, Rect};

/// They take 1.3 MB, and the map's last growth is short enough for a server's tick.
const MOST: usize = 28_672;

/// Four rows to a word: the chunk at `x`, `z` from the corner is bit `16 * z + x` of the 256.
type Rows = [u64; 4];

/// The first chunk of each row in a word.
const WEST_EDGE: u64 = 0x0001_0001_0001_0001;

/// What a search of the patches has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Member,
    Nothing,
    /// Nothing so far, but a part of the window has no patch.
    Gaps,
}

/// Each patch is an aligned square within a tile, and so one range of keys.
#[derive(Clone, Debug)]
pub(super) struct Patches {
    center: ChunkPos,
    /// A patch's side is 2 to this power.
    shift: u32,
    /// By their place from the curve's centre.
    rows: HashMap<(i32, i32), Rows>,
    members: u64,
}

impl Patches {
    pub(super) fn new(curve: Curve) -> Self {
        let shift = curve.edge().chunks().ilog2().min(4);
        Self { center: curve.center(), shift, rows: HashMap::new(), members: 0 }
    }

    /// The keys in one patch.
    pub(super) fn area(&self) -> u64 {
        1 << (2 * self.shift)
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn members(&self) -> u64 {
        self.members
    }

    pub(super) fn heap_size(&self) -> usize {
        self.rows.allocation_size()
    }

    /// The north-west chunk of each.
    pub(super) fn corners(&self) -> impl Iterator<Item = ChunkPos> {
        self.rows.keys().map(|&place| self.corner(place))
    }

    /// Adds an empty patch for a chunk that has none. Returns `false` if there are too many.
    pub(super) fn add(&mut self, chunk: ChunkPos) -> bool {
        self.len() < MOST && self.rows.insert(self.place(chunk), Rows::default()).is_none()
    }

    /// Drops the patch of a chunk, and returns how many members it had.
    pub(super) fn drop(&mut self, chunk: ChunkPos) -> u64 {
        let rows = self.rows.remove(&self.place(chunk)).unwrap_or_default();
        let members = rows.iter().map(|word| u64::from(word.count_ones())).sum();
        self.members -= members;
        members
    }

    /// Makes a chunk a member or not. Returns whether that changed it, or `None` if it has no patch.
    #[inline]
    pub(super) fn set(&mut self, chunk: ChunkPos, is_member: bool) -> Option<bool> {
        let place = self.place(chunk);
        let corner = self.corner(place);
        let at = (16 * (chunk.z - corner.z) + (chunk.x - corner.x)) as usize;
        let (word, bit) = (&mut self.rows.get_mut(&place)?[at / 64], 1 << (at % 64));
        let changes = (*word & bit != 0) != is_member;
        if changes {
            *word ^= bit;
            self.members = if is_member { self.members + 1 } else { self.members - 1 };
        }
        Some(changes)
    }

    /// Looks for a member that passes `is_near`, which none outside `window` does. It begins in the middle.
    #[inline]
    pub(super) fn search(&self, window: Rect, is_near: &impl Fn(Rect) -> bool) -> Found {
        let (west, north) = self.place(ChunkPos::new(window.min_x(), window.min_z()));
        let (east, south) = self.place(ChunkPos::new(window.max_x(), window.max_z()));
        let middle = self.place(ChunkPos::new(
            window.min_x().midpoint(window.max_x()),
            window.min_z().midpoint(window.max_z()),
        ));
        let mut found = self.search_one(middle, window, is_near);
        for z in north..south + 1 {
            for x in (west..east + 1).filter(|&x| (x, z) != middle) {
                if found == Found::Member {
                    return found;
                }
                match self.search_one((x, z), window, is_near) {
                    Found::Nothing => {}
                    other => found = other,
                }
            }
        }
        found
    }

    #[inline(always)]
    fn search_one(
        &self,
        place: (i32, i32),
        window: Rect,
        is_near: &impl Fn(Rect) -> bool,
    ) -> Found {
        let Some(rows) = self.rows.get(&place) else { return Found::Gaps };
        let (corner, last) = (self.corner(place), (1 << self.shift) - 1);
        let (west, east) = (window.min_x() - corner.x, window.max_x() - corner.x);
        let columns = (u16::MAX << west.max(0)) & (u16::MAX >> (15 - east.min(last)));
        let (north, south) = (window.min_z() - corner.z, window.max_z() - corner.z);
        for word in north.max(0) / 4..south.min(last) / 4 + 1 {
            let mut members = rows[word as usize % 4] & (u64::from(columns) * WEST_EDGE);
            while members != 0 {
                let at = 64 * word + members.trailing_zeros() as i32;
                if is_near(Rect::cell(corner.x + (at & 15), corner.z + (at >> 4))) {
                    return Found::Member;
                }
                members &= members - 1;
            }
        }
        Found::Nothing
    }

    #[inline]
    fn place(&self, chunk: ChunkPos) -> (i32, i32) {
        ((chunk.x - self.center.x) >> self.shift, (chunk.z - self.center.z) >> self.shift)
    }

    #[inline]
    fn corner(&self, (x, z): (i32, i32)) -> ChunkPos {
        ChunkPos::new(self.center.x + (x << self.shift), self.center.z + (z << self.shift))
    }
}
