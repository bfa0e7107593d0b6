//! Reads a text file in whichever encoding an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, ErrorKind, Fault};

const RICH_TEXT: &str = "{\\rtf";

/// Reads a file in UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`.
///
/// ```
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, b"Caf\xe9\r\n")?;
/// assert_eq!(rtp_claims::read_text(&file, 4 << 20)?, "Café\n");
/// assert!(rtp_claims::read_text(&file, 5).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, is larger than `max_bytes`, or is not plain text.
pub fn read_text(path: impl AsRef<Path>, max_bytes: u64) -> Result<String, Error> {
    let path = path.as_ref();
    read(path, max_bytes).map_err(|fault| fault.in_file(path))
}

pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<String, Fault> {
    text_of(read_bytes(path, max_bytes)?)
}

fn text_of(bytes: Vec<u8>) -> Result<String, Fault> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if is_plain(&text) => return Ok(text),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let text = decode(&bytes)?;
    // The bytes are freed before the text is copied again.
    drop(bytes);
    Ok(tidy(text))
}

/// Whether [`decode`] and [`tidy`] would leave the text as it is, as they do most of what plugins write.
fn is_plain(text: &str) -> bool {
    // With no early exit, the loop is vectorised.
    let is_odd = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t');
    let has_odd = text.bytes().fold(false, |has, byte| has | is_odd(byte));
    !has_odd && !text.starts_with(RICH_TEXT) && !text.contains("\u{feff}")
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

fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let not_text = |cause: &str| Err(Fault::new(ErrorKind::NotText, cause));
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return not_text(
            "it is a workbook, a document or an archive; save it as plain text or CSV",
        );
    }
    if bytes.starts_with(RICH_TEXT.as_bytes()) {
        return not_text("it is rich text; save it as plain text");
    }

    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if malformed {
        return not_text(&format!("it is not valid {}; save it as UTF-8", encoding.name()));
    }
    if text.contains('\0') {
        return not_text("it is not a text file; save it as UTF-8");
    }
    Ok(text.into_owned())
}

/// Files that were joined carry a byte order mark in the middle; DOS tools end one with Ctrl-Z.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\x1a').len());
    [("\u{feff}", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")].into_iter().fold(
        text,
        |text, (from, to)| if text.contains(from) { text.replace(from, to) } else { text },
    )
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // These files are mostly ASCII, so in UTF-16 most code units have a zero high byte.
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let has_zero = bytes.contains(&0);
    let mostly_zero = |first| has_zero && zeros(first) > bytes.len() / 4;
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordinary_encoding_gives_the_same_text() {
        let text = "Café €\r\n1,2\r3\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            "Café €\n1,2\n3\n".into(),
            "Café €\n\u{feff}1,2\n3\n".into(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            b"Caf\xe9 \x80\r\n1,2\r3\n\x1a".to_vec(),
        ] {
            assert_eq!(text_of(bytes.clone()).unwrap(), "Café €\n1,2\n3\n", "{bytes:?}");
        }
    }

    #[test]
    fn what_is_no_text_is_named() {
        let cause = |bytes: &[u8]| text_of(bytes.into()).unwrap_err().to_string();
        assert!(cause(b"PK\x03\x04....").contains("workbook"));
        assert!(cause(b"{\\rtf1").contains("rich text"));
        assert!(cause(b"\xff\xfe1\0,").contains("UTF-16LE"));
        assert!(cause(b"\x1f\x8b\x08\0abcdefgh").contains("not a text file"));
    }
}
