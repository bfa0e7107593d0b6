//! One dimension: its region files, and what the files around them say of it.

use std::path::{Path, PathBuf};

use super::border::Keys;
use super::{dat, server};
use crate::nbt::Compound;
use crate::{Border, Damage, DimensionId, Error};

const GENERATOR_FILE: &str = "world_gen_settings.dat";

/// One dimension of a world. It holds only paths: each call reads the files as they are by then.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path();
/// # tess_rtp_demo::DemoWorld::new(7).radius(16).write(path)?;
/// let overworld = rtp_anvil::World::open(path)?.dimension(None)?;
/// assert_eq!(overworld.regions()?.len(), 4);
/// assert_eq!(overworld.seed()?, Some(7));
/// assert_eq!(overworld.border()?.max().x, 15);
/// assert!(!overworld.has_ceiling()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dimension {
    pub(super) id: DimensionId,
    pub(super) layout_id: DimensionId,
    /// Whether `id` is what the game calls it.
    pub(super) id_is_known: bool,
    /// The folder of its server.
    pub(super) server: Option<PathBuf>,
    /// The folder of its server's worlds.
    pub(super) container: Option<PathBuf>,
    /// The folder of the `level.dat` that governs it.
    pub(super) world: PathBuf,
    /// The folder of its `data`.
    pub(super) folder: PathBuf,
    pub(super) region_dir: PathBuf,
    /// Whether `world` is a folder that Bukkit made for this dimension alone.
    pub(super) own_world: bool,
    /// Whether it had any Linear file on opening.
    pub(super) has_linear: bool,
    /// Whether it had no `region` folder on opening.
    pub(super) is_unvisited: bool,
}

/// What a dimension's type says.
#[derive(Clone, Copy)]
struct Kind {
    ceiling: bool,
    scale: f64,
}

impl Dimension {
    pub(super) fn new(id: DimensionId, world: &Path, folder: PathBuf) -> Self {
        let (world, region_dir) = (world.to_owned(), folder.join("region"));
        let (layout_id, id_is_known) = (id.clone(), id.forge_number().is_none());
        Self {
            id,
            layout_id,
            id_is_known,
            server: None,
            container: None,
            world,
            folder,
            region_dir,
            own_world: false,
            has_linear: false,
            is_unvisited: false,
        }
    }

    /// The dimension's id. It is made up, as `forge:dim7` or `unnamed:my_dim`, for a folder that
    /// tells none, so commands must use [`game_id`](Self::game_id).
    pub fn id(&self) -> &DimensionId {
        &self.id
    }

    /// The id by which commands know the dimension, or `None` if its folders do not tell.
    pub fn game_id(&self) -> Option<&DimensionId> {
        self.id_is_known.then_some(&self.id)
    }

    /// The id that the layout of its own folder gives it.
    ///
    /// It differs from [`id`](Self::id) for a plugin's extra world, where it says whether that is an
    /// Overworld, a Nether or an End, and for a folder that tells no id, where it is the Overworld's.
    pub fn layout_id(&self) -> &DimensionId {
        &self.layout_id
    }

    /// The folder of its region files, as an absolute path.
    pub fn region_dir(&self) -> &Path {
        &self.region_dir
    }

    /// The world border, or [`Border::WIDEST`] if no file sets one. A moving border counts at the
    /// smaller of its two sizes.
    ///
    /// The dimension's own `world_border.dat` governs if there is one, and else `level.dat`. The
    /// server's `max-world-size` cuts it down.
    ///
    /// # Errors
    /// If the file that governs is unreadable, or `server.properties` is.
    pub fn border(&self) -> Result<Border, Error> {
        let own = dat::saved(&self.folder, "world_border.dat", |data| {
            let keys = Keys::SINCE_1_21_9;
            if !data.has(keys.size) {
                return Err(Damage::MissingTag(keys.size));
            }
            keys.read(data, 1.0).map(Some)
        })?;
        let border = match own {
            None => dat::level(&self.world, |data| self.shared_border(data).map(Some))?,
            own => own,
        };
        let radius = self.server.as_deref().map_or(Ok(None), server::max_world_size)?;
        let limit = radius.map_or(Border::WIDEST, Border::around_origin);
        Ok(border.unwrap_or(Border::WIDEST).intersection(limit))
    }

