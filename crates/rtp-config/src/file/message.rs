//! Words a mistake in the config file, with its line and the likely repair.

use anyhow::{Error, anyhow};
use rtp_setup::words::nearest;

use super::limits::MAX_DEPTH;
use crate::foreign;
use crate::layer::Mistake;
use crate::template::places_of;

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
pub(crate) fn locate(source: &str, mistake: &Mistake) -> Error {
    let cause = &mistake.cause;
    match &mistake.place {
        None => anyhow!("{cause:.1000}"),
        Some((offset, key)) if key.is_empty() => {
            anyhow!("line {}: {cause:.1000}", line_at(source, *offset))
        }
        Some((offset, key)) => anyhow!("line {}: {key}: {cause:.1000}", line_at(source, *offset)),
    }
}

/// `known` has the keys of its section.
pub(super) fn unknown_key(key: &str, known: &[&str]) -> String {
    let places = places_of(key);
    if !places.is_empty() {
        return format!("`{key}` belongs {}", places.join(" or "));
    }
    let hint = match (foreign::key(key), nearest(key, known.iter().copied())) {
        (Some(ours), _) => format!("in rtp it is {ours}"),
        (None, Some(right)) => format!("did you mean `{right}`?"),
        (None, None) => format!("the keys of this section are {}", known.join(", ")),
    };
    format!("unknown key `{key:.60}`; {hint}")
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
