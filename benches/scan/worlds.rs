//! The worlds that are measured.

use std::{
    env, fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tess_rtp_benches::{Quantity, Suite};
use tess_rtp_demo::{ChunkPos, DemoWorld};

use crate::rtp::Rtp;

/// A world on which a scan is compared with its baselines.
pub(crate) struct Subject {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// It has no surface to go by, so every floor is searched.
    pub(crate) is_nether: bool,
    /// The most that a scan may cost, in times inflating.
    pub(crate) most_cost: f64,
}

/// The most that a scan of any world may cost, in times inflating.
const ANY_WORLD: f64 = 1.5;

impl Subject {
    fn new(name: String, path: PathBuf, most_cost: f64) -> Self {
        Self { name, is_nether: path.ends_with("DIM-1"), path, most_cost }
    }
}

pub(crate) fn named_by_environment() -> Vec<Subject> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mut subjects = Vec::new();
    if let Some(folder) = variable("RTP_TEST_WORLDS").map(PathBuf::from) {
        for (name, most_cost) in [
            // A quick run repeats the first. Most chunks of this one are unfinished, so it needs that most.
            ("snowy-1.21.11", 1.0),
            ("vanilla-1.18.1", ANY_WORLD),
            ("bukkit-1.20.1/world_nether/DIM-1", ANY_WORLD),
        ] {
            subjects.push(Subject::new(name.into(), folder.join(name), most_cost));
        }
    }
    for path in variable("RTP_BENCH_WORLDS").iter().flat_map(env::split_paths) {
        subjects.push(Subject::new(path.display().to_string(), path, ANY_WORLD));
    }
    subjects
}

/// A square of the demo's terrain on disk. It prints as its number of chunks.
pub(crate) struct Generated {
    pub(crate) path: PathBuf,
    pub(crate) radius: u32,
    pub(crate) chunks: u64,
}

impl Generated {
    /// Generates the world, unless an earlier run has.
    pub(crate) fn obtain(rtp: &Rtp, radius: u32) -> Result<Self> {
        let world = DemoWorld::default().radius(radius);
        // A sample of the terrain is in the name, so that a changed generator makes a new world.
        let sample = (0..64).map(|i| world.terrain().chunk(ChunkPos::new(i * 7, i * -5)).to_nbt());
        let checksum = sample.fold(0, |sum, nbt| sum ^ libdeflater::crc32(&nbt));
        let path = Suite::target_dir().join(format!("bench-worlds/{radius}-{checksum:08x}"));
        let generated = Self { path, radius, chunks: world.chunk_count() };

        // `level.dat` is written last, so a world without it was interrupted.
        let path = &generated.path;
        if !path.join("level.dat").exists() {
            eprintln!("Generating {generated} in {}", path.display());
            if path.exists() {
                fs::remove_dir_all(path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
            let seed = DemoWorld::DEFAULT_SEED;
            rtp.on(&generated, &format!("demo --seed {seed} --radius {radius}")).run();
        }
        Ok(generated)
    }

    pub(crate) fn subject(&self) -> Subject {
        Subject::new(format!("generated, {self}"), self.path.clone(), ANY_WORLD)
    }
}

impl AsRef<Path> for Generated {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} chunks", Quantity::count(self.chunks))
    }
}
