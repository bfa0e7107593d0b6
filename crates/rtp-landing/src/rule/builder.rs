//! A rule's settings, and the checks that they make sense.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

use super::error::{MAX_PATTERNS, MAX_SAFETY_RADIUS, MAX_STRUCTURES, MAX_WAY_OUT, RuleError};
use super::structures;
use crate::facts::biomes;
use crate::pattern::{NamePattern, is_exact};
use crate::{BlockClass, WORLD_HEIGHTS, canonical_name};

/// The settings of a [`Rule`](crate::Rule).
///
/// Names may be in any letter case, with or without `minecraft:`. A name need not be a known one,
/// since mods and later versions add their own. Blocks and biomes may also be given as a
/// [`NamePattern`]. An exact name wins over a pattern, and a longer pattern over a shorter one.
///
/// ```
/// use rtp_landing::{Rule, RuleError};
///
/// let rule = Rule::builder().min_y(60).allowed_biomes(["plains", "forest"]).build()?;
/// assert!(!rule.allows_biome("desert"));
/// assert_eq!(rule.to_builder().min_room(0).build().unwrap_err(), RuleError::Room(0));
/// # Ok::<(), RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct RuleBuilder {
    pub(crate) roof: Option<i32>,
    pub(crate) safety_radius: u8,
    pub(crate) max_drop: u8,
    pub(crate) min_room: u16,
    pub(crate) way_out: u16,
    pub(crate) min_y: i32,
    pub(crate) max_y: i32,
    pub(crate) max_inhabited_ticks: Option<u64>,
    pub(crate) allow_built: bool,
    pub(crate) denied: BTreeSet<String>,
    /// Allowed although a denied pattern matches them.
    pub(crate) excepted: BTreeSet<String>,
    pub(crate) allowed: BTreeSet<String>,
    pub(crate) classes: BTreeMap<String, BlockClass>,
    pub(crate) structures: BTreeSet<String>,
    /// The first name that was not one, kept for `build` to report.
    pub(crate) bad_name: Option<RuleError>,
}

impl Default for RuleBuilder {
    fn default() -> Self {
        Self {
            roof: None,
            safety_radius: 1,
            max_drop: 3,
            min_room: 9,
            way_out: 32,
            min_y: i32::MIN,
            max_y: i32::MAX,
            max_inhabited_ticks: Some(15 * 60 * 20),
            allow_built: false,
            denied: biomes::DENIED.iter().map(|&name| name.into()).collect(),
            excepted: BTreeSet::new(),
            allowed: BTreeSet::new(),
            classes: BTreeMap::new(),
            structures: structures::DENIED.map(Into::into).into(),
            bad_name: None,
        }
    }
}

impl RuleBuilder {
    /// Lands only on the surface. This is the default.
    pub fn sky(mut self) -> Self {
        self.roof = None;
        self
    }

    /// Lands on any floor that keeps the head below this height, such as
    /// [`Rule::NETHER_ROOF`](crate::Rule::NETHER_ROOF).
    pub fn roof(mut self, height: i32) -> Self {
        self.roof = Some(height);
        self
    }

    /// How far around the spot there must be no harm and no drop: 0 to 7 blocks, by default 1.
    pub fn safety_radius(mut self, blocks: u8) -> Self {
        self.safety_radius = blocks;
        self
    }

    /// The deepest drop within the safety radius. The default, 3 blocks, does no damage.
    pub fn max_drop(mut self, blocks: u8) -> Self {
        self.max_drop = blocks;
        self
    }

    /// How many columns of the chunk the player must be able to walk to, the spot's own included:
    /// 1 to 256, by default 9.
    pub fn min_room(mut self, columns: u16) -> Self {
        self.min_room = columns;
        self
    }

    /// How far the player must be able to get on foot, along x or z: up to 256 blocks, by default
    /// 32. With 0 any safe spot will do. A [`Walk`](crate::Walk) decides it, and not the judge.
    pub fn way_out(mut self, blocks: u16) -> Self {
        self.way_out = blocks;
        self
    }

    /// The least height of the feet. By default there is none.
    pub fn min_y(mut self, y: i32) -> Self {
        self.min_y = y;
        self
    }

    /// The greatest height of the feet. By default there is none.
    pub fn max_y(mut self, y: i32) -> Self {
        self.max_y = y;
        self
    }

    /// Refuses chunks whose `InhabitedTime` is above this, at 20 ticks a second. The default is
    /// 15 minutes, and `None` is no limit.
    pub fn max_inhabited_ticks(mut self, ticks: impl Into<Option<u64>>) -> Self {
        self.max_inhabited_ticks = ticks.into();
        self
    }

    /// Whether players may land on what was built, as in a creative world or an arena. By default a
    /// spot is on natural ground, in a chunk with no [`Artifact`](crate::Artifact) of a player's.
    pub fn allow_built(mut self, allowed: bool) -> Self {
        self.allow_built = allowed;
        self
    }

