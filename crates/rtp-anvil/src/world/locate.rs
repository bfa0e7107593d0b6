//! From the path that a user gives to the world folder, and the dimension that it points at.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use super::layout::{self, MAX_NAME_PARTS};
use super::listing::{self, Contents, name};
use crate::{Dimension, DimensionId, Error, Server};

pub(super) struct Location {
    pub(super) world: PathBuf,
    pub(super) pointed_at: Option<Dimension>,
    /// Whether the path is a folder of region files whose dimension nothing around it names.
    pub(super) lone: bool,
    /// The path, if it is a server's folder.
    pub(super) server: Option<PathBuf>,
}

pub(super) fn locate(given: &Path) -> Result<Location, Error> {
    let failed = |cause| Error::io(given, cause);
    let real = dunce::canonicalize(given).map_err(failed)?;
    if real.is_dir() {
        fs::read_dir(&real).map_err(failed)?;
    }
    // A dimension linked into a world belongs to that world, so the path as written goes first.
    let written = path::absolute(given).map_err(failed)?;
    if written == real || written.components().any(|part| part == Component::ParentDir) {
        return classify(&real);
    }
    let location = classify(&written)?;
    if has_level(&location.world) {
        return Ok(location);
    }
    let says_more = |other: &Location| {
        let names_it = location.lone && !other.lone;
        has_level(&other.world) || location.pointed_at.is_none() || names_it
    };
    Ok(classify(&real).ok().filter(says_more).unwrap_or(location))
}

fn has_level(folder: &Path) -> bool {
    folder.join("level.dat").exists()
}

fn is_world(folder: &Path) -> bool {
    has_level(folder) || !layout::inside(folder).is_empty()
}

fn is_bedrock(folder: &Path) -> bool {
    let db = folder.join("db");
    let marked = db.join("CURRENT").exists() || folder.join("levelname.txt").exists();
    (marked || has_level(folder)) && db.is_dir() && layout::inside(folder).is_empty()
}

fn classify(path: &Path) -> Result<Location, Error> {
    let parent = path.parent().unwrap_or(path);
    if name(path) == "level.dat" && path.is_file() {
        return classify(parent);
    }
    if is_bedrock(path) || path.extension().is_some_and(|extension| extension == "mcworld") {
        return Err(Error::Bedrock { path: path.to_owned() });
    }
    if is_world(path) {
        return Ok(from_folder(path));
    }
    if listing::contents(path) != Contents::Nothing || (name(path) == "region" && path.is_dir()) {
        return match name(path) {
            "entities" | "poi" => Err(Error::NotTerrain { path: path.to_owned() }),
            "region" => Ok(from_regions(parent, path)),
            // Under another name it is a copy, which only a `level.dat` beside it ties to a world.
            _ => Ok(from_regions(if has_level(parent) { parent } else { path }, path)),
        };
    }
    from_server(path)
}

fn from_server(server: &Path) -> Result<Location, Error> {
    let settings = Server::open(server)?;
    let level = settings.as_ref().map_or("world", Server::level_name);
    let world = settings.as_ref().map_or_else(|| server.join(level), Server::main_world);
    let configured = settings.is_some();
    if is_world(&world) && !is_bedrock(&world) {
        return Ok(Location {
            server: configured.then(|| server.to_owned()),
            ..from_folder(&world)
        });
    }
    let mut bedrock = [world.clone(), server.join("worlds").join(level)].into_iter();
    Err(match bedrock.find(|folder| is_bedrock(folder)) {
        Some(path) => Error::Bedrock { path },
        None => Error::NotAWorld { path: if configured { world } else { server.to_owned() } },
    })
}

