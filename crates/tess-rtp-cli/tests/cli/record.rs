//! `--record`, against a real server.

use tess_rtp_rig::Redis;

use crate::harness::{Sandbox, TOO_FEW};

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_takes_over_from_a_state_and_is_missed_when_emptied() {
    let (sandbox, redis) = (Sandbox::with_meadow(4), Redis::start(""));
    let record = format!("--record {}", redis.url());
    let here = format!("--state state {record}");
    let mut chunks = sandbox.pick("-n 20 --state state").exits(0).chunks();
    let moved = sandbox.pick(&format!("-n 20 {here}")).exits(0);
    assert!(moved.err.contains("merged in 20 chunks"), "{moved}");
    chunks.extend(moved.chunks());
    chunks.extend(sandbox.pick(&format!("-n 25 {record}")).exits(TOO_FEW).chunks());
    assert_eq!(chunks.len(), 64);
    assert!(sandbox.rtp(&format!("check world 5 5 {record}")).out.contains("given out"));
    assert!(sandbox.pick("-n 1 --state state").err.contains("without --record"));

    redis.run("FLUSHALL");
    let refused = sandbox.pick(&format!("-n 1 {here}")).exits(1);
    assert!(refused.err.contains("was emptied") && refused.spots().is_empty(), "{refused}");
    assert_eq!(sandbox.pick(&format!("--all {here} --adopt-state")).chunks().len(), 23);
    assert!(sandbox.rtp(&format!("reset {here}")).exits(0).err.contains("64 chunks"));
    assert_eq!(sandbox.pick(&format!("--all {here}")).exits(0).chunks().len(), 64);
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_gets_its_password_from_a_file_and_is_told_to_persist() {
    let (sandbox, redis) =
        (Sandbox::with_meadow(1), Redis::start("--requirepass hunter2 --appendfsync no"));
    sandbox.write("word", "\u{feff}hunter2\r\n");
    sandbox.write("rtp.toml", format!("record = '{}'", redis.url()));
    assert!(sandbox.pick("-n 1 --config rtp.toml").exits(1).err.contains("password is missing"));
    let refused = sandbox.pick("-n 1 --record-password-file word").exits(1);
    assert!(
        refused.err.contains("--allow-forgetful-record") && refused.out.is_empty(),
        "{refused}"
    );
    let run = sandbox.pick("-n 1 --record-password-file word --allow-forgetful-record").exits(0);
    assert!(run.err.contains("it needs `appendfsync always`"), "{run}");

    let url = redis.url().replace("//", "//:hunter2@");
    let run = sandbox.pick(&format!("-n 1 --record {url} --allow-forgetful-record"));
    assert!(run.err.contains("can see a password") && !run.exits(0).err.contains("hunter2"));
}

#[test]
fn a_bad_url_is_a_usage_error_that_does_not_repeat_it() {
    let run = Sandbox::with_meadow(1).pick("--record redis://:hunter2@").exits(2);
    assert!(run.err.contains("expected redis://") && !run.err.contains("hunter2"), "{run}");
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_record_under_the_old_id_of_a_world_in_a_subfolder_stays_whole() {
    let (sandbox, redis) = (Sandbox::new(), Redis::start(""));
    sandbox.write_meadow("maps/wild/region", 2);
    sandbox.write("maps/wild/uid.dat", [1; 16]);
    // With the server right above it, it has that id.
    sandbox.write("maps/server.properties", "");
    let pick = |count| {
        sandbox.rtp(&format!("pick maps/wild -n {count} --record {} --format csv", redis.url()))
    };
    let first = pick(10).exits(0);
    std::fs::rename(sandbox.path("maps/server.properties"), sandbox.path("server.properties"))
        .unwrap();
    let rest = pick(16).exits(TOO_FEW);
    assert!(first.out.contains("minecraft:wild") && rest.out.contains("minecraft:maps/wild"));
    assert!(rest.chunks().len() == 6 && rest.chunks().is_disjoint(&first.chunks()));
}
