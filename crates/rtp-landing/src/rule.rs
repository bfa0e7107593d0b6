//! The lists and limits that say what a safe spot is.

mod builder;
mod error;
mod fingerprint;
mod lists;
#[cfg(feature = "serde")]
mod serialize;
pub(crate) mod structures;

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;

pub use builder::RuleBuilder;
pub use error::RuleError;
pub use structures::vanilla_structures;

use self::lists::{BiomeLists, BlockLists};
use crate::facts::blocks;
use crate::pattern::is_exact;
use crate::{Block, BlockClass, Id};

/// What a safe spot is. The default suits any dimension under a sky.
///
/// ```
/// use rtp_landing::{BlockClass, Rule};
///
/// let rule = Rule::builder()
///     .roof(Rule::NETHER_ROOF)
///     .safety_radius(2)
///     .deny_biome("BASALT_DELTAS")
///     .block("somemod:ashen_rock", BlockClass::Ground)
///     .build()?;
/// assert!(!rule.allows_biome("minecraft:basalt_deltas"));
/// assert_ne!(rule.fingerprint(), Rule::default().fingerprint());
/// # Ok::<(), rtp_landing::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    pub(crate) settings: RuleBuilder,
    blocks: BlockLists,
    biomes: BiomeLists,
    fingerprint: u64,
}

impl Rule {
    /// The height of the lowest bedrock in the Nether's roof.
    pub const NETHER_ROOF: i32 = 123;
    /// The largest safety radius whose square fits in a chunk.
    pub const MAX_SAFETY_RADIUS: u8 = error::MAX_SAFETY_RADIUS;
    /// The greatest distance of a way out, in blocks.
    pub const MAX_WAY_OUT: u16 = error::MAX_WAY_OUT;

    /// Starts from the default rule.
    pub fn builder() -> RuleBuilder {
        RuleBuilder::default()
    }

    /// Starts from this rule.
    pub fn to_builder(&self) -> RuleBuilder {
        self.settings.clone()
    }

    /// Compiles settings that have been checked.
    fn new(settings: RuleBuilder) -> Self {
        let (blocks, biomes) = (BlockLists::new(&settings), BiomeLists::new(&settings));
        Self { fingerprint: fingerprint::of(&settings), settings, blocks, biomes }
    }

    /// The class of a block in its state.
    #[inline]
    pub fn classify(&self, block: Block<'_>) -> BlockClass {
        match self.blocks.classify(block) {
            BlockClass::Waterlogged => BlockClass::Water,
            class => class,
        }
    }

    /// The same for a [`Layer`](crate::Layer), in which a waterlogged block that is in a swimmer's
    /// way is [`Waterlogged`](BlockClass::Waterlogged).
    #[inline]
    pub fn classify_for_layer(&self, block: Block<'_>) -> BlockClass {
        self.blocks.classify(block)
    }

    /// Whether a spot may be on a block of this class: on natural ground, or on any
    /// [ground](BlockClass::is_ground) if the rule [allows built land](RuleBuilder::allow_built).
    pub fn lands_on(&self, class: BlockClass) -> bool {
        class.is_ground() && (class != BlockClass::Floor || self.allows_built())
    }

    /// See [`RuleBuilder::allow_built`].
    pub fn allows_built(&self) -> bool {
        self.settings.allow_built
    }

    /// Whether a player may land in a chunk that this structure reaches into. The name may be
    /// that of any version, such as `EndCity`.
    pub fn allows_structure<'a>(&self, name: impl Into<Id<'a>>) -> bool {
        !structures::denies(&self.settings.structures, name.into())
    }

    /// Whether a player may land in this biome.
    #[inline]
    pub fn allows_biome<'a>(&self, biome: impl Into<Id<'a>>) -> bool {
        self.biomes.allows(biome.into())
    }

    pub(crate) fn allows_unlisted_biomes(&self) -> bool {
        self.settings.allowed.is_empty()
    }

    /// Every block that the rule knows, modded ones too, with the class of its default state, in
    /// ascending order of name. A modded block that only a pattern matches is not among them.
    ///
    /// ```
    /// let rule = rtp_landing::Rule::default();
    /// let mut ground = rule.blocks().filter(|(_, class)| class.is_ground());
    /// assert!(ground.any(|(name, _)| name == "minecraft:sand"));
    /// ```
    pub fn blocks(&self) -> impl Iterator<Item = (&str, BlockClass)> {
        let names = blocks::BLOCKS.iter().map(|&(name, ..)| name);
        let names =
            names.chain(self.settings.classes.keys().map(String::as_str).filter(|it| is_exact(it)));
        let classes = names.map(|name| (name, self.classify(Block::new(name))));
        classes.collect::<BTreeMap<_, _>>().into_iter()
    }

    /// A hash of all that the verdict on one chunk depends on: the settings but for the way out, the
    /// tables of blocks and biomes, and the version of the algorithm. It is the same on every
    /// platform, so it can be stored.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// See [`RuleBuilder::roof`]. `None` under a sky.
    pub fn roof(&self) -> Option<i32> {
        self.settings.roof
    }

    /// See [`RuleBuilder::safety_radius`].
    pub fn safety_radius(&self) -> u8 {
        self.settings.safety_radius
    }

    /// See [`RuleBuilder::max_drop`].
    pub fn max_drop(&self) -> u8 {
        self.settings.max_drop
    }

    /// See [`RuleBuilder::min_room`].
    pub fn min_room(&self) -> u16 {
        self.settings.min_room
    }

    /// See [`RuleBuilder::way_out`].
    pub fn way_out(&self) -> u16 {
        self.settings.way_out
    }

    /// The denied structures, in ascending order.
    pub fn denied_structures(&self) -> impl Iterator<Item = &str> {
        self.settings.structures.iter().map(String::as_str)
    }

    /// The heights allowed for the feet, from [`RuleBuilder::min_y`] to [`RuleBuilder::max_y`].
    pub fn y_range(&self) -> RangeInclusive<i32> {
        self.settings.min_y..=self.settings.max_y
    }

    /// See [`RuleBuilder::max_inhabited_ticks`]. `None` if there is no limit.
    pub fn max_inhabited_ticks(&self) -> Option<u64> {
        self.settings.max_inhabited_ticks
    }

    /// The denied biomes, in ascending order.
    pub fn denied_biomes(&self) -> impl Iterator<Item = &str> {
        self.settings.denied.iter().map(String::as_str)
    }

    /// The only biomes allowed, in ascending order; none if all but the denied ones are.
    pub fn allowed_biomes(&self) -> impl Iterator<Item = &str> {
        self.settings.allowed.iter().map(String::as_str)
    }
}

impl RuleBuilder {
    /// Checks the settings and compiles them.
    ///
    /// # Errors
    ///
    /// The first setting that makes no sense.
    pub fn build(self) -> Result<Rule, RuleError> {
        self.checked().map(Rule::new)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(RuleBuilder::default())
    }
}

/// Shows the settings, and not the thousand vanilla blocks.
impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.settings).finish()
    }
}
