//! The border, the seed and the rest, from whichever file a version keeps them in.

use std::fs;
use std::path::Path;

use rtp_anvil::limits::MAX_BYTES;
use rtp_anvil::{Border, ColumnPos, Compression, Damage, Dimension, Error, NbtError, World};

use crate::default_dimension;
use crate::folders::{id, tree, write_dat, write_level};
use crate::write::{self, Tag, compound, compress};

fn old_border(x: f64, z: f64, size: f64) -> Tag {
    let numbers = [("BorderCenterX", x), ("BorderCenterZ", z), ("BorderSize", size)];
    compound(numbers.map(|(key, value)| (key, Tag::Double(value)))).with("version", Tag::Int(19133))
}

fn new_border(x: f64, z: f64, size: f64) -> Tag {
    compound([("center_x", x), ("center_z", z), ("size", size)].map(|(k, v)| (k, Tag::Double(v))))
}

fn dimension(world: &Path, name: &str) -> Dimension {
    World::open(world).unwrap().dimension(Some(&id(name))).unwrap()
}

/// The first and last x, then the first and last z.
fn edges(world: &Path, name: &str) -> [i32; 4] {
    let border = dimension(world, name).border().unwrap();
    [border.min().x, border.max().x, border.min().z, border.max().z]
}

const WIDEST: [i32; 4] = [-29_999_984, 29_999_983, -29_999_984, 29_999_983];

#[test]
fn the_border_is_found_in_every_place() {
    let border = || new_border(40.0, -24.0, 100.0);
    let modern = "dimensions/minecraft/overworld";
    for (folder, file, top, data) in [
        (".", "level.dat", "Data", old_border(40.0, -24.0, 100.0)),
        (".", "level.dat_old", "Data", old_border(40.0, -24.0, 100.0)),
        (".", "level.dat", "Data", compound([("world_border", border())])),
        (".", "data/world_border.dat", "data", border()),
        (modern, "data/minecraft/world_border.dat", "data", border()),
    ] {
        let root = tree(&[&format!("{folder}/region")]);
        assert_eq!(edges(root.path(), "overworld"), WIDEST);
        write_dat(&root.path().join(folder).join(file), top, data);
        for start in [root.path(), &root.path().join(folder).join("region")] {
            assert_eq!(edges(start, "overworld"), [-10, 89, -74, 25], "{file}");
        }
    }
}

#[test]
fn the_border_holds_whole_columns_at_its_smaller_size() {
    let root = tree(&["region"]);
    let moving = |target, time| {
        let data = old_border(0.0, 0.0, 100.0).with("BorderSizeLerpTarget", Tag::Double(target));
        data.with("BorderSizeLerpTime", Tag::Long(time))
    };
    let shrinking = new_border(0.0, 0.0, 100.0).with("lerp_target", Tag::Float(20.0));
    for (data, expected) in [
        (old_border(0.5, 0.0, 5.0), [-2, 2, -2, 1]),
        (old_border(-10.25, 7.75, 4.0), [-12, -10, 6, 8]),
        (old_border(0.0, 0.0, 6e7), WIDEST),
        (old_border(0.0, 0.0, 1e300), WIDEST),
        (compound([]), WIDEST),
        (compound([("BorderSize", Tag::Int(10))]), [-5, 4, -5, 4]),
        (moving(20.0, 1), [-10, 9, -10, 9]),
        (moving(20.0, 0), [-50, 49, -50, 49]),
        (moving(900.0, 1), [-50, 49, -50, 49]),
        (compound([("world_border", shrinking.with("lerp_time", Tag::Long(5)))]), [-10, 9, -10, 9]),
    ] {
        write_level(root.path(), data.clone());
        assert_eq!(edges(root.path(), "overworld"), expected, "{data:?}");
    }
    for data in [old_border(0.0, 0.0, 1.0), old_border(1e300, 0.0, 9.0), old_border(0.0, -4e7, 9.0)]
    {
        write_level(root.path(), data);
        assert!(default_dimension(root.path()).border().unwrap().is_empty());
    }
    assert!(Border::WIDEST.contains(ColumnPos::new(WIDEST[0], WIDEST[3])));
    assert!(!Border::WIDEST.contains(ColumnPos::new(0, WIDEST[3] + 1)));
}

