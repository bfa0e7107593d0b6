//! Any bytes as a `.linear` file, and as the inflated frame of one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tess_rtp_fuzz::{linear, seeds};

fuzz_target!(init: seeds::plant(|| linear::seeds("linear")), |bytes: &[u8]| {
    linear::check("linear", bytes);
});
