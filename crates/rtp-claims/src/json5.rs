//! JSON, JSON5 and the SNBT of FTB's mods, all through one JSON5 parser.
//!
//! That parser has no limit on nesting, and no SNBT parser takes line ends for commas or a bare
//! UUID for a key. A walk over the tokens makes up for both.

use std::iter;

use serde::de::DeserializeOwned;

use crate::error::{ErrorKind, Fault};

const MAX_DEPTH: usize = 64;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    ensure_shallow(text.as_bytes())?;
    json5::from_str(text).map_err(Fault::malformed)
}

pub(crate) fn parse_snbt<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    parse(&from_snbt(text))
}

fn ensure_shallow(mut text: &[u8]) -> Result<(), Fault> {
    let mut depth = 0_usize;
    while let Some(at) = text.iter().position(|&byte| OPENS_OR_CLOSES[usize::from(byte)]) {
        match text[at] {
            b'{' | b'[' if depth == MAX_DEPTH => {
                let cause = format!("it nests deeper than the limit of {MAX_DEPTH}");
                return Err(Fault::new(ErrorKind::OverLimit, cause));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        text = &text[at + token_len(&text[at..])..];
    }
    Ok(())
}

/// Brackets, and the starts of strings and comments, in which brackets do not count.
const OPENS_OR_CLOSES: [bool; 256] = table(b"{}[]\"'/");
const ENDS_WORD: [bool; 256] = table(b"{}[]\"'/:,# \t\n");

const fn table(mut bytes: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] = true;
        bytes = rest;
    }
    table
}

/// The length of the string, comment, word or mark that `text` starts with. One that is not closed
/// takes the rest.
#[inline]
fn token_len(text: &[u8]) -> usize {
    let end = match text {
        [quote @ (b'"' | b'\''), ..] => {
            let mut escaped = false;
            let closes = |byte: &u8| {
                let closes = !escaped && byte == quote;
                escaped = !escaped && *byte == b'\\';
                closes
            };
            text[1..].iter().position(closes).map(|at| at + 2)
        }
        [b'/', b'*', rest @ ..] => rest.windows(2).position(|two| two == b"*/").map(|at| at + 4),
        // JSON5 also ends a line at U+2028 and U+2029.
        [b'/', b'/', ..] | [b'#', ..] => (1..text.len())
            .find(|&at| matches!(text[at..], [b'\n', ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..])),
        [first, ..] if ENDS_WORD[usize::from(*first)] => Some(1),
        _ => text.iter().position(|&byte| ENDS_WORD[usize::from(byte)]),
    };
    end.unwrap_or(text.len())
}

/// Puts in the commas, and quotes each bare word that is neither a plain int nor an identifier, so
/// `5L` becomes a string. Lines stay where they are.
fn from_snbt(mut text: &str) -> String {
    let mut json = String::with_capacity(text.len() + text.len() / 8);
    let mut after_value = false;
    let tokens = iter::from_fn(|| {
        let token;
        (token, text) = text.split_at(token_len(text.as_bytes()));
        token.bytes().next().map(|first| (first, token, text.starts_with(':')))
    });
    for (first, token, is_key) in tokens {
        match first {
            b'#' | b'/' => {}
            b' ' | b'\t' | b'\n' => json.push(first.into()),
            b':' | b',' | b'}' | b']' => {
                json.push(first.into());
                after_value = matches!(first, b'}' | b']');
            }
            _ => {
                let is_plain = match first {
                    b'{' | b'[' | b'"' | b'\'' => true,
                    _ if is_key => {
                        token.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
                    }
                    _ => token.len() <= 11 && token.parse::<i32>().is_ok(),
                };
                if after_value {
                    json.push(',');
                }
                if is_plain {
                    json.push_str(token)
                } else {
                    json.extend(["\"", token, "\""])
                }
                after_value = !matches!(first, b'{' | b'[');
            }
        }
    }
    json
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;

    use super::*;

    #[test]
    fn line_ends_become_commas_and_bare_words_strings() {
        let snbt = "# c\n{\n\ta: 0b\n\t1f-2: [I; 1, -2]\n\t\"k:\\\"]\": [{ x: 1, t: 5L }\n{ }]\n}";
        let json = "\n{\n\ta: \"0b\"\n\t,\"1f-2\": [\"I;\" ,1, -2]\n\t\
                    ,\"k:\\\"]\": [{ x: 1, t: \"5L\" }\n,{ }]\n}";
        assert_eq!(from_snbt(snbt), json);
        parse_snbt::<IgnoredAny>(snbt).unwrap();
    }

    #[test]
    fn no_string_or_comment_hides_nesting() {
        for level in ["[", "[']',", "[\"\\\"]\",", "[/*]*/", "[//]\n", "[//]\u{2028}", "{a:"] {
            let error = parse::<IgnoredAny>(&level.repeat(100_000)).unwrap_err();
            assert_eq!(error.to_string(), "it nests deeper than the limit of 64", "{level}");
        }
        parse::<IgnoredAny>(&format!("['{}']", "[".repeat(100))).unwrap();
    }
}
