//! The way out: a walk from a spot across chunks, which asks for each chunk as it enters it.

use alloc::vec::Vec;
use core::mem;

use hashbrown::HashMap;
use rtp_curve::{BlockPos, ChunkPos, Rect};

use crate::flood::{Flood, HARMLESS_FALL, Limits, Slice};
use crate::storeys::Storeys;
use crate::{BlockClass, Columns, Layer, Rule, Terrain, WORLD_HEIGHTS};

/// The layers that are kept from earlier walks: about 4 MiB, or a region of the Nether.
const MOST_SLICES: usize = 60_000;

/// What a chunk that holds no layer counts as against that limit.
const ENTRY_SLICES: usize = 2;

const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Finds out whether a player can leave a spot on foot.
///
/// The player walks north, south, east or west, steps up one block, drops at most three, may swim
/// on the surface, and touches nothing harmful or unknown. There is a way out if they get
/// [`Rule::way_out`] blocks away along x or z. Under a sky it is enough to get to land that is not
/// generated. Under a [roof](Rule::roof) that is a wall, since it often turns out to be rock.
///
/// The walk does no I/O: it [names](Progress::Needs) the chunk that it must see next. It heads for
/// the goal, so in open land it sees three chunks. What it has seen serves later walks too, until
/// [`forget`](Self::forget).
///
/// ```
/// # use rtp_landing::*;
/// # struct Flat(ChunkPos, &'static str);
/// # impl Terrain for Flat {
/// #     fn position(&self) -> ChunkPos { self.0 }
/// #     fn heights(&self) -> core::ops::Range<i32> { 0..64 }
/// #     fn block(&self, _: u8, _: i32, _: u8) -> Block<'_> { Block::new(self.1) }
/// #     fn biome(&self, _: u8, _: i32, _: u8) -> Option<Id<'_>> { None }
/// # }
/// // `Flat` is a `Terrain` of one block, 64 deep. This world is one chunk of stone in a lava sea.
/// let chunk = |at| Flat(at, if at == ChunkPos::new(0, 0) { "stone" } else { "lava" });
///
/// let (rule, mut walk) = (Rule::default(), Walk::new());
/// walk.start(&rule, BlockPos::new(7, 64, 7), None);
/// while let Progress::Needs(at) = walk.advance() {
///     walk.show(&rule, &chunk(at));
/// }
/// assert_eq!(walk.advance(), Progress::Stuck);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Walk {
    seen: HashMap<ChunkPos, Seen>,
    /// The size of `seen`.
    slices: usize,
    /// `None` until the first start.
    course: Option<Course>,
    /// The chunks that this walk has come to.
    visits: Vec<Visit>,
    places: HashMap<ChunkPos, usize>,
    /// Floods of earlier walks, for their memory.
    spare: Vec<Flood>,
    /// Per height, the columns on the edge of the chunk being flooded from which the player moves on.
    exits: Storeys<Columns>,
    out: bool,
}

/// How a [`Walk`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is a way out.
    Out,
    /// The walk has reached all that it can.
    Stuck,
    /// It goes on once it is shown this chunk. It may ask for a chunk again, to see other heights.
    Needs(ChunkPos),
}

#[derive(Clone, Debug)]
enum Seen {
    Land(Storeys<Option<Slice>>),
    Ungenerated,
    Wall,
}

#[derive(Clone, Copy, Debug)]
struct Course {
    from: BlockPos,
    /// The player stays in these columns.
    bounds: Rect,
    /// The player is out once beyond these columns. With `None` the walk only explores.
    near: Option<Rect>,
    fall: i32,
    /// Whether land that is not generated counts as a way out.
    trusts_new_land: bool,
}

#[derive(Clone, Debug)]
struct Visit {
    chunk: ChunkPos,
    flood: Flood,
    /// Of the chunks that are being entered, the one with the greatest rank is next.
    rank: (bool, u32, bool),
    /// Whether what the chunk holds has played a part.
    entered: bool,
}

