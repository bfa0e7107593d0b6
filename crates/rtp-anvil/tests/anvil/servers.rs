//! What a server's settings change: where its worlds are, their ids and their borders.

use std::path::Path;

use rtp_anvil::limits::MAX_PROPERTIES_BYTES;
use rtp_anvil::{Border, DimensionId, World};

use crate::default_dimension;
use crate::folders::{id, tree, write_level};
use crate::write::{self, Tag, compound};

fn game_id(path: impl AsRef<Path>) -> Option<String> {
    default_dimension(path).game_id().map(DimensionId::to_string)
}

#[test]
fn max_world_size_cuts_down_every_dimensions_border() {
    let root = tree(&["world/region", "world/DIM-1/region"]);
    let border =
        compound([("BorderCenterX", Tag::Double(80.0)), ("BorderSize", Tag::Double(100.0))]);
    write_level(&root.path().join("world"), border.with("Bukkit.Version", "1"));
    let properties = root.path().join("server.properties");
    write::file(&properties, "max-world-size = 100 \r\n");
    for path in ["", "world", "world/region", "world/DIM-1"] {
        let border = default_dimension(root.path().join(path)).border().unwrap();
        assert_eq!([border.min().x, border.max().x, border.max().z], [30, 99, 49], "{path}");
    }
    write::file(&properties, vec![b'#'; MAX_PROPERTIES_BYTES + 1]);
    let error = default_dimension(root.path().join("world")).border().unwrap_err().to_string();
    assert!(error.contains("server.properties") && error.contains("1 MiB"), "{error}");
}

#[test]
fn a_max_world_size_out_of_range_is_read_as_the_game_reads_it() {
    let root = tree(&["world/region"]);
    let widest = Border::WIDEST.max().x;
    for (size, last) in [("0", 0), ("-5", 0), ("40000000", widest), ("", widest), ("1e3", widest)] {
        write::file(root.path().join("server.properties"), format!("max-world-size={size}"));
        assert_eq!(default_dimension(root.path()).border().unwrap().max().x, last, "{size}");
    }
}

#[test]
fn the_world_container_wins_over_a_leftover_world() {
    let root = tree(&["world/region", "my maps/world/region", "my maps/world_nether/DIM-1/region"]);
    write::file(root.path().join("server.properties"), "max-world-size=7");
    let live = root.path().join("my maps/world");
    for text in [
        "settings:\n  allow-end: true\n  world-container: my maps\naliases: now-in-commands.yml\n",
        "\u{feff}# Bukkit\r\nsettings:\r\n    world-container: './my maps/' # moved\r\n",
        "settings: {world-container: old, world-container: \"my maps\"}",
    ] {
        write::file(root.path().join("bukkit.yml"), text);
        for path in [root.path(), &live] {
            let world = World::open(path).unwrap();
            assert_eq!((world.path(), world.dimensions().len()), (&*live, 2), "{text}");
            assert_eq!(world.server().unwrap().unwrap().folder(), root.path());
            assert_eq!(world.dimension(None).unwrap().border().unwrap().max().x, 6);
        }
    }
    for text in ["", "# nothing\n", "settings:\n", "settings:\n  world-container:\n"] {
        write::file(root.path().join("bukkit.yml"), text);
        assert_eq!(World::open(root.path()).unwrap().path(), root.path().join("world"), "{text}");
        assert_eq!(World::open(&live).unwrap().server().unwrap(), None);
    }
    write::file(root.path().join("bukkit.yml"), "settings:\n  world-container: [my maps");
    assert!(World::open(root.path()).unwrap_err().path().ends_with("bukkit.yml"));
}

