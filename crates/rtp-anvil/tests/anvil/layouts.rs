//! Finding a world's dimensions and regions from any folder of it.

use std::fs;
use std::path::Path;

use rtp_anvil::{DimensionId, Error, RegionPos, World};

use crate::default_dimension;
use crate::folders::{id, tree, write_level};
use crate::write::{self, compound};

fn ids(path: impl AsRef<Path>) -> Vec<String> {
    World::open(path).unwrap().dimensions().map(DimensionId::to_string).collect()
}

fn error(path: impl AsRef<Path>) -> Error {
    World::open(path).and_then(|world| world.dimension(None)).unwrap_err()
}

/// Each dimension is found from each folder of the world, and is the default of its own folders.
fn assert_layout(dimensions: &[(&str, &str)]) {
    let paths: Vec<_> = dimensions.iter().map(|(_, folder)| format!("{folder}/region")).collect();
    let root = tree(&paths.iter().map(String::as_str).collect::<Vec<_>>());
    write::file(root.path().join("world/level.dat"), []);
    let starts = dimensions.iter().flat_map(|&(name, folder)| {
        [
            (name, folder.to_owned()),
            (name, format!("{folder}/region")),
            (name, format!("{folder}/region/..")),
        ]
    });
    for (default, start) in
        starts.chain(["", "world", "world/level.dat"].map(|it| ("overworld", it.into())))
    {
        let world = World::open(root.path().join(&start)).unwrap();
        assert_eq!(world.dimension(None).unwrap().id(), &id(default), "from {start}");
        assert_eq!(world.dimensions().len(), dimensions.len(), "from {start}");
        assert!(world.path().ends_with("world"), "from {start}");
        for ((name, _), path) in dimensions.iter().zip(&paths) {
            let dimension = world.dimension(Some(&id(name))).unwrap();
            assert!(dimension.region_dir().ends_with(path), "{name} from {start}");
            assert_eq!(dimension.regions().unwrap(), [RegionPos::new(0, 0)]);
        }
    }
}

#[test]
fn the_vanilla_and_forge_layouts_open_from_any_folder() {
    assert_layout(&[
        ("overworld", "world"),
        ("nether", "world/DIM-1"),
        ("end", "world/DIM1"),
        ("DIM7", "world/DIM7"),
        ("DIM-28", "world/DIM-28"),
        ("mod:caves", "world/dimensions/mod/caves"),
        ("mod:planets/mars", "world/dimensions/mod/planets/mars"),
    ]);
}

#[test]
fn the_bukkit_layout_opens_from_any_folder() {
    assert_layout(&[
        ("overworld", "world"),
        ("nether", "world_nether/DIM-1"),
        ("end", "world_the_end/DIM1"),
        ("pack:sky", "world_pack_sky/dimensions/pack/sky"),
    ]);
    let root = tree(&["world/region", "world_nether/DIM-1/region", "world_old/DIM1/region"]);
    assert_eq!(default_dimension(root.path().join("world_nether")).id(), &DimensionId::NETHER);
    let world = World::open(root.path()).unwrap();
    assert_eq!(world.folders(), ["world", "world_nether"].map(|name| root.path().join(name)));
}

#[test]
fn the_layout_of_26_1_opens_from_any_folder() {
    assert_layout(&[
        ("overworld", "world/dimensions/minecraft/overworld"),
        ("nether", "world/dimensions/minecraft/the_nether"),
        ("end", "world/dimensions/minecraft/the_end"),
    ]);
}

#[test]
fn a_bukkit_world_of_one_dimension_stands_for_it() {
    let root = tree(&["hell/DIM-1/region", "hell/uid.dat", "plain/DIM-1/region"]);
    assert_eq!(default_dimension(root.path().join("hell")).id(), &DimensionId::NETHER);
    assert!(matches!(error(root.path().join("plain")), Error::NoSuchDimension { .. }));
}

#[test]
fn a_world_that_is_only_named_like_a_bukkit_folder_is_its_own() {
    let root = tree(&["my/region", "my_nether/region", "my_nether/DIM-1/region"]);
    assert_eq!(ids(root.path().join("my")), ["minecraft:overworld"]);
    let world = World::open(root.path().join("my_nether/DIM-1")).unwrap();
    assert!(world.path().ends_with("my_nether"));

    write_level(&root.path().join("my"), compound([("Bukkit.Version", "Paper".into())]));
    assert_eq!(ids(root.path().join("my")).len(), 2, "Bukkit takes it, whatever else it holds");
}

#[test]
fn of_two_copies_the_live_one_is_read() {
    let root = tree(&["world/region", "world/DIM-1/region", "world_nether/DIM-1/region"]);
    let world = root.path().join("world");
    let nether = || World::open(&world).unwrap().dimension(Some(&DimensionId::NETHER)).unwrap();
    write_level(&world, compound([("Bukkit.Version", "Paper".into())]));
    assert!(nether().region_dir().ends_with("world_nether/DIM-1/region"));
    write_level(&world, compound([]));
    assert!(nether().region_dir().ends_with("world/DIM-1/region"));
    fs::remove_file(world.join("DIM-1/region/r.0.0.mca")).unwrap();
    assert!(nether().region_dir().ends_with("world_nether/DIM-1/region"));

    write::file(world.join("dimensions/minecraft/overworld/region/r.0.0.mca"), []);
    assert!(default_dimension(&world).region_dir().ends_with("overworld/region"));
    assert!(default_dimension(world.join("region")).region_dir().ends_with("world/region"));
}

