//! Names of blocks and biomes, and tables that are keyed by them.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use core::fmt::{self, Write};

use hashbrown::HashMap;

use crate::RuleError;

const VANILLA: &str = "minecraft:";
const NUMBERED: &str = "legacy:";

/// The name of a block or a biome, borrowed from a chunk.
///
/// A name without a namespace is in `minecraft`. A numeric id of an old version that vanilla does
/// not use is named `legacy:NUMBER`.
///
/// ```
/// use rtp_landing::Id;
///
/// assert_eq!(Id::from("plains"), Id::from("minecraft:plains"));
/// assert_eq!(Id::numbered(200).to_string(), "legacy:200");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id<'a>(Key<'a>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// Without `minecraft:`. Bytes, so that a reader need not validate what it only looks up.
    Text(&'a [u8]),
    Number(i32),
}

impl Id<'static> {
    /// A modded block or biome of an old version, which has only a number.
    pub const fn numbered(id: i32) -> Self {
        Self(Key::Number(id))
    }
}

impl<'a> Id<'a> {
    /// The name, without `minecraft:`. `None` for a number.
    #[inline]
    pub(crate) fn text(self) -> Option<&'a [u8]> {
        let Key::Text(text) = self.0 else { return None };
        Some(text)
    }

    /// The namespace and the path. `None` for a number.
    pub(crate) fn parts(self) -> Option<(&'a [u8], &'a [u8])> {
        let text = self.text()?;
        Some(match text.iter().position(|&byte| byte == b':') {
            Some(colon) => (&text[..colon], &text[colon + 1..]),
            None => (b"minecraft", text),
        })
    }
}

impl<'a> From<&'a [u8]> for Id<'a> {
    #[inline]
    fn from(name: &'a [u8]) -> Self {
        Self(Key::Text(name.strip_prefix(VANILLA.as_bytes()).unwrap_or(name)))
    }
}

impl<'a> From<&'a str> for Id<'a> {
    #[inline]
    fn from(name: &'a str) -> Self {
        name.as_bytes().into()
    }
}

/// Writes the name with its namespace. Bytes that are not UTF-8 become U+FFFD.
impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.0 {
            Key::Number(number) => return write!(f, "{NUMBERED}{number}"),
            Key::Text(text) => text,
        };
        if !text.contains(&b':') {
            f.write_str(VANILLA)?;
        }
        for piece in text.utf8_chunks() {
            f.write_str(piece.valid())?;
            if !piece.invalid().is_empty() {
                f.write_char(char::REPLACEMENT_CHARACTER)?;
            }
        }
        Ok(())
    }
}

/// Writes the name with its namespace. An id borrows from a chunk, so read it back as a `String`.
#[cfg(feature = "serde")]
impl serde::Serialize for Id<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({:?})", format!("{self}"))
    }
}

/// The one spelling of a name that a person typed: lower case, with its namespace.
///
/// ```
/// for typed in ["DEEP_OCEAN", "deep_ocean", " minecraft:deep_ocean"] {
///     assert_eq!(rtp_landing::canonical_name(typed).unwrap(), "minecraft:deep_ocean");
/// }
/// ```
///
/// # Errors
///
/// [`RuleError::Name`] if the game would allow no block or biome to be called so.
pub fn canonical_name(typed: &str) -> Result<String, RuleError> {
    let name = typed.trim().to_ascii_lowercase();
    let (namespace, path) = name.split_once(':').unwrap_or(("minecraft", &name));
    let valid = |part: &str, more: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || more.contains(c))
    };
    if valid(namespace, "_-.") && valid(path, "_-./") {
        Ok(format!("{namespace}:{path}"))
    } else {
        Err(RuleError::Name(typed.into()))
    }
}

/// A value for each of some names.
#[derive(Clone)]
pub(crate) struct IdMap<V> {
    texts: HashMap<Cow<'static, [u8]>, V>,
    numbers: HashMap<i32, V>,
}

impl<V: Copy> IdMap<V> {
    pub(crate) fn from_vanilla(entries: impl Iterator<Item = (&'static str, V)>) -> Self {
        let texts = entries.map(|(name, value)| (name.as_bytes()[VANILLA.len()..].into(), value));
        Self { texts: texts.collect(), numbers: HashMap::new() }
    }

    pub(crate) fn insert(&mut self, canonical: &str, value: V) {
        if let Some(number) = canonical.strip_prefix(NUMBERED).and_then(|n| n.parse().ok()) {
            self.numbers.insert(number, value);
        }
        let text = canonical.strip_prefix(VANILLA).unwrap_or(canonical);
        self.texts.insert(text.as_bytes().to_vec().into(), value);
    }

    #[inline]
    pub(crate) fn get(&self, id: Id<'_>) -> Option<V> {
        match id.0 {
            Key::Text(text) => self.texts.get(text).copied(),
            Key::Number(number) => self.numbers.get(&number).copied(),
        }
    }
}