    /// The game shares one border among dimensions, and divides its centre by their scale, which
    /// is 8 in the Nether. Bukkit keeps one for each, as it stands.
    fn shared_border(&self, data: Compound<'_>) -> Result<Border, Damage> {
        let (keys, fields) = match data.child("world_border") {
            Some(fields) => (Keys::SINCE_1_21_9, fields),
            None if data.has("world_border") => return Err(Damage::BadTag("world_border")),
            None => (Keys::UNTIL_1_21_8, data),
        };
        let unscaled = keys.read(fields, 1.0)?;
        if self.own_world || data.has("Bukkit.Version") || self.layout_id == DimensionId::OVERWORLD
        {
            return Ok(unscaled);
        }
        let stated = data.child("WorldGenSettings").map(|settings| self.stated_kind(settings));
        let kind = stated.transpose()?.flatten().unwrap_or(self.usual_kind());
        let scaled = keys.read(fields, kind.scale)?;
        // A file without a version is not the game's, so either rule may be meant.
        let by_the_game = data.has("version") || data.has("DataVersion");
        Ok(if by_the_game { scaled } else { scaled.intersection(unscaled) })
    }

    /// The world's seed, if a file holds it.
    ///
    /// # Errors
    /// If the file that should hold it is unreadable.
    pub fn seed(&self) -> Result<Option<i64>, Error> {
        match self.generator(|settings| settings.integer("seed"))? {
            None => dat::level(&self.world, |data| data.integer("RandomSeed")),
            seed => Ok(seed),
        }
    }

    /// The version of the game that last saved the world, if `level.dat` says. Chunks may be older.
    ///
    /// # Errors
    /// If `level.dat` is unreadable.
    pub fn data_version(&self) -> Result<Option<i32>, Error> {
        dat::level(&self.world, |data| {
            let version = data.integer("DataVersion")?.map(i32::try_from);
            version.transpose().or(Err(Damage::BadTag("DataVersion")))
        })
    }

    /// Whether the dimension has a roof: by its type in the world's settings, and else if it is
    /// the Nether. A type that only a datapack or a mod defines is not looked up:
    /// [`roof`](Self::roof) asks the blocks too.
    ///
    /// # Errors
    /// If the settings are unreadable, and the dimension is none of the game's own three.
    pub fn has_ceiling(&self) -> Result<bool, Error> {
        let stated = match self.generator(|settings| self.stated_kind(settings)) {
            Err(_) if DimensionId::VANILLA.contains(&self.layout_id) => None,
            stated => stated?,
        };
        Ok(stated.unwrap_or(self.usual_kind()).ceiling)
    }

    /// Asks the generator's settings: a file of their own from 26.1, in `level.dat` from 1.16.
    fn generator<T>(
        &self,
        ask: impl Fn(Compound<'_>) -> Result<Option<T>, Damage>,
    ) -> Result<Option<T>, Error> {
        for folder in [&self.folder, &self.world] {
            if let Some(answer) = dat::saved(folder, GENERATOR_FILE, &ask)? {
                return Ok(Some(answer));
            }
        }
        dat::level(&self.world, |data| data.child("WorldGenSettings").map_or(Ok(None), &ask))
    }

    fn usual_kind(&self) -> Kind {
        let nether = self.layout_id == DimensionId::NETHER;
        Kind { ceiling: nether, scale: if nether { 8.0 } else { 1.0 } }
    }

    fn stated_kind(&self, settings: Compound<'_>) -> Result<Option<Kind>, Damage> {
        let listed =
            settings.child("dimensions").and_then(|all| all.child(self.layout_id.as_str()));
        let Some(listed) = listed else { return Ok(None) };
        if let Some(inline) = listed.child("type") {
            let scale = inline.number("coordinate_scale")?.unwrap_or(1.0);
            if scale <= 0.0 {
                return Err(Damage::BadTag("coordinate_scale"));
            }
            let ceiling = inline.integer("has_ceiling")?.is_some_and(|flag| flag != 0);
            return Ok(Some(Kind { ceiling, scale }));
        }
        Ok(match listed.string("type") {
            Some(b"minecraft:the_nether") => Some(Kind { ceiling: true, scale: 8.0 }),
            Some(b"minecraft:overworld_caves") => Some(Kind { ceiling: true, scale: 1.0 }),
            Some(b"minecraft:overworld" | b"minecraft:the_end") => {
                Some(Kind { ceiling: false, scale: 1.0 })
            }
            _ => None,
        })
    }
}
