//! The blocks that have data of their own, such as chests and signs.

use rtp_curve::BlockPos;

use super::Chunk;
use crate::Damage;
use crate::nbt::{COMPOUND, Cursor, INT, LIST, NbtError, STRING};

/// What a chunk says of a block that has data of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockEntity<'a> {
    /// Its kind as it is stored: `minecraft:chest`, or before 1.11 `Chest`. Empty if there is none.
    pub id: &'a [u8],
    /// Its place in the world. As in the game, a missing coordinate is 0.
    pub pos: BlockPos,
    /// Whether it has a `LootTable`, as a generated chest has from 1.9 on until it is opened.
    pub has_loot_table: bool,
}

impl<'a> Chunk<'a> {
    /// The chunk's `block_entities`, or before 1.18 its `TileEntities`.
    ///
    /// ```
    /// # use rtp_anvil::{ChunkPos, ChunkReader, Compression};
    /// # let pos = ChunkPos::new(0, 0);
    /// # let nbt = tess_rtp_demo::Chunk::new(pos).chest(2, 20, 3, Some("chests/simple_dungeon")).to_nbt();
    /// # let mut reader = ChunkReader::new();
    /// let chunk = reader.decode(pos, Compression::None, &nbt)?;
    /// let chest = chunk.block_entities()?.find(|entity| entity.id == b"minecraft:chest");
    /// assert!(chest.is_some_and(|chest| chest.pos.y == 20 && chest.has_loot_table));
    /// # Ok::<(), rtp_anvil::Damage>(())
    /// ```
    ///
    /// # Errors
    /// If they are not a list of compounds.
    pub fn block_entities(
        &self,
    ) -> Result<impl Iterator<Item = BlockEntity<'a>> + use<'a>, Damage> {
        let (mut cursor, mut count) = (Cursor(&[]), 0);
        if let Some((tag, rest)) = self.outline.facts.block_entities {
            cursor = Cursor(&self.nbt[self.nbt.len() - rest..]);
            count = match (tag == LIST).then(|| cursor.list()).transpose()? {
                Some((COMPOUND, count) | (_, count @ 0)) => count,
                _ => return Err(Damage::BadTag("block_entities")),
            };
        }
        // The outline has found the NBT well-formed.
        Ok((0..count).map_while(move |_| read(&mut cursor).ok()))
    }
}

fn read<'a>(fields: &mut Cursor<'a>) -> Result<BlockEntity<'a>, NbtError> {
    let mut entity = BlockEntity { id: b"", pos: BlockPos::new(0, 0, 0), has_loot_table: false };
    while let Some(field @ (tag, _)) = fields.field()? {
        match field {
            (STRING, b"id") => entity.id = fields.string()?,
            (STRING, b"LootTable") => entity.has_loot_table = !fields.string()?.is_empty(),
            (INT, b"x") => entity.pos.x = fields.int()?,
            (INT, b"y") => entity.pos.y = fields.int()?,
            (INT, b"z") => entity.pos.z = fields.int()?,
            _ => fields.skip(tag, 1)?,
        }
    }
    Ok(entity)
}
