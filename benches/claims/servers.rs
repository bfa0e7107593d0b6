//! Generated servers, with files as each plugin writes them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use libdeflater::Compressor;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rtp_claims::{Found, Search, World};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use tess_rtp_benches::Suite;

pub(crate) const UUID: &str = "11111111-2222-4333-8444-555555555555";

#[derive(Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub(crate) x: i32,
    pub(crate) z: i32,
}

/// A server's folder, and the file or folder of its claims.
pub(crate) struct Server {
    pub(crate) folder: TempDir,
    pub(crate) claims: PathBuf,
}

pub(crate) fn search(server: &Path, search: Search) -> Result<Found> {
    let world = World::open(server)?;
    let found = search.run(&world, &world.dimension(None)?)?;
    ensure!(found.warnings().is_empty(), "{}", found.warnings()[0]);
    Ok(found)
}

/// Chunks scattered over 100,000 blocks a side, so that few share a cell of the index.
pub(crate) fn chunks(count: usize) -> impl Iterator<Item = (usize, Chunk)> {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut next = move || (rng.next_u32() % 6250) as i32 - 3125;
    (0..count).map(move |n| (n, Chunk { x: next(), z: next() }))
}

impl Server {
    pub(crate) fn new(claims: &str) -> Result<Self> {
        let folder = tempfile::tempdir_in(Suite::target_dir())?;
        fs::create_dir_all(folder.path().join("world/region"))?;
        fs::write(folder.path().join("server.properties"), "level-name=world")?;
        let uid = u128::from_str_radix(&UUID.replace('-', ""), 16)?;
        fs::write(folder.path().join("world/uid.dat"), uid.to_be_bytes())?;
        let claims = folder.path().join(claims);
        fs::create_dir_all(claims.parent().unwrap_or(&claims))?;
        Ok(Self { folder, claims })
    }

    /// One file: `head`, the text of each claim, and `tail`.
    pub(crate) fn with_file(
        path: &str,
        [head, tail]: [&str; 2],
        count: usize,
        claim: impl Fn(usize, Chunk) -> String,
    ) -> Result<Self> {
        let server = Self::new(path)?;
        let mut file = BufWriter::new(File::create(&server.claims)?);
        file.write_all(head.as_bytes())?;
        chunks(count).try_for_each(|(n, chunk)| file.write_all(claim(n, chunk).as_bytes()))?;
        file.write_all(tail.as_bytes())?;
        file.flush()?;
        Ok(server)
    }

    fn with_folder(
        path: &str,
        count: usize,
        mut file: impl FnMut(usize, Chunk) -> Result<(String, Vec<u8>)>,
    ) -> Result<Self> {
        let server = Self::new(path)?;
        fs::create_dir(&server.claims)?;
        for (n, chunk) in chunks(count) {
            let (name, bytes) = file(n, chunk)?;
            fs::write(server.claims.join(name), bytes)?;
        }
        Ok(server)
    }

    pub(crate) fn world_guard(count: usize) -> Result<Self> {
        let path = "plugins/WorldGuard/worlds/world/regions.yml";
        Self::with_file(path, ["#\r\n# Regions\r\nregions:\n", ""], count, |n, Chunk { x, z }| {
            let (x, z, side) = (16 * x, 16 * z, 10 + n as i32 % 150);
            format!(
                "    plot{n}:\n        min: {{x: {x}, y: -64, z: {z}}}\n        \
                 max: {{x: {}, y: 319, z: {}}}\n        members: {{}}\n        \
                 flags: {{pvp: deny, greeting: Welcome}}\n        owners:\n            \
                 unique-ids: [{UUID}]\n        type: cuboid\n        priority: 0\n",
                x + side,
                z + side
            )
        })
    }

