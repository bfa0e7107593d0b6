//! A run that is cut short leaves no temporary file or folder behind.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::harness::Sandbox;

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Sends a signal to `rtp pick --demo` once its world is being written.
fn signal_demo(sandbox: &Sandbox, setup: &str, signal: i32) -> ExitStatus {
    fs::create_dir_all(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.command_after(setup, "pick --demo --threads 1");
    let command = command.env("TMPDIR", sandbox.path("tmp")).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    while names(sandbox, "tmp").is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before its signal");
        std::thread::sleep(Duration::from_millis(1));
    }
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait().unwrap()
}

/// A test that is run in the background, or under `nohup`, hands ignored signals down.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

#[test]
fn a_signal_removes_the_demo_world_and_still_ends_the_run() {
    for signal in [1, 2, 15].into_iter().filter(|&signal| !is_ignored(signal)) {
        let sandbox = Sandbox::new();
        assert_eq!(signal_demo(&sandbox, "true", signal).signal(), Some(signal));
        assert_eq!(names(&sandbox, "tmp"), [""; 0]);
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let sandbox = Sandbox::new();
    assert!(signal_demo(&sandbox, "trap '' HUP", 1).success());
    assert_eq!(names(&sandbox, "tmp"), [""; 0]);
}

#[test]
fn a_file_size_limit_is_an_error_that_leaves_nothing() {
    let sandbox = Sandbox::with_meadow(1);
    for command in [
        "map world -o out",
        "datapack world -n 1 --game-version 1.21.4 -o out",
        "init",
        "pick --demo",
    ] {
        let run = sandbox.rtp_after("ulimit -f 1 && export TMPDIR=.", command).exits(1);
        assert!(run.err.contains("File too large"), "{run}");
        assert_eq!(names(&sandbox, ""), ["world"], "{command}");
    }
}
