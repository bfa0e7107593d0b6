//! A message's text, with its colours and blanks, as the game's text component.

use std::str::FromStr;

use serde_json::{Map, Value, json};

use crate::error::ParseError;

/// By the digit of their code.
const COLOURS: [&str; 16] = [
    "black",
    "dark_blue",
    "dark_green",
    "dark_aqua",
    "dark_red",
    "dark_purple",
    "gold",
    "gray",
    "dark_gray",
    "blue",
    "green",
    "aqua",
    "red",
    "light_purple",
    "yellow",
    "white",
];
const STYLES: [(char, &str); 5] = [
    ('k', "obfuscated"),
    ('l', "bold"),
    ('m', "strikethrough"),
    ('n', "underlined"),
    ('o', "italic"),
];

/// The text of a [`Message`](crate::Message), in any language. An empty one is not sent.
///
/// Colours and styles are written as plugins take them: `&a`, `&l`, `&r` or `&#ff8800`, in lower
/// case, and `&&` is one `&`. `{area}`, `{dimension}` and `{price}` stand for their values, and so
/// do the blanks that a message names. Everything else is shown as it is.
///
/// ```
/// let text: rtp_game::MessageText = "&aBienvenue dans « {area} » en &l{x}, {z}&r !".parse()?;
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MessageText(String);

/// What stands for a word in braces.
pub(crate) enum Blank {
    Text(String),
    /// The holder and the objective of a score.
    Score(String, String),
}

impl MessageText {
    /// The most characters of a text.
    pub const MAX_LEN: usize = 1000;

    /// The text as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for MessageText {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.chars().count() > Self::MAX_LEN {
            return Err(ParseError::LongMessage { limit: Self::MAX_LEN });
        }
        Ok(Self(text.to_owned()))
    }
}

/// A list of components. What a blank gives stays text, whatever codes or braces it has.
pub(crate) fn component(text: &str, colour: &str, blank: impl Fn(&str) -> Option<Blank>) -> Value {
    // The others inherit the style of the first.
    let mut parts = vec![json!({ "text": "", "color": colour })];
    let mut style = Map::new();
    let mut run = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        if let Some((blank, after)) = word.and_then(|(word, after)| Some((blank(word)?, after))) {
            match blank {
                Blank::Text(text) => run += &text,
                Blank::Score(name, objective) => {
                    parts.extend(end_run(&mut run, &style));
                    let score = json!({ "name": name, "objective": objective });
                    parts.push(styled(&style, "score", score));
                }
            }
            rest = after;
        } else if let Some((next, after)) = code(rest, &style) {
            parts.extend(end_run(&mut run, &style));
            style = next;
            rest = after;
        } else {
            run.push(first);
            rest = rest.strip_prefix("&&").unwrap_or(&rest[first.len_utf8()..]);
        }
    }
    parts.extend(end_run(&mut run, &style));
    parts.into()
}

/// The style that a code at the start of the text leads to, and the text after it.
fn code<'a>(text: &'a str, style: &Map<String, Value>) -> Option<(Map<String, Value>, &'a str)> {
    let coloured = |colour: &str| Map::from_iter([("color".to_owned(), colour.into())]);
    let text = text.strip_prefix(['&', '§'])?;
    let is_hex = |(colour, _): &(&str, &str)| {
        colour.strip_prefix('#').is_some_and(|it| it.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    if let Some((colour, rest)) = text.split_at_checked(7).filter(is_hex) {
        return Some((coloured(colour), rest));
    }
    let letter = text.chars().next()?;
    let next = match letter {
        'r' => Map::new(),
        '0'..='9' | 'a'..='f' => coloured(COLOURS[letter.to_digit(16)? as usize]),
        _ => {
            let (_, name) = STYLES.iter().find(|(code, _)| *code == letter)?;
            style.clone().into_iter().chain([((*name).to_owned(), true.into())]).collect()
        }
    };
    Some((next, &text[1..]))
}

fn end_run(run: &mut String, style: &Map<String, Value>) -> Option<Value> {
    (!run.is_empty()).then(|| styled(style, "text", std::mem::take(run).into()))
}

fn styled(style: &Map<String, Value>, key: &str, content: Value) -> Value {
    style.clone().into_iter().chain([(key.to_owned(), content)]).collect()
}

pub(crate) fn ends_a_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// JSON with an escape for each control and line end. From 1.21.5 the game reads it as SNBT, which
/// has the same escapes.
pub(crate) fn on_one_line(component: &Value) -> String {
    let escape =
        |c: char| if ends_a_line(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    component.to_string().chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_ends_the_styles_and_a_blank_stays_text() {
        let blank = |word: &str| match word {
            "area" => Some(Blank::Text("&c{x}".into())),
            "x" => Some(Blank::Score("#x".into(), "rtp.var".into())),
            _ => None,
        };
        assert_eq!(
            component("R&D & &&a{no}&a&l{area}{x}§#ff8800é&#12&r.&", "gray", blank),
            json!([
                { "text": "", "color": "gray" },
                { "text": "R&D & &a{no}" },
                { "text": "&c{x}", "color": "green", "bold": true },
                { "score": { "name": "#x", "objective": "rtp.var" }, "color": "green", "bold": true },
                { "text": "é&#12", "color": "#ff8800" },
                { "text": ".&" },
            ])
        );
    }
}
