use std::fs;

use tess_rtp_demo::Chunk as Drawn;
use twox_hash::XxHash64;

use crate::{ChunkPos, Rule, Site, Survey, World};

/// A `.linear` 1 file of three meadows. The frame has a checksum, and its blocks are not compressed.
fn linear_file() -> Vec<u8> {
    let meadow = |x| Drawn::new(ChunkPos::new(x, 0)).fill(.., 0..64, .., "stone").to_nbt();
    let bodies: Vec<_> = (0..1024).map(|x| if x < 3 { meadow(x) } else { Vec::new() }).collect();
    let table = bodies.iter().flat_map(|body| ((body.len() as u64) << 32).to_be_bytes());
    let plain: Vec<_> = table.chain(bodies.concat()).collect();
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 4, 0x58];
    for block in plain.chunks(1 << 10).chain([&[][..]]) {
        frame.extend(&(block.len() << 3 | usize::from(block.is_empty())).to_le_bytes()[..3]);
        frame.extend(block);
    }
    frame.extend(&XxHash64::oneshot(0, &plain).to_le_bytes()[..4]);
    let (magic, len) = (0xc3ff_1318_3cca_9d9a_u64.to_be_bytes(), frame.len() as u32);
    [&magic[..], &[1], &[0; 11], &len.to_be_bytes(), &[0; 8], &frame, &magic].concat()
}

fn safe_and_unreadable(file: &[u8]) -> (u64, u64) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("region")).unwrap();
    fs::write(folder.path().join("region/r.0.0.linear"), file).unwrap();
    let dimension = World::open(folder.path()).unwrap().dimension(None).unwrap();
    let site = Site::anvil(&dimension, Rule::default()).unwrap();
    let summary = Survey::new(&site).scan(|_| ()).unwrap();
    (summary.tally().safe, summary.tally().unreadable)
}

#[test]
fn a_checksum_that_fails_at_the_end_of_a_frame_voids_the_chunks_before_it() {
    let mut file = linear_file();
    assert_eq!(safe_and_unreadable(&file), (3, 0));
    let checksum = file.len() - 9;
    file[checksum] ^= 1;
    assert_eq!(safe_and_unreadable(&file), (0, 3));
}
