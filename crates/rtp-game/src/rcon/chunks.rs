//! Having the game load a chunk, and so generate it and those around it.

use std::time::Duration;

use rtp_curve::{BlockPos, ChunkPos};

use super::client::Rcon;
use super::error::RconError;
use crate::error::AnswerError;
use crate::id::GameId;
use crate::request::plain;

/// The game answers only once the chunk is generated, which with mods can take many seconds.
const GENERATING_TIME: Duration = Duration::from_secs(60);

/// Whether a chunk was marked for force loading when a command came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    /// It was.
    Yes,
    /// It was not.
    No,
    /// The answer was empty, as on Folia, which runs the command later.
    Untold,
}

#[allow(clippy::missing_errors_doc, reason = "each fails as `ask` does")]
impl Rcon {
    /// Whether a chunk is marked for force loading.
    pub fn is_forced(&mut self, dimension: &GameId, chunk: ChunkPos) -> Result<Forced, RconError> {
        self.forceload("query", dimension, chunk, "is marked", "is not marked")
    }

    /// Marks a chunk, which stalls the game until it is generated. Returns whether it was marked before.
    pub fn force(&mut self, dimension: &GameId, chunk: ChunkPos) -> Result<Forced, RconError> {
        self.forceload("add", dimension, chunk, "No chunks were marked", "Marked chunk")
    }

    /// Takes the mark off a chunk, whoever has set it. Returns whether there was one.
    pub fn release(&mut self, dimension: &GameId, chunk: ChunkPos) -> Result<Forced, RconError> {
        self.forceload("remove", dimension, chunk, "Unmarked chunk", "No chunks were removed")
    }

    /// Whether a chunk is loaded and ticks. Servers before 1.19.4 do not tell.
    pub fn is_loaded(
        &mut self,
        dimension: &GameId,
        chunk: ChunkPos,
    ) -> Result<Option<bool>, RconError> {
        let corner = chunk.origin();
        self.test("if loaded", &format!("in {dimension} if loaded {} 0 {}", corner.x, corner.z))
    }

    /// The biome that the generator would put in a block, with no chunk loaded. Servers before 1.19 do not tell.
    ///
    /// `tag` must hold nearly all biomes of the dimension: the game searches until it finds one of them.
    pub fn biome(
        &mut self,
        dimension: &GameId,
        BlockPos { x, y, z }: BlockPos,
        tag: &GameId,
    ) -> Result<Option<GameId>, RconError> {
        let command =
            format!("execute in {dimension} positioned {x} {y} {z} run locate biome #{tag}");
        Ok(self.attempt("locate biome", &command)?.and_then(|answer| {
            let (_, rest) = answer.strip_suffix("(0 blocks away)")?.split_once('(')?;
            GameId::parse(rest.split_once(')')?.0).ok()
        }))
    }

    fn forceload(
        &mut self,
        verb: &str,
        dimension: &GameId,
        chunk: ChunkPos,
        yes: &str,
        no: &str,
    ) -> Result<Forced, RconError> {
        let (prefix, corner) = (self.prefix()?, chunk.origin());
        let command = format!(
            "{prefix}execute in {dimension} run forceload {verb} {} {}",
            corner.x, corner.z
        );
        let answer = match verb {
            "add" => self.run_within(&command, GENERATING_TIME)?,
            _ => self.run(&command)?,
        };
        match plain(&answer) {
            answer if answer.is_empty() => Ok(Forced::Untold),
            answer if answer.contains(yes) => Ok(Forced::Yes),
            answer if answer.contains(no) => Ok(Forced::No),
            answer => Err(AnswerError::new(&command, &answer).into()),
        }
    }
}
