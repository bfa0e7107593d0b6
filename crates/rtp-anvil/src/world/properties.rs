//! Java's `.properties` format, as far as `level-name` in `server.properties` needs it.

const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

/// The last value of a key.
pub(super) fn value(file: &[u8], key: &str) -> Option<String> {
    // Like the server, fall back on Latin-1.
    let text = str::from_utf8(file)
        .map_or_else(|_| file.iter().copied().map(char::from).collect(), str::to_owned);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches(BLANKS));
    let mut found = None;
    while let Some(mut part) = lines.next() {
        if part.starts_with(['#', '!']) {
            continue;
        }
        let mut line = String::new();
        while (part.len() - part.trim_end_matches('\\').len()) % 2 == 1 {
            line += &part[..part.len() - 1];
            part = lines.next().unwrap_or_default();
        }
        line += part;
        let (name, rest) = line.split_at(line.find(['=', ':', ' ', '\t']).unwrap_or(line.len()));
        if name == key {
            let rest = rest.trim_start_matches(BLANKS);
            found = Some(unescape(rest.strip_prefix(['=', ':']).unwrap_or(rest)));
        }
    }
    found
}

/// Goes through UTF-16, since two `\uXXXX` can make one character.
fn unescape(text: &str) -> String {
    let (mut chars, mut units) = (text.trim_start_matches(BLANKS).chars(), Vec::new());
    while let Some(c) = chars.next() {
        let plain = match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some('u')) => {
                let digits: String = chars.by_ref().take(4).collect();
                units.push(u16::from_str_radix(&digits, 16).unwrap_or(0xfffd));
                continue;
            }
            (_, Some('t')) => '\t',
            (_, Some('n')) => '\n',
            (_, Some('r')) => '\r',
            (_, Some('f')) => '\x0c',
            (c, escaped) => escaped.unwrap_or(c),
        };
        units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
