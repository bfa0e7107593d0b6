//! The record and the verdicts, on real files.

mod formats;
mod record;
mod times;

use std::path::{Path, PathBuf};

use rtp_state::{ChunkPos, FileRecord, FileRecordBuilder};

fn builder(state: &Path) -> FileRecordBuilder {
    FileRecord::builder(state, "minecraft:overworld")
}

fn file(state: &Path, name: &str) -> PathBuf {
    state.join("minecraft.overworld").join(name)
}

/// Chunks that touch no other, so that each is a run of its own.
fn scattered(numbers: std::ops::Range<i32>) -> Vec<ChunkPos> {
    numbers.map(|n| ChunkPos::new(n % 500 * 2, n / 500 * 2)).collect()
}