    pub(crate) fn ftb_snbt(count: usize) -> Result<Self> {
        let ends = ["{\n\tchunks: {\n\t\t\"minecraft:overworld\": [\n", "\t\t]\n\t}\n}\n"];
        Self::with_file("world/ftbchunks/team.snbt", ends, count, |_, Chunk { x, z }| {
            format!("\t\t\t{{ x: {x}, z: {z}, time: 1700000000000L }}\n")
        })
    }

    pub(crate) fn ftb_json5(count: usize) -> Result<Self> {
        let ends = ["{\n  chunks: {\n    \"minecraft:overworld\": [\n", "    ],\n  },\n}\n"];
        Self::with_file("world/ftbchunks/team.json5", ends, count, |_, Chunk { x, z }| {
            format!(
                "      {{\n        x: {x},\n        z: {z},\n        time: 1700000000000,\n      }},\n"
            )
        })
    }

    pub(crate) fn open_parties(count: usize) -> Result<Self> {
        let server = Self::new("world/data/openpartiesandclaims/player-claims/player.nbt")?;
        let positions =
            BTreeMap::from([("positions", Vec::from_iter(chunks(count).map(|(_, it)| it)))]);
        let claims = BTreeMap::from([("claims", vec![positions])]);
        let dimensions = BTreeMap::from([("minecraft:overworld", claims)]);
        let player = BTreeMap::from([("dimensions", dimensions)]);
        fs::write(&server.claims, fastnbt::to_bytes(&player)?)?;
        Ok(server)
    }

    pub(crate) fn grief_prevention(count: usize) -> Result<Self> {
        Self::with_folder("plugins/GriefPreventionData/ClaimData", count, |n, Chunk { x, z }| {
            let (x, z) = (16 * x, 16 * z);
            let text = format!(
                "Lesser Boundary Corner: world;{x};58;{z}\nGreater Boundary Corner: world;{};64;{}\n\
                 Owner: {UUID}\nBuilders: []\nContainers: []\nAccessors: []\nManagers: []\n\
                 Parent Claim ID: -1\ninheritNothing: false\n",
                x + 40,
                z + 40
            );
            Ok((format!("{n}.yml"), text.into()))
        })
    }

    pub(crate) fn towny(count: usize) -> Result<Self> {
        Self::with_folder("plugins/Towny/data/townblocks/world", count, |n, Chunk { z, .. }| {
            let text = format!("name=\nprice=-1.0\ntown=Town{}\ntype=0\noutpost=false\n", n / 100);
            Ok((format!("{n}_{z}_16.data"), text.into()))
        })
    }

    pub(crate) fn residence(count: usize) -> Result<Self> {
        let path = "plugins/Residence/Save/Worlds/res_world.yml";
        Self::with_file(path, ["Residences:\n", ""], count, |n, Chunk { x, z }| {
            let (x, z) = (16 * x, 16 * z);
            format!(
                "  home{n}:\n    Messages: 1\n    Permissions:\n      OwnerUUID: {UUID}\n      \
                 AreaFlags: 3\n    Areas:\n      main: {x}:60:{z}:{}:70:{}\n",
                x + 40,
                z + 40
            )
        })
    }

    pub(crate) fn red_protect(count: usize) -> Result<Self> {
        let path = "plugins/RedProtect/data/data_world.yml";
        Self::with_file(path, ["", ""], count, |n, Chunk { x, z }| {
            let (x, z) = (16 * x, 16 * z);
            format!(
                "home{n}:\n  name: home{n}\n  leaders:\n  - {UUID}\n  world: world\n  maxX: {}\n  \
                 maxZ: {}\n  minX: {x}\n  minZ: {z}\n  flags:\n    pvp: false\n    door: false\n",
                x + 40,
                z + 40
            )
        })
    }

    pub(crate) fn factions(count: usize) -> Result<Self> {
        let ends = ["{\"world\": {", "\n}}"];
        Self::with_file("plugins/Factions/board.json", ends, count, |n, Chunk { z, .. }| {
            format!("{}\n    \"{n},{z}\": \"{}\"", if n == 0 { "" } else { "," }, n / 20 + 1)
        })
    }

