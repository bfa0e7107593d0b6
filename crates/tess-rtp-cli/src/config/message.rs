//! Words a mistake in the config file, with its line and the likely repair.

use anyhow::{Error, anyhow};

use super::limits::MAX_DEPTH;
use super::template::places_of;
use crate::input::foreign;
use crate::input::names::nearest;
use crate::keys::{KeyError, Problem};

/// For a file that is not TOML.
pub(super) fn syntax(source: &str, error: &toml::de::Error) -> Error {
    let line = line_at(source, error.span().map_or(0, |span| span.start));
    let text = source.lines().nth(line - 1).unwrap_or_default().trim();
    if error.message().contains("recursion") {
        return anyhow!("line {line}: keys and lists may be nested at most {MAX_DEPTH} deep");
    }
    let hint = if text.contains(['“', '”', '‘', '’']) {
        "; use straight quotes"
    } else if text.contains('\\') {
        "; put a Windows path in 'single quotes'"
    } else if text.split('#').next().is_some_and(|code| code.contains(':') && !code.contains('=')) {
        "; if this is another plugin's YAML file, `rtp import` converts it"
    } else {
        ""
    };
    anyhow!("line {line}: {} in `{text:.60}`{hint}", error.message())
}

/// For a key or a value that is wrong.
pub(super) fn key(source: &str, error: &KeyError) -> Error {
    let Some((offset, key)) = &error.place else { return anyhow!("{error}") };
    let line = line_at(source, *offset);
    let Problem::UnknownKey(known) = &error.problem else { return anyhow!("line {line}: {error}") };
    let places = places_of(key);
    if !places.is_empty() {
        return anyhow!("line {line}: `{key}` belongs {}", places.join(" or "));
    }
    if let Some(ours) = foreign::key(key) {
        return anyhow!("line {line}: {error}; in rtp it is {ours}");
    }
    match nearest(key, known.iter().copied()) {
        Some(right) => anyhow!("line {line}: {error}; did you mean `{right}`?"),
        None => anyhow!("line {line}: {error}; the keys of this section are {}", known.join(", ")),
    }
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
