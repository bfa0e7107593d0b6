//! Forcing chunks so that none stays forced, whichever side is killed, and none of the admin's is released.
//!
//! The game's tickets have no owner, and a crash brings back those of its last save. So a chunk is in the journal
//! from before it is forced until the game's file of tickets is known not to hold it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rtp_game::{Forced, GameId};
use tess_rtp_engine::{ChunkPos, Dimension};

use super::journal::{Journal, Ticket};
use super::pace::Paced;
use super::progress::Halt;
use crate::handle::AreaHandle;

/// A save that began before a release is on disk after so long.
const SAVE_TIME: Duration = Duration::from_secs(30);
/// Where that file cannot be read, an autosave is trusted to have come after so long.
const BLIND_TIME: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub(super) struct Tickets {
    /// The connection over which the released chunks were released.
    session: Option<u64>,
    next_pruning: Instant,
}

impl Tickets {
    pub(super) fn new() -> Self {
        Self { session: None, next_pruning: Instant::now() + SAVE_TIME }
    }

    /// Releases all that is forced, also what a restart of the game has brought back.
    pub(super) fn release_all(
        &mut self,
        journal: &mut Journal,
        game: &mut Paced,
        areas: &[AreaHandle],
    ) -> Result<(), Halt> {
        let session = game.session();
        if self.session.replace(session) != Some(session) {
            let mut saved = Saved::new(areas);
            for ticket in &mut journal.entries.forced {
                ticket.released &= saved.holds(ticket) == Some(false);
            }
        }
        let mut has_changed = false;
        for ticket in journal.entries.forced.iter_mut().filter(|ticket| !ticket.released) {
            if let Ok(dimension) = GameId::parse(&ticket.dimension) {
                match game.with(|game| game.release(&dimension, chunk(ticket))) {
                    Err(error) if !error.is_answer() => return Err(error.into()),
                    Err(error) => log::warn!("a chunk may stay forced: {error}"),
                    Ok(_) => {}
                }
            }
            (ticket.released, ticket.since, has_changed) = (true, Instant::now(), true);
        }
        if Instant::now() >= self.next_pruning {
            has_changed |= self.prune(journal, game, areas);
            self.next_pruning = Instant::now() + SAVE_TIME;
        }
        if has_changed {
            journal.write()?;
        }
        Ok(())
    }

    /// Returns whether it has dropped any.
    fn prune(&self, journal: &mut Journal, game: &mut Paced, areas: &[AreaHandle]) -> bool {
        let (mut saved, before) = (Saved::new(areas), journal.entries.forced.len());
        journal.entries.forced.retain(|ticket| match saved.holds(ticket) {
            _ if ticket.since.elapsed() < SAVE_TIME => true,
            Some(false) => false,
            // If it is forced again with no restart in between, the admin has taken it over.
            Some(true) => !GameId::parse(&ticket.dimension).is_ok_and(|dimension| {
                matches!(
                    game.with(|game| game.is_forced(&dimension, chunk(ticket))),
                    Ok(Forced::Yes)
                ) && self.session == Some(game.session())
            }),
            None => ticket.since.elapsed() < BLIND_TIME,
        });
        journal.entries.forced.len() < before
    }
}

/// Forces a chunk, unless somebody else has. Returns what the game said of it before.
pub(super) fn force(
    journal: &mut Journal,
    game: &mut Paced,
    (dimension, files): (&GameId, &Dimension),
    at: ChunkPos,
) -> Result<Forced, Halt> {
    let is_this = |it: &Ticket| it.dimension == dimension.as_str() && chunk(it) == at;
    let was_ours = journal.entries.forced.iter().any(is_this);
    let is_forced = match game.with(|game| game.is_forced(dimension, at))? {
        // Only the file can tell, and what it holds may be ours from an earlier try.
        Forced::Untold if !was_ours => files.forced_chunks().map_err(Halt::because)?.contains(&at),
        told => told == Forced::Yes,
    };
    // An entry from an earlier try stays, since a restart of the game may just have brought the chunk back.
    if is_forced {
        return Ok(Forced::Yes);
    }
    journal.entries.forced.retain(|ticket| !is_this(ticket));
    let (name, since) = (dimension.to_string(), Instant::now());
    journal.entries.forced.push(Ticket {
        dimension: name,
        chunk: [at.x, at.z],
        released: false,
        since,
    });
    let take_back = |journal: &mut Journal| {
        let ticket = journal.entries.forced.pop().filter(|_| was_ours);
        journal.entries.forced.extend(ticket.map(|it| Ticket { released: true, ..it }));
    };
    journal.write().inspect_err(|_| take_back(journal))?;
    let before = game.with(|game| game.force(dimension, at))?;
    if before == Forced::Yes {
        take_back(journal);
        journal.write()?;
    }
    Ok(before)
}

fn chunk(ticket: &Ticket) -> ChunkPos {
    ChunkPos::new(ticket.chunk[0], ticket.chunk[1])
}

/// The game's files of tickets, each read once.
struct Saved<'a> {
    areas: &'a [AreaHandle],
    read: HashMap<String, Option<Vec<ChunkPos>>>,
}

impl<'a> Saved<'a> {
    fn new(areas: &'a [AreaHandle]) -> Self {
        Self { areas, read: HashMap::new() }
    }

    /// Returns `None` if the file cannot be read.
    fn holds(&mut self, ticket: &Ticket) -> Option<bool> {
        let read = || AreaHandle::files_of(self.areas, &ticket.dimension)?.forced_chunks().ok();
        let chunks = self.read.entry(ticket.dimension.clone()).or_insert_with(read);
        Some(chunks.as_ref()?.contains(&chunk(ticket)))
    }
}
