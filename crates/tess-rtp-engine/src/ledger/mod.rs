//! Spots that are in a record before anyone sees them: the ledger and its areas.

pub(crate) mod builder;
mod committing;
mod following;
pub(crate) mod picker;
pub(crate) mod reservation;
mod reserving;
mod reusing;
mod sharing;

use std::time::SystemTime;

use hashbrown::HashMap;
use rand_core::Rng;
use rtp_curve::{BlockPos, ChunkPos, ColumnPos};
use rtp_state::verdicts::BadChunks;
use rtp_state::{ChunkSet, Record, Snapshot, StateError, Times, VerdictStore};
use rtp_survey::schedule::load_bad_chunks;
use rtp_survey::{Site, Spot, Survey, Warning};

use crate::area::settings::Area;
use crate::engine::Engine;
use crate::error::Error;
use crate::host::stats::{AreaStats, Stats};
use crate::schedule::area_queues::AreaQueues;
use crate::select::look_ahead::LookAhead;

/// Enough that a worker finds its next batch waiting.
const BATCHES_PER_THREAD: usize = 4;
/// The verdict cache of the first rule of an endless ledger, which draws a chunk again whenever its file is saved.
const ENDLESS_CACHE_BYTES: usize = 16 << 20;
/// Areas and rules beyond so many start with the least that works, so that a thousand cost little.
const WELL_KEPT: usize = 16;

/// All areas of one dimension, with its record. It reserves spots, commits them, replaces those that another
/// process took first, and tells every area at once.
///
/// The areas share the worker threads. Those whose sites are clones of one share its open files, and those of
/// one rule share its verdicts too. A chunk belongs to no area until a spot in it is asked for.
///
/// ```
/// use tess_rtp_engine::{Area, FileRecord, Ledger, Rule, Seed, Shape, Site, World};
///
/// # let (world, state) = (tempfile::tempdir()?, tempfile::tempdir()?);
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(world.path())?;
/// let overworld = World::open(world.path())?.dimension(None)?;
/// let site = Site::anvil(&overworld, Rule::default())?;
/// let record = FileRecord::builder(&state, overworld.id().as_str()).open()?;
/// let mut ledger = Ledger::builder().verdicts(record.verdicts()).record(record).build();
/// ledger.add_area("wild", &site, Area::everywhere(), &mut Seed::new(7))?;
/// ledger.add_area("near", &site, Area::within(Shape::circle((0, 0), 50)?), &mut Seed::new(8))?;
///
/// let spots = ledger.take("wild", 3)?; // no area and no run will give these chunks again
/// assert_eq!(spots.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Ledger {
    groups: Vec<Group>,
    slots: HashMap<String, Slot>,
    record: Box<dyn Record>,
    store: Option<VerdictStore>,
    endless: bool,
    /// The record as the engines have been told it. They take these and the reserved chunks for given out.
    known: ChunkSet,
    /// The chunks of all reservations that are not recorded yet, and those in `kept`.
    reserved: ChunkSet,
    /// Chunks that go into the record with the next commit, though no reservation has them.
    kept: ChunkSet,
    /// The spots so far, for the least distance of an area that is added later. An endless ledger keeps none.
    columns: Vec<ColumnPos>,
    /// The chunks that the host has edited, and whose files are out of date.
    unsaved: ChunkSet,
    /// Set once an area reuses chunks.
    times: Option<Box<dyn Times>>,
    /// What kept a reservation from reading them. The next commit reports it.
    times_error: Option<StateError>,
    /// The reserved chunks that are given again, each with the time that its last must not be later than, until
    /// it has been renewed.
    reused: HashMap<ChunkPos, Option<SystemTime>>,
    started: SystemTime,
    /// Counts pulses, so that each group gets to go first.
    turn: usize,
}

/// The areas of one source and rule.
#[derive(Debug)]
struct Group {
    engine: Engine,
    /// The bad chunks that the store has, if it keeps this rule's.
    stored: Option<BadChunks>,
}

