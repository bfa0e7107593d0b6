//! Small NBT files that are no part of the terrain, such as a player's or a mod's.

use super::{COMPOUND, Compound};
use crate::compression::Inflater;
use crate::{Compression, Damage};

/// Opens the bytes of NBT files, and keeps its buffer from one to the next.
#[derive(Debug, Default)]
pub struct NbtReader(Inflater);

impl NbtReader {
    /// The root compound of a file, which may be gzipped.
    ///
    /// # Errors
    /// If the bytes are not well-formed, or are over a [limit](crate::limits).
    pub fn root<'a>(&'a mut self, stored: &'a [u8]) -> Result<Compound<'a>, Damage> {
        let plain = stored.first() == Some(&COMPOUND);
        Ok(Compound::root(if plain {
            stored
        } else {
            self.0.inflate(Compression::Gzip, stored)?
        })?)
    }
}
