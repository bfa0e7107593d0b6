//! Where new players appear.

use super::dat;
use crate::{ColumnPos, Dimension, DimensionId, Error};

impl Dimension {
    /// The world's spawn, if `level.dat` puts it in this dimension.
    ///
    /// # Errors
    /// If `level.dat` is unreadable.
    pub fn spawn(&self) -> Result<Option<ColumnPos>, Error> {
        dat::level(&self.world, |data| {
            // From 1.21.9 it may lie in any dimension.
            let (dimension, [x, z]) = match data.child("spawn") {
                Some(spawn) => {
                    let [x, _, z] = spawn.position("pos")?;
                    (spawn.string("dimension"), [x, z])
                }
                None if data.has("SpawnX") => (None, data.ints(["SpawnX", "SpawnZ"])?),
                None => return Ok(None),
            };
            let is_here = match dimension {
                _ if self.own_world => true,
                Some(id) => id == self.layout_id.as_str().as_bytes(),
                None => self.layout_id == DimensionId::OVERWORLD,
            };
            Ok(is_here.then_some(ColumnPos::new(x, z)))
        })
    }
}
