//! For a host that does not write the world and cannot report its changes: looking at the files.
//! These calls do I/O, on the caller's thread.

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_sampler::{Cursor, Usage};
use rtp_state::keys;
use rtp_state::verdicts::Change;
use rtp_survey::schedule::{Origin, Overtaken};
use rtp_survey::{ChunkVerdict, Listing, RegionReader, Spot};

use super::Engine;
use crate::error::Error;
use crate::schedule::shared_tables::SharedTables;
use crate::select::selector::Step;

/// The chunks that one direct draw may look at.
const DIRECT_TRIES: usize = 64;

/// The region files that one taking of spots has looked at.
#[derive(Default)]
pub(crate) struct Looks {
    done: HashSet<RegionPos>,
    pub(super) reader: Option<Box<dyn RegionReader>>,
}

impl Looks {
    /// A file that the spot or its way out rests on, and that is to be looked at now.
    pub(super) fn next_due(&mut self, spot: &Spot, tables: &SharedTables) -> Option<RegionPos> {
        let mut regions = spot.way_out().chain([spot.chunk()]).map(ChunkPos::region);
        regions.find(|region| tables.regions.contains_key(region) && self.done.insert(*region))
    }
}

impl Engine {
    /// Finds the region files that are new, changed or gone, and withdraws the spots that they outdate.
    ///
    /// It costs a listing of the folder and one look at each file that has been read. Beside a server that
    /// reports nothing, call it every few seconds.
    ///
    /// # Errors
    /// If the regions cannot be listed.
    pub fn follow_files(&mut self) -> Result<(), Error> {
        self.follow_regions(&self.site.regions()?);
        Ok(())
    }

    /// `regions` are those that the source lists now.
    pub(super) fn follow_regions(&mut self, regions: &[RegionPos]) {
        for &region in regions {
            if !self.tables.regions.contains_key(&region) {
                // A way out may have ended at land that has been generated since.
                self.neighbours_rewritten(region, &Listing::empty(), Change::Unstamped);
                self.discover(region);
            }
        }
        let read = self.tables.regions.iter().filter(|(_, info)| info.version.is_some());
        let mut reader = None;
        for region in read.map(|(region, _)| *region).collect::<Vec<_>>() {
            self.follow_region(region, &mut reader);
        }
    }

    /// Takes up to `count` ready spots of an area, each after a look at the region files that hold it and its
    /// way out. If one of those chunks has been written since, the spot is withdrawn instead, and judged again later.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn take_checked(&mut self, area: &str, count: usize) -> Result<Vec<Spot>, Error> {
        let hot = self.areas[self.area_named(area)?].hot.clone();
        let (mut spots, mut looks) = (Vec::new(), Looks::default());
        while spots.len() < count {
            let mut queue = hot.lock();
            let Some(spot) = queue.ready.front() else { break };
            if let Some(region) = looks.next_due(spot, &self.tables) {
                drop(queue);
                self.follow_region(region, &mut looks.reader);
            } else {
                spots.extend(queue.ready.pop_front());
            }
        }
        Ok(spots)
    }

    /// Takes a ready spot, or if there is none, draws and reads chunks on this thread until one is safe.
    ///
    /// It is for a player who waits while the queues are empty. Such a spot passes no host's check, and
    /// but for the even order it leaves the queues' order alone. Returns `None` if 64 candidates gave no spot.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn take_or_draw(&mut self, area: &str) -> Result<Option<Spot>, Error> {
        let at = self.area_named(area)?;
        let ready = self.areas[at].hot.take();
        Ok(ready.or_else(|| (0..DIRECT_TRIES).find_map(|_| self.draw_direct(at))))
    }

    fn draw_direct(&mut self, at: usize) -> Option<Spot> {
        let area = Some(&mut self.areas[at]).filter(|area| area.selector.undrawn() > 0)?;
        // Somebody waits, so the even order cannot wait for the backlog.
        let Step::Found(chunk) =
            area.selector.step(Cursor::Direct, &self.tables, |_| Usage::Unused)
        else {
            return None;
        };
        let survey = area.plan.survey(&self.site);
        let is_unsaved =
            |chunk| keys::key(chunk).is_some_and(|key| self.tables.unsaved.contains(key));
        let file_tells = !is_unsaved(chunk) && self.cache.origin(chunk) != Some(Origin::Host);
        match file_tells.then(|| survey.check(chunk.origin())) {
            Some(Ok(found)) if found.chunk_outside => area.tally.outside += 1,
            Some(Ok(found)) => match found.chunk {
                ChunkVerdict::Safe(spot) if spot.way_out().any(is_unsaved) => self.refresh(chunk),
                ChunkVerdict::Safe(spot) => return self.give(at, &spot).then_some(spot),
                ChunkVerdict::Refused(refusal) => {
                    area.tally.refuse(refusal.cause, 1);
                    self.note_refusal(chunk, refusal.cause);
                }
                ChunkVerdict::Ungenerated if area.plan.asks_host => self.refresh(chunk),
                ChunkVerdict::Ungenerated => self.learn(chunk, &ChunkVerdict::Ungenerated),
            },
            // The backlog knows what to do with a fault, or with a chunk that only the host knows.
            Some(Err(_)) | None => self.refresh(chunk),
        }
        None
    }

    pub(super) fn follow_region(
        &mut self,
        region: RegionPos,
        reader: &mut Option<Box<dyn RegionReader>>,
    ) {
        let source = self.site.source();
        let old = self.tables.regions.get(&region).and_then(|info| info.version);
        if old.is_some_and(|old| old.settled && source.revision(region) == Some(old.revision)) {
            return;
        }
        // Nothing holds in a file that cannot be opened. It comes back as a change when it can.
        let listing = reader.get_or_insert_with(|| source.reader()).open(region);
        self.compare(region, &listing.unwrap_or_else(|_| Listing::empty().into()), Overtaken::No);
    }
}
