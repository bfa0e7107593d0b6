//! Numbers and names as rtp's messages word them.

use std::borrow::Cow;

/// Comparing two names takes memory for the product of their lengths.
const MAX_COMPARED: usize = 100;

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 chunk`, `1,024 chunks`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A block's or biome's name for people, who need no `minecraft:`.
pub fn short_name(name: &str) -> Cow<'_, str> {
    printable(name.strip_prefix("minecraft:").unwrap_or(name))
}

/// The candidate that `typed` is most likely a misspelling of, if any is alike.
pub fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let likeness = |name: &str| {
        // Edits find slips of the finger; pairs of letters find words that were left out or swapped.
        strsim::normalized_damerau_levenshtein(&typed, name)
            .max(strsim::sorensen_dice(&typed, name))
    };
    let scored = candidates
        .filter(|name| name.len().max(typed.len()) <= MAX_COMPARED)
        .map(|name| (likeness(name), name));
    scored.filter(|&(score, _)| score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The text, with what a terminal would obey written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_obeyed, |c| c.escape_default().to_string())
}

/// The same JSON document, with `\u` escapes for what a terminal would obey.
pub fn printable_json(document: &str) -> Cow<'_, str> {
    if document.is_ascii() && !document.contains('\x7f') {
        return document.into();
    }
    // JSON has escaped those below a space already, and the others can only stand in a string.
    replace(document, |c| c > ' ' && is_obeyed(c), |c| format!("\\u{:04x}", u32::from(c)))
}

/// Control characters, and those that turn the direction of text or break its line.
fn is_obeyed(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

fn replace(text: &str, needs: fn(char) -> bool, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(needs) {
        return text.into();
    }
    text.chars().map(|c| if needs(c) { escape(c) } else { c.into() }).collect()
}
