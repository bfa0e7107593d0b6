//! The record against a real server.

use std::fs;
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use rtp_state::{
    ChunkPos, ChunkSet, Commit, FileRecord, Record, RedisError, RedisRecord, RedisRecordBuilder,
    RedisServer, WorldId,
};
use tempfile::TempDir;
use tess_rtp_rig::Redis;

const OVERWORLD: &str = "minecraft:overworld";

fn server(redis: &Redis) -> RedisServer {
    RedisServer::new(&redis.url()).unwrap().timeout(Duration::from_secs(30))
}

fn builder(redis: &Redis) -> RedisRecordBuilder {
    RedisRecord::builder(server(redis), OVERWORLD)
}

fn in_folder(state: &TempDir) -> FileRecord {
    FileRecord::builder(state, OVERWORLD).open().unwrap()
}

fn with_state(redis: &Redis, state: &TempDir) -> RedisRecordBuilder {
    builder(redis).local(in_folder(state))
}

fn row(xs: impl IntoIterator<Item = i32>) -> Vec<ChunkPos> {
    xs.into_iter().map(|x| ChunkPos::new(x, -7)).collect()
}

#[track_caller]
fn record(record: &mut impl Record, chunks: &[ChunkPos]) {
    assert_eq!(record.commit(chunks).unwrap(), Commit::Recorded);
}

