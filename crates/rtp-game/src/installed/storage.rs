//! What the game last saved of a pack's command storage.

use std::path::Path;

use rtp_anvil::nbt::NbtReader;

use rtp_curve::BlockPos;

use super::source::{MAX_BYTES, read_file};
use crate::error::InstalledError;
use crate::list::{MAX_NUMBER, SpotList};

#[derive(Clone, Debug, Default)]
pub(super) struct Saved {
    /// The number of the last spot used.
    pub(super) used: u32,
    pub(super) stock: Vec<BlockPos>,
}

/// `None` if the world has no storage for the list's trigger.
pub(super) fn read(world: &Path, list: &SpotList) -> Result<Option<Saved>, InstalledError> {
    let name = &list.trigger;
    // From 26.1, and before.
    for file in [format!("{name}/command_storage.dat"), format!("command_storage_{name}.dat")] {
        let path = world.join("data").join(file);
        let unreadable = |cause: String| InstalledError::Unreadable { path: path.clone(), cause };
        if let Some(bytes) = read_file(&path, MAX_BYTES).map_err(|it| unreadable(it.to_string()))? {
            return parse(&bytes, list).map(Some).map_err(|it| unreadable(it.to_string()));
        }
    }
    Ok(None)
}

fn parse(bytes: &[u8], list: &SpotList) -> Result<Saved, Box<dyn std::error::Error>> {
    let mut reader = NbtReader::default();
    let data = reader.root(bytes)?.child("data").ok_or("it holds no command storage")?;
    let state = data.child("contents").and_then(|contents| contents.child("state"));
    let child = |name| state.and_then(|state| state.child(name));
    let used = match child("used").filter(|used| used.has(&list.batch)) {
        None => 0,
        Some(used) => used
            .int(&list.batch)
            .and_then(|used| u32::try_from(used).ok())
            .filter(|&used| used <= MAX_NUMBER)
            .ok_or_else(|| format!("used.{} is not a count of spots", list.batch))?,
    };
    let mut stock = Vec::new();
    if let Some(stocks) = child("stock").filter(|stocks| stocks.has(&list.dimension)) {
        for entry in stocks.list(&list.dimension).ok_or("its stock is no list of spots")? {
            let [x, y, z] = entry.ints(["x", "y", "z"])?;
            stock.push(BlockPos::new(x, y, z));
        }
    }
    Ok(Saved { used, stock })
}
