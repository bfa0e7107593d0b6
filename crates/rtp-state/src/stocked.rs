//! The spots that a service has put in the game's stocks, and that nobody has been seen to use.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rtp_curve::BlockPos;

use crate::envelope::{self, Kind};
use crate::error::StateError;
use crate::record::folder;

const EXTENSION: &str = "rtps";

/// The spots that wait in a game's stocks, in the folder `stock` of a state. A reset must not free them, and a
/// spot in a stock that is not among them has come back with an older save of the game.
///
/// ```
/// use rtp_curve::BlockPos;
///
/// # let state = tempfile::tempdir()?;
/// let (stocked, spots) = (rtp_state::Stocked::new(&state), [BlockPos::new(1200, 71, -344)]);
/// assert_eq!(stocked.read("minecraft:overworld", "rtp")?, None);
/// stocked.write("minecraft:overworld", "rtp", &spots)?;
/// assert_eq!(stocked.all("minecraft:overworld")?, spots);
/// assert_eq!(stocked.all("minecraft:the_end")?, []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stocked(PathBuf);

impl Stocked {
    /// The lists of a state folder. Nothing is read or created yet.
    pub fn new(state: impl AsRef<Path>) -> Self {
        Self(state.as_ref().join("stock"))
    }

    /// The spots of all stocks in a dimension.
    ///
    /// # Errors
    /// If a list is damaged or cannot be read.
    pub fn all(&self, dimension: &str) -> Result<Vec<BlockPos>, StateError> {
        let (folder, mut spots) = (folder::of_dimension(&self.0, dimension), Vec::new());
        let listing = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(spots),
            listing => listing.map_err(StateError::io(&folder))?,
        };
        for entry in listing {
            let path = entry.map_err(StateError::io(&folder))?.path();
            if path.extension().is_some_and(|it| it == EXTENSION) {
                spots.extend(read(&path)?.unwrap_or_default());
            }
        }
        Ok(spots)
    }

    /// The spots in the stock of one trigger, or `None` if no list of it was ever written.
    ///
    /// # Errors
    /// If the list is damaged or cannot be read.
    pub fn read(
        &self,
        dimension: &str,
        trigger: &str,
    ) -> Result<Option<Vec<BlockPos>>, StateError> {
        read(&self.path(dimension, trigger))
    }

    /// Replaces the list of one trigger's stock.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(
        &self,
        dimension: &str,
        trigger: &str,
        spots: &[BlockPos],
    ) -> Result<(), StateError> {
        let folder = folder::of_dimension(&self.0, dimension);
        fs::create_dir_all(&folder).map_err(StateError::io(&folder))?;
        let bytes = envelope::seal(Kind::Stock, |out| {
            for spot in spots {
                out.i32(spot.x).i32(spot.y).i32(spot.z);
            }
        });
        envelope::write(&self.path(dimension, trigger), Kind::Stock, &bytes)
    }

    fn path(&self, dimension: &str, trigger: &str) -> PathBuf {
        let folder = folder::of_dimension(&self.0, dimension);
        folder::of_dimension(&folder, trigger).with_added_extension(EXTENSION)
    }
}

fn read(path: &Path) -> Result<Option<Vec<BlockPos>>, StateError> {
    envelope::read(path, Kind::Stock, |input, _| {
        let mut spots = Vec::new();
        while !input.0.is_empty() {
            spots.push(BlockPos::new(input.i32()?, input.i32()?, input.i32()?));
        }
        Ok(spots)
    })
}
