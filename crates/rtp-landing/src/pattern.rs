//! The items of block and biome lists: names, names with wildcards, and tags.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::id::{Id, canonical_name};
use crate::{RuleError, tags};

/// An item of a list of blocks or biomes.
///
/// | Form | Matches |
/// |---|---|
/// | `stone`, `somemod:marble` | That name. |
/// | `somemod:*_leaves` | Any name in which `*` stands for any characters, or none. |
/// | `*_leaves` | The same in every namespace. |
/// | `#minecraft:logs` | The vanilla members of a common tag. What mods add to it is not known. |
///
/// ```
/// use rtp_landing::NamePattern;
///
/// assert!(NamePattern::parse("SomeMod:*_leaves")?.matches("somemod:fir_leaves"));
/// assert!(NamePattern::parse("#logs")?.matches("minecraft:oak_log"));
/// assert!(!NamePattern::parse("#logs")?.matches("somemod:fir_log"));
/// # Ok::<(), rtp_landing::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamePattern {
    text: String,
    /// A tag's members, as patterns for the part after `minecraft:`.
    members: Option<&'static str>,
}

impl NamePattern {
    /// Reads a name, a name with wildcards or a tag, in any letter case.
    ///
    /// # Errors
    ///
    /// [`RuleError::Tag`] for a tag that is not known, and [`RuleError::Name`] for other text.
    pub fn parse(typed: &str) -> Result<Self, RuleError> {
        let wrong = |_| RuleError::Name(typed.into());
        let text = typed.trim().to_ascii_lowercase();
        if let Some(tag) = text.strip_prefix('#') {
            let text = format!("#{}", canonical_name(tag).map_err(wrong)?);
            let members = tags::members(&text).ok_or_else(|| RuleError::Tag(typed.into()))?;
            return Ok(Self { text, members: Some(members) });
        }
        let name = canonical_name(&text.replace('*', "x")).map_err(wrong)?;
        let text = match (text.contains('*'), text.contains(':')) {
            (false, _) => name,
            (true, false) => format!("*:{text}"),
            (true, true) => text,
        };
        Ok(Self { text, members: None })
    }

    /// The one spelling of the pattern: in lower case, with its namespace.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it is a plain name, with no wildcard and no `#`.
    pub fn is_exact(&self) -> bool {
        is_exact(&self.text)
    }

    /// Whether it matches the name of a block or a biome.
    pub fn matches<'a>(&self, name: impl Into<Id<'a>>) -> bool {
        let (wanted_namespace, wanted_path) = self.parts();
        let name = name.into();
        let Some((namespace, path)) = name.parts() else {
            return fits(wanted_namespace, b"legacy") && self.matches(name.to_string().as_str());
        };
        match self.members {
            Some(members) => {
                namespace == b"minecraft" && members.split(' ').any(|member| fits(member, path))
            }
            None => fits(wanted_namespace, namespace) && fits(wanted_path, path),
        }
    }

    /// Of two patterns that match a name, the one with the greater value decides.
    pub(crate) fn precision(&self) -> (usize, usize) {
        let letters = |part: &str| part.bytes().filter(|&byte| byte != b'*').count();
        match self.parts() {
            _ if self.is_exact() => (usize::MAX, 0),
            _ if self.members.is_some() => (0, usize::MAX),
            (namespace, path) => (letters(path), letters(namespace)),
        }
    }

    fn parts(&self) -> (&str, &str) {
        self.text.split_once(':').unwrap_or_default()
    }
}

impl fmt::Display for NamePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl AsRef<str> for NamePattern {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

pub(crate) fn is_exact(text: &str) -> bool {
    !text.contains(['*', '#'])
}

/// Taking each piece between two stars at its first place never loses a match.
fn fits(pattern: &str, text: &[u8]) -> bool {
    let mut pieces = pattern.as_bytes().split(|&byte| byte == b'*');
    let Some(rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let after = |rest: &[u8], piece: &[u8]| {
        rest.windows(piece.len()).position(|window| window == piece).map(|at| at + piece.len())
    };
    rest.strip_suffix(last).is_some_and(|middle| {
        let mut pieces = pieces.filter(|piece| !piece.is_empty());
        pieces.try_fold(middle, |rest, piece| Some(&rest[after(rest, piece)?..])).is_some()
    })
}
