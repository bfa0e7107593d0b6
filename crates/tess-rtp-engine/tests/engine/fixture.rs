use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use rtp_survey::{Outcome, Summary};
use tempfile::TempDir;
use tess_rtp_demo::{Chunk, RegionFolder};
use tess_rtp_engine::{
    Area, ChunkPos, Dimension, FileRecord, Picker, Record, Rule, Site, Spot, State, StateError,
    StateOptions, World,
};

pub(crate) fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

pub(crate) fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

pub(crate) fn meadow(pos: ChunkPos) -> Chunk {
    Chunk::with_sections(pos, 0..1).fill(.., 0..4, .., "grass_block")
}

pub(crate) fn lake(pos: ChunkPos) -> Chunk {
    meadow(pos).fill(.., 3..4, .., "water")
}

pub(crate) fn square(range: Range<i32>) -> impl Iterator<Item = ChunkPos> {
    range.clone().flat_map(move |x| range.clone().map(move |z| ChunkPos::new(x, z)))
}

pub(crate) fn chunks_of<'a>(spots: impl IntoIterator<Item = &'a Spot>) -> BTreeSet<ChunkPos> {
    spots.into_iter().map(Spot::chunk).collect()
}

/// A world and a state folder beside it.
pub(crate) struct Fixture(TempDir);

impl Fixture {
    pub(crate) fn new(chunks: impl IntoIterator<Item = Chunk>) -> Self {
        let fixture = Self(tempfile::tempdir().unwrap());
        fixture.regions().write(chunks).unwrap();
        fixture
    }

    /// 16×16 chunks over four regions. Every fourth is a lake.
    pub(crate) fn lakeland() -> Self {
        Self::new(
            square(-8..8).map(|pos| if (pos.x + pos.z) % 4 == 0 { lake(pos) } else { meadow(pos) }),
        )
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn regions(&self) -> RegionFolder {
        RegionFolder::new(self.path("world/region"))
    }

    pub(crate) fn dimension(&self) -> Dimension {
        World::open(self.path("world")).unwrap().dimension(None).unwrap()
    }

    pub(crate) fn site(&self) -> Site {
        Site::anvil(&self.dimension(), Rule::default()).unwrap()
    }

    pub(crate) fn state(&self) -> Result<State, StateError> {
        State::open(self.path("state"), &self.dimension(), StateOptions::default())
    }

    pub(crate) fn record(&self) -> Result<FileRecord, StateError> {
        FileRecord::builder(self.path("state"), "minecraft:overworld").open()
    }

    pub(crate) fn picker(&self, area: Area, seed: u64) -> Picker {
        let builder = Picker::builder(self.site(), area).state(self.state().unwrap());
        builder.start(&mut rng(seed)).unwrap()
    }

    /// It reads the stored verdicts, and writes nothing.
    pub(crate) fn dry_picker(&self) -> Picker {
        let verdicts = self.record().unwrap().verdicts().read_only();
        Picker::builder(self.site(), Area::everywhere())
            .verdicts(verdicts)
            .start(&mut rng(1))
            .unwrap()
    }

    /// Picks with the state, and commits.
    pub(crate) fn pick(&self, count: usize, seed: u64) -> Vec<Spot> {
        self.picker(Area::everywhere(), seed).next_committed(count).unwrap()
    }

    pub(crate) fn scan(&self) -> (Summary, BTreeMap<ChunkPos, Outcome>) {
        outcomes(&self.site(), &Area::everywhere(), Some(&self.record().unwrap()))
    }
}

pub(crate) fn outcomes(
    site: &Site,
    area: &Area,
    record: Option<&FileRecord>,
) -> (Summary, BTreeMap<ChunkPos, Outcome>) {
    let mut outcomes = BTreeMap::new();
    let survey = area.survey(site).given(record.map(Record::given));
    let summary = survey.verdicts(record.map(FileRecord::verdicts)).scan(|report| {
        let present = report.chunks().filter(|(_, outcome)| **outcome != Outcome::Absent);
        outcomes.extend(present.map(|(pos, outcome)| (pos, outcome.clone())));
    });
    (summary.unwrap(), outcomes)
}
