//! Keeps text from a world, a file or an argument from steering a terminal.

use std::borrow::Cow;

/// Control characters, and those that turn the direction of text or break its line.
fn is_obeyed(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// The text, with what a terminal would obey written as escapes.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_obeyed, |c| c.escape_default().to_string())
}

/// The same JSON document, with `\u` escapes for what a terminal would obey.
pub(crate) fn json(document: &str) -> Cow<'_, str> {
    if document.is_ascii() && !document.contains('\x7f') {
        return document.into();
    }
    // JSON has escaped those below a space already, and the others can only stand in a string.
    replace(document, |c| c > ' ' && is_obeyed(c), |c| format!("\\u{:04x}", u32::from(c)))
}

fn replace(text: &str, needs: fn(char) -> bool, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(needs) {
        return text.into();
    }
    text.chars().map(|c| if needs(c) { escape(c) } else { c.into() }).collect()
}
