//! How a table stores one chunk's metadata: 32 bytes that a dirty mark touches, and the rest.
//!
//! Marks of scattered chunks wait for the cache, so their time goes with the size of the first part.

use tess_shape::{Coord, Extent};

use crate::{
    ActiveMask, ChunkKey, ChunkMeta, ContentVersion, DeltaVersion, DirtyMask, ResidencyGeneration,
    TileBox, TopologyVersion,
};

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Hot {
    /// Left as it was while no dirty bit is set.
    pub(crate) bounds: Narrow,
    /// The low half of the content version.
    pub(crate) content: u32,
    pub(crate) dirty: DirtyMask,
    /// The dirty planes that list the slot: `dirty`, or what that last was if it is empty.
    pub(crate) listed: DirtyMask,
}

#[cfg(test)]
static_assertions::assert_eq_size!(Hot, [u8; 32]);

#[derive(Clone, Copy)]
pub(crate) struct Cold {
    pub(crate) key: ChunkKey,
    pub(crate) generation: Option<ResidencyGeneration>,
    pub(crate) topology: TopologyVersion,
    pub(crate) delta: DeltaVersion,
    pub(crate) active: ActiveMask,
    pub(crate) entities: u32,
    /// The high half of the content version.
    pub(crate) content: u32,
}

impl Hot {
    pub(crate) const CLEAN: Self = Self {
        bounds: Narrow::ELSEWHERE,
        content: 0,
        dirty: DirtyMask::NONE,
        listed: DirtyMask::NONE,
    };

    /// `wide` has the dirty bounds where the narrow ones are [`Narrow::ELSEWHERE`].
    #[inline(always)]
    pub(crate) fn with(&self, cold: &Cold, wide: Option<&TileBox>) -> ChunkMeta {
        let Cold { key, generation, topology, delta, active, entities, .. } = *cold;
        let (dirty, content) = (self.dirty, self.content(cold));
        let bounds = if dirty.is_empty() { None } else { self.bounds.widened().or(wide.copied()) };
        let bounds = bounds.unwrap_or(TileBox::EMPTY);
        ChunkMeta { key, generation, dirty, active, bounds, content, topology, delta, entities }
    }

    #[inline]
    pub(crate) fn content(&self, cold: &Cold) -> ContentVersion {
        ContentVersion(u64::from(cold.content) << 32 | u64::from(self.content))
    }

    pub(crate) fn set_content(&mut self, cold: &mut Cold, ContentVersion(version): ContentVersion) {
        (cold.content, self.content) = ((version >> 32) as u32, version as u32);
    }
}

impl Cold {
    #[inline]
    pub(crate) fn new(key: ChunkKey, generation: Option<ResidencyGeneration>) -> Self {
        Self {
            key,
            generation,
            topology: TopologyVersion::default(),
            delta: DeltaVersion::default(),
            active: ActiveMask::NONE,
            entities: 0,
            content: 0,
        }
    }
}

/// The first and the last tile of a box near the origin, as nearly all are.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Narrow {
    first: [i32; 2],
    last: [i32; 2],
    layers: [i16; 2],
}

impl Narrow {
    /// No box: even an empty one has its last tile just before its first.
    pub(crate) const ELSEWHERE: Self =
        Self { first: [i32::MAX; 2], last: [i32::MIN; 2], layers: [0; 2] };

    #[inline(always)]
    pub(crate) fn of(tiles: TileBox) -> Option<Self> {
        let (first, end) = (tiles.origin(), tiles.end());
        let last = |end: i64| end.wrapping_sub(1);
        let (x, y, last_x, last_y) = (first.x, first.y, last(end.x), last(end.y));
        let layers = [first.z, last(end.z)];
        // One test for all: moved up by half its range, a number that fits has no high bit.
        let high = |at: i64, bits: u32| at.wrapping_add(1 << (bits - 1)) as u64 >> bits;
        let spilt = (high(x, 32) | high(y, 32) | high(last_x, 32) | high(last_y, 32))
            | (high(layers[0], 16) | high(layers[1], 16));
        (spilt == 0).then_some(Self {
            first: [x as i32, y as i32],
            last: [last_x as i32, last_y as i32],
            layers: [layers[0] as i16, layers[1] as i16],
        })
    }

    #[inline]
    pub(crate) fn widened(&self) -> Option<TileBox> {
        let Self { first: [x, y], last, layers: [z, last_z] } = *self;
        let len =
            |first: i32, last: i32| u64::try_from(i64::from(last) + 1 - i64::from(first)).ok();
        let extent = Extent::new(len(x, last[0])?, len(y, last[1])?, len(z.into(), last_z.into())?);
        Some(TileBox::new(Coord::new(x.into(), y.into(), z.into()), extent))
    }

    /// If it is true, adding `tiles` would change nothing.
    #[inline(always)]
    pub(crate) fn encloses(&self, tiles: TileBox) -> bool {
        let (first, end) = (tiles.origin(), tiles.end());
        let axis = |from: i64, to: i64, first: i64, end: i64| from <= first && end <= to + 1;
        axis(self.first[0].into(), self.last[0].into(), first.x, end.x)
            && axis(self.first[1].into(), self.last[1].into(), first.y, end.y)
            && axis(self.layers[0].into(), self.layers[1].into(), first.z, end.z)
    }

    /// The union of the two, unless one is empty or elsewhere.
    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Option<Self> {
        let has_tiles = |Self { first, last, layers }| {
            first[0] <= last[0] && first[1] <= last[1] && layers[0] <= layers[1]
        };
        (has_tiles(self) && has_tiles(other)).then(|| Self {
            first: [self.first[0].min(other.first[0]), self.first[1].min(other.first[1])],
            last: [self.last[0].max(other.last[0]), self.last[1].max(other.last[1])],
            layers: [self.layers[0].min(other.layers[0]), self.layers[1].max(other.layers[1])],
        })
    }
}
