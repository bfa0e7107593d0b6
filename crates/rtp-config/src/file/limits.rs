//! How large a config file may be. Within these limits, reading one takes under 1 GiB.

use anyhow::{Result, ensure};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

pub(crate) const MAX_BYTES: u64 = 4 << 20;
pub(crate) const MAX_AREAS: usize = 1000;
/// The most items of a list, and the most keys of a section.
pub(super) const MAX_ITEMS: usize = 10_000;
/// The TOML parser's own limit on nesting, which its errors do not name.
pub(super) const MAX_DEPTH: usize = 80;
/// Each can open a table, for which the parser takes a kilobyte.
const MAX_OPENERS: usize = 200_000;

/// Refuses a text that would take too much memory to parse.
pub(super) fn check_tables(text: &str) -> Result<()> {
    let opens = |kind| {
        matches!(kind, TokenKind::Dot | TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket)
    };
    let openers = Source::new(text).lex().filter(|token| opens(token.kind())).count();
    ensure!(
        openers <= MAX_OPENERS,
        "it has more than {MAX_OPENERS} dots and opening brackets outside quotes and comments"
    );
    Ok(())
}
