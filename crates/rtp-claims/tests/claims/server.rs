//! A server's folder to put files in.

use std::fs;
use std::path::PathBuf;

use fastnbt::Value;
use libdeflater::Compressor;
use rtp_claims::{ColumnPos, Error, Found, Search, World};
use tempfile::TempDir;

pub(crate) const REGIONS: &str = "plugins/WorldGuard/worlds/world/regions.yml";
pub(crate) const UID: &str = "11111111-2222-4333-8444-555555555555";
pub(crate) const NETHER_UID: &str = "11111111-2222-4333-8444-666666666666";

/// It has a `world` with a Nether beside it.
pub(crate) struct Server(TempDir);

impl Server {
    pub(crate) fn new() -> Self {
        let server = Self(TempDir::new().unwrap());
        server.write("server.properties", "level-name=world\n");
        server.write("world/region/r.0.0.mca", "");
        server.write("world_nether/DIM-1/region/r.0.0.mca", "");
        for (world, uid) in [("world", UID), ("world_nether", NETHER_UID)] {
            let uid = u128::from_str_radix(&uid.replace('-', ""), 16).unwrap();
            server.write(&format!("{world}/uid.dat"), uid.to_be_bytes());
        }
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

    /// Why a search of the Overworld stops.
    #[track_caller]
    pub(crate) fn error(&self) -> Error {
        self.run(&Search::new(), "").unwrap_err()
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

/// The text as it is, and as editors on other systems save it.
pub(crate) fn saved_otherwise(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), windows.into(), utf16, text.chars().map(|c| c as u8).collect()]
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
