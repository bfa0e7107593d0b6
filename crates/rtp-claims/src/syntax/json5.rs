//! JSON, JSON5 and the SNBT of FTB's mods, all through one JSON5 parser.
//!
//! That parser has no limit on nesting, and no SNBT parser takes line ends for commas or a bare
//! UUID for a key. A walk over the tokens makes up for both.

use serde::de::DeserializeOwned;

use crate::error::{ErrorKind, Fault};

const MAX_DEPTH: usize = 64;

/// So many bytes are checked for nesting at a time.
const BLOCK: usize = 64;

/// Blank text gives the default, as it does to the plugins.
pub(crate) fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T, Fault> {
    ensure_shallow(text.as_bytes())?;
    deserialize(text)
}

/// A list of values that refuse any nesting themselves.
pub(crate) fn parse_flat_list<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, Fault> {
    deserialize(text)
}

pub(crate) fn parse_snbt<T: DeserializeOwned + Default>(text: &str) -> Result<T, Fault> {
    match from_snbt(text)? {
        json if json.trim() == "null" => Err(Fault::malformed("it is not SNBT")),
        json => deserialize(&json),
    }
}

fn deserialize<T: DeserializeOwned + Default>(text: &str) -> Result<T, Fault> {
    if matches!(text.trim(), "" | "null") {
        return Ok(T::default());
    }
    json5::from_str(text).map_err(|error| {
        let line = error.position().map(|position| position.line as u64 + 1);
        Fault::of_parser(error, line)
    })
}

fn ensure_shallow(mut text: &[u8]) -> Result<(), Fault> {
    let mut depth = 0;
    while !text.is_empty() {
        if let Some((block, rest)) = text.split_first_chunk()
            && let Some(after) = depth_after_block(block, depth)
        {
            (text, depth) = (rest, after);
            continue;
        }
        let after_block = text.len().saturating_sub(BLOCK);
        while text.len() > after_block {
            let Some(at) = text.iter().position(|&byte| OPENS_OR_CLOSES[usize::from(byte)]) else {
                return Ok(());
            };
            depth = depth_after(text[at], depth)?;
            text = &text[at + token_len(&text[at..])..];
        }
    }
    Ok(())
}

/// Counts all brackets at once, in a loop that is vectorised. Returns `None` where their order
/// could matter, or a string or a comment starts.
fn depth_after_block(block: &[u8; BLOCK], depth: usize) -> Option<usize> {
    let count = |marks: &[u8]| {
        let is_mark = |byte: u8| marks.iter().fold(false, |is, mark| is | (*mark == byte));
        usize::from(block.iter().map(|&byte| u8::from(is_mark(byte))).sum::<u8>())
    };
    let (opened, closed) = (count(b"{["), count(b"}]"));
    let is_plain = count(b"\"'/") == 0 && closed <= depth && depth + opened <= MAX_DEPTH;
    is_plain.then(|| depth + opened - closed)
}

#[inline]
fn depth_after(byte: u8, depth: usize) -> Result<usize, Fault> {
    match byte {
        b'{' | b'[' if depth == MAX_DEPTH => Err(Fault::new(
            ErrorKind::OverLimit,
            format_args!("it nests deeper than the limit of {MAX_DEPTH}"),
        )),
        b'{' | b'[' => Ok(depth + 1),
        b'}' | b']' => Ok(depth.saturating_sub(1)),
        _ => Ok(depth),
    }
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
            let mut at = 1;
            loop {
                let rest = text.get(at..).unwrap_or_default();
                match rest.iter().position(|byte| byte == quote || *byte == b'\\') {
                    Some(len) if rest[len] == b'\\' => at += len + 2,
                    len => break len.map(|len| at + len + 1),
                }
            }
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

/// Keeps the structure, the strings, the ints and the keys that are identifiers, and puts in the
/// commas. Any other value becomes `null`, and any other key `_`. Lines stay where they are.
fn from_snbt(mut text: &str) -> Result<String, Fault> {
    let mut json = String::with_capacity(text.len());
    let (mut depth, mut after_value) = (0, false);
    while let Some(&first) = text.as_bytes().first() {
        let mut len = 1;
        match first {
            b' ' | b'\t' => {}
            b'\n' => json.push('\n'),
            b'#' | b'/' => len = token_len(text.as_bytes()),
            b'{' | b'[' | b'}' | b']' | b':' | b',' => {
                if after_value && matches!(first, b'{' | b'[') {
                    json.push(',');
                }
                json.push(first.into());
                (depth, after_value) = (depth_after(first, depth)?, matches!(first, b'}' | b']'));
            }
            _ => {
                len = token_len(text.as_bytes());
                let (token, rest) = text.split_at(len);
                let is_identifier = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
                if after_value {
                    json.push(',');
                }
                json.push_str(match first {
                    b'"' | b'\'' => token,
                    _ if rest.trim_start_matches(' ').starts_with(':') => {
                        if token.bytes().all(is_identifier) { token } else { "_" }
                    }
                    _ if len <= 11 && token.parse::<i32>().is_ok() => token,
                    _ => "null",
                });
                after_value = true;
            }
        }
        text = &text[len..];
    }
    Ok(json)
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;

    use super::*;

    #[test]
    fn line_ends_become_commas_and_other_words_null() {
        let snbt = "# c\n{\n\ta: 0b\n\t1f-2: [I; 1, -2]\n\t\"k:\\\"]\": [{ x: 1, t: 5L }\n{ }]\n}";
        let json = "\n{\na:null\n,_:[null,1,-2]\n,\"k:\\\"]\":[{x:1,t:null}\n,{}]\n}";
        assert_eq!(from_snbt(snbt).unwrap(), json);
        parse_snbt::<IgnoredAny>(snbt).unwrap();
    }

    #[test]
    fn the_limit_is_exact_wherever_the_brackets_lie() {
        for (gap, shift) in
            [0, 1, 7, 100].into_iter().flat_map(|gap| (0..64).map(move |n| (gap, n)))
        {
            let spaced = |mark: &str, times| format!("{mark}{:gap$}", "").repeat(times);
            // Stray closing brackets make no room for more opening ones.
            let start = format!("{:shift$}{}{}", "", spaced("]", 3), spaced("{[]}", 40));
            let nested = |depth| start.clone() + &spaced("[", depth) + &spaced("]", depth);
            assert!(ensure_shallow(nested(64).as_bytes()).is_ok(), "{gap} {shift}");
            assert!(ensure_shallow(nested(65).as_bytes()).is_err(), "{gap} {shift}");
        }
    }

    #[test]
    fn no_string_or_comment_hides_nesting() {
        for level in ["[", "[']',", "[\"\\\"]\",", "[/*]*/", "[//]\n", "[//]\u{2028}", "{a:"] {
            for parse in [parse::<IgnoredAny>, parse_snbt] {
                let error = parse(&level.repeat(100_000)).unwrap_err();
                assert_eq!(error.to_string(), "it nests deeper than the limit of 64", "{level}");
            }
        }
        parse::<IgnoredAny>(&format!("['{}']", "[".repeat(100))).unwrap();
    }
}