impl Walk {
    /// A walk that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts to look for a way out from the block that holds the feet.
    ///
    /// A world border is a wall. If it is nearer than the rule's distance on all sides, it is
    /// enough to get as far as it allows.
    pub fn start(&mut self, rule: &Rule, from: BlockPos, border: Option<Rect>) {
        let distance = i32::from(rule.way_out());
        let reach = around(from, distance);
        let bounds = border.map_or(Some(reach), |border| border.intersection(reach));
        let Some(bounds) = bounds else { return self.set_out(None) };
        let (x, z) = (from.x, from.z);
        let room = [x - bounds.min_x(), bounds.max_x() - x, z - bounds.min_z(), bounds.max_z() - z];
        let distance = room.into_iter().fold(0, i32::max);
        let near = Some(around(from, (distance - 1).max(0)));
        let trusts_new_land = rule.roof().is_none();
        self.set_out(Some(Course { from, bounds, near, fall: HARMLESS_FALL, trusts_new_land }));
        self.out = distance == 0;
    }

    /// Starts to look for every place in `bounds` that the player can walk to and back from. Such
    /// a walk drops one block at most, and always ends [`Stuck`](Progress::Stuck).
    pub fn start_round_trips(&mut self, from: BlockPos, bounds: Rect) {
        self.set_out(Some(Course { from, bounds, near: None, fall: 1, trusts_new_land: false }));
    }

    fn set_out(&mut self, course: Option<Course>) {
        if self.slices > MOST_SLICES {
            (self.seen, self.slices) = Default::default();
        }
        self.course = course
            .filter(|course| (WORLD_HEIGHTS.start..=WORLD_HEIGHTS.end).contains(&course.from.y));
        self.restart();
    }

    fn restart(&mut self) {
        self.spare.extend(self.visits.drain(..).map(|visit| visit.flood));
        self.places.clear();
        self.out = false;
        if let Some(Course { from, .. }) = self.course {
            let at = self.visit(from.chunk(), from.chunk());
            self.visits[at].flood.enter(from.y, Columns::square(from.x as u8, from.z as u8, 1));
        }
    }

    /// Walks on, through the chunks that it has seen.
    pub fn advance(&mut self) -> Progress {
        while !self.out {
            let waiting = self.visits.iter().enumerate().filter(|(_, it)| !it.flood.is_done());
            let Some((at, _)) = waiting.max_by_key(|(_, visit)| visit.rank) else {
                return Progress::Stuck;
            };
            if self.flood(at, |_| None).is_none() {
                return Progress::Needs(self.visits[at].chunk);
            }
        }
        Progress::Out
    }

    /// Shows a chunk. One that is not finished counts as ungenerated.
    pub fn show(&mut self, rule: &Rule, terrain: &(impl Terrain + ?Sized)) {
        let (chunk, heights) = (terrain.position(), terrain.heights());
        if !terrain.is_finished() {
            return self.show_ungenerated(chunk);
        }
        if !heights.is_empty()
            && (heights.start < WORLD_HEIGHTS.start || heights.end > WORLD_HEIGHTS.end)
        {
            return self.show_wall(chunk);
        }
        if !matches!(self.seen.get(&chunk), Some(Seen::Land(_))) {
            self.replace(chunk, Seen::Land(Storeys::default()));
        }
        let Some(&at) = self.places.get(&chunk) else { return };
        self.flood(at, |y| match heights.contains(&y) {
            true => Some(terrain.layer(y, rule)),
            false => Some(Layer::filled(BlockClass::Free)),
        });
    }

    /// Keeps `margin` layers above and below those that it has of a chunk, so that it asks for the chunk less often.
    /// That pays where a layer costs far less than showing the chunk again.
    pub fn keep_nearby_layers(
        &mut self,
        rule: &Rule,
        terrain: &(impl Terrain + ?Sized),
        margin: u8,
    ) {
        let Some(Seen::Land(slices)) = self.seen.get_mut(&terrain.position()) else { return };
        let mut kept = slices.iter().filter_map(|(y, slice)| slice.map(|_| y));
        let Some(lowest) = kept.next() else { return };
        let (highest, heights, known) =
            (kept.last().unwrap_or(lowest), terrain.heights(), slices.len());
        let margin = i32::from(margin);
        for y in (lowest - margin).max(heights.start)..(highest + margin + 1).min(heights.end) {
            slices.at_mut(y).get_or_insert_with(|| Slice::from(&terrain.layer(y, rule)));
        }
        self.slices += slices.len() - known;
    }

    /// Tells that a chunk does not exist yet.
    pub fn show_ungenerated(&mut self, chunk: ChunkPos) {
        self.replace(chunk, Seen::Ungenerated);
    }

    /// Tells that a chunk is damaged, or that its blocks are not to be had. No way leads through
    /// it, even if it was shown before.
    pub fn show_wall(&mut self, chunk: ChunkPos) {
        self.replace(chunk, Seen::Wall);
    }

