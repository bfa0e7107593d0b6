//! HOCON as plugins write it, within limits.

use std::collections::HashMap;

use hocon::{Config, TokenKind};

use crate::error::{ErrorKind, Fault};

/// The parser's own limit for braces. It has none for the dots in keys, which nest too.
const MAX_DOTS: usize = 128;

pub(crate) fn parse(text: &str) -> Result<Config, Fault> {
    let is_doubtful = ["include", "${", "+="].iter().any(|mark| text.contains(mark));
    if is_doubtful || text.matches('.').count() > MAX_DOTS {
        ensure_plain(text)?;
    }
    hocon::parse_with_env(text, &HashMap::new()).map_err(Fault::malformed)
}

/// No plugin writes an include, which would open other files, or a substitution, which can
/// multiply values.
fn ensure_plain(text: &str) -> Result<(), Fault> {
    let (mut is_value, mut dots) = (false, 0);
    for token in hocon::tokenize(text).map_err(Fault::malformed)? {
        let may_be_key = token.kind == TokenKind::Unquoted && !is_value;
        if matches!(token.kind, TokenKind::Substitution | TokenKind::PlusEquals)
            || may_be_key && token.value == "include"
        {
            let cause = "includes and substitutions are not followed";
            return Err(Fault::malformed(cause).on_line(token.line as u64));
        }
        dots += if may_be_key { token.value.matches('.').count() } else { 0 };
        if dots > MAX_DOTS {
            let cause = format!("its keys nest deeper than the limit of {MAX_DOTS}");
            return Err(Fault::new(ErrorKind::OverLimit, cause));
        }
        is_value = matches!(token.kind, TokenKind::Equals | TokenKind::Colon);
    }
    Ok(())
}