/// Where an area is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slot {
    group: usize,
    at: usize,
}

impl Ledger {
    /// Adds an area with a rule and limits of its own, keyed by `rng`. No chunk is read yet. The first area's
    /// site says how many threads there are.
    ///
    /// An area that [asks the host](Area::ask_host) also gives [places](crate::Reservation::unrecorded_places).
    ///
    /// # Errors
    /// If the name is taken, the regions cannot be listed, the verdicts are damaged, or the system refuses a thread.
    pub fn add_area<R: Rng + ?Sized>(
        &mut self,
        name: &str,
        site: &Site,
        area: Area,
        rng: &mut R,
    ) -> Result<(), Error> {
        if self.slots.contains_key(name) {
            return Err(Error::DuplicateArea(name.to_owned()));
        }
        let group = match self.groups.iter().position(|it| it.engine.judges_as(site)) {
            Some(group) => group,
            None => self.add_group(site)?,
        };
        // Two areas with one seed would otherwise try the same chunks in the same order.
        (0..self.slots.len()).for_each(|_| _ = rng.next_u64());
        let least = if self.slots.len() < WELL_KEPT { LookAhead::FEW } else { 1 };
        let (area, most) = match self.endless {
            true => (area.endless(), LookAhead::STEADY),
            false => (area, LookAhead::MOST),
        };
        let reuses = area.reuse_after.is_some();
        let engine = &mut self.groups[group].engine;
        let at = engine.add_on_demand(name, site, area, LookAhead::new(least, most), rng)?;
        let selector = &mut engine.queues_mut()[at].selector;
        selector.clears_own_spots = self.endless;
        self.columns.iter().for_each(|column| selector.spacing.add(*column));
        self.slots.insert(name.to_owned(), Slot { group, at });
        if reuses {
            self.start_reusing(Slot { group, at });
        }
        Ok(())
    }

    /// Returns its place.
    fn add_group(&mut self, site: &Site) -> Result<usize, Error> {
        let store = self.store.as_ref().filter(|_| self.groups.len() < VerdictStore::MAX_RULES);
        let stored = store.map(|store| load_bad_chunks(site, store)).transpose()?;
        let mut given = self.known.clone();
        given.union_with(&self.reserved);
        let bad = stored.clone().unwrap_or_else(|| BadChunks::new(0));
        // An area draws no chunk twice, so only the batches in progress need pages, besides the spare one.
        let cache_bytes = match self.groups.len() {
            0 if self.endless => ENDLESS_CACHE_BYTES,
            ..WELL_KEPT => {
                (BATCHES_PER_THREAD * site.thread_count() + 1) * Engine::SURVEY_PAGE_BYTES
            }
            _ => Engine::SURVEY_PAGE_BYTES,
        };
        let builder = Engine::builder(site.clone()).survey_budget(cache_bytes);
        let mut engine =
            builder.resume(Snapshot::from_parts(given, bad)).build_beside(self.engines().next())?;
        self.unsaved.iter().for_each(|chunk| engine.edited(chunk));
        self.groups.push(Group { engine, stored });
        Ok(self.groups.len() - 1)
    }

