//! Where an island goes: anywhere in the area that is not generated yet, and whose biome the rule allows.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;
use rtp_game::{GameId, RconError};
use rtp_survey::Probe;
use tess_rtp_engine::{BlockPos, ChunkPos, ColumnPos, ColumnVerdict, Rect};

use super::pace::Paced;
use crate::handle::Land;

/// For one place: so many points are tried against the area's outline, so many chunks looked for on disk, and so
/// many biomes asked for.
const POINTS: usize = 50_000;
const CHUNKS: usize = 256;
const BIOMES: usize = 48;
/// An area wider than this has no edge that anybody chose. Its land is made near its middle, and not millions of
/// blocks away.
const ENDLESS: u64 = 2_000_000;
pub(super) const FIRST_REACH: i32 = 10_000;

/// One area's land, as the game and the files tell it.
pub(super) struct Places<'a> {
    land: &'a Land,
    probe: Probe<'a>,
    dimension: &'a GameId,
}

impl<'a> Places<'a> {
    pub(super) fn new(land: &'a Land, dimension: &'a GameId) -> Self {
        Self { land, probe: land.survey().probe(), dimension }
    }

    /// `reach` is how far from the middle of an endless area to look. It grows when nothing is left within it.
    pub(super) fn draw(
        &mut self,
        game: &mut Paced,
        reach: &mut i32,
        rng: &mut Pcg64Mcg,
    ) -> Result<Option<ChunkPos>, RconError> {
        let Some(bounds) = self.land.survey().bounds() else { return Ok(None) };
        let (mut chunks, mut biomes) = (0, 0);
        for point in 1..=POINTS {
            let chunk = point_in(window(bounds, *reach), rng).chunk();
            if point % (POINTS / 16) == 0 && chunks == 0 {
                *reach = reach.saturating_mul(2);
            }
            if !self.is_inside(chunk) {
                continue;
            }
            chunks += 1;
            if !self.is_generated(chunk) {
                biomes += 1;
                if !game.rest() {
                    break;
                } else if self.has_good_biome(game, chunk)? {
                    return Ok(Some(chunk));
                }
            }
            if chunks == CHUNKS || biomes == BIOMES {
                *reach = reach.saturating_mul(if chunks == CHUNKS { 2 } else { 1 });
                break;
            }
        }
        Ok(None)
    }

    /// Whether the area, the borders and the claims leave the middle of a chunk.
    pub(super) fn is_inside(&self, chunk: ChunkPos) -> bool {
        self.probe.barrier(middle(chunk, 0).column()).is_none()
    }

    /// A chunk that cannot be read is there, and is not for the game to make again.
    pub(super) fn is_generated(&mut self, chunk: ChunkPos) -> bool {
        !matches!(self.probe.spot(middle(chunk, 64)), Ok(ColumnVerdict::Ungenerated))
    }

    /// Where the game does not tell, any biome may be good.
    pub(super) fn has_good_biome(
        &self,
        game: &mut Paced,
        chunk: ChunkPos,
    ) -> Result<bool, RconError> {
        let rule = self.land.site.rule();
        // High up, where no cave's biome is.
        let (tag, y) = match self.dimension.as_str() {
            "minecraft:the_end" => ("is_end", 64),
            _ if rule.roof().is_some() => ("is_nether", 64),
            _ => ("is_overworld", 256),
        };
        let tag = GameId::parse(tag).expect("it is an id");
        let biome = game.biome(self.dimension, middle(chunk, y), &tag)?;
        // The rule may allow a biome that has next to no ground.
        let is_bare = |name: &str| {
            ["ocean", "river", "small_end_islands", "the_void"].iter().any(|it| name.ends_with(it))
        };
        let is_wanted = |name: &str| rule.allowed_biomes().any(|it| it == name);
        Ok(biome
            .as_ref()
            .map(GameId::as_str)
            .is_none_or(|name| rule.allows_biome(name) && (!is_bare(name) || is_wanted(name))))
    }
}

fn middle(chunk: ChunkPos, y: i32) -> BlockPos {
    let ColumnPos { x, z } = chunk.origin();
    BlockPos::new(x + 8, y, z + 8)
}

fn window(bounds: Rect, reach: i32) -> Rect {
    if bounds.width().max(bounds.depth()) <= ENDLESS {
        return bounds;
    }
    let (x, z) = (bounds.min_x().midpoint(bounds.max_x()), bounds.min_z().midpoint(bounds.max_z()));
    let corner = |by: i32| (x.saturating_add(by), z.saturating_add(by));
    Rect::new(corner(-reach), corner(reach)).intersection(bounds).unwrap_or(bounds)
}

fn point_in(rect: Rect, rng: &mut Pcg64Mcg) -> ColumnPos {
    let mut below = |bound: u64| (rng.next_u64() % bound) as i32;
    ColumnPos::new(rect.min_x() + below(rect.width()), rect.min_z() + below(rect.depth()))
}