    pub(crate) fn flan(count: usize) -> Result<Self> {
        let path = "world/data/claims/!AdminClaims.json";
        Self::with_file(path, ["[", "]"], count, |n, Chunk { x, z }| {
            let sides = [16 * x, 16 * x + 40, 16 * z, 16 * z + 40, 0];
            let comma = if n == 0 { "" } else { "," };
            format!(
                r#"{comma}{{"ID": "{UUID}", "Name": "", "PosxXzZY": {sides:?}, "SubClaims": []}}"#
            )
        })
    }

    pub(crate) fn grief_defender(count: usize) -> Result<Self> {
        let path = "plugins/GriefDefender/worlds/normal/world/ClaimData/basic";
        Self::with_folder(path, count, |n, Chunk { x, z }| {
            let (x, z) = (16 * x, 16 * z);
            let text = format!(
                "GriefDefender {{\n    accessors=[]\n    claim-type=basic\n    cuboid=false\n    \
                 economyData {{\n        rent-balances {{}}\n    }}\n    \
                 greater-boundary-corner=\"{};319;{}\"\n    lesser-boundary-corner=\"{x};-64;{z}\"\n    \
                 owner-uuid=\"{UUID}\"\n    world-uuid=\"{UUID}\"\n}}\n",
                x + 40,
                z + 40
            );
            Ok((format!("{n:08}{}", &UUID[8..]), text.into()))
        })
    }

    pub(crate) fn essentials(count: usize) -> Result<Self> {
        Self::with_folder("plugins/Essentials/userdata", count, |n, Chunk { x, z }| {
            let place = |indent: &str| {
                let (x, z) = (16 * x, 16 * z);
                let text = format!(
                    "world: {UUID};world-name: world;x: {x}.5;y: 64.0;z: {z}.5;yaw: 9.5;pitch: 0.0"
                );
                String::from_iter(text.split(';').map(|line| format!("{indent}{line}\n")))
            };
            let text = format!(
                "last-account-name: Player{n}\nmoney: '0'\nip-address: 203.0.113.7\ntimestamps:\n  \
                 login: 1700000000000\nlogoutlocation:\n{0}lastlocation:\n{0}homes:\n  home:\n{1}",
                place("  "),
                place("    ")
            );
            Ok((format!("{n:08}{}.yml", &UUID[8..]), text.into()))
        })
    }

    pub(crate) fn ftb_essentials(count: usize) -> Result<Self> {
        Self::with_folder("world/ftbessentials/playerdata", count, |n, Chunk { x, z }| {
            let place = format!(
                "{{dim: \"minecraft:overworld\", pos: [{}, 64, {}], time: 1}}",
                16 * x,
                16 * z
            );
            let text = format!(
                "{{\n  muted: false,\n  last_seen: {place},\n  homes: {{home: {place}}},\n}}\n"
            );
            Ok((format!("{n:08}{}.json5", &UUID[8..]), text.into()))
        })
    }

    /// Each player has a full inventory.
    pub(crate) fn homes(count: usize) -> Result<Self> {
        let (mut compressor, mut packed) = (Compressor::default(), vec![0; 1 << 16]);
        let item = |slot: i8| fastnbt::nbt!({"Slot": slot, "id": format!("minecraft:item_{slot}"), "count": 64});
        let inventory = fastnbt::Value::List((0..36).map(item).collect());
        Self::with_folder("world/playerdata", count, |n, Chunk { x, z }| {
            let player = fastnbt::nbt!({"SpawnX": 16 * x, "SpawnY": 64, "SpawnZ": 16 * z, "Inventory": inventory});
            let len = compressor.gzip_compress(&fastnbt::to_bytes(&player)?, &mut packed)?;
            Ok((format!("{n:08}{}.dat", &UUID[8..]), packed[..len].into()))
        })
    }
}
