//! What a commit costs as the record grows.

use std::iter;

use anyhow::{Result, ensure};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rtp_state::{ChunkPos, ChunkSet, Commit, FileRecord, Record, RedisRecord, RedisServer};
use tess_rtp_benches::{Contender, Row, Suite, wall_time};
use tess_rtp_rig::Redis;

/// 4,096 regions. Chunks lie in them at random, which is the worst case for a table of runs.
const SIDE: u32 = 2048;

/// In a turn: so few that the small record at most doubles in a try.
const COMMITS: usize = 100;

pub(crate) fn rows(suite: &mut Suite, redis: Option<&Redis>) -> Result<()> {
    let folder = tempfile::tempdir_in(Suite::target_dir())?;
    compare(suite, "files", |name| Ok(FileRecord::builder(&folder, name).open()?))?;
    let Some(redis) = redis else { return Ok(()) };
    compare(suite, "Redis", |name| {
        Ok(RedisRecord::builder(RedisServer::new(&redis.url())?, name).open()?)
    })
}

fn compare<R: Record>(
    suite: &mut Suite,
    kind: &str,
    open: impl Fn(&str) -> Result<R>,
) -> Result<()> {
    let filled = |name: &str, size: usize| {
        let mut rng = Pcg32::seed_from_u64(1);
        let (mut record, mut drawn) = (open(&format!("bench:{name}"))?, ChunkSet::new());
        let mut coordinate = move || (rng.next_u32() % SIDE) as i32;
        let mut fresh = iter::repeat_with(move || ChunkPos::new(coordinate(), coordinate()))
            .filter(move |chunk| drawn.insert(*chunk));
        for batch in fresh.by_ref().take(size).collect::<Vec<_>>().chunks(50_000) {
            ensure!(record.commit(batch)? == Commit::Recorded);
        }
        // Most of a commit is the wait for the disk, so this is wall time.
        Ok(move || {
            let chunks: Vec<_> = fresh.by_ref().take(COMMITS).collect();
            wall_time(|| {
                for chunk in chunks {
                    assert_eq!(record.commit(&[chunk]).expect("it works"), Commit::Recorded);
                }
            })
        })
    };
    let (mut large, mut tries) = (filled("large", 1_000_000)?, 0);
    suite.try_group(|suite| {
        // A new one for each try, so that it stays small.
        tries += 1;
        let mut small = filled(&format!("small{tries}"), 1000)?;
        let contenders =
            [&mut large, &mut small].map(|it| Contender::self_timed(COMMITS as u64, it));
        let [large, small] = suite.race_rounds(8, contenders);
        let name = format!("A commit with a million chunks in the record, wall time, {kind}");
        suite.push(Row::cost(name, large, "a thousand", small).at_most(2.0));
        Ok(())
    })
}
