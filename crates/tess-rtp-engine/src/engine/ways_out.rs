//! What rests on neighbouring chunks: the ways out of waiting spots, and the dead ends.
//!
//! None of it is learned as bad terrain or stored. When a chunk changes, the spots whose way out crosses it
//! are withdrawn and the dead ends near it are drawn again.

use hashbrown::HashSet;
use rtp_backlog::{Ticket, Validity};
use rtp_curve::{ChunkPos, Key, Rect, RegionPos};
use rtp_landing::Cause;
use rtp_runtable::RunTable;
use rtp_state::keys::{self, CURVE};
use rtp_state::verdicts::{Change, Version};
use rtp_survey::Trail;
use rtp_survey::schedule::{Origin, Reading, Walking};
use rtp_survey::{ChunkVerdict, Listing, Spot};

use super::Engine;

impl Engine {
    /// The chunks from which a way out can lead into these. `None` if the rule asks for none.
    fn within_reach(&self, chunks: Rect) -> Option<Rect> {
        let reach = i32::from(self.site.rule().way_out().div_ceil(16));
        let (min, max) = (
            (chunks.min_x() - reach, chunks.min_z() - reach),
            (chunks.max_x() + reach, chunks.max_z() + reach),
        );
        (reach > 0).then(|| Rect::new(min, max))
    }

    /// How the workers are to walk from the chunks of a region.
    pub(super) fn walking(&self, region: RegionPos) -> Option<Walking> {
        let unsaved = chunks_in(&self.tables.unsaved, self.within_reach(Rect::chunks_of(region))?);
        Some(Walking { border: self.site.walking_border()?, walls: unsaved.into_iter().collect() })
    }

    /// Takes note of the other regions that a batch's walks have read, so that a rewrite of them will show.
    pub(super) fn note_neighbours(&mut self, versions: &[(RegionPos, Version)]) {
        for (region, version) in versions {
            if let Some(info) = self.tables.regions.get_mut(region) {
                info.version.get_or_insert(*version);
            }
        }
    }

    /// Whether a walk from this chunk may have seen one that has changed since.
    pub(super) fn is_walk_overtaken(
        &self,
        chunk: ChunkPos,
        reading: &Reading,
        changed: &HashSet<ChunkPos>,
    ) -> bool {
        let Reading::Judged(_, answer) = reading else { return false };
        if changed.is_empty() || answer.walked.is_none() {
            return false;
        }
        let is_changed = |other| changed.contains(&other);
        let near = || self.within_reach(Rect::cell(chunk.x, chunk.z)).into_iter().flat_map(cells);
        answer.walked.iter().chain(answer.edges.iter().map(|edge| &edge.1)).any(|verdict| {
            match verdict {
                ChunkVerdict::Safe(spot) => is_changed(chunk) || spot.way_out().any(is_changed),
                _ => near().any(is_changed),
            }
        })
    }

    /// Remembers a chunk that was refused for this cause, if a neighbour could change that.
    pub(super) fn note_refusal(&mut self, chunk: ChunkPos, cause: Cause) {
        if cause == Cause::NoWayOut {
            keys::key(chunk).map(|key| self.ways_out.dead_ends.insert(key));
        }
    }

    /// Keeps what the cache has no room for: the trail of a verdict of the host's.
    pub(super) fn note_hosts_trail(&mut self, chunk: ChunkPos, verdict: Option<&ChunkVerdict>) {
        let hosts = &mut self.ways_out.hosts;
        if hosts.len() == hosts.capacity() {
            hosts.retain(|chunk, _| self.cache.origin(*chunk) == Some(Origin::Host));
            hosts.reserve(hosts.len());
        }
        match verdict {
            Some(ChunkVerdict::Safe(spot)) => hosts.insert(chunk, Some(spot.trail())),
            Some(_) => hosts.insert(chunk, None),
            None => hosts.remove(&chunk),
        };
    }

    /// The host's cached verdict on a chunk, with its trail.
    pub(super) fn hosts_verdict(&self, chunk: ChunkPos) -> Option<ChunkVerdict> {
        self.cache.origin(chunk).filter(|origin| *origin == Origin::Host)?;
        let mut verdict = self.cache.verdict(chunk)?;
        if let (ChunkVerdict::Safe(spot), Some(Some(trail))) =
            (&mut verdict, self.ways_out.hosts.get(&chunk))
        {
            spot.set_trail(*trail);
        }
        Some(verdict)
    }

    /// The blocks of a chunk have changed in the host's memory.
    pub(super) fn neighbour_edited(&mut self, chunk: ChunkPos) {
        let Some(near) = self.within_reach(Rect::cell(chunk.x, chunk.z)) else { return };
        self.drop_hosts_verdicts(near, |from, trail| {
            trail.is_none_or(|it| it.crosses(from, chunk))
        });
        self.reconsider(Rect::cell(chunk.x, chunk.z), |spot| {
            spot.trail().crosses(spot.chunk(), chunk)
        });
    }

    /// A chunk's file may not be as the workers saw it.
    pub(super) fn neighbour_saved(&mut self, chunk: ChunkPos) {
        self.reconsider(Rect::cell(chunk.x, chunk.z), |spot| {
            !spot.trail().is_in_memory() && spot.trail().crosses(spot.chunk(), chunk)
        });
    }

