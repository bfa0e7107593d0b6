//! A server's folder to put files in.

use std::fs;
use std::path::PathBuf;

use fastnbt::Value;
use libdeflater::Compressor;
use rtp_claims::{ColumnPos, Error, Found, Search, World};
use tempfile::TempDir;

pub(crate) const REGIONS: &str = "plugins/WorldGuard/worlds/world/regions.yml";

/// It has a `world` with a Nether beside it.
pub(crate) struct Server(TempDir);

impl Server {
    pub(crate) fn new() -> Self {
        let server = Self(TempDir::new().unwrap());
        server.write("server.properties", "level-name=world\n");
        server.write("world/region/r.0.0.mca", "");
        server.write("world_nether/DIM-1/region/r.0.0.mca", "");
        server
    }

    pub(crate) fn with(file: &str, content: impl AsRef<[u8]>) -> Self {
        let server = Self::new();
        server.write(file, content);
        server
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub(crate) fn run(&self, search: &Search, world: &str) -> Result<Found, Error> {
        let world = World::open(self.path(world)).unwrap();
        search.run(&world, &world.dimension(None).unwrap())
    }

    /// What there is in a world, with no margin.
    pub(crate) fn find_in(&self, world: &str) -> Found {
        self.run(&Search::new().margin(0), world).unwrap()
    }

    /// What there is in the Overworld, where nothing may be amiss.
    #[track_caller]
    pub(crate) fn find(&self) -> Found {
        let found = self.find_in("");
        assert_eq!(found.warnings(), []);
        found
    }
}

pub(crate) fn cuboid(name: &str, (x1, z1): (i32, i32), (x2, z2): (i32, i32)) -> String {
    format!(
        "  {name}:\n    type: cuboid\n    min: {{x: {x1}, z: {z1}}}\n    max: {{x: {x2}, z: {z2}}}\n"
    )
}

pub(crate) fn gzipped(nbt: &Value) -> Vec<u8> {
    let mut packed = vec![0; 4096];
    let plain = fastnbt::to_bytes(nbt).unwrap();
    let len = Compressor::default().gzip_compress(&plain, &mut packed).unwrap();
    packed[..len].into()
}

pub(crate) fn count(found: &Found) -> usize {
    found.claims().counts().map(|(_, count)| count).sum()
}

/// The source, name and corners of the claim at a column.
pub(crate) fn at(found: &Found, x: i32, z: i32) -> String {
    found.claims().at(ColumnPos::new(x, z)).map_or_else(String::new, |claim| {
        let corners = claim.bounds().map(|it| [it.min_x(), it.min_z(), it.max_x(), it.max_z()]);
        format!("{}:{} {:?}", claim.source(), claim.name(), corners.unwrap_or_default())
    })
}

/// The one warning.
#[track_caller]
pub(crate) fn warning(found: &Found) -> String {
    assert_eq!(found.warnings().len(), 1, "{:?}", found.warnings());
    found.warnings()[0].to_string()
}