#[track_caller]
fn assert_lost(record: &mut RedisRecord, chunk: i32) {
    for error in [record.commit(&row([chunk])).unwrap_err(), record.refresh().unwrap_err()] {
        assert!(error.to_string().contains("was emptied or has lost chunks"), "{error}");
    }
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_answers_as_a_set_in_memory_does() {
    let redis = Redis::start("");
    let mut clients = [builder(&redis).open().unwrap(), builder(&redis).open().unwrap()];
    let (mut model, mut state) = (ChunkSet::new(), 1_u64);
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % bound) as i32
    };
    for _ in 0..400 {
        let client = &mut clients[below(2) as usize];
        let mut chunks: Vec<_> =
            (0..below(9)).map(|_| ChunkPos::new(below(70) - 35, below(70) - 35)).collect();
        chunks.extend((below(50) == 0).then_some(ChunkPos::new(i32::MAX, 0)));
        assert_eq!(client.commit(&chunks).unwrap(), model.commit(&chunks).unwrap());
        if below(150) == 0 {
            assert_eq!(client.reset().unwrap(), model.reset().unwrap());
        } else if below(5) == 0 {
            client.refresh().unwrap();
            assert_eq!(*client.given(), model);
        }
    }
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_gives_each_chunk_to_one_of_many() {
    let redis = Redis::start("");
    let race = || {
        let mut record = builder(&redis).open().unwrap();
        (0..100).filter(|x| record.commit(&row([*x, x + 500])).unwrap() == Commit::Recorded).count()
    };
    let won =
        thread::scope(|scope| [(); 4].map(|()| scope.spawn(race)).map(|it| it.join().unwrap()));
    assert_eq!(won.iter().sum::<usize>(), 100);
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_holds_a_region_in_one_key_and_any_number_of_them() {
    let redis = Redis::start("");
    let chunks: Vec<_> = (-1250..1250).map(|x| ChunkPos::new(32 * x + 1, -30)).collect();
    record(&mut builder(&redis).open().unwrap(), &chunks);
    assert_eq!(*builder(&redis).open().unwrap().given(), chunks.into_iter().collect());
    assert_eq!(redis.run("GETBIT rtp:minecraft:overworld:r.-3.-1 65"), ":1");
    assert_eq!(redis.run("DBSIZE"), ":2503");
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_may_be_killed_or_hang() {
    let mut redis = Redis::start("");
    let impatient = server(&redis).timeout(Duration::from_secs(1));
    let mut ours = RedisRecord::builder(impatient, OVERWORLD).open().unwrap();
    record(&mut ours, &row([1]));
    assert!(redis.restart());
    record(&mut ours, &row([2]));
    redis.signal("STOP");
    assert!(ours.commit(&row([3])).unwrap_err().to_string().ends_with("no answer within 1s"));
    redis.kill();
    assert!(ours.commit(&row([4])).is_err());
    assert!(redis.restart());
    assert_eq!(ours.commit(&row([1, 2, 4])).unwrap(), Commit::Taken(row([1, 2])));
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_that_lost_any_key_is_refused_until_it_is_reset() {
    let redis = Redis::start("");
    let prefix = "DEL rtp:minecraft:overworld";
    let deletions = ["head", "regions", "r.0.-1"].map(|key| format!("{prefix}:{key}"));
    for loss in deletions.iter().map(String::as_str).chain(["FLUSHALL"]) {
        let mut ours = builder(&redis).open().unwrap();
        record(&mut ours, &row([1, 100]));
        redis.run(loss);
        assert_lost(&mut ours, 1);
        // Only when nothing is left can a newcomer not tell. What it starts does not satisfy the others.
        assert_eq!(builder(&redis).open().is_ok_and(|it| it.is_new()), loss == "FLUSHALL");
        assert_lost(&mut ours, 1);
        server(&redis).reset(None).unwrap();
        record(&mut ours, &row([1]));
        assert_eq!(ours.reset().unwrap(), 1);
    }
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_restored_from_an_older_copy_is_refused_even_after_it_has_grown() {
    let mut redis = Redis::start("--appendonly no");
    let builder = |redis: &Redis| builder(redis).allow_forgetful(true);
    let mut ours = builder(&redis).open().unwrap();
    record(&mut ours, &row([1]));
    redis.run("SAVE");
    record(&mut ours, &row([2]));
    assert!(redis.restart());
    record(&mut builder(&redis).open().unwrap(), &row([3, 300]));
    assert_lost(&mut ours, 2);
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_that_can_forget_is_refused_even_where_config_is_forbidden() {
    let redis = Redis::start("--appendonly no --appendfsync no --maxmemory-policy allkeys-lru");
    let missing = || match builder(&redis).open() {
        Err(RedisError::Forgetful { missing, .. }) => missing,
        other => panic!("not refused: {other:?}"),
    };
    assert_eq!(missing(), ["appendonly yes", "appendfsync always", "maxmemory-policy noeviction"]);
    assert_eq!(redis.run("ACL SETUSER default -config"), "+OK");
    assert_eq!(missing(), ["appendonly yes", "maxmemory-policy noeviction"]);
    assert_eq!(redis.run("DBSIZE"), ":0");
    record(&mut builder(&redis).allow_forgetful(true).open().unwrap(), &row([1]));
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_keeps_some_chunks_through_a_reset_and_misses_no_commit_meanwhile() {
    let (redis, state) = (Redis::start(""), TempDir::new().unwrap());
    let mut ours = with_state(&redis, &state).open().unwrap();
    record(&mut ours, &row([1, 2, 100]));
    let mut late = Some(row([200]));
    let freed = server(&redis).reset_keeping(OVERWORLD, |given| {
        late.take().inspect(|late| record(&mut ours, late));
        given.iter().filter(|chunk| chunk.x > 50).chain(row([7])).collect()
    });
    assert_eq!(freed.unwrap(), 2);
    ours.refresh().unwrap();
    assert_eq!(*ours.given(), row([7, 100, 200]).into_iter().collect());
    record(&mut ours, &row([1]));
    assert_eq!(server(&redis).dimensions().unwrap(), [OVERWORLD]);

    redis.run("DEL rtp:minecraft:overworld:head");
    server(&redis).reset_keeping(OVERWORLD, |_| row([9]).into_iter().collect()).unwrap();
    assert!(builder(&redis).open().unwrap().given().iter().eq(row([9])));
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_takes_in_a_folders_record_and_the_folder_notices_a_loss() {
    let (redis, state) = (Redis::start(""), TempDir::new().unwrap());
    record(&mut in_folder(&state), &row(0..40));
    let mut ours = with_state(&redis, &state).open().unwrap();
    assert_eq!((ours.merged(), builder(&redis).open().unwrap().given().len()), (40, 40));

    // Neither side repeats the other's, even if a run forgets the server.
    record(&mut ours, &row([40]));
    assert_eq!(in_folder(&state).commit(&row([40])).unwrap(), Commit::Taken(row([40])));
    record(&mut in_folder(&state), &row([41]));
    assert_eq!(ours.commit(&row([41, 42])).unwrap(), Commit::Taken(row([41])));
    assert!(in_folder(&state).is_part_of_redis());

    redis.run("FLUSHALL");
    assert!(matches!(with_state(&redis, &state).open(), Err(RedisError::Lost { .. })));
    assert_eq!(with_state(&redis, &state).adopt(true).open().unwrap().merged(), 42);
    record(&mut ours, &row([42]));

    // A reset from another machine reaches the folder, or its chunks would come back.
    assert_eq!(server(&redis).reset(Some(OVERWORLD)).unwrap(), 43);
    assert!(with_state(&redis, &state).open().unwrap().given().is_empty());
    record(&mut ours, &row([1]));
    assert_eq!(in_folder(&state).given().len(), 1);

    fs::write(state.path().join("minecraft.overworld/redis"), "?").unwrap();
    assert!(with_state(&redis, &state).open().unwrap_err().to_string().contains("damaged"));
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_keeps_worlds_dimensions_and_formats_apart() {
    let redis = Redis::start("");
    let world = |seed, folder| builder(&redis).world(WorldId::new(seed, folder));
    record(&mut world(Some(1), "here").open().unwrap(), &row([1]));
    assert_eq!(world(Some(1), "there").open().unwrap().given().len(), 1);
    assert_eq!(world(None, "there").open().unwrap().given().len(), 1);
    assert!(matches!(world(Some(2), "here").open(), Err(RedisError::OtherWorld { .. })));
    assert_eq!(world(Some(2), "here").adopt(true).open().unwrap().given().len(), 1);

    let nether = || RedisRecord::builder(server(&redis), "minecraft:the_nether");
    assert!(matches!(nether().create(false).open(), Err(RedisError::Absent { .. })));
    record(&mut nether().open().unwrap(), &row([1, 2]));
    assert_eq!(nether().open().unwrap().reset().unwrap(), 2);
    assert_eq!(builder(&redis).open().unwrap().given().len(), 1);

    redis.run("HSET rtp:minecraft:overworld:head format 2");
    assert!(matches!(builder(&redis).open(), Err(RedisError::Newer { .. })));
    assert!(matches!(server(&redis).reset(None), Err(RedisError::Newer { .. })));
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_asks_for_its_password_and_none_is_shown() {
    let redis = Redis::start("--requirepass hunter2");
    let open = |server| RedisRecord::builder(server, OVERWORLD).open();
    assert!(matches!(open(server(&redis)), Err(RedisError::Password { .. })));
    let wrong = open(server(&redis).password("hunter3")).unwrap_err();
    assert!(matches!(wrong, RedisError::Password { .. }));
    let right = open(server(&redis).password("hunter2")).unwrap();
    assert!(!format!("{wrong} {wrong:?} {right:?}").contains("hunter"));
}

#[test]
fn a_bad_url_is_not_repeated() {
    for url in ["hunter2", "http://:hunter2@a", "redis://:hunter2@a/b", "rediss://:hunter2@a"] {
        let error = RedisServer::new(url).unwrap_err();
        assert!(!format!("{error} {error:?}").contains("hunter2"), "{error}");
    }
}

#[test]
#[ignore = "needs valkey-server or redis-server"]
fn redis_renews_a_chunk_for_one_machine_with_the_rights_that_the_manual_gives() {
    let redis = Redis::start("");
    let manual = include_str!("../../../docs/admin/service.md");
    let rights =
        manual.lines().find_map(|line| line.trim().strip_prefix("user rtp on >PASSWORD")).unwrap();
    assert_eq!(redis.run(&format!("ACL SETUSER rtp on >word {rights}")), "+OK");
    let url = redis.url().replace("//", "//rtp:word@") + "/2";
    let server = RedisServer::new(&url).unwrap().timeout(Duration::from_secs(30));
    let open = || RedisRecord::builder(server.clone(), OVERWORLD).open().unwrap();
    let at = |second| UNIX_EPOCH + Duration::from_secs(second);

    let mut given = open();
    record(&mut given, &row([1, 2, 3]));
    let [mut ours, mut theirs] = [given.times().unwrap(), open().times().unwrap()];
    ours.set(&row([2]), at(1)).unwrap();
    theirs.fill(given.given(), at(2)).unwrap();
    ours.set_waiting(&row([3]).into_iter().collect(), at(3)).unwrap();
    assert_eq!(theirs.between(at(0), at(9)).unwrap(), row([2, 1]));
    assert_eq!(ours.renew(&row([2]), at(5), at(6)).unwrap(), Commit::Recorded);
    assert_eq!(theirs.renew(&row([1, 2]), at(5), at(7)).unwrap(), Commit::Taken(row([2])));
    theirs.set_waiting(&ChunkSet::new(), at(8)).unwrap();
    assert_eq!(ours.between(at(0), at(9)).unwrap(), row([1, 2, 3]));

    assert_eq!(server.dimensions().unwrap(), [OVERWORLD]);
    server.reset_keeping(OVERWORLD, ChunkSet::clone).unwrap();
    assert_eq!(ours.between(at(0), at(9)).unwrap(), []);
    assert_eq!(server.reset(None).unwrap(), 3);
    RedisRecord::builder(server.clone(), OVERWORLD).adopt(true).open().unwrap();
}
