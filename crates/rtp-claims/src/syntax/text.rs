//! Reads text files, within a limit of size.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::error::{Error, ErrorKind, Fault};

pub(crate) const NOT_UTF_8: &str = "it is not in UTF-8; save it as UTF-8";

/// Reads a file in UTF-8, or in UTF-16 with a byte order mark, and ends every line with `\n`.
///
/// ```
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "\u{feff}Café\r\n")?;
/// assert_eq!(rtp_claims::read_text(&file, 4 << 20)?, "Café\n");
/// assert!(rtp_claims::read_text(&file, 5).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, is larger than `max_bytes`, or is not text in these encodings.
pub fn read_text(path: impl AsRef<Path>, max_bytes: u64) -> Result<String, Error> {
    let text = read_text_lossy(&path, max_bytes)?;
    let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER) else { return Ok(text) };
    let line = before.split('\n').count() as u64;
    Err(Fault::new(ErrorKind::NotText, NOT_UTF_8).on_line(line).in_file(path.as_ref()))
}

/// Like [`read_text`], but letters in a legacy encoding become U+FFFD. That does no harm in a
/// comment; the caller must refuse a value that holds one.
///
/// # Errors
///
/// If the file cannot be read, is larger than `max_bytes`, or is not plain text.
pub fn read_text_lossy(path: impl AsRef<Path>, max_bytes: u64) -> Result<String, Error> {
    let path = path.as_ref();
    parse(path, max_bytes, |text| Ok(text.to_owned())).map_err(|fault| fault.in_file(path))
}

/// Shows `parse` the text of a file. A legacy encoding garbles only names, or else makes `parse`
/// fail, and the fault then says so.
pub(crate) fn parse<T>(
    path: &Path,
    max_bytes: u64,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let bytes = read_bytes(path, max_bytes)?;
    let (text, _, is_garbled) = UTF_8.decode(&bytes);
    let parse = |text: &str| {
        parse(text).map_err(|fault| if is_garbled { fault.and(NOT_UTF_8) } else { fault })
    };
    if text.starts_with("{\\rtf") {
        return Err(Fault::new(ErrorKind::NotText, "it is rich text; save it as plain text"));
    }
    if is_tidy(&text) {
        return parse(&text);
    }
    if text.contains('\0') {
        let cause = "it is not plain text; save it as text or CSV in UTF-8";
        return Err(Fault::new(ErrorKind::NotText, cause));
    }
    let text = tidy(text);
    drop(bytes);
    parse(&text)
}

fn is_tidy(text: &str) -> bool {
    // With no early exit, the loop is vectorised.
    let is_odd = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t');
    !text.bytes().fold(false, |has, byte| has | is_odd(byte)) && !text.contains("\u{feff}")
}

/// Files that were joined carry a byte order mark in the middle; DOS tools end one with Ctrl-Z.
fn tidy(mut text: Cow<'_, str>) -> String {
    for (from, to) in
        [("\u{feff}", ""), ("\x1a", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")]
    {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    text.into_owned()
}

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Fault> {
    let file = File::open(path)?;
    // Under a small limit, asking for the length costs more than it saves. A pipe has none.
    let len = if max_bytes > 4 << 20 { file.metadata()?.len() } else { 0 };
    if len <= max_bytes {
        let mut bytes = Vec::with_capacity(len as usize + 1000);
        if file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64 <= max_bytes {
            return Ok(bytes);
        }
    }
    let limit = match max_bytes % (1 << 20) {
        0 => format!("{} MiB", max_bytes >> 20),
        _ => format!("{max_bytes} bytes"),
    };
    Err(Fault::new(ErrorKind::OverLimit, format_args!("it is larger than {limit}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(&file, 100)
    }

    #[test]
    fn every_form_of_unicode_gives_the_same_text() {
        let marked = "\u{feff}Café €\r\n1,2\r3\n";
        for bytes in [
            "Café €\n1,2\n3\n".into(),
            "Café €\n\u{feff}1,2\n3\n\x1a".into(),
            marked.into(),
            Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)),
            Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes)),
        ] {
            assert_eq!(read(&bytes).unwrap(), "Café €\n1,2\n3\n", "{bytes:?}");
        }
    }

    #[test]
    fn anything_else_is_refused_with_the_way_to_save_it() {
        for (bytes, cause) in [
            (&b"a = 1\nb = '\xcf\xf0\xe8'"[..], "line 2: it is not in UTF-8; save it as UTF-8"),
            (b"PK\x03\x04\x14\0", "as text or CSV in UTF-8"),
            (b"1\0,\0", "as text or CSV in UTF-8"),
            (b"{\\rtf1", "save it as plain text"),
        ] {
            assert!(read(bytes).unwrap_err().to_string().ends_with(cause), "{bytes:?}");
        }
    }
}
