//! From a chunk's best spots to spots that can be left on foot.
//!
//! A reader shows a chunk only for the length of a call, so the walk lives in the [`ChunkJudge`], and this
//! module has one chunk after another shown to it.

use rtp_curve::{BlockPos, ChunkPos, Rect};
use rtp_landing::{Cause, Columns, Progress, Terrain};

use crate::judge::{Answer, ChunkJudge, Question};
use crate::source::SourceError;
use crate::trail::Trail;
use crate::verdict::{ChunkVerdict, ColumnRefusal, ColumnVerdict, Spot};

/// Shows any chunk of the dimension to a judge, as [`RegionReader::read`](crate::RegionReader::read) does.
pub(crate) type Land<'a> = dyn FnMut(ChunkPos, &mut ChunkJudge) -> Result<(), SourceError> + 'a;

impl ChunkJudge {
    /// Judges a chunk in the host's memory: on all columns, and within each of `edges`. With a `border`,
    /// the spots have a way out inside it.
    pub fn judge(
        &mut self,
        terrain: &(impl Terrain + ?Sized),
        edges: &[Columns],
        border: Option<Rect>,
        mut neighbours: impl FnMut(ChunkPos, &mut Self) -> Result<(), SourceError>,
    ) -> Answer {
        let chunk = terrain.position();
        self.begin_walks(border);
        self.ask(chunk, edges, None, None);
        self.terrain(terrain);
        let Some((_, mut answer)) = self.take_shown().chunk else { return Answer::UNGENERATED };
        let mut land = |at, judge: &mut Self| {
            if at != chunk {
                return neighbours(at, judge);
            }
            judge.terrain(terrain);
            Ok(())
        };
        self.find_ways_out(&mut land, chunk, edges, &mut answer).expect("the chunk is at hand");
        answer.spots_mut().for_each(|spot| spot.trail.set_in_memory());
        answer
    }

    /// Completes the answer on a chunk that was just shown.
    ///
    /// # Errors
    /// If that chunk is needed again and cannot be read. Any other such chunk is a wall.
    pub(crate) fn find_ways_out(
        &mut self,
        land: &mut Land<'_>,
        chunk: ChunkPos,
        edges: &[Columns],
        answer: &mut Answer,
    ) -> Result<(), SourceError> {
        let (Some(border), ChunkVerdict::Safe(best)) = (self.border(), &answer.whole) else {
            return Ok(());
        };
        let inside = Columns::of_rect(chunk, border);
        if inside.is_empty() {
            return Ok(());
        }
        let best = Some(best.clone()).filter(|_| answer.whole.holds_within(inside));
        let offered = self.first_with_way_out(land, chunk, inside, best)?;
        for &columns in edges {
            if !offered.holds_within(columns) && answer.edges.iter().all(|it| it.0 != columns) {
                let verdict = self.first_with_way_out(land, chunk, columns & inside, None)?;
                answer.edges.push((columns, verdict));
            }
        }
        answer.walked = Some(offered);

        if let Some(column) = answer.column.as_deref_mut()
            && let ColumnVerdict::Safe(spot) = column
            && border.contains(spot.pos.x, spot.pos.z)
        {
            let only = Columns::square(spot.pos.x as u8, spot.pos.z as u8, 1);
            *column = match self.first_with_way_out(land, chunk, only, None)? {
                ChunkVerdict::Safe(spot) => ColumnVerdict::Safe(spot),
                _ => no_way_out(spot),
            };
        }
        Ok(())
    }

    /// Tries the spots within some columns, best first, and passes over all that a failed walk has reached.
    /// The walk from `started`, the best of them, has begun.
    fn first_with_way_out(
        &mut self,
        land: &mut Land<'_>,
        chunk: ChunkPos,
        within: Columns,
        mut started: Option<Spot>,
    ) -> Result<ChunkVerdict, SourceError> {
        let mut dead_ends = Vec::new();
        loop {
            let verdict = match started.take() {
                Some(spot) => ChunkVerdict::Safe(spot),
                None => {
                    let question = Question::Elsewhere { within, dead_ends: dead_ends.clone() };
                    self.put(land, chunk, question)?.whole
                }
            };
            let ChunkVerdict::Safe(mut spot) = verdict else { return Ok(verdict) };
            if self.finish_walk(land) {
                spot.trail = self.trail(chunk);
                return Ok(ChunkVerdict::Safe(spot));
            }
            dead_ends.push((spot.pos.y, Columns::square(spot.pos.x as u8, spot.pos.z as u8, 1)));
            dead_ends.extend(self.walk().reached(chunk));
        }
    }

    /// The verdicts on some places of one chunk, by its blocks alone.
    pub(crate) fn judge_places(
        &mut self,
        land: &mut Land<'_>,
        chunk: ChunkPos,
        places: Vec<BlockPos>,
    ) -> Result<Vec<ColumnVerdict>, SourceError> {
        let count = places.len();
        self.put(land, chunk, Question::Places(places))?;
        Ok(if self.has_looked() {
            self.take_places()
        } else {
            vec![ColumnVerdict::Ungenerated; count]
        })
    }

    /// The spot again, or its refusal if it has no way out.
    pub(crate) fn with_way_out(&mut self, land: &mut Land<'_>, mut spot: Spot) -> ColumnVerdict {
        if self.start_walk(spot.pos) {
            if !self.finish_walk(land) {
                return no_way_out(&spot);
            }
            spot.trail = self.trail(spot.chunk());
        }
        ColumnVerdict::Safe(spot)
    }

    /// Shows the walk what it needs until it ends. Returns whether it got out.
    pub(crate) fn finish_walk(&mut self, land: &mut Land<'_>) -> bool {
        loop {
            let chunk = match self.walk().advance() {
                Progress::Needs(chunk) => chunk,
                end => return end == Progress::Out,
            };
            match self.put(land, chunk, Question::Passage) {
                Ok(_) if self.has_looked() => {}
                Ok(_) => self.walk().show_ungenerated(chunk),
                Err(_) => self.walk().show_wall(chunk),
            }
        }
    }

    fn trail(&mut self, from: ChunkPos) -> Trail {
        Trail::new(from, &self.walk().chunks().collect::<Vec<_>>())
    }

    fn put(
        &mut self,
        land: &mut Land<'_>,
        chunk: ChunkPos,
        question: Question,
    ) -> Result<Answer, SourceError> {
        self.ask_for(chunk, question);
        land(chunk, self)?;
        match self.take_shown().chunk {
            Some((at, _)) if at != chunk => Err(SourceError::misplaced(chunk, at)),
            shown => Ok(shown.map_or(Answer::UNGENERATED, |(_, answer)| answer)),
        }
    }
}

fn no_way_out(spot: &Spot) -> ColumnVerdict {
    ColumnVerdict::Refused(ColumnRefusal {
        cause: Cause::NoWayOut,
        feet: Some(spot.pos.y),
        block: None,
        biome: Some(spot.biome().clone()),
        structure: None,
    })
}
