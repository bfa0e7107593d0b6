//! Reading a pack's command storage. Paper cuts an answer after 33 pieces of text, so long values come in parts.

use rtp_curve::BlockPos;
use serde::de::DeserializeOwned;

use super::client::Rcon;
use super::error::RconError;
use super::player::PlayerName;
use crate::error::AnswerError;
use crate::request::{Request, plain};
use crate::stock::{Stock, contents, modified};
use crate::trigger::Trigger;

const WHOLE_LISTS: &str = "whole lists";

/// A teleport that a pack has made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The block of the player's feet.
    pub pos: BlockPos,
    /// The player's UUID.
    pub player: Option<PlayerName>,
    /// The ticks since then. The game does not count while it is down or paused.
    pub ticks_ago: u32,
}

#[allow(clippy::missing_errors_doc, reason = "each fails as `ask` does")]
impl Rcon {
    /// Whether the server has the command storage that a pack needs. Folia has none.
    pub fn runs_packs(&mut self, stock: &Stock) -> Result<bool, RconError> {
        Ok(self.attempt_as_written("storage", stock.list().command())?.is_some())
    }

    /// The spots of a stock, the next to be used first. Returns `None` if the pack took one while they were read.
    pub fn stock(&mut self, stock: &Stock) -> Result<Option<Vec<BlockPos>>, RconError> {
        self.stay_connected()?;
        if !self.dialect.lacks.contains(WHOLE_LISTS) {
            match self.ask(&stock.list()) {
                Err(RconError::Answer(_)) => self.dialect.lacks.insert(WHOLE_LISTS),
                whole => return whole.map(Some),
            };
        }
        let count = self.ask(&stock.count())?;
        let mut spots = Vec::new();
        for index in 0..count.min(Stock::CAPACITY) {
            let Some(spot) = self.ask(&stock.at(index))? else { return Ok(None) };
            spots.push(spot);
        }
        Ok((self.ask(&stock.count())? == count).then_some(spots))
    }

    /// Takes the oldest teleport out of the list that the pack with this trigger keeps of them.
    pub fn next_arrival(&mut self, trigger: &Trigger) -> Result<Option<Arrival>, RconError> {
        let list = format!("{trigger}:state sent");
        let Some(number) = self.value::<i32>(&format!("{list}[0].n"))? else { return Ok(None) };
        // By its number, since the pack drops the oldest of a full list.
        let entry = format!("{list}[{{n:{number}}}]");
        // One that makes no sense is taken out too, or it would hold up the rest.
        let mut field = |name| match self.value::<i32>(&format!("{entry}.{name}")) {
            Err(RconError::Answer(_)) => Ok(None),
            value => value,
        };
        let (x, y, z, tick) = (field("x")?, field("y")?, field("z")?, field("tick")?);
        let player = uuid(&plain(&self.run(&format!("data get storage {entry}.id"))?));
        let now = self.attempt("time", "execute in minecraft:overworld run time query gametime")?;
        let now = now.and_then(|now| now.split(' ').find_map(|word| word.parse::<i32>().ok()));
        let ticks_ago =
            now.zip(tick).and_then(|(now, then)| now.checked_sub(then)?.try_into().ok());

        let remove = format!("data remove storage {entry}");
        self.ask(&Request::new(remove, modified))?;
        let (Some(x), Some(y), Some(z)) = (x, y, z) else {
            return Err(AnswerError::new(&format!("data get storage {entry}"), "no place").into());
        };
        Ok(Some(Arrival { pos: BlockPos::new(x, y, z), player, ticks_ago: ticks_ago.unwrap_or(0) }))
    }

    fn value<T: DeserializeOwned>(&mut self, path: &str) -> Result<Option<T>, RconError> {
        self.ask(&Request::new(format!("data get storage {path}"), contents))
    }
}

/// The game stores one as four ints.
fn uuid(answer: &str) -> Option<PlayerName> {
    let ints = answer.split_once("[I;")?.1.strip_suffix(']')?.split(',');
    let ints = ints.map(|int| int.trim().parse().ok()).collect::<Option<Vec<i32>>>()?;
    let hex = <[i32; 4]>::try_from(ints).ok()?.map(|int| format!("{int:08x}")).concat();
    let parts = [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]];
    PlayerName::parse(&parts.join("-")).ok()
}
