//! The structures that reach into a chunk.

use std::iter;

use super::Chunk;
use crate::Damage;
use crate::nbt::{COMPOUND, Cursor, END, LONG_ARRAY};

impl<'a> Chunk<'a> {
    /// The names of the structures that reach into the chunk, as they are stored.
    ///
    /// Versions spell them differently: `minecraft:fortress` from 1.18.2, and before that
    /// `fortress`, `Fortress`, `endcity` or `EndCity`. Chunks from before 1.13 name none.
    ///
    /// ```
    /// # use rtp_anvil::{ChunkPos, ChunkReader, Compression};
    /// # let pos = ChunkPos::new(0, 0);
    /// # let nbt = tess_rtp_demo::Chunk::new(pos).structure("fortress").to_nbt();
    /// # let mut reader = ChunkReader::new();
    /// let chunk = reader.decode(pos, Compression::None, &nbt)?;
    /// assert!(chunk.structures()?.eq([b"minecraft:fortress"]));
    /// # Ok::<(), rtp_anvil::Damage>(())
    /// ```
    ///
    /// # Errors
    /// If `structures`, its `References` or one of those has a type that the game never gives it.
    pub fn structures(&self) -> Result<impl Iterator<Item = &'a [u8]> + Clone + use<'a>, Damage> {
        let mut references = self.references()?;
        let mut unchecked = references;
        while next_reference(&mut unchecked)?.is_some() {}
        Ok(iter::from_fn(move || next_reference(&mut references).ok()?).fuse())
    }

    /// A cursor at the first field of `References`.
    fn references(&self) -> Result<Cursor<'a>, Damage> {
        let mut fields = match self.outline.facts.structures {
            Some((COMPOUND, rest)) => Cursor(&self.nbt[self.nbt.len() - rest..]),
            Some(_) => return Err(Damage::BadTag("structures")),
            None => Cursor(&[END]),
        };
        loop {
            match fields.field()? {
                Some((COMPOUND, b"References" | b"references")) => return Ok(fields),
                Some((_, b"References" | b"references")) => {
                    return Err(Damage::BadTag("References"));
                }
                Some((tag, _)) => fields.skip(tag, 1)?,
                None => return Ok(Cursor(&[END])),
            }
        }
    }
}

/// The next name whose array of starting chunks is not empty.
fn next_reference<'a>(fields: &mut Cursor<'a>) -> Result<Option<&'a [u8]>, Damage> {
    while let Some((tag, name)) = fields.field()? {
        if tag != LONG_ARRAY {
            return Err(Damage::BadTag("References"));
        }
        if !fields.array(8)?.is_empty() {
            return Ok(Some(name));
        }
    }
    Ok(None)
}
