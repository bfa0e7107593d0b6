//! Applies a rule to a chunk.
//!
//! The work is done on whole layers, 256 columns at a time, and a layer is asked of the terrain
//! only when the search first needs it. `surface` and `floors` find the heights to try, `checks`,
//! `island` and `room` strike out the columns that fail there, and `tally` keeps the reasons. Before
//! all that, `base` looks whether players have built in the chunk.

mod base;
mod checks;
mod floors;
mod island;
mod room;
mod spot;
mod surface;
mod tally;
mod view;

use core::ops::RangeInclusive;

use rtp_curve::BlockPos;

use self::room::Room;
use self::spot::Spot;
use self::surface::Surface;
use self::tally::{Culprits, Note, Notes, Tally};
use self::view::{Layers, View};
use crate::flood::{Flood, HARMLESS_FALL};
use crate::storeys::Storeys;
use crate::{Cause, Columns, Landing, Refusal, Rule, Terrain, Verdict, WORLD_HEIGHTS};

/// The lowest air over the sea. The biome of a column without a floor is read there.
const SEA_LEVEL: i32 = 63;

/// Under a sky, the distances from the usual height of the ground that are tried first, and then.
const BANDS: [RangeInclusive<i32>; 2] = [0..=HARMLESS_FALL, HARMLESS_FALL + 1..=i32::MAX];

/// Applies a [`Rule`] to chunks.
///
/// It holds only working memory. Keep one for each thread: once it has grown to the chunks at
/// hand, it allocates nothing.
///
/// ```
/// # use rtp_landing::*;
/// # struct Flat(&'static str);
/// # impl Terrain for Flat {
/// #     fn position(&self) -> ChunkPos { ChunkPos::new(0, 0) }
/// #     fn heights(&self) -> core::ops::Range<i32> { 0..64 }
/// #     fn block(&self, _: u8, _: i32, _: u8) -> Block<'_> { Block::new(self.0) }
/// #     fn biome(&self, _: u8, _: i32, _: u8) -> Option<Id<'_>> { None }
/// # }
/// // `Flat` is a `Terrain` of one block, 64 deep.
/// let (rule, mut judge) = (Rule::default(), Judge::new());
/// assert_eq!(judge.judge(&rule, &Flat("stone"), Columns::ALL).unwrap().feet.y, 64);
/// assert_eq!(judge.judge(&rule, &Flat("lava"), Columns::ALL).unwrap_err().cause, Cause::Lava);
/// assert_eq!(judge.explain(&rule, &Flat("stone"), 0, 5).unwrap_err().cause, Cause::ChunkEdge);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Judge {
    layers: Layers,
    memory: Memory,
}

#[derive(Clone, Debug, Default)]
struct Memory {
    surface: Surface,
    room: Room,
    flood: Flood,
    /// Per height of the feet, the columns that are known to lead nowhere.
    passed_over: Storeys<Columns>,
}

/// One chunk being judged.
struct Search<'a, T: ?Sized> {
    view: View<'a, T>,
    rule: &'a Rule,
    memory: &'a mut Memory,
    /// The best safe spot that is cut off from the chunk's edge.
    last_resort: Option<Spot>,
}

impl Judge {
    /// A judge that has not yet allocated.
    pub fn new() -> Self {
        Self::default()
    }

