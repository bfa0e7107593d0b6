//! Verdicts on chunks in the host's memory.

use rtp_curve::ChunkPos;
use rtp_landing::Terrain;
use rtp_state::keys;
use rtp_survey::Trail;
use rtp_survey::schedule::{Origin, Subject};
use rtp_survey::{ChunkJudge, ChunkVerdict, SourceError};

use super::Engine;

impl Engine {
    /// Judges a chunk in the host's memory, on this thread. The verdict replaces any from a file, and stands
    /// until the chunk is [`edited`](Self::edited) or its page leaves the verdict cache.
    ///
    /// It sees no other chunk, so it takes the chunk's edge for a way out. Prefer [`judge_with`](Self::judge_with).
    pub fn judge(&mut self, terrain: &(impl Terrain + ?Sized)) -> ChunkVerdict {
        self.judge_in_memory(terrain, false, |_, _| Ok(()))
    }

    /// [Judges](Self::judge) a chunk in the host's memory, and follows the way out into the host's other chunks.
    ///
    /// `neighbour` is called with each chunk that the walk enters, which in open land is two. It shows that
    /// chunk to the judge, shows nothing if the chunk is not generated yet, or fails if it cannot be had, which
    /// makes it a wall. The verdict also falls when one of those chunks is [`edited`](Self::edited); report a
    /// newly generated chunk in that way too.
    ///
    /// ```
    /// # use rtp_landing::{Block, Id};
    /// # use tess_rtp_engine::*;
    /// # struct Flat(ChunkPos, &'static str);
    /// # impl Terrain for Flat {
    /// #     fn position(&self) -> ChunkPos { self.0 }
    /// #     fn heights(&self) -> std::ops::Range<i32> { 63..64 }
    /// #     fn block(&self, _: u8, _: i32, _: u8) -> Block<'_> { Block::new(self.1) }
    /// #     fn biome(&self, _: u8, _: i32, _: u8) -> Option<Id<'_>> { None }
    /// # }
    /// // `Flat` is a `Terrain` of one block.
    /// let mut engine = Engine::new(Site::without_files(Rule::default()))?;
    /// let islet = engine.judge_with(&Flat(ChunkPos::new(0, 0), "stone"), |chunk, judge| {
    ///     judge.terrain(&Flat(chunk, "lava"));
    ///     Ok(())
    /// });
    /// assert!(matches!(islet, ChunkVerdict::Refused(refusal) if refusal.cause == Cause::NoWayOut));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn judge_with(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        neighbour: impl FnMut(ChunkPos, &mut ChunkJudge) -> Result<(), SourceError>,
    ) -> ChunkVerdict {
        self.judge_in_memory(terrain, true, neighbour)
    }

    fn judge_in_memory(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        sees_neighbours: bool,
        neighbour: impl FnMut(ChunkPos, &mut ChunkJudge) -> Result<(), SourceError>,
    ) -> ChunkVerdict {
        let chunk = terrain.position();
        let Some(key) = keys::key(chunk) else { return ChunkVerdict::Ungenerated };
        let tickets = self.tickets_at(chunk);
        let edges = self.edges(&tickets);
        let judge = self.judge.get_or_insert_with(|| ChunkJudge::new(self.site.rule().clone()));
        let mut answer = judge.judge(terrain, &edges, self.site.walking_border(), neighbour);
        if !sees_neighbours {
            answer.spots_mut().for_each(|spot| spot.set_trail(Trail::default()));
        }

        if self.tables.add_region_without_file(chunk.region()) {
            self.refresh_region(chunk.region());
        }
        self.cache.admit(chunk.region());
        self.forget(chunk, key);
        self.note_hosts_trail(chunk, answer.walked.as_ref().filter(|_| sees_neighbours));
        self.requests.stop_awaiting(chunk);
        self.requests.answered(chunk, self.now);
        if answer.whole == ChunkVerdict::Ungenerated {
            self.tables.unknown.insert(key);
            self.set_aside(Subject::Chunk(chunk), &tickets, true);
        } else {
            self.cache.store(chunk, answer.offered(), Origin::Host);
            self.learn(chunk, &answer.whole);
            self.refresh(chunk);
            for ticket in tickets {
                self.resolve(ticket, answer.offered(), &answer.edges);
            }
        }
        answer.walked.unwrap_or(answer.whole)
    }
}
