//! The crates that choose chunks.

use criterion::{BatchSize, Criterion};
use rtp_backlog::{Backlog, Limits};
use rtp_curve::{ChunkPos, Curve, Key, Shape};
use rtp_runtable::RunTable;
use rtp_sampler::{EvenSampler, Permutation, Sampler, Seed};

use crate::measure::{below, each, points};

const KEYS: u64 = 1 << 20;

fn chunks() -> Vec<ChunkPos> {
    points(4096).into_iter().map(|[x, z]| ChunkPos::new(x as i32 - 2048, z as i32 - 2048)).collect()
}

/// About 4,000 runs of up to 200 keys.
fn table() -> RunTable {
    let mut table = RunTable::new(KEYS);
    for &start in &below(KEYS - 200)[..6000] {
        table.insert_range(start..start + start % 200);
    }
    table
}

pub(crate) fn curve(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("curve");
    each(group, "key", &chunks(), |chunk| Curve::REGIONS.key(chunk));
    each(group, "chunk", &below(1 << 24), |key| Curve::REGIONS.chunk(Key::new(key)));
    let circle = Shape::circle((0, 0), 1500).expect("a valid radius");
    each(group, "circle contains", &chunks(), |chunk| circle.contains(chunk.x, chunk.z));
}

pub(crate) fn runtable(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("runtable");
    let (table, keys) = (table(), below(KEYS));
    each(group, "contains", &keys, |key| table.contains(key));
    each(group, "rank", &keys, |key| table.rank(key));
    each(group, "select", &below(table.good_count()), |rank| table.select(rank));
    group.bench_function("insert 1,024 keys", |bencher| {
        let insert =
            |table: &mut RunTable| keys[..1024].iter().filter(|&&key| table.insert(key)).count();
        bencher.iter_batched_ref(|| table.clone(), insert, BatchSize::LargeInput);
    });
}

pub(crate) fn sampler(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("sampler");
    let permutation = Permutation::new(1_000_000, 7);
    each(group, "permutation", &below(1_000_000), |index| permutation.get(index));

    let mut sampler = Sampler::circle((0, 0), 512, &mut Seed::new(7)).expect("a valid radius");
    each(group, "draw", &[()], |()| {
        sampler.draw().or_else(|| {
            sampler.next_epoch();
            sampler.draw()
        })
    });
    let table = table();
    group.bench_function("1,000 even draws", |bencher| {
        let builder = || EvenSampler::builder(Curve::REGIONS, table.clone());
        let fresh = || builder().build(&mut Seed::new(7)).expect("the table has good keys");
        bencher.iter_batched_ref(
            fresh,
            |even| even.draws().take(1000).count(),
            BatchSize::LargeInput,
        );
    });
}

pub(crate) fn backlog(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("backlog");
    let (mut backlog, chunks) = (Backlog::new(), chunks());
    let area = backlog.add_area(Limits::new(256));
    let rounds: Vec<_> = chunks.chunks(256).collect();
    each(group, "offer, judge and promote 256", &rounds, |chunks| {
        for &chunk in chunks {
            // A chunk that is in the queue already is refused.
            let _ = backlog.offer(area, chunk);
        }
        while let Some(batch) = backlog.check_out() {
            for &ticket in batch.tickets() {
                backlog.validate(ticket, ());
            }
            backlog.check_in(batch);
        }
        std::iter::from_fn(|| backlog.promote(area)).count()
    });
}