    /// The best safe spot among some columns of a chunk. Blocks in the other columns still count
    /// as its surroundings.
    ///
    /// # Errors
    ///
    /// If no column is safe, the cause that refuses most of them.
    pub fn judge<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        within: Columns,
    ) -> Verdict<'t> {
        self.judge_elsewhere(rule, terrain, within, &[])
    }

    /// [`judge`](Self::judge), but for some places: heights of the feet, each with its columns.
    /// Those that a [`Walk`](crate::Walk) has [reached](crate::Walk::reached) in vain are such places.
    ///
    /// # Errors
    ///
    /// If no other place is safe: [`Cause::NoWayOut`], unless there was none to pass over.
    pub fn judge_elsewhere<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        within: Columns,
        dead_ends: &[(i32, Columns)],
    ) -> Verdict<'t> {
        let columns = within & Columns::inset(rule.safety_radius());
        self.search(rule, terrain, columns, |search| {
            let possible = WORLD_HEIGHTS.start..=WORLD_HEIGHTS.end;
            for &(feet, columns) in dead_ends.iter().filter(|it| possible.contains(&it.0)) {
                *search.memory.passed_over.at_mut(feet) |= columns;
            }
            search.best(columns).map_err(|note| match dead_ends.first() {
                Some(&(feet, _)) => {
                    Note { feet: Some(feet), ..Note::floorless(Cause::NoWayOut, columns) }
                }
                None => note,
            })
        })
    }

    /// The verdict on feet at this very place, with `x` and `z` taken modulo 16: for a spot that
    /// was found earlier, whether or not it is the best of its column.
    ///
    /// # Errors
    ///
    /// Why the place is not safe.
    pub fn judge_place<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        feet: BlockPos,
    ) -> Verdict<'t> {
        let spot = Spot::from(feet);
        let column = Columns::square(spot.x, spot.z, 1);
        let landing = self.search(rule, terrain, column, |search| search.only(spot, column))?;
        away_from_edge(rule, landing)
    }

    /// The verdict on one column, with `x` and `z` taken modulo 16. It is safe exactly when
    /// [`judge`](Self::judge) finds a spot within that column alone.
    ///
    /// # Errors
    ///
    /// Why the column is not safe. [`Cause::ChunkEdge`] is given only if nothing else is wrong.
    pub fn explain<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        x: u8,
        z: u8,
    ) -> Verdict<'t> {
        let column = Columns::square(x, z, 1);
        away_from_edge(rule, self.search(rule, terrain, column, |search| search.best(column))?)
    }

    #[inline]
    fn search<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        columns: Columns,
        find: impl FnOnce(&mut Search<'_, T>) -> Result<Spot, Note>,
    ) -> Verdict<'t> {
        if !terrain.is_finished() {
            return Err(Refusal::bare(Cause::Unfinished));
        }
        let heights = terrain.heights();
        let heights = if heights.is_empty() { 0..0 } else { heights };
        if heights.start < WORLD_HEIGHTS.start || heights.end > WORLD_HEIGHTS.end {
            return Err(Refusal::bare(Cause::Height));
        }

        let denied = rule.denied_structures().next();
        let structure =
            denied.and_then(|_| terrain.find_structure(&|it| !rule.allows_structure(it)));
        let found = if rule.max_inhabited_ticks().is_some_and(|max| terrain.inhabited_ticks() > max)
        {
            Err(Note::floorless(Cause::Inhabited, columns))
        } else if structure.is_some() {
            Err(Note::floorless(Cause::Structure, columns))
        } else if !rule.allows_built()
            && let Some(artifact) = base::evidence(terrain)
        {
            let blocks = Columns::square(artifact.x, artifact.z, 1);
            let culprits = Some(Culprits { y: artifact.y, blocks, radius: 15 });
            Err(Note { culprits, ..Note::floorless(Cause::Built, columns) })
        } else {
            let view = View::new(terrain, rule, heights.clone(), &mut self.layers);
            self.memory.passed_over.clear();
            find(&mut Search { view, rule, memory: &mut self.memory, last_resort: None })
        };

        let origin = terrain.position().origin();
        let place =
            |Spot { x, y, z }| BlockPos::new(origin.x | i32::from(x), y, origin.z | i32::from(z));
        let biome = |spot| view::biome(terrain, &heights, spot);
        let block = |Spot { x, y, z }| {
            if heights.contains(&y) { terrain.block(x, y, z).id() } else { "air".into() }
        };
        match found {
            Ok(spot) => {
                let ground = block(Spot { y: spot.y - 1, ..spot });
                Ok(Landing { feet: place(spot), biome: biome(spot), ground })
            }
            Err(note) => {
                let (x, z) = note.columns.innermost().unwrap_or((7, 7));
                Err(Refusal {
                    cause: note.cause,
                    feet: note.feet.map(|y| place(Spot { x, y, z })),
                    block: note.culprit_near(x, z).map(|spot| (place(spot), block(spot))),
                    biome: biome(Spot { x, y: note.feet.unwrap_or(SEA_LEVEL), z }),
                    structure,
                })
            }
        }
    }
}

