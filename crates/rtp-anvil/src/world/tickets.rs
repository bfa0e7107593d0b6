//! The chunks that were marked for force loading when the game last saved.

use rtp_curve::ChunkPos;

use super::dat;
use crate::nbt::Compound;
use crate::{Damage, Dimension, Error};

impl Dimension {
    /// The chunks that are force loaded as of the game's last save, and so would be after a crash.
    ///
    /// # Errors
    /// If the file that holds them is unreadable.
    pub fn forced_chunks(&self) -> Result<Vec<ChunkPos>, Error> {
        // From 26.1, and before.
        for name in ["chunk_tickets.dat", "chunks.dat"] {
            if let Some(chunks) = dat::saved(&self.folder, name, |data| forced(data).map(Some))? {
                return Ok(chunks);
            }
        }
        Ok(Vec::new())
    }
}

fn forced(data: Compound<'_>) -> Result<Vec<ChunkPos>, Damage> {
    // Until 1.21.4 each is a long, with z in its upper half.
    let mut chunks: Vec<_> = pairs(data, "Forced")?.map(|[z, x]| ChunkPos::new(x, z)).collect();
    if data.has("tickets") {
        for ticket in data.compounds("tickets")? {
            if ticket.string("type") == Some(b"minecraft:forced") {
                chunks.extend(pairs(ticket, "chunk_pos")?.map(|[x, z]| ChunkPos::new(x, z)));
            }
        }
    }
    Ok(chunks)
}

fn pairs(of: Compound<'_>, name: &'static str) -> Result<impl Iterator<Item = [i32; 2]>, Damage> {
    let ints = of.array(name)?.as_chunks().0;
    Ok(ints.as_chunks().0.iter().map(|pair| pair.map(i32::from_be_bytes)))
}
