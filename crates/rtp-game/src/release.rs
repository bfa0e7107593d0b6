//! Which game version wants which pack format and folder names.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::error::ParseError;

/// A release of the game that a pack can be written for.
///
/// ```
/// use rtp_game::Release;
///
/// let release = Release::named("1.21.4")?;
/// assert_eq!(Release::at_or_before(4200), Some(release));
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    name: &'static str,
    data_version: i32,
    format: u32,
}

const fn release(name: &'static str, data_version: i32, format: u32) -> Release {
    Release { name, data_version, format }
}

/// Oldest first. The pack needs `execute if loaded`, `execute summon` and `ride`, all of 1.19.4.
const RELEASES: &[Release] = &[
    release("1.19.4", 3337, 12),
    release("1.20", 3463, 15),
    release("1.20.1", 3465, 15),
    release("1.20.2", 3578, 18),
    release("1.20.3", 3698, 26),
    release("1.20.4", 3700, 26),
    release("1.20.5", 3837, 41),
    release("1.20.6", 3839, 41),
    release("1.21", 3953, 48),
    release("1.21.1", 3955, 48),
    release("1.21.2", 4080, 57),
    release("1.21.3", 4082, 57),
    release("1.21.4", 4189, 61),
    release("1.21.5", 4325, 71),
    release("1.21.6", 4435, 80),
    release("1.21.7", 4438, 81),
    release("1.21.8", 4440, 81),
    release("1.21.9", 4554, 88),
    release("1.21.10", 4556, 88),
    release("1.21.11", 4671, 94),
    release("26.1", 4786, 101),
    release("26.1.1", 4788, 101),
    release("26.1.2", 4790, 101),
    release("26.2", 4903, 107),
    release("26.3", 5023, 121),
];

impl Release {
    /// The release of a name such as `1.21.4`.
    ///
    /// # Errors
    ///
    /// [`ParseError::Release`] if no pack can be written for a release of that name.
    pub fn named(name: &str) -> Result<Self, ParseError> {
        let name = name.trim().trim_end_matches(".0");
        match RELEASES.iter().find(|release| release.name == name) {
            Some(&release) => Ok(release),
            None => {
                let (oldest, newest) = (RELEASES[0].name, RELEASES[RELEASES.len() - 1].name);
                Err(ParseError::Release { oldest, newest })
            }
        }
    }

    /// The last release that is not newer than a world of this `DataVersion`.
    pub fn at_or_before(data_version: i32) -> Option<Self> {
        RELEASES.iter().rfind(|release| release.data_version <= data_version).copied()
    }

    /// Its name, such as `1.21.4`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The `DataVersion` of the worlds that it writes.
    pub fn data_version(self) -> i32 {
        self.data_version
    }

    /// Whether a pack can add a menu to the pause screen, as from 1.21.6.
    pub fn has_menus(self) -> bool {
        self.format >= 80
    }

    /// Whether a cooldown counts real time, as from 1.21.11. Before, it counts the server's ticks.
    pub fn has_real_time(self) -> bool {
        self.format >= 94
    }

    /// Whether a vanilla server stops ticking when it has been empty for a while, as from 1.21.2.
    pub fn pauses_when_empty(self) -> bool {
        self.format >= 57
    }

    /// The last release of a pack format.
    pub(crate) fn of_format(format: u32) -> Option<Self> {
        RELEASES.iter().rfind(|release| release.format == format).copied()
    }

    pub(crate) fn format(self) -> u32 {
        self.format
    }

    /// From this release's format to the last that is known to read its predicates.
    pub(crate) fn predicate_formats(self) -> RangeInclusive<u32> {
        let form = |it: Self| (it.folder("predicate"), it.statistic_predicate("", 0));
        let last = RELEASES.iter().rfind(|&&release| form(release) == form(self));
        self.format..=last.unwrap_or(&self).format
    }

    /// Whether macros and `return run` both work, as from 1.20.3.
    pub(crate) fn has_macros(self) -> bool {
        self.format >= 26
    }

    /// A predicate that holds for a player whose custom statistic is at least `least`.
    pub(crate) fn statistic_predicate(self, statistic: &str, least: u32) -> Value {
        let stat = format!("minecraft:{statistic}");
        let stats =
            json!([{ "type": "minecraft:custom", "stat": stat, "value": { "min": least } }]);
        // 26.2 gave each kind of entity a key of its own, and 26.3 renamed `condition`.
        let player = if self.format < 107 {
            json!({ "type_specific": { "type": "player", "stats": stats } })
        } else {
            json!({ "minecraft:type_specific/player": { "stats": stats } })
        };
        let kind = if self.format < 121 { "condition" } else { "type" };
        json!({ kind: "minecraft:entity_properties", "entity": "this", "predicate": player })
    }

    /// `function` or `functions`, `block` or `blocks`: the names lost their s in 1.21.
    pub(crate) fn folder(self, singular: &str) -> String {
        format!("{singular}{}", if self.format < 48 { "s" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_gets_the_last_release_that_is_not_newer() {
        assert!(RELEASES.is_sorted_by_key(|release| release.data_version));
        let name = |data_version| Release::at_or_before(data_version).map(|release| release.name);
        assert_eq!(name(3336), None);
        assert_eq!(name(3698), Some("1.20.3"));
        assert_eq!(name(3952), Some("1.20.6"));
        assert_eq!(name(9000), Some("26.3"));
    }

    #[test]
    fn predicates_hold_until_their_folder_or_their_keys_change() {
        let formats = |name| Release::named(name).unwrap().predicate_formats();
        let ranges = ["1.20.2", "1.21.0", "26.1", "26.2", "26.3"].map(formats);
        assert_eq!(ranges, [18..=41, 48..=101, 101..=101, 107..=107, 121..=121]);
    }
}
