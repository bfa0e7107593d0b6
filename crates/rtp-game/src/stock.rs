//! Spots in command storage, which a running service adds and withdraws with no reload.

use rtp_curve::BlockPos;
use serde::Deserialize;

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

    /// Asks for the spots, the next to be used first.
    pub fn list(&self) -> Request<Vec<BlockPos>> {
        Request::new(format!("data get storage {}", self.place()), |answer| {
            if answer.starts_with("Found no elements matching") {
                return Some(Vec::new());
            }
            let (_, list) = answer.split_once("has the following contents: ")?;
            // The parser takes no spaces. It recurses, so nesting that no stock has is refused first.
            let list = list.replace(' ', "");
            let is_flat =
                list.matches('[').count() == 1 && list.matches('{').count() <= Self::CAPACITY;
            let entries: Vec<Entry> = is_flat.then(|| fastsnbt::from_str(&list).ok())??;
            Some(entries.into_iter().map(|Entry { x, y, z }| BlockPos::new(x, y, z)).collect())
        })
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

/// Releases differ between `Test passed, count: 3` and `Test passed. Count: 3`.
fn matches(answer: &str) -> Option<usize> {
    if answer == "Test failed" {
        return Some(0);
    }
    answer.strip_prefix("Test passed")?.rsplit_once(": ")?.1.parse().ok()
}

fn modified(answer: &str) -> Option<bool> {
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
