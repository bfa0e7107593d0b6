//! What the readers of NBT files share.

use std::cell::RefCell;
use std::path::Path;

use rtp_anvil::Damage;
use rtp_anvil::nbt::{Compound, NbtReader};

use crate::error::{ErrorKind, Fault};
use crate::format::MAX_FILE_BYTES;
use crate::syntax::text::read_bytes;

thread_local! {
    /// Setting up a decompressor and its buffer takes longer than reading a player's file.
    static READER: RefCell<NbtReader> = RefCell::default();
}

/// Shows `visit` the root of a file: all of it, or `only` the fields of some names. Returns
/// false for a file that is empty or all zeros, as a crash or a full disk leaves it.
pub(crate) fn read(
    path: &Path,
    only: Option<&[&str]>,
    visit: impl FnOnce(Compound<'_>) -> Result<(), Damage>,
) -> Result<bool, Fault> {
    let bytes = read_bytes(path, MAX_FILE_BYTES)?;
    if bytes.iter().all(|&byte| byte == 0) {
        return Ok(false);
    }
    let read = |reader: &mut NbtReader| match only {
        Some(names) => visit(reader.excerpt(&bytes, names)?),
        None => visit(reader.root(&bytes)?),
    };
    READER.with_borrow_mut(read).map(|()| true).map_err(|damage| {
        let is_limit =
            matches!(damage, Damage::TooLarge | Damage::Nbt(rtp_anvil::NbtError::TooDeep));
        Fault::new(if is_limit { ErrorKind::OverLimit } else { ErrorKind::Malformed }, damage)
    })
}

/// A string that is there, is not empty and is plain UTF-8.
pub(crate) fn text<'a>(compound: Compound<'a>, name: &str) -> Option<&'a str> {
    str::from_utf8(compound.string(name)?).ok().filter(|text| !text.is_empty())
}

/// A compound that may be absent, but may not be anything else.
pub(crate) fn child<'a>(
    compound: Compound<'a>,
    name: &'static str,
) -> Result<Option<Compound<'a>>, Damage> {
    match compound.child(name) {
        None if compound.has(name) => Err(Damage::BadTag(name)),
        child => Ok(child),
    }
}
