use std::{fs, path::Path};

use libdeflater::Compressor;

use crate::{Error, nbt};

/// A `level.dat`: a world's seed, game version and border, laid out as in 1.21.4.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Level {
    seed: i64,
    data_version: i32,
    version_name: String,
    border_center: (f64, f64),
    border_size: f64,
    spawn: Option<(i32, i32)>,
}

impl Level {
    /// A world of 1.21.4 with the game's default border.
    pub fn new(seed: i64) -> Self {
        Self {
            seed,
            data_version: crate::DATA_VERSION,
            version_name: "1.21.4".into(),
            border_center: (0.0, 0.0),
            border_size: f64::from(2 * crate::MAX_RADIUS),
            spawn: None,
        }
    }

    /// Sets the version that the file claims, such as `(3700, "1.20.4")`.
    pub fn version(self, data_version: i32, name: &str) -> Self {
        Self { data_version, version_name: name.into(), ..self }
    }

    /// Sets the world border. `size` is its full width in blocks.
    pub fn border(self, center_x: f64, center_z: f64, size: f64) -> Self {
        Self { border_center: (center_x, center_z), border_size: size, ..self }
    }

    /// Sets the world's spawn. By default the file names none.
    pub fn spawn(self, x: i32, z: i32) -> Self {
        Self { spawn: Some((x, z)), ..self }
    }

    /// The file before it is compressed with gzip.
    pub fn to_nbt(&self) -> Vec<u8> {
        nbt::document(|root| {
            root.compound("Data", |data| {
                data.string("LevelName", "rtp demo");
                data.int("version", 19133); // Anvil, as opposed to the formats before it.
                data.int("DataVersion", self.data_version);
                data.compound("Version", |version| {
                    version.int("Id", self.data_version);
                    version.string("Name", &self.version_name);
                    version.string("Series", "main");
                    version.byte("Snapshot", 0);
                });
                data.compound("WorldGenSettings", |settings| settings.long("seed", self.seed));
                data.double("BorderCenterX", self.border_center.0);
                data.double("BorderCenterZ", self.border_center.1);
                data.double("BorderSize", self.border_size);
                if let Some((x, z)) = self.spawn {
                    data.int("SpawnX", x);
                    data.int("SpawnY", 64);
                    data.int("SpawnZ", z);
                }
            });
        })
    }

    /// Writes or replaces `level.dat` in a world's folder, which is created if need be.
    ///
    /// # Errors
    ///
    /// If the folder or the file cannot be written.
    pub fn write(&self, world: impl AsRef<Path>) -> Result<(), Error> {
        let (world, nbt) = (world.as_ref(), self.to_nbt());
        let mut compressor = Compressor::default();
        let mut packed = vec![0; compressor.gzip_compress_bound(nbt.len())];
        let size = compressor.gzip_compress(&nbt, &mut packed).expect("the bound is enough");
        fs::create_dir_all(world).map_err(Error::writing(world))?;
        let path = world.join("level.dat");
        fs::write(&path, &packed[..size]).map_err(Error::writing(&path))
    }
}
