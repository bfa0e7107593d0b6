//! What a picker does: it draws a chunk and marks it, again and again.

use roaring::RoaringBitmap;
use rtp_curve::{ChunkPos, Curve, Key};
use rtp_runtable::RunTable;
use rtp_sampler::{Permutation, Sampler, Seed};
use tess_rtp_benches::{Contender, Row, Suite};

use crate::{
    comparison::least,
    models::{Flat, Model},
    radius::radius_name,
    terrain::{Marks, Terrain},
};

/// Each side starts anew after this many draws, so that the terrain stays much as it was.
const DRAWS: u64 = 256;

pub(crate) fn measure(suite: &mut Suite, terrain: Terrain, radius: u32) {
    let (marks, _) = Marks::generate(terrain, radius);
    let table = RunTable::from_runs(marks.len(), marks.runs()).expect("sorted runs");
    let good = marks.good_keys().into_iter().map(|key| key as u32);
    let plain = RoaringBitmap::from_sorted_iter(good).expect("sorted keys");
    let mut packed = plain.clone();
    packed.optimize();
    let flat = Flat::new(marks.runs());

    let mut seed = Seed::new(1);
    let ours = Contender::with_setup(
        DRAWS,
        || Sampler::builder(Curve::REGIONS, table.clone()).build(&mut seed).expect("a valid table"),
        |sampler| {
            let chunks = (0..DRAWS).map(|_| {
                let candidate = sampler.draw().expect("chunks are left");
                assert!(sampler.mark(candidate.key));
                candidate.chunk
            });
            fold(chunks)
        },
    );
    let count = table.good_count();
    let [ours, plain, packed, once, repeated] = suite.race([
        ours,
        rival(&plain, count, |rank| Model::select(&plain, rank)),
        rival(&packed, count, |rank| Model::select(&packed, rank)),
        rival(&flat, count, flat.one_bisect()),
        rival(&flat, count, |rank| flat.select(rank)),
    ]);
    let name = format!("Draw and mark, {}, {}", terrain.name(), radius_name(radius));
    suite.push(Row::speedup(&name, ours, "roaring", least(plain, packed)).at_least(5.0));
    suite.push(
        Row::speedup(&name, ours, "the faster flat array", least(once, repeated)).at_least(1.0),
    );
}

/// Like a sampler, it selects in the keys that were good at the start, and marks in a copy.
fn rival<'a>(model: &'a impl Model, good: u64, select: impl Fn(u64) -> u64 + 'a) -> Contender<'a> {
    let mut seed = Seed::new(1);
    Contender::with_setup(
        DRAWS,
        move || (model.copy_for(DRAWS as usize), Permutation::from_rng(good, &mut seed)),
        move |(live, ranks)| {
            let chunks = (0..DRAWS).map(|step| {
                let key = select(ranks.get(step).expect("ranks are left"));
                assert!(live.mark(key));
                Curve::REGIONS.chunk(Key::new(key)).expect("a key of the curve")
            });
            fold(chunks)
        },
    )
}

fn fold(chunks: impl Iterator<Item = ChunkPos>) -> i32 {
    chunks.fold(0, |sum, chunk| sum ^ chunk.x ^ chunk.z)
}
