//! The file in which the game saves its forced chunks.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use tess_rtp_demo::ChunkPos;

/// Writes it into a dimension's folder, in the form from 1.21.5 or in the one before.
pub(super) fn write(folder: &Path, chunks: &HashSet<ChunkPos>, as_tickets: bool) {
    let mut nbt = b"\x0a\0\0\x0a\0\x04data".to_vec();
    nbt.extend(if as_tickets { &b"\x09\0\x07tickets\x0a"[..] } else { b"\x0c\0\x06Forced" });
    nbt.extend((chunks.len() as i32).to_be_bytes());
    for ChunkPos { x, z } in chunks {
        let (x, z) = (x.to_be_bytes(), z.to_be_bytes());
        if as_tickets {
            nbt.extend(b"\x08\0\x04type\0\x10minecraft:forced\x0b\0\x09chunk_pos\0\0\0\x02");
            nbt.extend([&x[..], &z, &[0]].concat());
        } else {
            nbt.extend([z, x].concat());
        }
    }
    nbt.extend([0, 0]);
    let data = folder.join("data");
    fs::create_dir_all(&data).unwrap();
    fs::write(data.join("chunks.tmp"), nbt).unwrap();
    fs::rename(data.join("chunks.tmp"), data.join("chunks.dat")).unwrap();
}
