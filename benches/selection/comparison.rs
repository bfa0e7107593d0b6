//! The run table against the flat arrays and roaring, on one terrain at one radius.

use roaring::RoaringBitmap;
use rtp_runtable::RunTable;
use tess_rtp_benches::{Contender, Quantity, Suite};

use crate::{
    inputs::{POOL, lookups, random_below},
    models::{Flat, Model},
    terrain::{Marks, Terrain},
};

/// What one structure measured.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    pub(crate) name: &'static str,
    pub(crate) runs: Option<u64>,
    pub(crate) bytes: Quantity,
    pub(crate) select: Quantity,
    pub(crate) mark: Quantity,
}

pub(crate) struct Comparison {
    pub(crate) terrain: Terrain,
    pub(crate) radius: u32,
    pub(crate) keys: u64,
    pub(crate) ours: Figures,
    pub(crate) flat_spiral: Figures,
    pub(crate) flat_hilbert: Figures,
    pub(crate) roaring: Figures,
    pub(crate) one_bisect: Quantity,
    /// The size of our table when it learns its keys one at a time: the larger of two scattered orders.
    pub(crate) learned_bytes: Quantity,
    /// The size of our table after the marks that are timed, with the room that it keeps for more.
    pub(crate) marked_bytes: Quantity,
    /// The size of roaring in the form that marks faster.
    pub(crate) roaring_marked_bytes: Quantity,
}

impl Comparison {
    pub(crate) fn measure(suite: &Suite, terrain: Terrain, radius: u32) -> Self {
        let (marks, spiral_marks) = Marks::generate(terrain, radius);
        let (good, spiral_good) = (marks.good_keys(), spiral_marks.good_keys());
        assert_eq!(good.len(), spiral_good.len(), "both curves cover the same chunks");

        let ours = RunTable::from_runs(marks.len(), marks.runs()).expect("sorted runs");
        let (spiral, hilbert) = (Flat::new(spiral_marks.runs()), Flat::new(marks.runs()));
        let one_bisect = hilbert.one_bisect();
        let plain = RoaringBitmap::from_sorted_iter(good.iter().map(|&key| key as u32))
            .expect("sorted keys");
        let mut packed = plain.clone();
        packed.optimize();

        let ranks = random_below(good.len() as u64, POOL);
        let sample = &ranks[..2_000];
        assert!(sample.iter().all(|&rank| one_bisect(rank) == good[rank as usize]));
        check(&ours, &good, sample);
        check(&spiral, &spiral_good, sample);
        check(&hilbert, &good, sample);
        check(&plain, &good, sample);
        check(&packed, &good, sample);

        let select = suite.race([
            lookups(&ranks, |rank| Model::select(&ours, rank)),
            lookups(&ranks, |rank| spiral.select(rank)),
            lookups(&ranks, |rank| hilbert.select(rank)),
            lookups(&ranks, |rank| Model::select(&plain, rank)),
            lookups(&ranks, |rank| Model::select(&packed, rank)),
            lookups(&ranks, &one_bisect),
        ]);

        let keys_of = |good: &[u64]| ranks.iter().map(|&rank| good[rank as usize]).collect();
        let (keys, spiral_keys): (Vec<u64>, Vec<u64>) = (keys_of(&good), keys_of(&spiral_good));
        // A mark for each tile leaves the terrain much as it was. Large flat arrays get fewer,
        // since each of theirs takes milliseconds.
        let batch = (marks.len() / 1024) as usize;
        let flat_batch = batch.min((50_000_000 / hilbert.run_count()) as usize);
        let mark = suite.race([
            marking(&ours, &keys, batch),
            marking(&spiral, &spiral_keys, flat_batch),
            marking(&hilbert, &keys, flat_batch),
            marking(&plain, &keys, batch),
            marking(&packed, &keys, batch),
        ]);

        let mut marked = ours.clone();
        keys[..batch].iter().for_each(|&key| _ = marked.insert(key));

        let faster = if mark[3].value <= mark[4].value { &plain } else { &packed };

        let figures = |at: usize, name, runs, bytes| Figures {
            name,
            runs,
            bytes: Quantity::bytes(bytes),
            select: select[at],
            mark: mark[at],
        };
        Self {
            terrain,
            radius,
            keys: marks.len(),
            ours: figures(0, "run table", Some(ours.runs().count() as u64), ours.bytes()),
            flat_spiral: figures(1, "flat spiral", Some(spiral.run_count()), spiral.bytes()),
            flat_hilbert: figures(2, "flat Hilbert", Some(hilbert.run_count()), hilbert.bytes()),
            // Roaring gets the better of its two forms, figure by figure.
            roaring: Figures {
                select: least(select[3], select[4]),
                mark: least(mark[3], mark[4]),
                ..figures(3, "roaring", None, plain.bytes().min(packed.bytes()))
            },
            one_bisect: select[5],
            learned_bytes: Quantity::bytes(
                learned_bytes(&marks, &ours, 1).max(learned_bytes(&marks, &ours, 1024)),
            ),
            marked_bytes: Quantity::bytes(marked.bytes()),
            roaring_marked_bytes: Quantity::bytes(faster.bytes()),
        }
    }

    pub(crate) fn all(&self) -> [Figures; 4] {
        [self.ours, self.flat_spiral, self.flat_hilbert, self.roaring]
    }
}

pub(crate) fn least(a: Quantity, b: Quantity) -> Quantity {
    if a.value <= b.value { a } else { b }
}

/// Checks a model against the list of good keys, before and after some marks.
fn check(model: &impl Model, good: &[u64], ranks: &[u64]) {
    assert!(ranks.iter().all(|&rank| model.select(rank) == good[rank as usize]));

    // Whole stretches of neighbours in mixed order, so that runs are opened, extended and joined.
    let middle = good.len() / 2;
    let mut marked = model.copy_for(64);
    for at in (0..64).map(|step| middle + step * 27 % 64) {
        assert!(marked.mark(good[at]) && !marked.mark(good[at]));
    }
    for rank in ranks.iter().map(|&rank| rank as usize % (good.len() - 64)) {
        let skipped = if rank < middle { 0 } else { 64 };
        assert_eq!(marked.select(rank as u64), good[rank + skipped]);
    }
}

/// Times one batch of `keys` after another, each on a fresh copy of `model`.
fn marking<'a>(model: &'a impl Model, keys: &'a [u64], batch: usize) -> Contender<'a> {
    let mut batches = keys.chunks_exact(batch).cycle();
    Contender::with_setup(
        batch as u64,
        move || (model.copy_for(batch), batches.next().expect("at least one batch")),
        |(model, keys)| keys.iter().filter(|&&key| model.mark(key)).count(),
    )
}

/// Learns the keys in scattered stretches of `stretch`.
fn learned_bytes(marks: &Marks, expected: &RunTable, stretch: u64) -> u64 {
    // A prime step visits every stretch once.
    let count = marks.len() / stretch;
    let starts = (0..count).map(|step| step * 2_654_435_761 % count * stretch);
    let keys = starts.flat_map(|start| start..start + stretch);
    let mut table = RunTable::new(marks.len());
    keys.filter(|&key| marks.0[key as usize]).for_each(|key| _ = table.insert(key));
    assert_eq!(&table, expected);
    table.bytes()
}
