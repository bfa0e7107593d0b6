//! Any bytes as an LZ4 stream, and any bytes inside one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rtp_anvil::Compression;
use tess_rtp_fuzz::{decode, lz4_stream, seeds};

fuzz_target!(init: seeds::plant(seeds::lz4_streams), |bytes: &[u8]| {
    let _ = decode(Compression::Lz4, bytes);
    assert_eq!(decode(Compression::Lz4, &lz4_stream(bytes)), decode(Compression::None, bytes));
});