#[test]
fn a_shared_border_has_its_centre_scaled_in_the_nether() {
    let root = tree(&["region", "DIM-1/region", "DIM1/region"]);
    let (world, data) = (root.path(), old_border(80.0, 0.0, 100.0));
    write_level(world, data.clone());
    assert_eq!(edges(world, "end"), [30, 129, -50, 49]);
    assert_eq!(edges(world, "nether"), [-40, 59, -50, 49]);
    write_level(world, data.clone().with("Bukkit.Version", "Paper"));
    assert_eq!(edges(world, "nether"), [30, 129, -50, 49]);
    write_level(world, data.without("version"));
    assert_eq!(edges(world, "nether"), [30, 59, -50, 49], "inside by either rule");
}

#[test]
fn each_bukkit_folder_has_its_own_border() {
    let root = tree(&["world/region", "world_nether/DIM-1/region", "world_the_end/DIM1/region"]);
    write_level(&root.path().join("world"), old_border(0.0, 0.0, 10.0));
    write_level(&root.path().join("world_nether"), old_border(80.0, 0.0, 100.0));
    for start in ["", "world", "world_nether", "world_nether/DIM-1/region"] {
        let start = root.path().join(start);
        assert_eq!(edges(&start, "overworld"), [-5, 4, -5, 4]);
        assert_eq!(edges(&start, "nether"), [30, 129, -50, 49]);
        assert_eq!(edges(&start, "end"), WIDEST);
    }
}

#[test]
fn a_dimensions_own_border_file_governs_it_alone() {
    let root = tree(&["region", "DIM-1/region", "DIM1/region"]);
    let world = root.path();
    write_level(world, old_border(0.0, 0.0, 1000.0));
    write_dat(&world.join("data/world_border.dat"), "data", new_border(0.0, 0.0, 10.0));
    write_dat(&world.join("DIM-1/data/world_border.dat"), "data", new_border(80.0, 0.0, 100.0));
    assert_eq!(edges(world, "overworld"), [-5, 4, -5, 4]);
    assert_eq!(edges(world, "nether"), [30, 129, -50, 49]);
    assert_eq!(edges(world, "end"), [-500, 499, -500, 499]);

    write::file(world.join("level.dat"), "damaged");
    assert_eq!(edges(world, "overworld"), [-5, 4, -5, 4]);
    assert!(dimension(world, "end").border().is_err());
}

#[test]
fn an_unreadable_border_is_an_error_that_names_its_file() {
    let gzip = |nbt: &[u8]| compress(Compression::Gzip, nbt);
    let level = |data| gzip(&compound([("Data", data)]).to_bytes());
    let saved = "data/world_border.dat";
    for (file, bytes, expected) in [
        ("level.dat", b"\x1f\x8b\x08 cut".to_vec(), Damage::BadDeflate),
        ("level.dat", vec![], Damage::BadDeflate),
        ("level.dat", gzip(&vec![0; MAX_BYTES + 1]), Damage::TooLarge),
        ("level.dat", gzip(&b"\x0a\0\0".repeat(200_000)), NbtError::TooDeep.into()),
        ("level.dat", gzip(&compound([]).to_bytes()), Damage::MissingTag("Data")),
        ("level.dat", level(old_border(0.0, 0.0, -1.0)), Damage::BadTag("BorderSize")),
        ("level.dat", level(old_border(f64::NAN, 0.0, 9.0)), Damage::BadTag("BorderCenterX")),
        ("level.dat", level(compound([("BorderSize", "9".into())])), Damage::BadTag("BorderSize")),
        (
            "level.dat",
            level(compound([("world_border", "9".into())])),
            Damage::BadTag("world_border"),
        ),
        (saved, vec![], Damage::BadDeflate),
        (saved, compound([("data", compound([]))]).to_bytes(), Damage::MissingTag("size")),
    ] {
        let root = tree(&["region"]);
        write_dat(&root.path().join("level.dat_old"), "Data", compound([]));
        write::file(root.path().join(file), bytes);
        let error = default_dimension(root.path()).border().unwrap_err();
        assert!(error.path().ends_with(file), "{error}");
        assert!(matches!(error, Error::Damaged { cause, .. } if cause == expected), "{error}");
    }
}

