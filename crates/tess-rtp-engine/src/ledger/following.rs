//! Keeping a ledger's areas up with the workers, the world and the record.

use std::sync::Arc;
use std::time::Duration;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_survey::Source;

use super::{Ledger, Slot};
use crate::engine::Engine;
use crate::error::Error;
use crate::host::clock::Clock;
use crate::host::stats::Pulse;
use crate::schedule::area_queues::AreaQueues;

impl Ledger {
    /// Does up to `budget` of work towards ready spots in every area, with no I/O and no waiting.
    pub fn pulse(&mut self, clock: &(impl Clock + ?Sized), budget: Duration) -> Pulse {
        let (deadline, count) = (clock.now().saturating_add(budget), self.groups.len());
        self.turn = self.turn.wrapping_add(1);
        let mut pulse = Pulse::default();
        for at in 0..count {
            let engine = &mut self.groups[(at + self.turn % count) % count].engine;
            pulse.add(engine.pulse(clock, deadline.saturating_sub(clock.now())));
        }
        pulse
    }

    /// [Pulses](Self::pulse) for one area alone, as when somebody waits for it. It does nothing if there is none of
    /// this name.
    pub fn pulse_area(
        &mut self,
        name: &str,
        clock: &(impl Clock + ?Sized),
        budget: Duration,
    ) -> Pulse {
        let Some(&Slot { group, at }) = self.slots.get(name) else { return Pulse::default() };
        self.groups[group].engine.pulse_area(at, clock, budget)
    }

    /// Has pulses judge up to so many spots of an area ahead of demand, in place of a handful; 512 at most if the
    /// ledger is [endless](crate::LedgerBuilder::endless). With a distance or weights, the even order then
    /// differs from a picker's.
    ///
    /// # Errors
    /// If no area has this name.
    pub fn keep_ready(&mut self, name: &str, spots: usize) -> Result<(), Error> {
        let slot = self.slot(name)?;
        self.queues_mut(slot).look_ahead.iter_mut().for_each(|it| it.keep_ready(spots));
        Ok(())
    }

    /// Blocks until a batch comes back from the workers. Returns `false` if none came in time, and at once if
    /// none is with them.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let reading = self.engines_mut().find(|engine| engine.is_reading());
        reading.is_some_and(|engine| engine.wait(timeout))
    }

    /// Whether a batch is with the workers.
    pub fn is_reading(&self) -> bool {
        self.engines().any(Engine::is_reading)
    }

    /// As [`Engine::edited`].
    pub fn edited(&mut self, chunk: ChunkPos) {
        self.unsaved.insert(chunk);
        self.engines_mut().for_each(|engine| engine.edited(chunk));
    }

    /// As [`Engine::saved`].
    pub fn saved(&mut self, chunk: ChunkPos) {
        if self.unsaved.remove(chunk) && self.known.contains(chunk) {
            self.all_queues().for_each(AreaQueues::retry_aged);
        }
        self.engines_mut().for_each(|engine| engine.saved(chunk));
    }

    /// As [`Engine::follow_files`].
    ///
    /// # Errors
    /// If the regions cannot be listed.
    pub fn follow_files(&mut self) -> Result<(), Error> {
        let mut listed: Option<(Arc<dyn Source>, Vec<RegionPos>)> = None;
        for engine in self.engines_mut() {
            let source = Arc::clone(engine.site().source());
            let regions = match listed.take().filter(|it| Arc::ptr_eq(&it.0, &source)) {
                Some((_, regions)) => regions,
                None => engine.site().regions()?,
            };
            engine.follow_land(&regions);
            listed = Some((source, regions));
        }
        Ok(())
    }

    /// Reads the record, and takes in what other processes have given out and what a reset has freed.
    ///
    /// # Errors
    /// If the record cannot be read.
    pub fn follow_record(&mut self) -> Result<(), Error> {
        self.record.refresh()?;
        // The sizes agree unless somebody else has used the record, which saves a pass over it.
        if self.record.given().len() != self.known.len() {
            self.catch_up();
        }
        if self.times.is_some() {
            let spent = self.slots.values().copied().filter(|slot| self.has_no_fresh(*slot));
            spent.collect::<Vec<_>>().into_iter().try_for_each(|slot| self.take_in_aged(slot))?;
        }
        Ok(())
    }

    /// Tells the areas how the record differs from what they know.
    pub(super) fn catch_up(&mut self) {
        let now = self.record.given().clone();
        let new = now.difference(&self.known);
        let freed = self.known.difference(&now).difference(&self.reserved);
        self.known = now;
        for engine in self.engines_mut() {
            engine.mark_given(&new);
            if !freed.is_empty() {
                engine.note_freed(&freed);
            }
        }
        let finders = self.all_queues().filter_map(|area| area.selector.finder.as_mut());
        finders.for_each(|finder| finder.used.union_with(&new));
    }
}
