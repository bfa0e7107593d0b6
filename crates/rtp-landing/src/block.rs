//! A block as a chunk holds it.

use crate::facts::{self, States};
use crate::{BlockClass, Id};

/// A block's name, and the little of its state that bears on safety.
///
/// A property that is not given has the game's default, which for corals is waterlogged.
///
/// ```
/// use rtp_landing::{Block, BlockClass, Rule};
///
/// let rule = Rule::default();
/// assert_eq!(rule.classify(Block::new("minecraft:snow")), BlockClass::Free);
/// assert_eq!(rule.classify(Block::new("snow").with("layers", "5")), BlockClass::Obstacle);
/// assert_eq!(rule.classify(Block::parse("rail[shape=east_west,waterlogged=true]")), BlockClass::Water);
/// assert_eq!(Block::legacy(12, 1).id().to_string(), "minecraft:red_sand");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    id: Id<'a>,
    waterlogged: Option<bool>,
    bulk: Bulk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bulk {
    Least,
    SeveralLayers,
    DoubleSlab,
    LegacyDoubleSlab,
}

impl<'a> Block<'a> {
    /// The block of this name in its default state.
    #[inline]
    pub fn new(name: impl Into<Id<'a>>) -> Self {
        Self { id: name.into(), waterlogged: None, bulk: Bulk::Least }
    }

    /// Reads the form that commands use, `name[key=value,…]`. The brackets are optional.
    ///
    /// Text of any other form is taken whole as a name, and so is an unknown block.
    pub fn parse(state: &'a str) -> Self {
        let with_properties = || {
            let (name, properties) = state.strip_suffix(']')?.split_once('[')?;
            properties.split_terminator(',').try_fold(Self::new(name), |block, pair| {
                pair.split_once('=').map(|(key, value)| block.with(key.trim(), value.trim()))
            })
        };
        with_properties().unwrap_or_else(|| Self::new(state))
    }

    /// The block with this numeric id and data value, as chunks before 1.13 store it.
    pub fn legacy(id: u16, data: u8) -> Self {
        let name = facts::legacy_block(id, data).map_or(Id::numbered(id.into()), Id::from);
        let bulk = match id {
            78 if data & 7 > 0 => Bulk::SeveralLayers,
            43 | 125 | 181 | 204 => Bulk::LegacyDoubleSlab,
            _ => Bulk::Least,
        };
        Self { id: name, waterlogged: None, bulk }
    }

    /// Sets a property. Pass them all: those that do not bear on safety are ignored.
    #[inline]
    #[must_use]
    pub fn with(mut self, key: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Self {
        // A value that the game never writes counts as the less safe one.
        match (key.as_ref(), value.as_ref()) {
            (b"waterlogged", value) => self.waterlogged = Some(value != b"false"),
            (b"layers", b"1") => {}
            (b"layers", _) => self.bulk = Bulk::SeveralLayers,
            (b"type", b"double") => self.bulk = Bulk::DoubleSlab,
            _ => {}
        }
        self
    }

    /// The block's name.
    pub const fn id(&self) -> Id<'a> {
        self.id
    }

    /// The class of this state, given what is listed for its name.
    #[inline]
    pub(crate) fn class(&self, listed: BlockClass, states: States) -> BlockClass {
        // It can drag a swimmer down.
        if listed == BlockClass::Water && self.id == "bubble_column".into() {
            return BlockClass::Waterlogged;
        }
        if !listed.is_dangerous() && self.waterlogged.unwrap_or(states == States::Wet) {
            let has_no_body = matches!(listed, BlockClass::Free | BlockClass::Water);
            return if has_no_body { BlockClass::Water } else { BlockClass::Waterlogged };
        }
        match (states, self.bulk, listed) {
            (States::Layers, Bulk::SeveralLayers, BlockClass::Free) => BlockClass::Obstacle,
            (States::Slab, Bulk::DoubleSlab, BlockClass::Obstacle) => BlockClass::Floor,
            // A full block, but a spot could name it only as the half slab that it is not.
            (States::Slab, Bulk::LegacyDoubleSlab, BlockClass::Obstacle) => BlockClass::Solid,
            _ => listed,
        }
    }
}
