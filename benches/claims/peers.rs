//! Each parsing library alone: it reads the files into plain structs of the fields that a claim
//! needs. Each function returns how many claims it met.

// The fields are only there to be parsed.
#![expect(dead_code)]

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use libdeflater::Decompressor;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::servers::Chunk;

fn yaml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let options = serde_saphyr::options! {
        budget: None,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::PassThrough,
    };
    Ok(serde_saphyr::from_str_with_options(&fs::read_to_string(path)?, options)?)
}

fn json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(json5::from_str(&fs::read_to_string(path)?)?)
}

fn each_file(folder: &Path, mut read: impl FnMut(&Path) -> Result<()>) -> Result<usize> {
    fs::read_dir(folder)?.try_fold(0, |count, entry| read(&entry?.path()).map(|()| count + 1))
}

pub(crate) fn world_guard(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct File {
        regions: HashMap<String, Region>,
    }
    #[derive(Deserialize)]
    struct Region {
        min: Chunk,
        max: Chunk,
    }
    Ok(yaml::<File>(path)?.regions.len())
}

pub(crate) fn ftb_json5(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Team {
        chunks: HashMap<String, Vec<Chunk>>,
    }
    Ok(json::<Team>(path)?.chunks.values().map(Vec::len).sum())
}

pub(crate) fn open_parties(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Player {
        dimensions: HashMap<String, Dimension>,
    }
    #[derive(Deserialize)]
    struct Dimension {
        claims: Vec<State>,
    }
    #[derive(Deserialize)]
    struct State {
        positions: Vec<Chunk>,
    }
    let player: Player = fastnbt::from_bytes(&fs::read(path)?)?;
    Ok(player.dimensions.values().flat_map(|it| &it.claims).map(|it| it.positions.len()).sum())
}

pub(crate) fn grief_prevention(folder: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Claim {
        #[serde(rename = "Lesser Boundary Corner")]
        lesser: String,
        #[serde(rename = "Greater Boundary Corner")]
        greater: String,
    }
    each_file(folder, |path| yaml::<Claim>(path).map(drop))
}

/// No library is needed, so this only reads the files.
pub(crate) fn towny(folder: &Path) -> Result<usize> {
    each_file(folder, |path| Ok(fs::read_to_string(path).map(drop)?))
}

pub(crate) fn homes(folder: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Player {
        spawn_x: i32,
        spawn_z: i32,
    }
    let (mut decompressor, mut plain) = (Decompressor::new(), vec![0; 1 << 18]);
    each_file(folder, |path| {
        let len = decompressor.gzip_decompress(&fs::read(path)?, &mut plain)?;
        Ok(fastnbt::from_bytes::<Player>(&plain[..len]).map(drop)?)
    })
}

#[derive(Deserialize)]
struct Homes<H> {
    homes: HashMap<String, H>,
}

pub(crate) fn essentials(folder: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Home {
        world: String,
        x: f64,
        z: f64,
    }
    each_file(folder, |path| yaml::<Homes<Home>>(path).map(drop))
}

pub(crate) fn ftb_essentials(folder: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Home {
        dim: String,
        pos: [i32; 3],
    }
    each_file(folder, |path| json::<Homes<Home>>(path).map(drop))
}

pub(crate) fn grief_defender(folder: &Path) -> Result<usize> {
    each_file(folder, |path| {
        let claim = hocon::parse_with_env(&fs::read_to_string(path)?, &HashMap::new())?;
        Ok(claim.get_string("GriefDefender.lesser-boundary-corner").map(drop)?)
    })
}

pub(crate) fn residence(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct File {
        residences: HashMap<String, Residence>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Residence {
        areas: HashMap<String, String>,
    }
    Ok(yaml::<File>(path)?.residences.len())
}

pub(crate) fn red_protect(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Region {
        min_x: i32,
        max_x: i32,
        min_z: i32,
        max_z: i32,
    }
    Ok(yaml::<HashMap<String, Region>>(path)?.len())
}

pub(crate) fn factions(path: &Path) -> Result<usize> {
    Ok(json::<HashMap<String, HashMap<String, String>>>(path)?.values().map(HashMap::len).sum())
}

pub(crate) fn flan(path: &Path) -> Result<usize> {
    #[derive(Deserialize)]
    struct Claim {
        #[serde(rename = "PosxXzZY")]
        sides: [i32; 5],
    }
    Ok(json::<Vec<Claim>>(path)?.len())
}
