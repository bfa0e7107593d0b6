//! Any bytes as a `.b_linear` file, and as the inflated frame of one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tess_rtp_fuzz::{linear, seeds};

fuzz_target!(init: seeds::plant(|| linear::seeds("b_linear")), |bytes: &[u8]| {
    linear::check("b_linear", bytes);
});
