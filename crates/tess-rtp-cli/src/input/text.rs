//! Reads a text file in whichever encoding an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Room for two million exclusions.
const MAX_BYTES: u64 = 64 << 20;

/// The file's text, with every line ended by `\n`.
pub(crate) fn read(path: &Path) -> Result<String> {
    let text = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
        decode(&bytes)
    };
    text().with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!("it is a workbook, a document or an archive; save it as plain text or CSV");
    }
    ensure!(!bytes.starts_with(b"{\\rtf"), "it is rich text; save it as plain text");

    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    ensure!(!text.contains('\0'), "it is not a text file; save it as UTF-8");

    // Files that were joined carry a byte order mark in the middle; DOS tools end one with Ctrl-Z.
    let text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // These files are mostly ASCII, so in UTF-16 most code units have a zero high byte.
    let mostly_zero =
        |first| bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0).count() > bytes.len() / 4;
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
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            b"Caf\xe9 \x80\r\n1,2\r3\n\x1a".to_vec(),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "Café €\n1,2\n3\n", "{bytes:?}");
        }
    }

    #[test]
    fn what_is_no_text_is_named() {
        let cause = |bytes| decode(bytes).unwrap_err().to_string();
        assert!(cause(b"PK\x03\x04....").contains("workbook"));
        assert!(cause(b"{\\rtf1").contains("rich text"));
        assert!(cause(b"\xff\xfe1\0,").contains("UTF-16LE"));
        assert!(cause(b"\x1f\x8b\x08\0abcdefgh").contains("not a text file"));
    }
}
