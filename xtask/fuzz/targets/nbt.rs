//! Any bytes as a chunk's NBT: no panic, and the ways to read one block agree.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rtp_anvil::Compression;
use tess_rtp_fuzz::{decode, seeds};

fuzz_target!(init: seeds::plant(seeds::chunks), |nbt: &[u8]| {
    let _ = decode(Compression::None, nbt);
});