#[test]
fn a_server_folder_opens_the_level_that_it_names() {
    for (properties, level) in [
        (&b"motd=x\r\nlevel-name=Mein W\\u00EBlt \\u4E16\\u754C\r\n"[..], "Mein Wëlt 世界"),
        ("level-name=Wëlt 世界".as_bytes(), "Wëlt 世界"),
        (b"level-name=W\xeblt", "Wëlt"),
        (b"level-name=\\uD83C\\uDF0D", "🌍"),
        (b"level-name=a\n# level-name=b\\\n  level-name : maps/c\\=d\nlevel-name-2=e", "maps/c=d"),
        (b"motd=\\\nlevel-name=a\rlevel-name sur\\\n   vival", "survival"),
        (b"motd=no name", "world"),
    ] {
        let root = tree(&["world/region", &format!("{level}/region")]);
        write::file(root.path().join("server.properties"), properties);
        assert_eq!(World::open(root.path()).unwrap().path(), root.path().join(level));
    }
    let root = tree(&["world/region"]);
    write::file(root.path().join("server.properties"), "level-name=gone\\u001b[2J");
    assert!(error(root.path()).to_string().contains("gone\\u{1b}[2J: no Minecraft world"));
}

#[test]
fn region_files_under_any_folder_name_are_an_overworld() {
    let root = tree(&["backup/r.1.1.mca", "region/region"]);
    assert_eq!(default_dimension(root.path().join("backup")).regions().unwrap().len(), 1);
    assert!(default_dimension(root.path().join("region")).region_dir().ends_with("region/region"));
}

#[cfg(unix)]
#[test]
fn links_keep_a_dimension_in_its_world() {
    use std::os::unix::fs::symlink;
    let root = tree(&["world/region", "world/level.dat", "disk/hell/region"]);
    let at = |path| root.path().join(path);
    symlink(at("disk/hell"), at("world/DIM-1")).unwrap();
    assert_eq!(default_dimension(at("world/DIM-1/region")).id(), &DimensionId::NETHER);
    symlink(at("world/region"), at("shortcut")).unwrap();
    assert_eq!(ids(at("shortcut")), ["minecraft:overworld", "minecraft:the_nether"]);
}

#[test]
fn stray_files_are_no_regions() {
    let strays = [
        "r.0.0.mca.bak",
        "r.0.0 (1).mca",
        "._r.-1.-1.mca",
        "r.+1.0.mca",
        "r.01.0.mca",
        "r.-0.0.mca",
        "r.1.mca",
        "r.1.1.1.mca",
        "r.9999999999.0.mca",
        "r.0.58594.mca",
        "r.3.3.mcr",
        "r.4.4.linear.tmp",
        "c.0.0.mcc",
        "r.5.5.mca/folder",
    ];
    let root = tree(&["region", "region/r.-58594.10.mca"]);
    strays.iter().for_each(|name| write::file(root.path().join("region").join(name), []));
    let regions = default_dimension(root.path()).regions().unwrap();
    assert_eq!(regions, [RegionPos::new(-58_594, 10), RegionPos::new(0, 0)]);
}

#[test]
fn what_is_no_anvil_world_is_named() {
    for (files, start, words) in [
        (&[][..], "absent", "absent: "),
        (&["notes.txt"], "", "no Minecraft world"),
        (&["notes.txt"], "notes.txt", "no Minecraft world"),
        (&["db/CURRENT", "levelname.txt"], "", "Bedrock"),
        (&["db/000003.log", "level.dat"], "", "Bedrock"),
        (&["server.properties", "worlds/world/db/CURRENT"], "", "Bedrock"),
        (&["My World.mcworld"], "My World.mcworld", "Bedrock"),
        (&["region/r.0.0.mcr"], "", ".mcr"),
        (&["region/r.0.0.mcr"], "region", ".mcr"),
        (&["region", "entities/r.0.0.mca"], "entities", "no terrain"),
        (&["region", "poi/r.0.0.mca"], "poi", "no terrain"),
        (&["level.dat"], "", "no dimension minecraft:overworld; it has no region files"),
        (&["DIM7/region", "DIM1/region"], "", "it has minecraft:the_end, forge:dim7 (DIM7)"),
    ] {
        let root = tree(files);
        let error = error(root.path().join(start));
        assert!(error.to_string().contains(words), "{error}");
        assert!(error.path().starts_with(root.path()), "{error}");
    }
}

#[test]
fn parsing_an_id_inverts_showing_it() {
    for (text, shown) in [
        ("overworld", "minecraft:overworld"),
        ("nether", "minecraft:the_nether"),
        ("DIM-1", "minecraft:the_nether"),
        ("end", "minecraft:the_end"),
        ("dim-7", "forge:dim-7"),
        ("my.mod:a/b-c_1", "my.mod:a/b-c_1"),
    ] {
        assert_eq!((id(text).to_string(), id(shown)), (shown.to_owned(), id(text)));
    }
    assert_eq!((id("DIM7").forge_number(), id("end").forge_number()), (Some(7), None));
    for text in [
        "", "moon", "a:", ":b", "a:b:c", "A:b", "a:b c", "a:../b", "..:b", "a:/b", "a/b:c", "DIM07",
    ] {
        assert!(text.parse::<DimensionId>().is_err(), "{text}");
    }
}