#[test]
fn an_unreadable_level_fails_only_the_calls_that_need_it() {
    let root = tree(&["level.dat", "DIM-1/region", "DIM7/region"]);
    let nether = dimension(root.path(), "nether");
    assert!(nether.border().is_err() && nether.seed().is_err() && nether.data_version().is_err());
    assert_eq!(nether.regions().unwrap().len(), 1);
    assert!(nether.has_ceiling().unwrap());
    assert!(dimension(root.path(), "DIM7").has_ceiling().is_err());

    fs::remove_file(root.path().join("level.dat")).unwrap();
    assert_eq!((nether.seed().unwrap(), nether.data_version().unwrap()), (None, None));
}

#[test]
fn the_seed_is_found_in_every_place() {
    let seed = || compound([("seed", Tag::Long(i64::MIN + 7))]);
    let nether = "dimensions/minecraft/the_nether";
    let settings = "data/minecraft/world_gen_settings.dat";
    for (file, top, data) in [
        ("level.dat", "Data", compound([("RandomSeed", Tag::Long(i64::MIN + 7))])),
        ("level.dat", "Data", compound([("WorldGenSettings", seed())])),
        (settings, "data", seed()),
        (&format!("{nether}/{settings}"), "data", seed()),
    ] {
        let root = tree(&[&format!("{nether}/region")]);
        write_level(root.path(), compound([("DataVersion", Tag::Int(4790))]));
        let dimension = dimension(root.path(), "nether");
        assert_eq!(
            (dimension.seed().unwrap(), dimension.data_version().unwrap()),
            (None, Some(4790))
        );
        write_dat(&root.path().join(file), top, data);
        assert_eq!(dimension.seed().unwrap(), Some(i64::MIN + 7), "{file}");
    }
}

#[test]
fn a_dimensions_type_gives_its_ceiling_and_scale() {
    let inline = compound([("has_ceiling", Tag::Byte(1)), ("coordinate_scale", Tag::Double(4.0))]);
    for (name, folder, kind, ceiling, center) in [
        ("a:b", "dimensions/a/b", inline, true, 20),
        ("a:b", "dimensions/a/b", "minecraft:the_nether".into(), true, 10),
        ("a:b", "dimensions/a/b", "pack:type".into(), false, 80),
        ("minecraft:overworld", ".", "minecraft:overworld_caves".into(), true, 80),
        ("minecraft:the_nether", "DIM-1", compound([("has_ceiling", Tag::Byte(0))]), false, 80),
        ("minecraft:the_nether", "DIM-1", "pack:type".into(), true, 10),
    ] {
        let root = tree(&[&format!("{folder}/region")]);
        let settings = compound([("dimensions", compound([(name, compound([("type", kind)]))]))]);
        write_level(root.path(), old_border(80.0, 0.0, 2.0).with("WorldGenSettings", settings));
        assert_eq!(dimension(root.path(), name).has_ceiling().unwrap(), ceiling, "{name}");
        assert_eq!(edges(root.path(), name)[1], center, "{name}");
    }
}

#[test]
fn the_spawn_is_in_the_dimension_that_the_level_names() {
    let old = compound([("SpawnX", Tag::Int(-8)), ("SpawnZ", Tag::Int(40))]);
    let new = |dimension: &str| {
        let spawn = [("pos", Tag::Ints(vec![-8, 70, 40])), ("dimension", dimension.into())];
        compound([("spawn", compound(spawn))])
    };
    let spawn = Some(ColumnPos::new(-8, 40));
    for (data, expected) in [
        (old, [spawn, None]),
        (new("minecraft:overworld"), [spawn, None]),
        (new("minecraft:the_nether"), [None, spawn]),
        (old_border(0.0, 0.0, 9.0), [None, None]),
    ] {
        let root = tree(&["region", "DIM-1/region"]);
        write_level(root.path(), data);
        let found = ["overworld", "nether"].map(|it| dimension(root.path(), it).spawn().unwrap());
        assert_eq!(found, expected);
    }
}
