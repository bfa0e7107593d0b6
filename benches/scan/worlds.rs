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
    pub(crate) has_targets: bool,
}

pub(crate) fn named_by_environment() -> Vec<Subject> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mut subjects = Vec::new();
    if let Some(folder) = variable("RTP_TEST_WORLDS").map(PathBuf::from) {
        // The Nether has no surface to go by, so every floor is searched: it is shown, not judged.
        for (name, has_targets) in [
            // A quick run repeats the first. Most chunks of this one are unfinished, so it needs that most.
            ("snowy-1.21.11", true),
            ("vanilla-1.18.1", true),
            ("bukkit-1.20.1/world_nether/DIM-1", false),
        ] {
            subjects.push(Subject { name: name.into(), path: folder.join(name), has_targets });
        }
    }
    for path in variable("RTP_BENCH_WORLDS").iter().flat_map(env::split_paths) {
        subjects.push(Subject { name: path.display().to_string(), path, has_targets: true });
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
        Subject { name: format!("generated, {self}"), path: self.path.clone(), has_targets: true }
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
