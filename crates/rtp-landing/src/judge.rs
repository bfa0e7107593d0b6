//! Applies a rule to a chunk.
//!
//! The work is done on whole layers, 256 columns at a time, and a layer is asked of the terrain
//! only when the search first needs it. `floors` finds the heights to try, `checks` and `room`
//! strike out the columns that fail there, and `tally` keeps the reasons.

mod checks;
mod floors;
mod room;
mod spot;
mod tally;
mod view;

use rtp_curve::BlockPos;

use self::room::Walk;
use self::spot::Spot;
use self::tally::{Note, Notes, Tally};
use self::view::{Layers, View};
use crate::{Cause, Columns, Landing, Refusal, Rule, Terrain, Verdict, WORLD_HEIGHTS};

/// Where the biome of a column without a floor is read.
const SEA_LEVEL: i32 = 63;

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
    walk: Walk,
}

/// One chunk being judged.
struct Search<'a, T: ?Sized> {
    view: View<'a, T>,
    rule: &'a Rule,
    walk: &'a mut Walk,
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
        self.search(rule, terrain, within & Columns::inset(rule.safety_radius()))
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
        let landing = self.search(rule, terrain, Columns::square(x, z, 1))?;
        if Columns::inset(rule.safety_radius()).contains(x, z) {
            return Ok(landing);
        }
        let Landing { feet, biome, .. } = landing;
        Err(Refusal { cause: Cause::ChunkEdge, feet: Some(feet), block: None, biome })
    }

    fn search<'t, T: Terrain + ?Sized>(
        &mut self,
        rule: &Rule,
        terrain: &'t T,
        columns: Columns,
    ) -> Verdict<'t> {
        let bare = |cause| Err(Refusal { cause, feet: None, block: None, biome: None });
        if !terrain.is_finished() {
            return bare(Cause::Unfinished);
        }
        let heights = terrain.heights();
        let heights = if heights.is_empty() { 0..0 } else { heights };
        if heights.start < WORLD_HEIGHTS.start || heights.end > WORLD_HEIGHTS.end {
            return bare(Cause::Height);
        }

        let found = if rule.max_inhabited_ticks().is_some_and(|max| terrain.inhabited_ticks() > max)
        {
            Err(Note::floorless(Cause::Inhabited, columns))
        } else {
            let view = View::new(terrain, rule, heights.clone(), &mut self.layers);
            Search { view, rule, walk: &mut self.walk }.best(columns)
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
                })
            }
        }
    }
}

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// The first spot on level, open, natural ground; failing that, the first safe one.
    fn best(&mut self, columns: Columns) -> Result<Spot, Note> {
        if let Some(spot) = self.each_floor::<3>(columns, Self::level_spot) {
            return Ok(spot);
        }
        let mut tally = Tally::default();
        let any_spot =
            |search: &mut Self, feet, floor| search.safe_spot(feet, floor, 1, &mut tally);
        if let Some(spot) = self.each_floor::<2>(columns, any_spot) {
            return Ok(spot);
        }
        let floorless = columns - tally.counted();
        let buried = self.buried(floorless);
        tally.add(Note::floorless(Cause::Obstructed, buried));
        tally.add(Note::floorless(Cause::Void, floorless - buried));
        Err(tally.commonest().unwrap_or(Note::floorless(Cause::ChunkEdge, columns)))
    }

    /// A safe spot on natural ground, amid a level 3×3 patch with three free blocks above it.
    fn level_spot(&mut self, feet: i32, floor: Columns) -> Option<Spot> {
        let ground = self.view.at(feet - 1);
        let (natural, mut patch) = (floor & ground.natural(), ground.ground());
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
