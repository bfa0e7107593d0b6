//! What a picker does: it draws chunks and marks them, at once or when their verdicts come.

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

/// As many steps as a sampler works out at once.
const BLOCK: usize = 32;

/// Each chunk is marked `LATE` draws after its own.
pub(crate) fn measure<const LATE: usize>(suite: &mut Suite, radius: u32) {
    let (marks, _) = Marks::generate(Terrain::Smooth, radius);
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
            let mut waiting = Waiting::<LATE>::new();
            fold((0..DRAWS).map(|_| {
                let candidate = sampler.draw().expect("chunks are left");
                assert!(
                    waiting.swap(candidate.key.get()).is_none_or(|key| sampler.mark(Key::new(key)))
                );
                candidate.chunk
            }))
        },
    );
    let count = table.good_count();
    let [ours, plain, packed, once, repeated] = suite.race([
        ours,
        rival::<LATE>(&plain, count, |rank| Model::select(&plain, rank)),
        rival::<LATE>(&packed, count, |rank| Model::select(&packed, rank)),
        rival::<LATE>(&flat, count, flat.one_bisect()),
        rival::<LATE>(&flat, count, |rank| flat.select(rank)),
    ]);
    let when = if LATE == 0 { String::new() } else { format!(" {LATE} draws later") };
    let name = format!("Draw and mark{when}, smooth, {}", radius_name(radius));
    suite.push(Row::speedup(&name, ours, "roaring", least(plain, packed)).at_least(5.0));
    suite.push(
        Row::speedup(&name, ours, "the faster flat array", least(once, repeated)).at_least(1.0),
    );
}

/// Like a sampler, it selects a block of the keys that were good at the start, and marks in a copy. Unlike
/// one, it need not ask whether a key has been marked since.
fn rival<'a, const LATE: usize>(
    model: &'a impl Model,
    good: u64,
    select: impl Fn(u64) -> u64 + 'a,
) -> Contender<'a> {
    let mut seed = Seed::new(1);
    Contender::with_setup(
        DRAWS,
        move || (model.copy_for(DRAWS as usize), Permutation::from_rng(good, &mut seed)),
        move |(live, ranks)| {
            let mut waiting = Waiting::<LATE>::new();
            let mut ranks = ranks.iter();
            let block =
                |_| [(); BLOCK].map(|()| ranks.next().expect("ranks are left")).map(&select);
            fold((0..DRAWS as usize / BLOCK).flat_map(block).map(|key| {
                assert!(waiting.swap(key).is_none_or(|key| live.mark(key)));
                Curve::REGIONS.chunk(Key::new(key)).expect("a key of the curve")
            }))
        },
    )
}

/// The keys that were drawn and are not marked yet.
struct Waiting<const LATE: usize> {
    keys: [Option<u64>; LATE],
    oldest: usize,
}

impl<const LATE: usize> Waiting<LATE> {
    fn new() -> Self {
        Self { keys: [None; LATE], oldest: 0 }
    }

    /// Takes a key, and gives back the one whose mark is due.
    fn swap(&mut self, key: u64) -> Option<u64> {
        let Some(oldest) = self.keys.get_mut(self.oldest) else { return Some(key) };
        self.oldest = (self.oldest + 1) % LATE;
        oldest.replace(key)
    }
}

fn fold(chunks: impl Iterator<Item = ChunkPos>) -> i32 {
    chunks.fold(0, |sum, chunk| sum ^ chunk.x ^ chunk.z)
}
