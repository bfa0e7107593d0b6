//! Small NBT files that are no part of the terrain, such as a player's or a mod's.

use super::{COMPOUND, Compound, Cursor, END};
use crate::compression::Inflater;
use crate::{Compression, Damage};

/// Opens the bytes of NBT files, and keeps its buffers from one to the next.
#[derive(Debug, Default)]
pub struct NbtReader {
    inflater: Inflater,
    excerpt: Vec<u8>,
}

impl NbtReader {
    /// The root compound of a file, which may be gzipped.
    ///
    /// # Errors
    /// If the bytes are not well-formed, or are over a [limit](crate::limits).
    pub fn root<'a>(&'a mut self, stored: &'a [u8]) -> Result<Compound<'a>, Damage> {
        Ok(Compound::root(plain(&mut self.inflater, stored)?)?)
    }

    /// The [root](Self::root) with only the fields of these names. The others are walked over once,
    /// and not again for each look-up.
    ///
    /// # Errors
    /// As `root`.
    pub fn excerpt(&mut self, stored: &[u8], names: &[&str]) -> Result<Compound<'_>, Damage> {
        let mut cursor = Cursor::root(plain(&mut self.inflater, stored)?)?;
        self.excerpt.clear();
        self.excerpt.extend([COMPOUND, 0, 0]);
        loop {
            let start = cursor.0;
            let Some((tag, key)) = cursor.field()? else { break };
            cursor.skip(tag, 1)?;
            if names.iter().any(|name| name.as_bytes() == key) {
                self.excerpt.extend_from_slice(&start[..start.len() - cursor.0.len()]);
            }
        }
        self.excerpt.push(END);
        Ok(Compound::root(&self.excerpt)?)
    }
}

fn plain<'a>(inflater: &'a mut Inflater, stored: &'a [u8]) -> Result<&'a [u8], Damage> {
    match stored {
        [COMPOUND, ..] => Ok(stored),
        _ => inflater.inflate(Compression::Gzip, stored),
    }
}