    /// Replaces the denied biomes: by default the oceans, rivers, void and small End islands.
    pub fn denied_biomes(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.denied.clear();
        names.into_iter().fold(self, Self::deny_biome)
    }

    /// Adds to the denied biomes.
    pub fn deny_biome(mut self, name: impl AsRef<str>) -> Self {
        let name = self.canonical(name.as_ref());
        self.denied.extend(name);
        self
    }

    /// Takes a biome off the denied list, or makes an exception of it from a denied pattern.
    ///
    /// A pattern also takes off the biomes that are denied by default and that it matches.
    pub fn allow_biome(mut self, name: impl AsRef<str>) -> Self {
        let Some(pattern) = self.pattern(name.as_ref()) else { return self };
        for &name in biomes::DENIED.iter().filter(|&&name| pattern.matches(name)) {
            self.denied.remove(name);
        }
        self.denied.remove(pattern.as_str());
        self.excepted.insert(pattern.as_str().into());
        self
    }

    /// Allows only these biomes, and takes them off the denied list as it now stands. An empty
    /// list, the default, allows all that are not denied.
    pub fn allowed_biomes(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.allowed = names.into_iter().filter_map(|name| self.canonical(name.as_ref())).collect();
        self.denied.retain(|name| !self.allowed.contains(name));
        self
    }

    /// Replaces the structures whose chunks are refused: by default fortresses, bastions, pillager
    /// outposts, mansions and End cities.
    pub fn denied_structures(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.structures.clear();
        names.into_iter().fold(self, Self::deny_structure)
    }

    /// Adds to the denied structures. A family, such as `village`, stands for all its kinds.
    pub fn deny_structure(mut self, name: impl AsRef<str>) -> Self {
        let name = self.structure(name.as_ref());
        self.structures.extend(name);
        self
    }

    /// Takes a structure off the denied list. If its family is on it, the other kinds stay denied.
    pub fn allow_structure(mut self, name: impl AsRef<str>) -> Self {
        if let Some(name) = self.structure(name.as_ref()) {
            structures::allow(&mut self.structures, &name);
        }
        self
    }

    fn structure(&mut self, typed: &str) -> Option<String> {
        let name =
            canonical_name(typed).map_err(|error| self.bad_name.get_or_insert(error)).ok()?;
        Some(if name == "minecraft:endcity" { "minecraft:end_city".into() } else { name })
    }

    /// Sets the class of a block, vanilla or modded. When waterlogged it still counts as water.
    ///
    /// A modded block of a version before 1.13 is named by its number: `legacy:1234`.
    pub fn block(mut self, name: impl AsRef<str>, class: BlockClass) -> Self {
        let name = self.canonical(name.as_ref());
        self.classes.extend(name.map(|name| (name, class)));
        self
    }

    fn canonical(&mut self, typed: &str) -> Option<String> {
        self.pattern(typed).map(|pattern| pattern.as_str().into())
    }

    fn pattern(&mut self, typed: &str) -> Option<NamePattern> {
        NamePattern::parse(typed).map_err(|error| self.bad_name.get_or_insert(error)).ok()
    }

    /// These settings, unless one makes no sense.
    pub(super) fn checked(mut self) -> Result<Self, RuleError> {
        let (min, max) = (self.min_y, self.max_y);
        if let Some(error) = self.bad_name {
            return Err(error);
        }
        if self.safety_radius > MAX_SAFETY_RADIUS {
            return Err(RuleError::SafetyRadius(self.safety_radius));
        }
        if !(1..=256).contains(&self.min_room) {
            return Err(RuleError::Room(self.min_room));
        }
        if self.way_out > MAX_WAY_OUT {
            return Err(RuleError::WayOut(self.way_out));
        }
        if self.structures.len() > MAX_STRUCTURES {
            return Err(RuleError::Structures);
        }
        if min > max {
            return Err(RuleError::Heights { min, max });
        }
        match self.roof {
            Some(roof) if !WORLD_HEIGHTS.contains(&roof) => return Err(RuleError::Roof(roof)),
            Some(roof) if min > roof - 2 => return Err(RuleError::AboveRoof { min, roof }),
            _ => {}
        }
        if !self.allowed.is_empty() && self.allowed.is_subset(&self.denied) {
            return Err(RuleError::NoBiome);
        }
        if self.classes.get("minecraft:air").is_some_and(|&class| class != BlockClass::Free) {
            return Err(RuleError::Air);
        }
        if self.denied.iter().all(|name| is_exact(name)) {
            // They change no verdict, and so must not change the fingerprint.
            self.excepted.clear();
        }
        let items = [&self.denied, &self.excepted, &self.allowed].into_iter().flatten();
        if items.chain(self.classes.keys()).filter(|item| !is_exact(item)).count() > MAX_PATTERNS {
            return Err(RuleError::Patterns);
        }
        Ok(self)
    }
}