    fn replace(&mut self, chunk: ChunkPos, seen: Seen) {
        self.slices += ENTRY_SLICES;
        let was_entered =
            |walk: &Self| walk.places.get(&chunk).is_some_and(|&at| walk.visits[at].entered);
        if self.seen.insert(chunk, seen).is_some() && was_entered(self) {
            self.restart();
        }
    }

    /// Forgets the chunks that it has seen, and ends the walk. Call it when blocks may have changed,
    /// and before a walk under another rule.
    pub fn forget(&mut self) {
        self.seen.clear();
        self.slices = 0;
        self.set_out(None);
    }

    /// The chunks on which a way out that was found depends, the first among them.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.visits.iter().filter(|visit| visit.entered).map(|visit| visit.chunk)
    }

    /// Each height of the feet at which the walk has got to columns of a chunk, with those columns.
    pub fn reached(&self, chunk: ChunkPos) -> impl Iterator<Item = (i32, Columns)> {
        self.places.get(&chunk).into_iter().flat_map(|&at| self.visits[at].flood.reached())
    }

    /// The place of a chunk in `visits`.
    fn visit(&mut self, chunk: ChunkPos, first: ChunkPos) -> usize {
        *self.places.entry(chunk).or_insert_with(|| {
            let mut flood = self.spare.pop().unwrap_or_default();
            flood.clear();
            // Another region can cost as much as a thousand chunks. Then farthest first.
            let ring = chunk.x.abs_diff(first.x).max(chunk.z.abs_diff(first.z));
            let rank = (chunk.region() == first.region(), ring, self.seen.contains_key(&chunk));
            self.visits.push(Visit { chunk, flood, rank, entered: false });
            self.visits.len() - 1
        })
    }

    /// Follows up all entries into a chunk. Returns `None` if that takes a layer which neither
    /// `seen` nor `read` has.
    fn flood(&mut self, at: usize, mut read: impl FnMut(i32) -> Option<Layer>) -> Option<()> {
        let (course, Visit { chunk, flood, entered, .. }) = (self.course?, &mut self.visits[at]);
        let chunk = *chunk;
        let slices = match self.seen.get_mut(&chunk)? {
            Seen::Land(slices) => slices,
            other => {
                let is_out = matches!(other, Seen::Ungenerated) && course.trusts_new_land;
                (*entered, self.out) = (is_out, is_out);
                flood.clear();
                return Some(());
            }
        };
        let limits = Limits { columns: Columns::of_rect(chunk, course.bounds), fall: course.fall };
        let goal = course.near.map_or(Columns::NONE, |near| !Columns::of_rect(chunk, near));
        let (known, mut whole) = (slices.len(), Some(()));
        let mut slice =
            |y| slices.at(y).or_else(|| Some(*slices.at_mut(y).insert(Slice::from(&read(y)?))));
        self.exits.clear();
        while !flood.is_done() && !self.out && whole.is_some() {
            whole = flood.step(limits, &mut slice, &mut |feet, columns| {
                *entered = true;
                self.out |= !(columns & goal).is_empty();
                if !(columns & Columns::RIM).is_empty() {
                    *self.exits.at_mut(feet) |= columns;
                }
            });
        }
        self.slices += slices.len() - known;
        if self.out {
            return Some(());
        }
        self.cross_edges(chunk, course);
        whole
    }

    /// Takes the exits of a chunk into its neighbours.
    fn cross_edges(&mut self, from: ChunkPos, course: Course) {
        let exits = mem::take(&mut self.exits);
        for side @ (dx, dz) in SIDES {
            let chunk = ChunkPos::new(from.x + dx, from.z + dz);
            let (inside, mut at) = (Columns::of_rect(chunk, course.bounds), None);
            for (feet, columns) in exits.iter() {
                let entering = columns.across(side) & inside;
                if !entering.is_empty() {
                    let at = *at.get_or_insert_with(|| self.visit(chunk, course.from.chunk()));
                    self.visits[at].flood.enter(feet, entering);
                }
            }
        }
        self.exits = exits;
    }
}

fn around(BlockPos { x, z, .. }: BlockPos, distance: i32) -> Rect {
    let corner = |by: i32| (x.saturating_add(by), z.saturating_add(by));
    Rect::new(corner(-distance), corner(distance))
}
