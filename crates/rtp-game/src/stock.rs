//! Spots in command storage, which a running service adds and withdraws with no reload.

use rtp_curve::BlockPos;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::id::GameId;
use crate::request::Request;
use crate::trigger::Trigger;

/// The stock of one area. The pack hands its spots out in order, before those of its own list.
///
/// The stock is saved with the world, so a server that crashes comes back with spots that were
/// used since its last save. Withdraw those that were seen to go.
///
/// ```
/// use rtp_game::{BlockPos, GameId, Stock, Trigger};
///
/// let stock = Stock::new(Trigger::default(), GameId::overworld());
/// let count = stock.count();
/// assert_eq!(count.command(), r#"execute if data storage rtp:state stock."minecraft:overworld"[]"#);
/// assert_eq!(count.read("Test passed, count: 12")?, 12);
///
/// let add = stock.add(BlockPos::new(1200, 71, -344));
/// add.read("Modified storage rtp:state")?;
/// # Ok::<(), rtp_game::AnswerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stock {
    trigger: Trigger,
    dimension: GameId,
}

#[derive(Deserialize)]
struct Entry {
    x: i32,
    y: i32,
    z: i32,
}

impl Entry {
    fn pos(self) -> BlockPos {
        BlockPos::new(self.x, self.y, self.z)
    }
}

impl Stock {
    /// The most spots to keep in a stock: the game shows no more of a list.
    pub const CAPACITY: usize = 128;

    /// The stock of the area with this trigger. Each dimension has its own, so a trigger that is
    /// given another dimension sends nobody to the spots of the old one.
    pub fn new(trigger: Trigger, dimension: GameId) -> Self {
        Self { trigger, dimension }
    }

    /// Asks whether the last pack to load with this trigger uses this stock.
    pub fn is_served(&self) -> Request<bool> {
        let Self { trigger, dimension } = self;
        let test =
            format!("execute if data storage {trigger}:state pack{{dimension:\"{dimension}\"}}");
        Request::new(test, |answer| Some(matches(answer)? > 0))
    }

    /// Asks how many spots there are.
    pub fn count(&self) -> Request<usize> {
        Request::new(format!("execute if data storage {}[]", self.place()), matches)
    }

    /// Asks whether a spot is still there.
    pub fn has(&self, spot: BlockPos) -> Request<bool> {
        let test = format!("execute if data storage {}[{}]", self.place(), entry(spot));
        Request::new(test, |answer| Some(matches(answer)? > 0))
    }

    /// Asks for the spots, the next to be used first. Paper cuts the answer for more than one:
    /// [`Rcon::stock`](crate::Rcon::stock) reads any server's.
    pub fn list(&self) -> Request<Vec<BlockPos>> {
        Request::new(format!("data get storage {}", self.place()), |answer| {
            let entries: Vec<Entry> = contents(answer)?.unwrap_or_default();
            Some(entries.into_iter().map(Entry::pos).collect())
        })
    }

    /// Asks for the spot at one place in the list, if it is that long.
    pub(crate) fn at(&self, index: usize) -> Request<Option<BlockPos>> {
        let command = format!("data get storage {}[{index}]", self.place());
        Request::new(command, |answer| Some(contents(answer)?.map(Entry::pos)))
    }

    /// The trigger whose pack uses it.
    pub fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    /// Adds a spot at the end. If the answer is lost, do not send it again: it may be used already.
    pub fn add(&self, spot: BlockPos) -> Request<()> {
        let command = format!("data modify storage {} append value {}", self.place(), entry(spot));
        Request::new(command, |answer| modified(answer)?.then_some(()))
    }

    /// Takes a spot out, even one whose chunk is loading. The answer is `true` if nobody got it,
    /// and `false` if it was no longer there.
    pub fn withdraw(&self, spot: BlockPos) -> Request<bool> {
        Request::new(format!("data remove storage {}[{}]", self.place(), entry(spot)), modified)
    }

    /// The storage and the path of the list.
    pub(crate) fn place(&self) -> String {
        format!("{}:state stock.\"{}\"", self.trigger, self.dimension)
    }
}

fn entry(BlockPos { x, y, z }: BlockPos) -> String {
    format!("{{x:{x},y:{y},z:{z}}}")
}

/// The value in an answer to `data get`, which is `Some(None)` if nothing is at the path.
pub(crate) fn contents<T: DeserializeOwned>(answer: &str) -> Option<Option<T>> {
    if answer.starts_with("Found no elements matching") {
        return Some(None);
    }
    let (_, value) = answer.split_once("has the following contents: ")?;
    // The parser takes no spaces. It recurses, so nesting that no stock has is refused first.
    let value = value.replace(' ', "");
    let is_flat = value.matches('[').count() <= 1 && value.matches('{').count() <= Stock::CAPACITY;
    is_flat.then(|| fastsnbt::from_str(&value).ok())?.map(Some)
}

/// Releases differ between `Test passed, count: 3` and `Test passed. Count: 3`.
fn matches(answer: &str) -> Option<usize> {
    if answer == "Test failed" {
        return Some(0);
    }
    answer.strip_prefix("Test passed")?.rsplit_once(": ")?.1.parse().ok()
}

pub(crate) fn modified(answer: &str) -> Option<bool> {
    let modified = answer.starts_with("Modified storage");
    (modified || answer.starts_with("Nothing changed")).then_some(modified)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_with_colours_and_line_ends_and_others_are_refused() {
        let stock = Stock::new(Trigger::default(), GameId::overworld());
        assert_eq!(stock.count().read("Test passed. Count: 7\n"), Ok(7));
        let coloured = "Storage rtp:state has the following contents: \
                        [{§bx§r: §6-1§r, loading: 1b, y: 64, z: 3}]";
        assert_eq!(stock.list().read(coloured), Ok(vec![BlockPos::new(-1, 64, 3)]));

        let nested =
            format!("Storage rtp:state has the following contents: [{}", "{a:".repeat(9999));
        for answer in ["", "Unknown or incomplete command, see below for error", &nested] {
            assert!(stock.count().read(answer).is_err() && stock.list().read(answer).is_err());
            assert!(stock.withdraw(BlockPos::new(0, 0, 0)).read(answer).is_err());
        }
    }
}
