//! Any bytes as a region file: a batch and single reads give the same, and skimming loses no
//! finished chunk.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rtp_anvil::{RegionFile, RegionPos, World};
use tess_rtp_fuzz::{digest, seeds, with_file, with_reader};

fuzz_target!(init: seeds::plant(seeds::regions), |bytes: &[u8]| {
    with_file("region/r.0.0.mca", bytes, |world| {
        let dimension = World::open(world).unwrap().dimension(None).unwrap();
        if let Ok(file) = RegionFile::open(&dimension, RegionPos::new(0, 0)) {
            read_both_ways(&file.unwrap());
        }
    });
});

fn read_both_ways(file: &RegionFile) {
    // Every slot is alike, and a header of noise would cost a thousand failed reads.
    let wanted: Vec<_> = file.entries().map(|(pos, _)| pos).take(16).collect();
    with_reader(|reader| {
        let mut batched = Vec::new();
        let mut batch = reader.batch(file, |pos| wanted.contains(&pos));
        while let Some(read) = batch.next_chunk() {
            let pos = read.as_ref().map_or_else(|error| error.pos(), |chunk| chunk.pos());
            batched.push((pos, read.map(digest)));
        }
        assert_eq!(batched.len(), wanted.len());
        for (pos, read) in batched {
            assert_eq!(read, reader.read(file, pos).map(|chunk| digest(chunk.unwrap())));
            match reader.skim_ahead(file, pos, []).map(|chunk| chunk.map(digest)) {
                Ok(None) => {
                    assert!(!reader.read(file, pos).is_ok_and(|it| it.unwrap().is_finished()))
                }
                skimmed => assert_eq!(read, skimmed.map(Option::unwrap)),
            }
        }
    });
}
