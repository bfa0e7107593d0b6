//! Any bytes as `level.dat`, `world_border.dat` and `server.properties`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rtp_anvil::{Border, DimensionId, World};
use tess_rtp_fuzz::{seeds, with_file};

fuzz_target!(init: seeds::plant(seeds::level_files), |bytes: &[u8]| {
    // A damaged gzip stream is read again after a pause, so only what opens like NBT goes there.
    if bytes.first() == Some(&10) {
        for name in ["world/level.dat", "world/DIM-1/data/world_border.dat"] {
            with_file(name, bytes, ask_the_nether);
        }
    } else {
        with_file("server.properties", bytes, |server| {
            let message = World::open(server).err().map(|error| error.to_string());
            assert!(!message.unwrap_or_default().contains(char::is_control));
        });
    }
});

fn ask_the_nether(server: &std::path::Path) {
    std::fs::create_dir_all(server.join("world/DIM-1/region")).unwrap();
    let nether = World::open(server).unwrap().dimension(Some(&DimensionId::NETHER)).unwrap();
    let _ = (nether.seed(), nether.data_version(), nether.has_ceiling().unwrap());
    if let Ok(border) = nether.border()
        && !border.is_empty()
    {
        assert!(Border::WIDEST.contains(border.min()) && Border::WIDEST.contains(border.max()));
    }
}
