//! What a teleport costs a player.

use std::fmt;

use crate::error::ParseError;
use crate::id::GameId;
use crate::release::Release;

/// What a player pays on arrival.
///
/// ```
/// use rtp_game::Price;
///
/// assert_eq!(Price::levels(2)?.to_string(), "2 levels");
/// assert_eq!(Price::item("ender_pearl".parse()?, 3)?.to_string(), "3 × ender pearl");
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Price {
    /// `None` for levels of experience.
    item: Option<GameId>,
    count: u32,
}

impl Price {
    /// The most levels or items: 36 stacks, which fill an inventory.
    pub const MAX: u32 = 36 * 64;

    /// So many levels of experience.
    ///
    /// # Errors
    ///
    /// [`ParseError::Price`] unless they are from 1 to [`MAX`](Self::MAX).
    pub fn levels(count: u32) -> Result<Self, ParseError> {
        Self::new(None, count)
    }

    /// So many of an item. [`Pack::new`](crate::Pack::new) checks that its release has the item.
    ///
    /// # Errors
    ///
    /// As [`levels`](Self::levels).
    pub fn item(item: GameId, count: u32) -> Result<Self, ParseError> {
        Self::new(Some(item), count)
    }

    fn new(item: Option<GameId>, count: u32) -> Result<Self, ParseError> {
        let fits = (1..=Self::MAX).contains(&count);
        fits.then_some(Self { item, count }).ok_or(ParseError::Price { limit: Self::MAX })
    }

    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// The item, if the release is known to lack it. What mods add is not known.
    pub(crate) fn unknown_item(&self, release: Release) -> Option<&GameId> {
        let lacks = |name| !has_item(release, name);
        self.item
            .as_ref()
            .filter(|item| item.as_str().strip_prefix("minecraft:").is_some_and(lacks))
    }

    /// The command whose result is how much `@s` has.
    pub(crate) fn count_command(&self) -> String {
        match &self.item {
            Some(item) => format!("clear @s {item} 0"),
            None => "experience query @s levels".to_owned(),
        }
    }

    pub(crate) fn take_command(&self) -> String {
        match &self.item {
            Some(item) => format!("clear @s {item} {}", self.count),
            None => format!("experience add @s -{} levels", self.count),
        }
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.item, self.count) {
            (Some(item), count) => write!(f, "{count} × {}", item.in_words()),
            (None, 1) => f.write_str("1 level"),
            (None, count) => write!(f, "{count} levels"),
        }
    }
}

fn has_item(release: Release, name: &str) -> bool {
    let is_known = |heading: &str| {
        let named = Release::named(heading.trim_matches(['[', ']']));
        named.is_ok_and(|named| named.data_version() <= release.data_version())
    };
    let lines = include_str!("../data/items.txt").lines().filter(|line| !line.starts_with('#'));
    let words = lines.take_while(|line| !line.starts_with('[') || is_known(line));
    let mentions = words.flat_map(|line| line.split(' '));
    mentions.filter(|word| word.trim_start_matches('-') == name).last() == Some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_known_from_the_release_that_added_it_to_the_one_that_renamed_it() {
        let releases = ["1.19.4", "1.21.8", "1.21.9", "26.3"].map(|it| Release::named(it).unwrap());
        let known = |item: &str| {
            let price = Price::item(item.parse().unwrap(), 1).unwrap();
            releases.map(|release| price.unknown_item(release).is_none())
        };
        assert_eq!(known("diamond"), [true; 4]);
        assert_eq!(known("chain"), [true, true, false, false]);
        assert_eq!(known("iron_chain"), [false, false, true, true]);
        assert_eq!(known("poplar_log"), [false, false, false, true]);
        assert_eq!(known("somemod:coin"), [true; 4]);
        for item in ["diamnod", "water", "air", "-chain", "26.3"] {
            assert_eq!(known(item), [false; 4], "{item}");
        }
    }
}
