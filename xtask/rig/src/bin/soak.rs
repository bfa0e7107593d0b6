//! `soak RTP KILLS SEED`, which `cargo xtask soak` runs.

use std::env;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [rtp, kills, seed] = &arguments[..] else { panic!("expected RTP KILLS SEED") };
    let report = tess_rtp_rig::soak(Path::new(rtp), kills.parse().unwrap(), seed.parse().unwrap());
    println!("{report:#?}");
    if report.is_clean() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