#[test]
fn an_extra_world_has_its_own_id_from_its_folder_and_from_the_server() {
    let worlds = [
        ("main", "region", "minecraft:overworld"),
        ("main_nether", "DIM-1/region", "minecraft:the_nether"),
        ("Resources", "region", "minecraft:resources"),
        ("Resources_nether", "DIM-1/region", "minecraft:resources_nether"),
        ("dragons", "DIM1/region", "minecraft:dragons"),
    ];
    let root = tree(&[]);
    write::file(root.path().join("server.properties"), "level-name=main");
    for (name, regions, _) in worlds {
        write::file(root.path().join(name).join(regions).join("r.0.0.mca"), []);
        write::file(root.path().join(name).join("uid.dat"), []);
        write_level(&root.path().join(name), compound([]));
    }
    for (name, regions, expected) in worlds {
        let folder = root.path().join(name);
        let listed = World::open(root.path()).unwrap().dimension(Some(&id(expected))).unwrap();
        for found in [listed, default_dimension(&folder), default_dimension(folder.join(regions))] {
            assert_eq!(found.game_id(), Some(&id(expected)));
            assert_eq!((found.region_dir(), &*found.bukkit_name()), (&*folder.join(regions), name));
            assert_eq!(found.has_ceiling().unwrap(), name.ends_with("nether"));
        }
    }
    let resources = World::open(root.path().join("Resources")).unwrap();
    let id_of = |asked| resources.dimension(Some(&id(asked))).unwrap().id().to_string();
    assert_eq!([id_of("overworld"), id_of("nether")], [worlds[2].2, worlds[3].2]);
    assert!(World::open(root.path()).unwrap().dimension(Some(&DimensionId::END)).is_err());
}

#[test]
fn an_id_that_the_folders_do_not_tell_is_not_the_overworlds() {
    let odd = ["world/dimensions/mod/My Dim", "world/dimensions/Mod/a/b", "world/DIM_MYST5"];
    let unloaded = ["world/DIM7", "My World", "overworld", "imported/DIM-1"];
    let root = tree(&["server.properties", "world/level.dat", "world/region", "imported/region"]);
    for folder in ["My World", "overworld", "imported"] {
        write::file(root.path().join(folder).join("uid.dat"), []);
    }
    for folder in odd.into_iter().chain(unloaded).map(|folder| root.path().join(folder)) {
        write::file(folder.join("region/r.0.0.mca"), []);
        assert_eq!([game_id(&folder), game_id(folder.join("region"))], [None, None], "{folder:?}");
        assert_eq!(default_dimension(&folder).region_dir(), folder.join("region"));
    }
    assert_eq!(default_dimension(root.path().join(odd[0])).id().as_str(), "unnamed:mod_my_dim");
    assert_eq!(game_id(root.path()).unwrap(), "minecraft:overworld");
}

#[test]
fn a_world_in_a_subfolder_is_named_by_its_path_unless_it_is_a_backup() {
    let root = tree(&["server.properties"]);
    let worlds = [("world", 1), ("maps/wild", 2), ("maps/world", 3), ("backups/world", 1)];
    for (folder, uid) in worlds {
        write::file(root.path().join(folder).join("region/r.0.0.mca"), []);
        write::file(root.path().join(folder).join("uid.dat"), u128::to_be_bytes(uid));
    }
    let told = worlds.map(|(folder, uid)| {
        let found = default_dimension(root.path().join(folder));
        assert_eq!(found.bukkit_uid(), Some(uid));
        let has_server = World::open(root.path().join(folder)).unwrap().server().unwrap().is_some();
        format!("{} {} {has_server}", found.id(), found.bukkit_name())
    });
    let expected = [
        "minecraft:overworld world true",
        "minecraft:maps/wild maps/wild true",
        "minecraft:maps/world maps/world true",
        "minecraft:overworld world false",
    ];
    assert_eq!(told, expected);
}

#[test]
fn a_copy_away_from_its_server_is_an_overworld() {
    let root = tree(&["backup/region", "backup/level.dat", "backup/uid.dat"]);
    assert_eq!(game_id(root.path().join("backup")).unwrap(), "minecraft:overworld");
}

#[test]
fn bukkit_names_follow_the_main_world_where_all_dimensions_share_its_folder() {
    for (folder, name) in [
        ("minecraft/overworld", "survival"),
        ("minecraft/the_nether", "survival_nether"),
        ("minecraft/the_end", "survival_the_end"),
        ("minecraft/resources", "resources"),
        ("pack/moon", "survival_pack_moon"),
    ] {
        let regions = format!("survival/dimensions/{folder}/region");
        assert_eq!(default_dimension(tree(&[&regions]).path().join(&regions)).bukkit_name(), name);
    }
}