/// Refuses a landing whose safety square would reach into the next chunk.
fn away_from_edge<'t>(rule: &Rule, landing: Landing<'t>) -> Verdict<'t> {
    let Landing { feet, biome, .. } = landing;
    if Columns::inset(rule.safety_radius()).contains(feet.x as u8, feet.z as u8) {
        return Ok(landing);
    }
    Err(Refusal { feet: Some(feet), biome, ..Refusal::bare(Cause::ChunkEdge) })
}

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// The spot, if it is on a floor and safe.
    fn only(&mut self, spot: Spot, column: Columns) -> Result<Spot, Note> {
        if !(WORLD_HEIGHTS.start..=WORLD_HEIGHTS.end).contains(&spot.y) {
            return Err(Note::floorless(Cause::Height, column));
        }
        let refused = |cause| Note { feet: Some(spot.y), ..Note::floorless(cause, column) };
        if let Some(cause) = self.not_a_floor(spot) {
            return Err(refused(cause));
        }
        let mut tally = Tally::default();
        let safe = self.safe_spot(spot.y, column, 1, &mut tally).or(self.last_resort);
        safe.ok_or_else(|| tally.commonest().unwrap_or(refused(Cause::Obstructed)))
    }

    /// In each band of heights, the first spot on level, open, natural ground; failing that, the
    /// first safe one.
    fn best(&mut self, columns: Columns) -> Result<Spot, Note> {
        if self.rule.roof().is_none() {
            self.memory.surface.find(&mut self.view);
        }
        let mut tally = None;
        for band in &BANDS {
            if let Some(spot) = self.each_floor::<3>(columns, band, Self::level_spot) {
                return Ok(spot);
            }
            let tally = tally.get_or_insert_with(Tally::default);
            let any_spot = |search: &mut Self, feet, floor| search.safe_spot(feet, floor, 1, tally);
            if let Some(spot) = self.each_floor::<2>(columns, band, any_spot) {
                return Ok(spot);
            }
        }
        if let Some(spot) = self.last_resort {
            return Ok(spot);
        }
        let tally = tally.get_or_insert_with(Tally::default);
        let floorless = columns - tally.counted();
        let buried = self.buried(floorless);
        tally.add(Note::floorless(Cause::Obstructed, buried));
        tally.add(Note::floorless(Cause::Void, floorless - buried));
        Err(tally.commonest().unwrap_or(Note::floorless(Cause::ChunkEdge, columns)))
    }

    /// A safe spot on natural ground, amid a level 3×3 patch with three free blocks above it.
    fn level_spot(&mut self, feet: i32, floor: Columns) -> Option<Spot> {
        let ground = self.view.at(feet - 1);
        let natural = (floor & ground.natural()) - self.memory.passed_over.at(feet);
        let mut patch = ground.ground();
        if natural.is_empty() {
            return None;
        }
        for y in feet..feet + 3 {
            patch &= self.view.at(y).free();
        }
        let centres = natural & patch.shrunk();
        // The first choice seldom fails, and alone it has the fewest layers above and below it to read.
        let (x, z) = centres.innermost()?;
        let first = self.safe_spot(feet, Columns::square(x, z, 1), 9, &mut ());
        first.or_else(|| self.safe_spot(feet, centres, 9, &mut ()))
    }
}