    /// A region's file has been written.
    pub(super) fn neighbours_rewritten(
        &mut self,
        region: RegionPos,
        now: &Listing,
        change: Change,
    ) {
        self.reconsider(Rect::chunks_of(region), |spot| {
            !spot.trail().survives(spot.chunk(), region, now, change)
        });
    }

    /// The world border, which is a wall, has moved from `old`.
    pub(super) fn wall_moved(&mut self, old: Option<Rect>) {
        let new = self.site.walking_border();
        if new == old {
            return;
        }
        let blocks = i32::from(self.site.rule().way_out());
        let is_near = |chunk: ChunkPos| {
            let at = Rect::columns_of(chunk);
            let reach = Rect::new(
                (at.min_x() - blocks, at.min_z() - blocks),
                (at.max_x() + blocks, at.max_z() + blocks),
            );
            let part = |border: Option<Rect>| border.and_then(|border| border.intersection(reach));
            part(old) != part(new)
        };
        let hosts = self.ways_out.hosts.extract_if(|chunk, _| is_near(*chunk));
        hosts.for_each(|(chunk, _)| self.cache.edit(chunk));
        for (&region, sent) in &mut self.in_progress {
            sent.changed.extend(region.chunks().filter(|chunk| is_near(*chunk)));
        }
        self.withdraw(|_, spot| is_near(spot.chunk()));
        let entries = self.areas.iter().flat_map(|area| self.backlog.entries(area.id));
        let stale = entries
            .filter(|(ticket, it)| matches!(it, Validity::Validated(_)) && is_near(ticket.chunk()));
        for ticket in stale.map(|entry| entry.0).collect::<Vec<_>>() {
            self.backlog.reopen(ticket);
        }
    }

    fn drop_hosts_verdicts(
        &mut self,
        near: Rect,
        is_stale: impl Fn(ChunkPos, Option<Trail>) -> bool,
    ) {
        if self.ways_out.hosts.is_empty() {
            return;
        }
        for from in cells(near) {
            if self.ways_out.hosts.get(&from).is_some_and(|trail| is_stale(from, *trail)) {
                self.ways_out.hosts.remove(&from);
                self.cache.edit(from);
            }
        }
    }

    /// Drops what may have rested on some chunks that have changed.
    fn reconsider(&mut self, changed: Rect, is_stale: impl Fn(&Spot) -> bool) {
        let Some(near) = self.within_reach(changed) else { return };
        let mut stale: Vec<Ticket> = Vec::new();
        for region in regions(near) {
            let seen =
                self.within_reach(Rect::chunks_of(region)).and_then(|it| it.intersection(changed));
            if let Some(sent) = self.in_progress.get_mut(&region) {
                sent.changed.extend(seen.into_iter().flat_map(cells));
            }
            stale.extend(self.backlog.tickets_in(region).filter(|ticket| {
                near.contains(ticket.chunk().x, ticket.chunk().z)
                    && matches!(self.backlog.validity(*ticket), Some(Validity::Validated(spot)) if is_stale(spot))
            }));
        }
        self.draw_anew(&stale);
        if !chunks_in(&self.tables.given, near).is_empty() {
            self.withdraw(|_, spot| is_stale(spot));
        }
        for chunk in chunks_in(&self.ways_out.dead_ends, near) {
            keys::key(chunk).map(|key| self.ways_out.dead_ends.remove(key));
            self.refresh(chunk);
        }
    }

    /// An entry that kept its place could block the head for as long as its neighbour keeps changing.
    pub(super) fn draw_anew(&mut self, tickets: &[Ticket]) {
        for &ticket in tickets {
            self.backlog.invalidate(ticket);
            self.refresh(ticket.chunk());
        }
    }
}

fn cells(chunks: Rect) -> impl Iterator<Item = ChunkPos> {
    let row = move |z| (chunks.min_x()..=chunks.max_x()).map(move |x| ChunkPos::new(x, z));
    (chunks.min_z()..=chunks.max_z()).flat_map(row)
}

fn regions(chunks: Rect) -> impl Iterator<Item = RegionPos> {
    let corner = |x, z| (x >> 5, z >> 5);
    let all =
        Rect::new(corner(chunks.min_x(), chunks.min_z()), corner(chunks.max_x(), chunks.max_z()));
    cells(all).map(|at| RegionPos::new(at.x, at.z))
}

/// The chunks of a table that lie in a rectangle.
fn chunks_in(table: &RunTable, chunks: Rect) -> Vec<ChunkPos> {
    if table.covered_count() == 0 {
        return Vec::new();
    }
    if chunks.width() < 32 {
        return cells(chunks)
            .filter(|&it| keys::key(it).is_some_and(|key| table.contains(key)))
            .collect();
    }
    let keys =
        regions(chunks).flat_map(|region| table.runs_in(keys::region_keys(region))).flatten();
    keys.filter_map(|key| CURVE.chunk(Key::new(key)))
        .filter(|it| chunks.contains(it.x, it.z))
        .collect()
}