fn from_regions(folder: &Path, region_dir: &Path) -> Location {
    let named = as_dimension(folder);
    let lone = named.is_none()
        && !has_level(folder)
        && !folder.join("level.dat_old").exists()
        && layout::dimensions(folder).iter().all(|found| found.region_dir == region_dir);
    let mut dimension = named
        .or_else(|| as_unnamed(folder))
        .unwrap_or_else(|| Dimension::new(DimensionId::OVERWORLD, folder, folder.to_owned()));
    region_dir.clone_into(&mut dimension.region_dir);
    Location { lone, ..pointing_at(dimension) }
}

/// For the folder of a world or of a dimension.
fn from_folder(folder: &Path) -> Location {
    let dimension = as_dimension(folder).or_else(|| as_unnamed(folder));
    if let Some(dimension) = dimension.filter(|found| found.region_dir.is_dir()) {
        return pointing_at(dimension);
    }
    // A folder of Bukkit's with no overworld stands for the one dimension in it.
    let mut filled = layout::inside(folder);
    filled.retain(|dimension| !layout::is_bare(dimension));
    match <[Dimension; 1]>::try_from(filled) {
        Ok([only])
            if only.id != DimensionId::OVERWORLD
                && (main_world(&only).is_some() || folder.join("uid.dat").exists()) =>
        {
            pointing_at(Dimension { own_world: true, ..only })
        }
        _ => Location { world: folder.to_owned(), pointed_at: None, lone: false, server: None },
    }
}

fn pointing_at(mut dimension: Dimension) -> Location {
    let main = main_world(&dimension).filter(|_| !layout::has_overworld(&dimension.world));
    dimension.own_world |= main.is_some();
    let world = main.filter(|main| is_world(main)).unwrap_or_else(|| dimension.world.clone());
    Location { world, pointed_at: Some(dimension), lone: false, server: None }
}

/// `world`, for the Nether in `world_nether` and its like.
fn main_world(dimension: &Dimension) -> Option<PathBuf> {
    let rest = name(&dimension.world).strip_suffix(&dimension.id.bukkit_suffix())?;
    Some(dimension.world.with_file_name(rest.strip_suffix('_')?))
}

/// The dimension that a folder is by its name: `DIM<n>` or `dimensions/NAMESPACE/NAME`.
fn as_dimension(folder: &Path) -> Option<Dimension> {
    if let Some(id) = DimensionId::from_folder(name(folder)) {
        return Some(Dimension::new(id, folder.parent()?, folder.to_owned()));
    }
    if has_level(folder) {
        return None;
    }
    let ancestors: Vec<_> = folder.ancestors().take(MAX_NAME_PARTS + 3).collect();
    (1..=MAX_NAME_PARTS).find_map(|parts| {
        let &[namespace, dimensions, world] = ancestors.get(parts..)?.first_chunk()?;
        if name(dimensions) != "dimensions" || (parts > 1 && !has_level(world)) {
            return None;
        }
        let parts: Vec<_> = ancestors[..parts].iter().rev().map(|part| name(part)).collect();
        let id = DimensionId::from_parts(name(namespace), &parts.join("/"))?;
        Some(Dimension::new(id, world, folder.to_owned()))
    })
}

/// A folder that lies in a world as a dimension does, under a name that is no id: `DIM_MYST5` or
/// `dimensions/mod/My Dim`.
fn as_unnamed(folder: &Path) -> Option<Dimension> {
    if has_level(folder) || !folder.join("region").is_dir() {
        return None;
    }
    let world = folder.ancestors().enumerate().skip(1).find_map(|(steps, above)| {
        let world = if name(above) == "dimensions" { above.parent()? } else { above };
        let in_dimensions = world != above && (steps == 2 || has_level(world));
        (in_dimensions || (steps == 1 && has_level(world))).then_some(world)
    })?;
    let path = folder.strip_prefix(world).ok()?;
    let id =
        DimensionId::made_up(&path.strip_prefix("dimensions").unwrap_or(path).to_string_lossy());
    let as_overworld = Dimension::new(DimensionId::OVERWORLD, world, folder.to_owned());
    Some(Dimension { id, id_is_known: false, ..as_overworld })
}