    /// Removes an area. Its reservations can still be committed or released.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn remove_area(&mut self, name: &str) -> Result<(), Error> {
        let gone = self.slot(name)?;
        self.groups[gone.group].engine.remove_area(name)?;
        self.slots.remove(name);
        let is_last = self.groups[gone.group].engine.queues().is_empty();
        if is_last {
            self.groups.remove(gone.group);
        }
        for slot in self.slots.values_mut() {
            slot.at -= usize::from(slot.group == gone.group && slot.at > gone.at);
            slot.group -= usize::from(is_last && slot.group > gone.group);
        }
        Ok(())
    }

    /// Gives an area the border, exclusions and claims of a site. Once this returns, no spot outside them can be
    /// reserved. The area keeps its source and rule. It costs nothing if the site has the very same limits, and
    /// else a pass over the regions.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn set_limits(&mut self, name: &str, site: &Site) -> Result<(), Error> {
        let Slot { group, at } = self.slot(name)?;
        self.groups[group].engine.set_limits(at, site);
        Ok(())
    }

    /// The names of the areas.
    pub fn areas(&self) -> impl Iterator<Item = &str> {
        self.engines().flat_map(Engine::areas)
    }

    /// Whether it has an area of this name.
    pub fn has_area(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    /// An area's figure and order.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn area(&self, name: &str) -> Result<Area, Error> {
        Ok(self.queues(self.slot(name)?).plan.area.clone())
    }

    /// An area's site, with today's limits.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn site(&self, name: &str) -> Result<Site, Error> {
        let slot = self.slot(name)?;
        let own = self.queues(slot).plan.limits.as_ref();
        Ok(own.unwrap_or(self.groups[slot.group].engine.site()).clone())
    }

    /// A survey of an area within today's limits, as for judging a spot again that was given out earlier.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn survey(&self, name: &str) -> Result<Survey<'_>, Error> {
        Ok(self.survey_at(self.slot(name)?))
    }

    fn survey_at(&self, slot: Slot) -> Survey<'_> {
        self.queues(slot).plan.survey(self.groups[slot.group].engine.site())
    }

    /// The chunks in the record.
    pub fn given(&self) -> &ChunkSet {
        self.record.given()
    }

    /// The store that it was given.
    pub fn verdicts(&self) -> Option<&VerdictStore> {
        self.store.as_ref()
    }

    /// The state of the area of that name. It is [idle](AreaStats::idle) when it has no fresh chunk left.
    pub fn area_stats(&self, name: &str) -> Option<AreaStats> {
        let Slot { group, at } = self.slot(name).ok()?;
        Some(self.groups[group].engine.stats_of(at))
    }

    /// Where the spots lie that an area has judged and not given yet. Any area may still take their chunks.
    pub fn ready(&self, name: &str) -> impl Iterator<Item = BlockPos> {
        let slot = self.slots.get(name).into_iter();
        slot.flat_map(|slot| self.groups[slot.group].engine.ready(slot.at)).map(Spot::pos)
    }

    /// Whether the area has no spot left, until something changes. That holds of one that does not exist.
    pub fn is_exhausted(&self, name: &str) -> bool {
        self.slots.get(name).is_none_or(|slot| self.is_idle(*slot))
    }

    /// The counters of all areas.
    pub fn stats(&self) -> Stats {
        self.engines().map(Engine::stats).fold(Stats::default(), Stats::plus)
    }

    /// As [`Engine::take_warnings`]. Areas of different rules may each meet the same damage.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.engines_mut().flat_map(Engine::take_warnings).collect()
    }

    fn slot(&self, name: &str) -> Result<Slot, Error> {
        self.slots.get(name).copied().ok_or_else(|| Error::NoSuchArea(name.to_owned()))
    }

    fn is_idle(&self, slot: Slot) -> bool {
        self.has_no_fresh(slot) && self.queues(slot).aged.iter().all(|it| it.untried.is_empty())
    }

    fn has_no_fresh(&self, slot: Slot) -> bool {
        self.groups[slot.group].engine.is_area_idle(self.queues(slot))
    }

    fn queues(&self, Slot { group, at }: Slot) -> &AreaQueues {
        &self.groups[group].engine.queues()[at]
    }

    fn queues_mut(&mut self, Slot { group, at }: Slot) -> &mut AreaQueues {
        &mut self.groups[group].engine.queues_mut()[at]
    }

    fn all_queues(&mut self) -> impl Iterator<Item = &mut AreaQueues> {
        self.engines_mut().flat_map(Engine::queues_mut)
    }

    fn engines(&self) -> impl Iterator<Item = &Engine> {
        self.groups.iter().map(|group| &group.engine)
    }

    fn engines_mut(&mut self) -> impl Iterator<Item = &mut Engine> {
        self.groups.iter_mut().map(|group| &mut group.engine)
    }
}
