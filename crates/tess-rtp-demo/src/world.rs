use std::{fs, io, num::NonZeroUsize, path::Path};

use rayon::prelude::*;
use rtp_curve::{ChunkPos, RegionPos};

use crate::{
    Error, Level, MAX_RADIUS, RegionFolder, Terrain,
    region::{self, Record},
};

/// A square of generated [`Terrain`] around the origin, with the world border at its edge.
///
/// The default is the world of `rtp pick --demo`.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// tess_rtp_demo::DemoWorld::new(7).radius(16).write(folder.path())?;
/// assert!(folder.path().join("level.dat").is_file());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct DemoWorld {
    seed: u64,
    radius: u32,
    threads: Option<NonZeroUsize>,
}

impl Default for DemoWorld {
    fn default() -> Self {
        Self::new(Self::DEFAULT_SEED)
    }
}

impl DemoWorld {
    /// The seed of the default world.
    pub const DEFAULT_SEED: u64 = 1;
    /// The radius in blocks, unless another is set.
    pub const DEFAULT_RADIUS: u32 = 768;

    /// The world of this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, radius: Self::DEFAULT_RADIUS, threads: None }
    }

    /// Sets the blocks from the origin to each edge. A chunk takes up to 8 KiB on disk.
    pub fn radius(self, blocks: u32) -> Self {
        Self { radius: blocks, ..self }
    }

    /// Sets the number of threads that generate it. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The terrain that the world is cut from.
    pub fn terrain(&self) -> Terrain {
        Terrain::new(self.seed)
    }

    /// The number of chunks in the world.
    pub fn chunk_count(&self) -> u64 {
        (2 * u64::from(self.radius.div_ceil(16))).pow(2)
    }

    /// Writes `region` and then `level.dat` into a folder, which is created if need be.
    ///
    /// # Errors
    ///
    /// If the radius is out of range, the folder is not empty, or a file cannot be written.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write_with_progress(folder, |_| {})
    }

    /// As [`write`](Self::write), telling `progress` the chunks written so far after each file.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    pub fn write_with_progress(
        &self,
        folder: impl AsRef<Path>,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Error> {
        if !(1..=MAX_RADIUS).contains(&self.radius) {
            return Err(Error::Radius(self.radius));
        }
        // Joining turns the empty path, which cannot be listed, into the folder that it means.
        let folder = folder.as_ref();
        let listed = Path::new(".").join(folder);
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        if fs::read_dir(listed).map_err(Error::writing(folder))?.next().is_some() {
            return Err(Error::NotEmpty(folder.to_owned()));
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .build()
            .map_err(|cause| Error::writing(folder)(io::Error::other(cause)))?;

        let files = RegionFolder::new(folder.join("region"));
        let mut written = 0;
        for region in self.regions() {
            let records = pool.install(|| self.generate(region));
            files.append(region, &records)?;
            written += records.len() as u64;
            progress(written);
        }
        let level = Level::new(self.seed.cast_signed()).spawn(0, 0);
        level.border(0.0, 0.0, (2 * self.radius).into()).write(folder)
    }

    fn regions(&self) -> impl Iterator<Item = RegionPos> {
        let reach = self.radius.div_ceil(512).cast_signed();
        (-reach..reach).flat_map(move |z| (-reach..reach).map(move |x| RegionPos::new(x, z)))
    }

    fn generate(&self, region: RegionPos) -> Vec<Record> {
        let reach = self.radius.div_ceil(16).cast_signed();
        let inside = |pos: &ChunkPos| [pos.x, pos.z].iter().all(|at| (-reach..reach).contains(at));
        let chunks: Vec<ChunkPos> = region.chunks().filter(inside).collect();
        let terrain = self.terrain();
        (chunks.into_par_iter().with_min_len(16))
            .map_init(region::compressor, |zlib, pos| Record::new(&terrain.chunk(pos), zlib))
            .collect()
    }
}
