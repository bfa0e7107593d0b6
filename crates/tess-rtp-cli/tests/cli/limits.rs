//! A refusal names its limit, and what is below a limit fits in 2 GiB of address space.
#![cfg(target_os = "linux")]

use crate::harness::Sandbox;

const MAX_BYTES: usize = 4 << 20;

#[test]
fn no_config_aborts_and_each_refusal_names_its_limit() {
    let sandbox = Sandbox::with_meadow(1);
    let numbered = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let long = "a".repeat(MAX_BYTES - 30);
    for (config, refusal) in [
        ("#".repeat(MAX_BYTES + 1), "larger than 4 MiB"),
        (format!("exclude=[{}]", "1,".repeat(MAX_BYTES / 2 - 5)), "at most 10000 items"),
        (numbered(2600, |n| format!("k{n}{}=1\n", ".a".repeat(78))), "more than 200000 dots"),
        (numbered(2500, |n| format!("k{n}{}=1\n", ".a".repeat(78))), "unknown key `k0`"),
        (numbered(1001, |n| format!("[areas.a{n}]\n")), "at most 1000 areas"),
        (format!("[roofs]\n{}", numbered(10_001, |n| format!("a{n}=1\n"))), "at most 10000 keys"),
        (format!("exclude={}", "[".repeat(81)), "at most 80 deep"),
        (format!("{}a=1", "a.".repeat(81)), "at most 80 deep"),
        (format!("{long}=1"), "unknown key"),
        (format!("biomes.deny='{long}'"), "deny"),
    ] {
        sandbox.write("rtp.toml", config);
        let run = sandbox.rtp_after("ulimit -v 2097152", "scan world --config rtp.toml").exits(1);
        assert!(run.err.contains(refusal) && run.err.len() < 2000, "{:.2000}", run.err);
    }
}

#[test]
fn a_number_that_is_too_large_is_told_its_limit() {
    let sandbox = Sandbox::with_meadow(1);
    for (options, limit) in [
        ("--radius 4294967296", "4294967295"),
        ("-n 18446744073709551616", "18446744073709551615"),
        ("--center 30000001,0", "30000000"),
        ("--max-inhabited 366d", "a year"),
    ] {
        assert!(sandbox.pick(options).exits(2).err.contains(limit), "{options}");
    }
    let largest = "pick world --radius 4294967295 -n 18446744073709551615";
    assert!(sandbox.rtp_after("ulimit -v 2097152", largest).exits(3).err.contains("only 4 of"));
}
