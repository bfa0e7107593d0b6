//! The names of dimensions.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// A dimension's namespaced id, such as `minecraft:the_nether`.
///
/// It parses from `overworld`, `nether`, `end`, `NAMESPACE:NAME` and the folder names of old Forge:
/// `DIM7` has no id in the game, and is `forge:dim7` here. An id holds only `a-z`, `0-9`, `_`, `-`,
/// `.`, one `:` and, in the name, `/` between parts that are neither empty nor all dots.
///
/// ```
/// use rtp_anvil::DimensionId;
///
/// assert_eq!("nether".parse(), Ok(DimensionId::NETHER));
/// assert_eq!("DIM7".parse::<DimensionId>()?.as_str(), "forge:dim7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct DimensionId(Cow<'static, str>);

impl DimensionId {
    /// `minecraft:overworld`.
    pub const OVERWORLD: Self = Self(Cow::Borrowed("minecraft:overworld"));
    /// `minecraft:the_nether`.
    pub const NETHER: Self = Self(Cow::Borrowed("minecraft:the_nether"));
    /// `minecraft:the_end`.
    pub const END: Self = Self(Cow::Borrowed("minecraft:the_end"));

    pub(super) const VANILLA: [Self; 3] = [Self::OVERWORLD, Self::NETHER, Self::END];

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The number of a mod's dimension on old Forge, which no command can name by its id.
    pub fn forge_number(&self) -> Option<i32> {
        self.0.strip_prefix("forge:dim")?.parse().ok()
    }

    /// What Bukkit puts after `world_` to name the folder of a dimension.
    pub(super) fn bukkit_suffix(&self) -> String {
        match self.as_str() {
            "minecraft:the_nether" => "nether".to_owned(),
            "minecraft:the_end" => "the_end".to_owned(),
            other => other.replace([':', '/'], "_"),
        }
    }

    /// Sorts the game's own three first.
    pub(super) fn rank(&self) -> usize {
        Self::VANILLA.iter().position(|known| known == self).unwrap_or(Self::VANILLA.len())
    }

    /// An id for a folder whose name is none: `unnamed:my_dim` for `My Dim`.
    pub(super) fn made_up(name: &str) -> Self {
        let mut id = "unnamed:".to_owned();
        for byte in name.bytes() {
            match byte {
                0x80.. => id += &format!("{byte:x}"),
                _ if byte.is_ascii_alphanumeric() => id.push(byte.to_ascii_lowercase().into()),
                _ => id.push('_'),
            }
        }
        Self(if name.is_empty() { id + "_" } else { id }.into())
    }

    /// The dimension in a folder called `DIM<n>`.
    pub(super) fn from_folder(name: &str) -> Option<Self> {
        let digits = name.strip_prefix("DIM")?;
        Some(match digits.parse::<i32>().ok().filter(|number| number.to_string() == digits)? {
            0 => Self::OVERWORLD,
            -1 => Self::NETHER,
            1 => Self::END,
            number => Self(format!("forge:dim{number}").into()),
        })
    }

    pub(super) fn from_parts(namespace: &str, name: &str) -> Option<Self> {
        let valid = |part: &str| {
            part.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.'))
                && part.bytes().any(|c| c != b'.')
        };
        (valid(namespace) && name.split('/').all(valid))
            .then(|| Self(format!("{namespace}:{name}").into()))
    }
}

impl FromStr for DimensionId {
    type Err = ParseDimensionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "overworld" => Some(Self::OVERWORLD),
            "nether" | "the_nether" => Some(Self::NETHER),
            "end" | "the_end" => Some(Self::END),
            _ => match text.split_once(':') {
                Some((namespace, name)) => Self::from_parts(namespace, name),
                None => Self::from_folder(&text.to_ascii_uppercase()),
            },
        }
        .ok_or(ParseDimensionError)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for DimensionId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for DimensionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Text that names no dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected overworld, nether, end, NAMESPACE:NAME in lower case, or a folder such as DIM7")]
#[non_exhaustive]
pub struct ParseDimensionError;
